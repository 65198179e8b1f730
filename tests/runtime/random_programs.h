/* Seeded random programs. */
#pragma once

#include "tests/runtime/programs.h"

enum { LONGEST_DRAWN = 16 }; /* vector; a program has up to three inputs, and two outputs */

size_t below(size_t end);
/* One chain of steps, each of which may also read an earlier node. Its inputs have ranges; or, with
 * features, they have none, and value i is feature_of(i, x) for some x of about 1. */
tutti_program *random_program(unsigned steps, bool has_features);
/* Features differ in size by up to 10^10, and some lie far from 0. */
double feature_of(size_t index, double x);
