/* What a set's keys would take, and its bootstrap, without making either. */
#pragma once

#include "runtime/sizing/budget.h"

struct forecast {
    struct footprint footprint;
    uint64_t stored_bytes[KEY_KINDS], file_bytes;
    double work_nanos; /* of one bootstrap on one core */
};

/* For keys with the sums' rotations, as the command makes them, and `more`. */
bool forecast_keys(struct forecast *forecast, const struct set *set, const struct plan *plan,
                   const int64_t *more, size_t count, struct fault *fault);
/* For those of the needs. */
bool forecast_needs(struct forecast *forecast, const struct set *set, const struct plan *plan,
                    struct key_needs needs, struct fault *fault);

/* The work of one bootstrap on a typical core with that back end, which this one need not have. */
bool forecast_work(double *nanos, const struct set *set, const struct plan *plan, enum isa isa,
                   struct fault *fault);
/* How many times faster than one they finish a bootstrap, on a typical server with that many cores.
 * It is simulated, at the cautious end. */
bool forecast_speedup(double *speedup, const struct set *set, unsigned threads,
                      struct fault *fault);
