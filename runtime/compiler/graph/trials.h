/* What a program's errors would be, from runs in the clear with its approximations and with noise.
 */
#pragma once

#include "runtime/compiler/graph/clear.h"

struct trials {
    const struct own_error *own; /* as in struct clear_run */
    bool is_clamped;             /* likewise */
    /* An output's size is the magnitude of its range; with this, at most the width of the values
     * that it took. */
    bool by_spread;
    double *errors;     /* gets each output's rms error, unless it is NULL */
    double worst_share; /* found: the largest of those, as a share of its output's size */
};

bool run_trials(const tutti_program *p, struct trials *trials, struct fault *fault);
/* Takes the program's samples in turn, or else uniform values within the inputs' ranges. */
void draw_trial_inputs(const tutti_program *p, unsigned trial, uint64_t *seed, double *inputs);
/* The noise that each term's own nodes add, by term, for the caller to free. NULL on failure. */
struct own_error *collect_own_errors(const tutti_program *p, struct fault *fault);
