#include "runtime/boot/variance.h"

#include "kernels/scalar.h"

void add_variance(struct path p, enum noise_cause cause, double variance) {
    variance *= p.gain;
    p.budget->in_ring += variance;
    p.budget->total += variance * p.kept;
    p.budget->worst += variance * p.kept * strength_bound(p.set, p.spread);
    p.budget->by_stage[p.stage] += variance * p.kept;
    p.budget->by_cause[cause] += variance * p.kept;
}

void add_rounding_noise(struct path p, enum noise_cause cause) {
    unsigned spread = floor_log2((uint64_t)fmin(p.spread, 1 << SPREADS));
    add_variance(p, cause, rounding_variance(p.set));
    if (spread < SPREADS)
        p.budget->by_spread[spread] += p.gain * p.kept * rounding_variance(p.set);
}

void add_switch_noise(struct path p, struct grouping grouping, unsigned level) {
    add_variance(p, CAUSE_SWITCHES, switch_variance(p.set, &grouping, level));
}

void add_rotation_noise(struct path p, enum noise_cause cause, unsigned level) {
    add_switch_noise(p, rotation_grouping(p.set, level), level);
    add_rounding_noise(p, cause);
}

void add_baby_noise(struct path p, enum noise_cause cause, unsigned level) {
    add_switch_noise(p, grouping_within(p.set, level, unnoticed_variance(p.set)), level);
    add_rounding_noise(p, cause);
}

struct path at_factors(struct path p, struct factors l, double count, double repeats) {
    const struct set *set = p.set;
    double rest = 2 * (1 - 1 / count); /* the other factors carry this power of a weight, squared */
    bool has_two_sines = set->harmonics == 2 && !set_has_tables(set);
    p.gain *= ((count - 1) * l.power + l.first_power) *
              (has_two_sines ? pow(4.0 / 3, rest) + pow(1.0 / 6, rest) : 1);
    p.kept = fmin(1, fmax(fmin(count, l.runs) * l.run * repeats / (set_degree(set) / 2.0),
                          1 / set_copies(set)));
    p.spread = set_has_integers(set) ? fmax(l.copies, fmin(count, l.lags))
                                     : l.copies * fmin(count, l.lags);
    return p;
}
