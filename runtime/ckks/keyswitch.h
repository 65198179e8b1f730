/* Key switching is three steps: decompose, accumulate with keys modulo PQ, and divide by P. */
#pragma once

#include "runtime/params/grouping.h"
#include "runtime/rlwe/computation.h"

struct decomposition {
    struct grouping grouping;
    basis extended; /* the level's primes and the grouping's P */
    struct coeffs digits[MAX_PRIMES];
};

void decompose(struct computation *c, struct decomposition *out, struct poly x,
               struct grouping grouping);
void decompose_product(struct computation *c, struct decomposition *out, struct poly x,
                       struct poly y, struct grouping grouping);
/* Transforms the digits now, for switches that are recorded in several accumulations. */
void hoist(struct computation *c, struct decomposition *x);

/* Adds the digits of x, through `galois`, times the key's terms from `first` on. */
void add_digits(struct computation *c, struct accumulation *sum, struct key key, unsigned first,
                const struct decomposition *x, uint32_t galois);
/* Adds an encryption of P x sigma(s), or of P x sigma(s) s for KEY_PRODUCT, to `sum`. The digits of
 * x are first taken through `digit_galois`. */
void add_switch(struct computation *c, struct accumulation *sum, const struct decomposition *x,
                uint32_t digit_galois, enum key_kind kind, uint32_t galois);

/* Divides both polynomials by the primes of `dropped` that they have. */
struct cipher ckks_divide(struct computation *c, struct cipher x, basis dropped);

static inline struct cipher ckks_mod_down(struct computation *c, struct cipher x) {
    return ckks_divide(c, x, x.b.aux | x.a.aux);
}

/* To the level below; and by P in the same step, if x has it. */
struct cipher ckks_rescale(struct computation *c, struct cipher x);

/* Records one sum for each of out->count lanes, and divides them by P. */
void ckks_accumulate(struct computation *c, struct accumulation *sums, basis primes,
                     struct lanes *out);
