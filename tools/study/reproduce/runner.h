/* Does a campaign's pending jobs, and saves each as it ends. */
#pragma once

#include "tools/study/reproduce/folder.h"

#include <signal.h>

struct runner {
    struct campaign *campaign;
    const struct folder *folder;
    uint64_t began; /* clock_nanos */
    double budget_seconds;
    const volatile sig_atomic_t *interrupted;
    /* Called after each job. A job that failed has no result, and its note says why. */
    void (*report)(const struct experiment *experiment, const struct job *job);
    unsigned failures, left_out;
};

double runner_seconds_left(const struct runner *runner);

/* Measures one set of keys after another, and then simulates. It fails only if a result cannot be
 * saved. */
bool runner_run(struct runner *runner, struct fault *fault);
