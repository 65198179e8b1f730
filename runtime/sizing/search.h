/* The widths of a set's primes that keep the most bits within the security caps. */
#pragma once

#include "runtime/params/recipe.h"

struct needs {
    unsigned slots, levels;
    double bits;
    bool complex_slots;
    unsigned modulus, weight; /* of exact integers, whose `bits` are log2 of failure_deviations */
};

/* What is fixed while the widths vary. */
struct family {
    unsigned log_n, dense_weight, weight, subring;
    unsigned widest; /* the bits of a prime, which decide the kernels that it gets */
    unsigned series; /* of tables */
    bool by_powers;
};

/* What a set keeps in a bootstrap and in a product at any of its levels, less a margin for how
 * keys differ. For integers, see struct needs. */
double assured_bits(const struct set *set);

/* Returns the assured bits of the best set that it finds, or 0 if the caps leave room for none. It
 * gives up early on one that cannot reach the needs' bits. */
double search_widths(struct family family, struct needs needs, struct set *best);
/* Spends the bits beyond those needed, of a set that has no ladder, on the fastest one. */
void add_ladder(struct set *set, double needed);
