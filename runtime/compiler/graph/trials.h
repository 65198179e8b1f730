/* What a program's errors would be, from runs in the clear with its approximations and with noise.
 */
#pragma once

#include "runtime/compiler/graph/clear.h"

/* Of an output's worst value. */
struct tried_errors {
    double rms;
    double noise;     /* the rms of the noise alone */
    double stray;     /* the most that it moves if every function errs by all that it may */
    double allowance; /* the factor by which some row may exceed the worst that was tried */
};

struct trials {
    const struct own_error *own; /* as in struct clear_run */
    bool is_clamped;             /* likewise */
    /* An output's size is the magnitude of its range; with this, at most the width of the values
     * that it took. */
    bool by_spread;
    struct tried_errors *errors; /* gets each output's, unless it is NULL */
    double worst_share;          /* found: the largest rms error, as a share of its value's size */
};

bool run_trials(const tutti_program *p, struct trials *trials, struct fault *fault);
/* Takes that one of the program's samples, or else uniform values within the inputs' ranges. */
void draw_trial_inputs(const tutti_program *p, size_t trial, uint64_t *seed, double *inputs);
/* The noise that each term's own nodes add, by term, for the caller to free. NULL on failure. */
struct own_error *collect_own_errors(const tutti_program *p, struct fault *fault);
