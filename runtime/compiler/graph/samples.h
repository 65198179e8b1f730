/* The ranges that terms have on sample inputs. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* Gives each term whose range was not stated that on the samples, widened by the margin. */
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
