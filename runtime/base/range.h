/* Arithmetic on closed intervals. */
#pragma once

#include <math.h>

struct range {
    double low, high;
};

static inline double magnitude_of(struct range range) {
    return fmax(-range.low, range.high);
}

static inline struct range range_union(struct range a, struct range b) {
    return (struct range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static inline struct range range_sum(struct range a, struct range b) {
    return (struct range){a.low + b.low, a.high + b.high};
}

static inline struct range range_negated(struct range a) {
    return (struct range){-a.high, -a.low};
}

static inline struct range range_scaled(struct range a, double factor) {
    return (struct range){fmin(a.low * factor, a.high * factor),
                          fmax(a.low * factor, a.high * factor)};
}

static inline struct range range_times(struct range a, struct range b) {
    return range_union(range_scaled(a, b.low), range_scaled(a, b.high));
}

#define ANY_RANGE ((struct range){-INFINITY, INFINITY})

/* The part of `a` that lies in `b`, or the end of `b` that is nearest to it. */
static inline struct range range_within(struct range a, struct range b) {
    return (struct range){fmin(fmax(a.low, b.low), b.high), fmax(fmin(a.high, b.high), b.low)};
}

/* The range of a weighted sum of values that lie in `x`. The ends of `sums` are the sum of the
 * negative weights and the sum of the positive ones. */
static inline struct range range_weighted(struct range x, struct range sums) {
    return range_sum(range_scaled(x, sums.low), range_scaled(x, sums.high));
}

/* Data that was scaled into a range may pass its ends by a few units in the last place. */
static inline struct range range_with_roundoff(struct range a) {
    double room = 1e-13 * magnitude_of(a);
    return (struct range){a.low - room, a.high + room};
}
