/* Running a program on plain values. */
#pragma once

#include "runtime/compiler/lower.h"

struct clear_run {
    bool approximates; /* with the functions' approximations, which only live terms have */
    const struct own_error *errors; /* by term, to be added at random; or NULL */
    uint64_t seed;
    struct range *ranges; /* by term, to be widened to the values that are seen; or NULL */
};

/* `outputs` may be NULL. */
bool run_in_clear(const tutti_program *p, struct clear_run *run, const double *inputs,
                  double *outputs, struct fault *fault);

/* In [0, 1). It only drives trials, and hides nothing. */
double next_uniform(uint64_t *seed);

bool fit_ranges(tutti_program *p, const double *samples, size_t count, double margin,
                struct fault *fault);
/* Whether `count` arrays of inputs keep within the ranges of the inputs themselves. */
bool check_ports(const tutti_program *p, const double *samples, size_t count, struct fault *fault);
/* Gives each term, by its number, the range that it has on the samples. */
bool survey_samples(const tutti_program *p, const double *samples, size_t count,
                    struct range *ranges, struct fault *fault);

/* A function's range was found at sample points, so a range gets some room. */
static inline bool is_roughly_within(struct range seen, struct range range) {
    double room = 1e-3 * magnitude_of(range);
    return seen.low >= range.low - room && seen.high <= range.high + room;
}
