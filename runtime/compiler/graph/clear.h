/* Running a program on plain values. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* What a term's own steps add to its values, beside a function's approximation. */
struct own_error {
    double bias, deviation;
};

struct clear_run {
    bool approximates; /* with the functions' approximations, which only live terms have */
    const struct own_error *errors; /* by term, to be added at random; or NULL */
    uint64_t seed;
    struct range *ranges; /* by term, to be widened to the values that are seen; or NULL */
    bool is_clamped; /* values are held to their ranges, for inputs that are unlike the samples */
};

/* `outputs` may be NULL. */
bool run_in_clear(const tutti_program *p, struct clear_run *run, const double *inputs,
                  double *outputs, struct fault *fault);

/* Draws a number in [0, 1). It only drives trials, and so need not be unpredictable. */
double next_uniform(uint64_t *seed);
