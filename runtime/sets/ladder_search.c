#include "runtime/sets/ladder_search.h"

#include "runtime/boot/packing.h"
#include "runtime/boot/variance.h"
#include "runtime/params/circuit.h"
#include "runtime/params/exactness.h"
#include "runtime/params/ladder.h"

/* ---- Cost ---- */

static double product_cost(const struct set *set, unsigned level, bool rotates) {
    struct grouping grouping = product_grouping(set, level);
    basis rows = level_primes(set, level) | grouping.aux,
          next = level_primes(set, level_after_product(set, level));
    double cost = 2 * extension_cost(basis_size(rows & ~next), basis_size(next));
    for (unsigned i = 0; i < grouping.count; i++)
        cost += (1 + rotates) * digit_cost(basis_size(grouping.digits[i] & rows), basis_size(rows));
    return cost;
}

/* A trace counts as one more product for each halving. */
static double packing_cost(const struct set *set, const struct packing *p) {
    unsigned level = first_product_level(set);
    double cost =
        (double)p->accumulators *
            accumulator_cost(set, basis_size(level_primes(set, level)), accmul_aux(set) != 0) +
        log2(p->groups) * product_cost(set, level, false);
    for (unsigned merged = 2; merged <= set->weight; merged *= 2) {
        cost += fmax((double)p->accumulators / merged, 1) *
                product_cost(set, level, merged > packing_keys(p));
        level = level_after_product(set, level);
    }
    return cost;
}

static double cost_of(const struct set *set) {
    struct packing main = main_packing(set), side = main.edge ? side_packing(set, &main) : main;
    return packing_cost(set, &main) + (main.edge ? packing_cost(set, &side) : 0);
}

/* ---- Shapes ---- */

/* Slack never takes a chance of failure above this. */
#define LOG2_NEGLIGIBLE (-128.0)

struct search {
    struct set *set;
    double base, cap;      /* the bits of the level where the product ends, and of any modulus */
    double usual, allowed; /* variances: that of the chain, and the most */
    double log2_failure;   /* the most, on a set of integers */
    double best_score;
    struct ladder_shape best;
};

/* A family of shapes, which one number scales. */
struct family {
    bool divides;
    double skew; /* bits that the factors' scale has beyond its share */
};

/* log2 of how much a result feels the errors of its `count` factors, whose copies are averaged. */
static double log_weight(const struct set *set, unsigned count) {
    struct packing p = main_packing(set);
    double slots = fmin(count, p.runs) * p.run * p.harmonics;
    return log2(count * fmin(1, fmax(slots / (set_degree(set) / 2.0), 1 / set_copies(set))));
}

/* log2 of the scale of a layer that has `count` factors, if a layer of weight 1 has `unit`. This is
 * the least modulus for the noise: a bit of the factors' scale costs two, so their roundings get
 * twice the variance of another layer's. Without a division their variance only falls with the
 * scale itself, and gets four times as much. */
static double log_scale(const struct set *set, struct family f, unsigned count, double unit) {
    if (count < set->weight)
        return unit + log_weight(set, count) / 2;
    if (f.divides)
        return unit + (log_weight(set, count) - 1) / 2 + f.skew;
    double own = 2 * ERROR_SIGMA * sqrt(set_block(set) / (12.0 * set->subring));
    return 2 * unit + log_weight(set, count) + log2(own / (4 * rounding_variance(set))) + f.skew;
}

/* Returns the bits of the top rung. */
static double spend(const struct search *s, struct family f, double unit, double *spent) {
    double bits = s->base, below = log2(product_scale(s->set, product_end(s->set)));
    for (unsigned i = 0; i < set_depth(s->set); i++) {
        double scale = log_scale(s->set, f, 2U << i, unit);
        bits += spent[i] = 2 * scale - below;
        below = scale;
    }
    return bits;
}

/* Builds an ideal ladder of the family whose top rung has just under that many bits. */
static bool try_ladder(const struct search *s, struct family f, double bits) {
    double spent[MAX_DEPTH] = {0}, at_zero = spend(s, f, 0, spent), used = s->base;
    struct ladder_shape shape = {.divides = f.divides};
    spend(s, f, (bits - 0.01 - at_zero) / (spend(s, f, 1, spent) - at_zero), spent);
    for (unsigned i = 0; i < set_depth(s->set); i++) {
        if (spent[i] < LEAST_SPENT)
            return false;
        shape.spent[i] = (uint32_t)(spent[i] * CENTIBITS);
        used += shape.spent[i] / CENTIBITS;
    }
    shape.room = (uint32_t)fmax((s->cap - used) * CENTIBITS - 0.1, 0);
    return bits <= s->cap && build_ladder(s->set, &shape, true);
}

/* ---- The search ---- */

/* Estimates the fewest bits of a top rung with that variance, from the noise of one ladder. */
static double least_bits(const struct search *s, struct family f, double unit, double variance) {
    double spent[MAX_DEPTH], bits = spend(s, f, unit, spent),
                             slope = spend(s, f, unit + 1, spent) - bits;
    bits = fmin(bits, s->cap - (f.divides ? unit : 0));
    if (!try_ladder(s, f, bits))
        return bits;
    struct noise_budget noise = bootstrap_noise(s->set);
    double own = noise.by_stage[NOISE_ACCMUL] + noise.by_stage[NOISE_TRACE] +
                 noise.by_stage[NOISE_PRODUCT],
           left = variance - (noise.total - own);
    return left > 0 ? bits + slope * log2(own / left) / 2 : bits;
}

static bool make_real(struct set *set) {
    struct ladder_shape shape = set->ladder.shape;
    return build_ladder(set, &shape, false);
}

static double log2_failure_of(const struct set *set) {
    if (!set_has_integers(set))
        return -INFINITY;
    struct set summarised = *set;
    summarised.noise = summarise_noise(set);
    return table_log2_failure(&summarised);
}

/* Costs change in steps, at whole numbers of bits. Twice the variance is worth 2% of the time. */
static void search_family(struct search *s, struct family f, double unit) {
    enum { BITS_BELOW = 2, BITS_ABOVE = 7 };
    int first = (int)least_bits(s, f, unit, s->allowed) - BITS_BELOW,
        last = (int)least_bits(s, f, unit, s->usual) + BITS_ABOVE;
    for (int bits = first; bits <= last; bits++) {
        double cost = try_ladder(s, f, bits) ? cost_of(s->set) : INFINITY;
        if (cost >= s->best_score || !make_real(s->set))
            continue;
        double noise = bootstrap_noise(s->set).total,
               score = cost_of(s->set) * (1 + 0.02 * fmax(log2(noise / s->usual), 0));
        if (noise <= s->allowed && score < s->best_score &&
            log2_failure_of(s->set) <= s->log2_failure) {
            s->best_score = score;
            s->best = s->set->ladder.shape;
        }
    }
}

void search_ladder(struct set *set, double slack, double sine_gamma) {
    static const struct family families[] = {
        {false, 0}, {true, 0}, {true, 0.5}, {true, 1.5}, {true, 3}};
    double usual = bootstrap_noise(set).total;
    struct search s = {set,
                       basis_bits(set, chain_to(product_end(set))),
                       ladder_cap(set),
                       usual,
                       usual * exp2(2 * slack),
                       fmax(log2_failure_of(set), LOG2_NEGLIGIBLE),
                       .best_score = 0.98 * cost_of(set)};
    double unit =
        log2(product_scale(set, set->factor_level - 1)) - log_weight(set, set->weight / 2) / 2;
    set->sine_gamma = sine_gamma;
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        search_family(&s, families[i], unit);
    remove_ladder(set);
    if (s.best.spent[0])
        (void)build_ladder(set, &s.best, false);
}
