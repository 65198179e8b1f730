/* The ranges that terms have on sample inputs. */
#pragma once

#include "runtime/compiler/graph/clear.h"
#include "runtime/compiler/graph/margins.h"

/* Gives each term whose range was not stated that on the samples, widened by a margin. The program
 * keeps the samples for its trials. */
bool fit_ranges(tutti_program *p, const double *samples, size_t count, struct leeway leeway,
                struct fault *fault);
/* Refuses samples from which no ranges follow, or that leave a stated one. It surveys them too. */
bool check_samples(const tutti_program *p, const double *samples, size_t count,
                   struct clear_run run, struct fault *fault);
/* Whether some function may have no value on the other side of 0. */
bool needs_signs(const tutti_program *p);
/* Whether `count` arrays of inputs keep within the ranges of the inputs themselves. */
bool check_ports(const tutti_program *p, const double *samples, size_t count, struct fault *fault);
/* Gives run.ranges each term's range on the samples. */
bool survey_samples(const tutti_program *p, const double *samples, size_t count,
                    struct clear_run run, struct fault *fault);

/* A function's range was found at sample points, so a range gets some room. */
static inline bool is_roughly_within(struct range seen, struct range range) {
    double room = 1e-3 * magnitude_of(range);
    return seen.low >= range.low - room && seen.high <= range.high + room;
}
