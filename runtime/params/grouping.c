/* Every constant here decides what keys hold, and so belongs to a revision. */
#include "runtime/params/grouping.h"

#include "kernels/kernels.h"
#include "runtime/params/circuit.h"
#include "runtime/params/ladder.h"

#include <assert.h>
#include <math.h>

static double secret_norm(const struct set *set) {
    return set->dense_weight ? set->dense_weight : 2.0 * set_degree(set) / 3;
}

double rounding_variance(const struct set *set) {
    return (secret_norm(set) + 1) / 12;
}

double unnoticed_variance(const struct set *set) {
    return rounding_variance(set) / 8;
}

static unsigned largest_prime_within(const struct set *set, basis primes, double limit) {
    unsigned best = MAX_PRIMES;
    FOR_EACH_PRIME (i, primes)
        if ((double)set->primes[i] <= limit &&
            (best == MAX_PRIMES || set->primes[i] > set->primes[best]))
            best = i;
    return best;
}

/* Runs of `length` primes, from the base up to `top`. */
static struct grouping runs_of(const struct set *set, unsigned length, unsigned top) {
    struct grouping grouping = {.count = top / length + 1, .aux = set_aux_primes(set)};
    for (unsigned i = 0; i <= top; i++)
        grouping.digits[i / length] |= basis_of(i);
    return grouping;
}

/* Runs serve a lower level without their upper digits. */
static struct grouping lowered(struct grouping runs, unsigned level) {
    while (!(runs.digits[runs.count - 1] & chain_to(level)))
        runs.count--;
    return runs;
}

struct grouping ordinary_grouping(const struct set *set, unsigned level) {
    return lowered(runs_of(set, set->digit_primes, set->chain_count - 1), level);
}

/* ---- The first revision's products ---- */

/* The widest digit adds a quarter of the rounding's deviation; or half with one slot, whose error
 * comes from the switch to the sparse key. */
static double widest_digit(const struct set *set, unsigned level) {
    double allowed = sqrt(secret_norm(set) + 1) / (set->slots == 1 ? 2 : 4);
    return allowed * (double)set->primes[level] * set_aux_modulus(set) /
           (ERROR_SIGMA * sqrt(set_degree(set)));
}

/* Largest first, each digit filled with the largest primes that still fit. */
static struct grouping wide_grouping(const struct set *set, unsigned level) {
    struct grouping grouping = {.aux = set_aux_primes(set), .variant = level};
    for (basis left = chain_to(level); left; grouping.count++) {
        basis *digit = &grouping.digits[grouping.count];
        double room = widest_digit(set, level);
        for (unsigned i = largest_prime_within(set, left, INFINITY);
             i < MAX_PRIMES && basis_size(*digit) < MAX_LIMBS;
             i = largest_prime_within(set, left, room)) {
            *digit |= basis_of(i);
            left &= ~basis_of(i);
            room /= (double)set->primes[i];
        }
    }
    return grouping.count < ordinary_grouping(set, level).count ? grouping
                                                                : ordinary_grouping(set, level);
}

/* ---- The search for the cheapest ---- */

/* A grouping for levels `lowest` to `level`. If those differ, its digits are runs. */
struct need {
    unsigned lowest, level;
    double variance;
};

/* Largest prime first, each into the smallest digit that has room. */
static struct grouping dealt_into(const struct set *set, unsigned count, unsigned level) {
    struct grouping grouping = {.count = count};
    for (basis left = chain_to(level); left;) {
        basis *smallest = NULL, prime = basis_of(largest_prime_within(set, left, INFINITY));
        for (basis *digit = grouping.digits; digit < grouping.digits + count; digit++)
            if (basis_size(*digit) < MAX_LIMBS &&
                (!smallest || basis_modulus(set, *digit) < basis_modulus(set, *smallest)))
                smallest = digit;
        *(smallest ? smallest : grouping.digits) |= prime;
        left &= ~prime;
    }
    return grouping;
}

double switch_variance(const struct set *set, const struct grouping *grouping, unsigned level) {
    double aux = basis_modulus(set, grouping->aux), total = 0;
    for (unsigned i = 0; i < grouping->count; i++) {
        basis digit = grouping->digits[i] & level_primes(set, level);
        double ratio = digit ? basis_modulus(set, digit) / aux : 0;
        total += ratio * ratio;
    }
    return total * ERROR_SIGMA * ERROR_SIGMA * set_degree(set) / 12;
}

/* Rough costs of passes over one row: a transform, one limb of a basis extension, and one product
 * with a key. */
enum { TRANSFORM = 16, LIMB = 2, KEY_PRODUCT_COST = 3 };

unsigned extension_cost(unsigned from, unsigned to) {
    return (from + to) * TRANSFORM + (from * (from + 1) / 2 + to * from) * LIMB;
}

unsigned digit_cost(unsigned primes, unsigned rows) {
    return primes ? extension_cost(primes, rows - primes) + 2 * rows * KEY_PRODUCT_COST : 0;
}

unsigned accumulator_cost(const struct set *set, unsigned primes, bool divides) {
    unsigned key_rows = set_block(set) / set->subring / set->groups;
    return (primes + divides) * (2 * key_rows + TRANSFORM) +
           2 * divides * extension_cost(1, primes);
}

static unsigned switch_cost(const struct grouping *grouping, struct need need) {
    unsigned aux = basis_size(grouping->aux), cost = 0;
    for (unsigned level = need.lowest; level <= need.level; level++) {
        for (unsigned i = 0; i < grouping->count; i++)
            cost += digit_cost(basis_size(grouping->digits[i] & chain_to(level)), level + 1 + aux);
        cost += 2 * extension_cost(aux, level + 1);
    }
    return cost;
}

/* P gains primes from the top of the chain, or else leaves some of its own last ones unused. */
struct loan {
    unsigned borrowed, unused;
};

/* The fewest digits that are quiet enough; failing that, a digit for each prime. */
static struct grouping fewest_digits(const struct set *set, struct need need, struct loan loan) {
    unsigned primes = need.level + 1, top = set->chain_count - 1;
    assert(need.level < MAX_PRIMES && top < MAX_PRIMES && loan.borrowed <= top);
    bool in_runs = need.lowest < need.level;
    for (unsigned count = (primes + MAX_LIMBS - 1) / MAX_LIMBS;; count++) {
        struct grouping grouping = in_runs ? runs_of(set, (primes + count - 1) / count, need.level)
                                           : dealt_into(set, count, need.level);
        grouping.aux =
            chain_to(set_prime_count(set) - 1 - loan.unused) & ~chain_to(top - loan.borrowed);
        grouping.variant = need.level | count << 8 | loan.borrowed << 16 | (uint32_t)in_runs << 24 |
                           loan.unused << 26;
        if (count == primes || switch_variance(set, &grouping, need.level) <= need.variance)
            return grouping;
    }
}

/* A division takes at most MAX_LIMBS primes, of which one may be the level's. */
static struct grouping cheapest(const struct set *set, struct need need) {
    struct grouping best = fewest_digits(set, need, (struct loan){0});
    for (unsigned borrowed = 1;
         need.level + borrowed < set->chain_count && set->aux_count + borrowed < MAX_LIMBS;
         borrowed++) {
        struct grouping next = fewest_digits(set, need, (struct loan){.borrowed = borrowed});
        if (switch_variance(set, &best, need.level) > need.variance ||
            switch_cost(&next, need) < switch_cost(&best, need))
            best = next;
    }
    /* Only this scheme has a P that is far wider than its low levels need. */
    for (unsigned unused = 1; set->scheme == SCHEME_CONVENTIONAL && unused < set->aux_count;
         unused++) {
        struct grouping next = fewest_digits(set, need, (struct loan){.unused = unused});
        if (switch_variance(set, &next, need.level) <= need.variance &&
            switch_cost(&next, need) < switch_cost(&best, need))
            best = next;
    }
    return best;
}

/* ---- A ladder's rungs, each of which has its own P ---- */

static struct grouping rung_grouping(const struct set *set, unsigned level, unsigned count) {
    const struct rung *rung = rung_at(set, level);
    struct grouping grouping = {count, .aux = rung->aux, .variant = level | count << 8 | 1U << 25};
    deal_rung(set, rung->primes, count, grouping.digits);
    return grouping;
}

/* The top rung rotates accumulators. The last rotates products that are yet to be rescaled, and so
 * stays as far below that rounding as the square root of what it is divided by. */
static struct grouping rung_rotations(const struct set *set, unsigned level) {
    const struct rung *rung = rung_at(set, level);
    double variance =
        unnoticed_variance(set) * (level == set->factor_level ? 1 : level_ratio(set, level));
    for (unsigned count = rung->digits;; count++) {
        struct grouping grouping = rung_grouping(set, level, count);
        if (count == basis_size(rung->primes) || switch_variance(set, &grouping, level) <= variance)
            return grouping;
    }
}

/* ---- Groupings by their use ---- */

struct grouping grouping_within(const struct set *set, unsigned level, double variance) {
    return set->revision == REVISION_FIRST ? ordinary_grouping(set, level)
                                           : cheapest(set, (struct need){level, level, variance});
}

struct grouping rotation_grouping(const struct set *set, unsigned level) {
    if (rung_at(set, level))
        return rung_rotations(set, level);
    if (set->revision == REVISION_FIRST || level > set->exit_level)
        return grouping_within(set, level, unnoticed_variance(set));
    struct need all = {set->entry_level, set->exit_level, unnoticed_variance(set)};
    return lowered(cheapest(set, all), level);
}

/* Their noise is divided by the rescaling that follows, so they bear wide digits. */
struct grouping giant_grouping(const struct set *set, unsigned level, unsigned giants,
                               double spare_variance) {
    double prime = (double)set->primes[level];
    double variance = spare_variance + unnoticed_variance(set);
    return grouping_within(set, level, variance * prime * prime / giants);
}

/* The top level can borrow nothing, and its roundings are the least of a bootstrap's errors. */
struct grouping product_grouping(const struct set *set, unsigned level) {
    if (set->circuit == CIRCUIT_PAPER)
        return ordinary_grouping(set, level);
    if (set->revision == REVISION_FIRST)
        return wide_grouping(set, level);
    if (rung_at(set, level))
        return rung_grouping(set, level, rung_at(set, level)->digits);
    basis kept = level ? chain_to(level_after_product(set, level)) : 0;
    double divisor = basis_modulus(set, chain_to(level) & ~kept);
    double variance =
        level == set->chain_count - 1 ? rounding_variance(set) / 2 : unnoticed_variance(set);
    return grouping_within(set, level, variance * divisor * divisor);
}
