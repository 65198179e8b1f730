/* The latency and precision of sets on runtimes: one alone, or several side by side. */
#pragma once

#include "tools/study/report.h"
#include "tools/study/trial.h"

struct bench_case {
    tutti_runtime *runtime;
    const struct subject *subject;
    const char *label;
};

struct bench_options {
    unsigned runs; /* 0 for the default */
    unsigned batch;
    json_t *trace; /* a Chrome trace's events to add the last run to, or NULL */
};

/* Measures one result of `tutti bench`, or returns NULL. An untimed run comes first. */
json_t *bench_alone(struct bench_case what, struct bench_options options, struct fault *fault);

/* Times the cases in turn, at least FEWEST_PAIRS times, and appends their results. Every result but
 * the first gets a "ratio" to the first. */
bool bench_compare(const struct bench_case *cases, unsigned count, struct bench_options options,
                   json_t *results, struct fault *fault);

/* Puts the figures of a simulation's result beside those of the same case, measured. */
void add_prediction(json_t *measured, const json_t *simulated);
