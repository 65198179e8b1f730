/* The ranges that a client holds each value of the inputs to, and their units. */
#pragma once

#include "runtime/compiler/graph/margins.h"
#include "runtime/compiler/graph/terms.h"

struct samples {
    const double *at;
    size_t count;
};

/* Gives an empty program the inputs of `from`. `seen` has the range of each value of each term. */
bool add_fitted_inputs(tutti_program *to, const tutti_program *from, struct samples samples,
                       struct range *const *seen, struct leeway leeway, struct fault *fault);
