/* Every constant here decides what keys hold, and so belongs to a revision. */
#include "runtime/params/grouping.h"

#include "kernels/kernels.h"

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

static double product_of(const struct set *set, basis primes) {
    double product = 1;
    FOR_EACH_PRIME (i, primes)
        product *= (double)set->primes[i];
    return product;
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
static struct grouping runs_of(unsigned length, unsigned top) {
    struct grouping grouping = {.count = top / length + 1};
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
    return lowered(runs_of(set->digit_primes, set->chain_count - 1), level);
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
    struct grouping grouping = {.variant = level};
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
                (!smallest || product_of(set, *digit) < product_of(set, *smallest)))
                smallest = digit;
        *(smallest ? smallest : grouping.digits) |= prime;
        left &= ~prime;
    }
    return grouping;
}

double switch_variance(const struct set *set, const struct grouping *grouping, unsigned level) {
    double aux = set_aux_modulus(set) * product_of(set, grouping->borrowed), total = 0;
    for (unsigned i = 0; i < grouping->count; i++) {
        basis digit = grouping->digits[i] & chain_to(level);
        double ratio = digit ? product_of(set, digit) / aux : 0;
        total += ratio * ratio;
    }
    return total * ERROR_SIGMA * ERROR_SIGMA * set_degree(set) / 12;
}

/* Rough costs of passes over one row: a transform, one limb of a basis extension, and one product
 * with a key. */
enum { TRANSFORM = 16, LIMB = 2, KEY_PRODUCT_COST = 3 };

/* The cost of turning `from` primes into limbs, and those limbs into `to` other primes. */
static unsigned extension_cost(unsigned from, unsigned to) {
    return (from + to) * TRANSFORM + (from * (from + 1) / 2 + to * from) * LIMB;
}

static unsigned switch_cost(const struct set *set, const struct grouping *grouping,
                            struct need need) {
    unsigned aux = set->aux_count + basis_size(grouping->borrowed), cost = 0;
    for (unsigned level = need.lowest; level <= need.level; level++) {
        unsigned rows = level + 1 + aux;
        for (unsigned i = 0; i < grouping->count; i++) {
            unsigned size = basis_size(grouping->digits[i] & chain_to(level));
            cost += size ? extension_cost(size, rows - size) + 2 * rows * KEY_PRODUCT_COST : 0;
        }
        cost += 2 * extension_cost(aux, level + 1);
    }
    return cost;
}

/* The fewest digits that are quiet enough; failing that, a digit for each prime. */
static struct grouping fewest_digits(const struct set *set, struct need need, unsigned borrowed) {
    assert(need.level < MAX_PRIMES);
    unsigned primes = need.level + 1, top = set->chain_count - 1;
    bool in_runs = need.lowest < need.level;
    for (unsigned count = (primes + MAX_LIMBS - 1) / MAX_LIMBS;; count++) {
        struct grouping grouping = in_runs ? runs_of((primes + count - 1) / count, need.level)
                                           : dealt_into(set, count, need.level);
        grouping.borrowed = chain_to(top) & ~chain_to(top - borrowed);
        grouping.variant = need.level | count << 8 | borrowed << 16 | (uint32_t)in_runs << 24;
        if (count == primes || switch_variance(set, &grouping, need.level) <= need.variance)
            return grouping;
    }
}

/* A division takes at most MAX_LIMBS primes, of which one may be the level's. */
static struct grouping cheapest(const struct set *set, struct need need) {
    struct grouping best = fewest_digits(set, need, 0);
    for (unsigned borrowed = 1;
         need.level + borrowed < set->chain_count && set->aux_count + borrowed < MAX_LIMBS;
         borrowed++) {
        struct grouping next = fewest_digits(set, need, borrowed);
        if (switch_variance(set, &best, need.level) > need.variance ||
            switch_cost(set, &next, need) < switch_cost(set, &best, need))
            best = next;
    }
    return best;
}

struct grouping grouping_within(const struct set *set, unsigned level, double variance) {
    return set->revision == REVISION_FIRST ? ordinary_grouping(set, level)
                                           : cheapest(set, (struct need){level, level, variance});
}

struct grouping rotation_grouping(const struct set *set, unsigned level) {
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

basis product_divisors(const struct set *set, unsigned level) {
    return basis_of(level) | (set->roles[level] == ROLE_ACCMUL ? basis_of(level - 1) : 0);
}

/* The top level can borrow nothing, and its roundings are the least of a bootstrap's errors. */
struct grouping product_grouping(const struct set *set, unsigned level) {
    if (set->circuit == CIRCUIT_PAPER)
        return ordinary_grouping(set, level);
    if (set->revision == REVISION_FIRST)
        return wide_grouping(set, level);
    double divisor = product_of(set, product_divisors(set, level));
    double variance =
        level == set->chain_count - 1 ? rounding_variance(set) / 2 : unnoticed_variance(set);
    return grouping_within(set, level, variance * divisor * divisor);
}
