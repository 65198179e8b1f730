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
    struct range *const *value_ranges; /* the same for each value of each term */
    /* Each function errs by all that its approximation may: upwards, or with a random sign. */
    enum { AS_IT_IS, WORST_UPWARDS, WORST_AT_RANDOM } strays;
    bool is_clamped; /* values are held to their ranges, for inputs that are unlike the samples */
};

/* On the values as the slots hold them. `outputs` may be NULL. */
bool run_in_clear(const tutti_program *p, struct clear_run *run, const double *inputs,
                  double *outputs, struct fault *fault);

/* The same on the user's values, with the functions themselves. */
bool evaluate_program(const tutti_program *p, const double *inputs, double *outputs,
                      struct fault *fault);
/* A copy of `count` arrays of inputs as the slots hold them, for the caller to free; or NULL. */
double *inputs_in_units(const tutti_program *p, const double *inputs, size_t count,
                        struct fault *fault);
/* About the multiplications that a run takes. */
double clear_work(const tutti_program *p);

/* Draws a number in [0, 1). It only drives trials, and so need not be unpredictable. */
double next_uniform(uint64_t *seed);
