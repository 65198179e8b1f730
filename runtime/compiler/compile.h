#pragma once

#include "runtime/compiler/graph/terms.h"

/* A set; or, with NULL, one that the compiler chooses, for the bits that each output is to keep or
 * for the share of a classifier's rows that are to keep their class. */
struct target {
    const struct set *set;
    double bits, agreement;
    bool cuts_inputs;
    size_t batch, threads;
};

bool compile_program(tutti_program *p, struct target target, struct fault *fault);
