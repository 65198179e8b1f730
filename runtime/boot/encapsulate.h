/* The steps "Sparse switch" and "Roots" of docs/bootstrap.md: from a ciphertext under the dense key
 * to the public roots of unity of one under the sparse key. */
#pragma once

#include "runtime/boot/boot.h"

/* Writes block `index` of a block-binary secret, with its coefficients `pitch` apart. */
void sample_block(const struct set *set, const struct seeds *seeds, unsigned index,
                  int64_t *coefficients, size_t pitch);
/* The "Sparse secret": one 1 in each of h blocks, at a multiple of R; in block 0, at 0. */
sparse_sampler sample_block_binary;

/* The decryption matrix of (c0, c1) has, for secret index i and coefficient k, the entry
 * C(i, k) = coefficient k of c1 X^i, plus that of c0 if i = 0. A table holds exp(2 pi i C / q0) for
 * i a multiple of `step`, and k one of the first `count` multiples of `stride`. Each is followed
 * by its powers, up to the set's harmonics. */
struct root_grid {
    unsigned log_n, log_step, log_stride, count, log_harmonics;
};

struct root_grid root_grid_of(const struct set *set, unsigned step, unsigned stride,
                              unsigned count);

static inline size_t root_table_size(const struct root_grid *grid) {
    return ((size_t)1 << (grid->log_n - grid->log_step)) + grid->count;
}

/* The root of coefficient `place` of c1, which is taken modulo 2N. */
static inline struct complex root_of_c1(const struct root_grid *grid, const struct complex *table,
                                        uint32_t place) {
    struct complex root =
        table[(place & ((1U << grid->log_n) - 1)) >> grid->log_step << grid->log_harmonics];
    /* Passing X^N negates the entry. That is a coin toss, so it should not be a branch. */
    return (struct complex){root.re, root.im * (1 - 2 * (int)(place >> grid->log_n & 1))};
}

static inline struct complex root_at(const struct root_grid *grid, const struct complex *table,
                                     uint32_t index, uint32_t coefficient) {
    if (index == 0)
        return table[((1U << (grid->log_n - grid->log_step)) + (coefficient >> grid->log_stride))
                     << grid->log_harmonics];
    return root_of_c1(grid, table, coefficient - index);
}

static inline struct complex root_of_c0(const struct root_grid *grid, const struct complex *table,
                                        uint32_t coefficient) {
    return complex_product(root_at(grid, table, 0, coefficient),
                           root_of_c1(grid, table, coefficient + (1U << grid->log_n)));
}

/* "Sparse switch": takes each lane to the sparse key modulo q0, with digits and no P. */
extern const struct boot_step sparse_switch;
/* The "Roots" of a ciphertext that has been switched. */
value root_table(struct computation *c, struct cipher x, const struct root_grid *grid);
/* The same roots, but those of block 0 are multiplied by c_k / 2A of a struct table_use. */
value weighted_root_table(struct computation *c, struct cipher x, const struct root_grid *grid,
                          value use);
