/* Fits a program to samples, so that each value has a range and a unit of its own. */
#pragma once

#include "runtime/compiler/graph/margins.h"
#include "runtime/compiler/graph/terms.h"

/* Replaces the program's terms. A failure leaves it as it was. */
bool fit_program(tutti_program *p, const double *samples, size_t count, struct leeway leeway,
                 struct fault *fault);
