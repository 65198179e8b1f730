/* How a key switch cuts a polynomial into digits, and by which primes it then divides.
 *
 * Digits D_i add noise of variance sigma^2 N sum(D_i^2) / 12 P^2 to a coefficient. Primes above the
 * ciphertext's level are idle, and within the same security cap, so a switch may borrow some for P.
 * It then bears wider digits, or makes less noise. */
#pragma once

#include "runtime/params/basis.h"
#include "runtime/params/set.h"

struct grouping {
    unsigned count;
    basis digits[MAX_PRIMES]; /* the last may reach above the level */
    basis aux;                /* the primes of its P */
    uint32_t variant;         /* tells apart the keys of different groupings */
};

/* Runs of set->digit_primes from the base up. A key for one level serves those below. */
struct grouping ordinary_grouping(const struct set *set, unsigned level);
/* The grouping for a rotation at the ciphertext's own scale. The user's levels all share one key.
 */
struct grouping rotation_grouping(const struct set *set, unsigned level);
/* The grouping for a switch that is rescaled as well as divided by P. */
struct grouping product_grouping(const struct set *set, unsigned level);
/* The cheapest grouping whose noise has at most that variance. The first revision has only the
 * ordinary grouping. */
struct grouping grouping_within(const struct set *set, unsigned level, double variance);

/* The grouping for the rotations of a linear transform's `giants` inner sums, which come before
 * their rescaling. */
struct grouping giant_grouping(const struct set *set, unsigned level, unsigned giants,
                               double spare_variance);

/* What a division to nearest, and a switch at `level`, add to a coefficient. */
double rounding_variance(const struct set *set);
double switch_variance(const struct set *set, const struct grouping *grouping, unsigned level);
/* What a switch may add unnoticed, beside the rounding of the division that ends it. */
double unnoticed_variance(const struct set *set);

/* Rough costs, in which one product of two rows in AccMul is 1. The first is that of turning `from`
 * primes into limbs, and those into `to` other primes. */
unsigned extension_cost(unsigned from, unsigned to);
unsigned digit_cost(unsigned primes, unsigned rows);
unsigned accumulator_cost(const struct set *set, unsigned primes, bool divides);
