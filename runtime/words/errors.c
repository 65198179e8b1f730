#include "runtime/words/errors.h"

#include "runtime/params/grouping.h"
#include "runtime/params/noise.h"
#include "runtime/params/tiers.h"

/* The earlier noise and the new are independent, and so share the squared deviations: the most of
 * bias u + noise sqrt(1 - u). */
double error_reach(const struct circuit *c, struct digit_error e) {
    double noise = c->deviations * e.deviation;
    return 2 * e.bias <= noise ? noise : e.bias + noise * noise / (4 * e.bias);
}

struct digit_error error_sum(struct digit_error a, struct digit_error b) {
    return (struct digit_error){a.deviation + b.deviation, a.bias + b.bias, a.shared | b.shared};
}

struct digit_error error_of_either(struct digit_error a, struct digit_error b) {
    return (struct digit_error){fmax(a.deviation, b.deviation), fmax(a.bias, b.bias),
                                a.shared | b.shared};
}

struct digit_error error_times(struct digit_error e, double gain) {
    return (struct digit_error){gain * e.deviation, gain * e.bias, e.shared};
}

struct digit_error error_along(struct digit_error e, enum axis axis, unsigned terms) {
    return (struct digit_error){e.deviation * (e.shared & axis ? terms : sqrt(terms)),
                                e.bias * terms, e.shared | axis};
}

/* The length of n independent Gaussians exceeds sqrt(n) as rarely as one of them exceeds 0. */
double squares_along(const struct circuit *c, struct digit_error e, enum axis axis, double terms) {
    if (e.shared & axis)
        return terms * error_reach(c, e) * error_reach(c, e);
    double length = sqrt(terms) * (e.bias + e.deviation) + c->deviations * e.deviation;
    return length * length;
}

/* Of the real part of a slot. */
static double in_slot(const struct set *set, double variance, unsigned level) {
    return variance * set->slots / (set->scales[level] * set->scales[level]);
}

struct level_noise noise_at(const struct circuit *c, unsigned level) {
    const struct set *set = c->list.set;
    unsigned below = level > set->entry_level ? level - 1 : level;
    return (struct level_noise){in_slot(set, rounding_variance(set), level),
                                in_slot(set, set->noise.rotation[level], level),
                                in_slot(set, rounding_variance(set), below),
                                in_slot(set, set->noise.product[level], below)};
}

static double strength_of(const struct set *set, unsigned spread, unsigned period) {
    return strength_bound(set, (double)spread * set->slots / period);
}

struct digit_error with_new_noise(const struct circuit *c, struct digit_error e, double variance,
                                  unsigned spread, unsigned period) {
    e.deviation = hypot(e.deviation, sqrt(variance * strength_of(c->list.set, spread, period)));
    return e;
}

struct digit_error with_period(const struct circuit *c, struct digit_error e, unsigned from,
                               unsigned to) {
    e.deviation *=
        sqrt(fmax(strength_of(c->list.set, 1, to) / strength_of(c->list.set, 1, from), 1));
    return e;
}

static const struct tier_noise *tier_noise_for(const struct circuit *c, unsigned period) {
    return &c->list.set->noise.tiers[tier_for_period(c->list.set, period)];
}

struct digit_error error_at_bootstrap(const struct circuit *c, struct digit_error e,
                                      double magnitude, unsigned period) {
    struct growing_variance opening = tier_noise_for(c, period)->opening;
    e = with_new_noise(c, e, noise_at(c, c->list.set->entry_level).arrival, 1, period);
    e.deviation = hypot(e.deviation, sqrt(opening.fixed + opening.growing * magnitude * magnitude));
    return e;
}

struct digit_error error_after_bootstrap(const struct circuit *c, struct digit_error seen,
                                         unsigned period) {
    return (struct digit_error){sqrt(tier_noise_for(c, period)->bit),
                                flattened(error_reach(c, seen)), 0};
}

/* With the public key, the noise is the rounding of a division. */
struct digit_error error_of_encryption(const struct set *set, bool is_public) {
    double variance =
        is_public ? rounding_variance(set) * strength_bound(set, 1) : ERROR_SIGMA * ERROR_SIGMA;
    return (struct digit_error){.deviation =
                                    sqrt(in_slot(set, variance + 1.0 / 12, set->exit_level))};
}
