/* The steps "Trace", "Product" and "Im2" of docs/bootstrap.md: from factors to their product, and
 * from there to its imaginary part. */
#pragma once

#include "runtime/boot/accmul.h"
#include "runtime/boot/tree.h"

/* Makes factor `index` of every lane. */
typedef void factor_maker(struct computation *c, const void *context, unsigned index,
                          struct lanes *out);

/* Joins lane by lane, into `left`. */
typedef void joiner(struct computation *c, struct lanes *left, const struct lanes *right);

joiner multiply_factors;
/* Joins leaves [first, first + count) as a balanced tree, recorded depth first. */
void fold_tree(struct computation *c, factor_maker *make, joiner *join, const void *context,
               unsigned first, unsigned count, struct lanes *out);
/* The product of factors [first, first + count). */
void product_tree(struct computation *c, factor_maker *make, const void *context, unsigned first,
                  unsigned count, struct lanes *out);

/* The sum, or the product, of the slots that are congruent modulo `to`, in a vector of period
 * `from`. The product spends a level for each halving. */
struct cipher trace(struct computation *c, struct cipher x, unsigned from, unsigned to);
struct cipher product_operator(struct computation *c, struct cipher x, unsigned from, unsigned to);

/* Each x[i] times y[i], which are neighbouring products of `leaves` accumulators. */
void join_subtrees(struct computation *c, const struct packing *packing, unsigned leaves,
                   struct cipher *x, const struct cipher *y, unsigned count);
/* "AccMul", "Trace" and the product of accumulators [first, first + count), an aligned subtree. */
void multiply_accumulators(struct computation *c, const struct packing *packing,
                           const struct root_lanes *roots, unsigned first, unsigned count,
                           struct lanes *out);
/* Ends the step "Product" in place, by turning the product of all accumulators into that of all
 * blocks. */
void multiply_blocks(struct computation *c, const struct packing *packing, struct lanes *x);
/* Does both, which gives exp(2 pi i m / q0) for each message of each lane. */
void multiply_roots(struct computation *c, const struct packing *packing,
                    const struct root_lanes *roots, struct lanes *out);

/* These two serve TUTTI's main packing. The first multiplies those accumulators, and makes the
 * "Side product" if it has accumulator 0. The second turns the product of all accumulators into
 * exp(2 pi i m / q0) for every message. */
void multiply_subtree(struct computation *c, const struct root_lanes *roots, unsigned first,
                      unsigned count, struct subtree *out);
void finish_product(struct computation *c, struct subtree *root);

/* The primes of the side product, whose last rescaling may be left to twice_imaginary. */
basis side_product_primes(const struct set *set);

/* "Im2": twice the imaginary part of the sum of each `harmonics` neighbouring slots. */
struct cipher twice_imaginary(struct computation *c, struct cipher x, unsigned harmonics);
/* Twice the real part of a product whose last rescaling has waited. */
struct cipher rescaled_twice_real(struct computation *c, struct cipher x);

/* The step that takes twice the imaginary part of each slot. */
extern const struct boot_step plain_im2;

/* ---- The noise of the functions above ---- */

struct path;
struct factors;

/* Adds the errors that a sum of `terms` slots makes. The caller multiplies the earlier ones. */
void add_trace_noise(struct path p, unsigned terms, unsigned level);
/* Adds the errors of every level of the product. Afterwards, `summed` slots become one. */
void add_product_noise(const struct prediction *prediction, unsigned summed);
/* These are for multiply_roots and multiply_subtree, once the prediction has its factors. */
struct factors factors_of_packing(const struct set *set, const struct packing *packing);
void add_roots_noise(const struct prediction *p, const struct packing *packing);
/* A result is the sum of `summed` slots. If a mask multiplies it, it is rescaled afterwards. */
void add_im2_noise(const struct prediction *p, unsigned summed, bool is_masked);
