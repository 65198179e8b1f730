#include "runtime/ckks/estimate.h"

#include "runtime/params/noise.h"

/* The share of their magnitude by which a transform in doubles may move the values. */
#define TRANSFORM_ERROR 0x1p-48
#define ODDS_OF_EXCEEDING 1e5

struct estimate with_noise(const struct set *set, struct estimate e, double variance,
                           unsigned level) {
    variance /= set->scales[level] * set->scales[level];
    if (set_has_integers(set))
        variance *= strength_bound(set, set_copies(set));
    e.deviation = sqrt(e.deviation * e.deviation + variance * set->slots);
    e.joint = sqrt(e.joint * e.joint + variance * set->slots);
    e.in_ring = sqrt(e.in_ring * e.in_ring + variance * set_degree(set) / 2);
    return e;
}

struct estimate amplified(struct estimate e, double gain) {
    return (struct estimate){e.range, gain * e.bias, gain * e.deviation, gain * e.in_ring,
                             gain * e.joint};
}

struct estimate with_error_of(struct estimate e, struct estimate other) {
    return (struct estimate){e.range, e.bias + other.bias, e.deviation + other.deviation,
                             e.in_ring + other.in_ring, e.joint + other.joint};
}

struct estimate estimate_union(struct estimate a, struct estimate b) {
    return (struct estimate){range_union(a.range, b.range), fmax(a.bias, b.bias),
                             fmax(a.deviation, b.deviation), fmax(a.in_ring, b.in_ring),
                             fmax(a.joint, b.joint)};
}

static double tail_of(const struct set *set, size_t count) {
    return masked_deviations(ODDS_OF_EXCEEDING * fmax((double)count, 1), set_copies(set));
}

double worst_error(const struct set *set, const struct estimate *e, size_t count) {
    return e->bias + e->deviation * tail_of(set, count) + TRANSFORM_ERROR * magnitude_of(e->range);
}

/* Half of it counts as noise, which gives decryption room for its mask. */
struct estimate with_worst_error(const struct set *set, struct estimate e, size_t count,
                                 double error) {
    double half = fmax(error - TRANSFORM_ERROR * magnitude_of(e.range), 0) / 2,
           deviation = half / tail_of(set, count);
    return (struct estimate){e.range, half, deviation, deviation * sqrt(set_copies(set)),
                             deviation * sqrt(set->slots)};
}

double bits_left(struct range range, double error) {
    double magnitude = magnitude_of(range);
    return fmax(log2((magnitude > 0 ? magnitude : 1) / error), 0);
}

double estimated_bits(const struct set *set, const struct estimate *e, size_t count) {
    return bits_left(e->range, worst_error(set, e, count));
}

/* The coefficients of a few values form a wave, whose amplitude A may be only some units. Rounding
 * a wave changes its amplitude by up to 0.55 / sqrt(A), and removes one that is below 1/2. */
double lost_in_encoding(const struct set *set, double scale, double largest, double norm) {
    double amplitude = norm * scale / set->slots;
    return largest * fmin(1, 0.55 / (amplitude * sqrt(amplitude)));
}

/* Real values give pairs of equal coefficients, whose roundings add up. A loss falls on a few slots
 * only, so it counts as a deviation: the worst error has more than five of those. */
struct estimate encoding_error(const struct set *set, double scale, double largest, double norm) {
    double deviation =
        sqrt(set->slots / 6.0) / scale + lost_in_encoding(set, scale, largest, norm) / 5;
    return (struct estimate){{0, 0}, TRANSFORM_ERROR * largest, deviation, deviation, deviation};
}
