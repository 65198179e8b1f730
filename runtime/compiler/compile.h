#pragma once

#include "runtime/compiler/graph/terms.h"

/* A set; or, with NULL, the bits that each output is to keep on a set that the compiler chooses. */
struct target {
    const struct set *set;
    double bits;
    bool cuts_inputs;
};

bool compile_program(tutti_program *p, struct target target, struct fault *fault);
