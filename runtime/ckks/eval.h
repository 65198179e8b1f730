/* Homomorphic operations. They record tasks; scales are the caller's to keep. */
#pragma once

#include "runtime/ckks/keyswitch.h"

/* Keeps the primes up to `level`. The scale stays. */
struct cipher ckks_drop(struct cipher x, unsigned level);

/* On the primes that any term has, so one may be on PQ and another on Q. */
struct cipher ckks_sum(struct computation *c, const struct cipher *terms, unsigned count);
struct cipher ckks_add(struct computation *c, struct cipher x, struct cipher y);
struct cipher ckks_subtract(struct computation *c, struct cipher x, struct cipher y);

/* These do not rescale. */
struct cipher ckks_add_plain(struct computation *c, struct cipher x, struct poly plain);
struct cipher ckks_multiply_plain(struct computation *c, struct cipher x, struct poly plain);
struct cipher ckks_multiply_constant(struct computation *c, struct cipher x, struct complex z,
                                     double scale);

/* Between operations, a ciphertext has its level's own scale. Within a circuit, it may have any. */
struct footing {
    unsigned level;
    double scale;
};

static inline struct footing own_footing(const struct set *set, unsigned level) {
    return (struct footing){level, set->scales[level]};
}

/* Takes x from `scale` to a lower level and to any scale there. */
struct cipher ckks_move(struct computation *c, struct cipher x, double scale, struct footing to);
/* Takes x from its level's own scale to that of `level`, which may be the same level. */
struct cipher ckks_lower(struct computation *c, struct cipher x, unsigned level);
/* The scale of the factor that ckks_lower multiplies by, after it has dropped to `level` + 1. */
double scale_towards(const struct set *set, unsigned from, unsigned level);

/* x times the image of y under `galois`; x may be public if that is 1. The fast circuit leaves it
 * on PQ, so that the rescaling which must follow divides once. */
struct cipher ckks_product(struct computation *c, struct cipher x, struct cipher y,
                           uint32_t galois);

enum { PRODUCTS_TOGETHER = 4 };

/* How many of `count` products like that of x should share their passes over the key. */
unsigned products_together(const struct computation *c, struct cipher x, unsigned count);
/* That many at most, into x. */
void ckks_products(struct computation *c, struct cipher *x, const struct cipher *y, unsigned count,
                   uint32_t galois);

enum { MOST_SUMMED_PRODUCTS = 5 };

/* Each x may be public. All are at one level. */
struct product_sum {
    unsigned count;
    struct cipher x[MOST_SUMMED_PRODUCTS], y[MOST_SUMMED_PRODUCTS];
};

static inline void add_to_sum(struct product_sum *sum, struct cipher x, struct cipher y) {
    sum->x[sum->count] = x;
    sum->y[sum->count++] = y;
}

/* Up to PRODUCTS_TOGETHER sums of one shape, each with at most one switch. They are left on PQ. */
void ckks_product_sums(struct computation *c, const struct product_sum *sums, unsigned count,
                       struct cipher *out);
/* In place, each with its share of the workers. */
void ckks_rescale_each(struct computation *c, struct cipher *x, unsigned count);

static inline struct cipher ckks_multiply(struct computation *c, struct cipher x, struct cipher y,
                                          uint32_t galois) {
    return ckks_rescale(c, ckks_product(c, x, y, galois));
}

/* Adds the image of x under `galois` to `sum`. `digits` are those of x.a, unless `galois` is 1. */
void add_image(struct computation *c, struct accumulation *sum, struct cipher x,
               const struct decomposition *digits, uint32_t galois);
/* The sum of the images of x, from one decomposition, and not yet divided by P. */
struct cipher ckks_sum_images(struct computation *c, struct cipher x, const uint32_t *galois,
                              unsigned count);

struct cipher ckks_apply(struct computation *c, struct cipher x, uint32_t galois);
/* Does what ckks_apply does, given the digits of x.a in the grouping of rotations. */
struct cipher ckks_apply_decomposed(struct computation *c, struct cipher x,
                                    const struct decomposition *digits, uint32_t galois);
/* x plus its image. */
struct cipher ckks_add_image(struct computation *c, struct cipher x, uint32_t galois);
/* With the wide digits of a product, and so on PQ for the rescaling that must follow. */
struct cipher ckks_conjugate_unrescaled(struct computation *c, struct cipher x);
