/* SHIP's secret and keys. The secret is a sum of h signed monomials X^J, each in a public window.
 * J is its window's start, plus a column below theta, plus theta times a number in base 4. */
#pragma once

#include "runtime/boot/boot.h"

sparse_sampler sample_windowed;

enum {
    QUARTERS = 4, /* of the 2N coefficients of (a, -a), N/2 each */
    BRANCHES = 4, /* of a multiplexer */
};

static inline unsigned mux_digits(const struct set *set) {
    unsigned digits = 1;
    for (unsigned reach = BRANCHES * set->columns; reach < 2 * set->window; reach *= BRANCHES)
        digits++;
    return digits;
}

/* The primes of P at whose `product` the masks of its columns are encoded. */
basis mask_primes(const struct set *set, double *product);

static inline int64_t window_start(const struct set *set, unsigned factor) {
    return (int64_t)factor * set_degree(set) / set->weight - set->window;
}

/* The automorphism of one branch of a factor's multiplexer. */
uint32_t branch_galois(const struct ring *ring, const struct set *set, unsigned factor,
                       unsigned digit, unsigned branch);

basis column_primes(const struct computation *c);
/* Term QUARTERS i + c is quarter c's mask, moved by i, if i is the factor's column; or else zero.
 */
struct key column_key(struct computation *c, unsigned factor);
/* Terms by branch, then by b and a, then by the digit of the ordinary grouping. Each switches its
 * part of the branch's image if the branch is the secret one, and otherwise gives zero. */
struct key mux_key(struct computation *c, unsigned factor, unsigned digit);
