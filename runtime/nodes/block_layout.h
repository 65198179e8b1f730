/* How a matrix is cut into blocks and diagonals. Positions here count the values of one row of
 * inputs, so each is `rows` slots, and a ciphertext has `width` of them.
 *
 * Diagonal d of block (i, j) has, at position s, the matrix's entry in row i width + s mod fold and
 * column j width + (s + d) mod period. It meets part j of x rotated by d, which is a baby step
 * below `babies` and a giant step that is a multiple of it. Both `period` and `fold` are usually
 * the width, and there are as many diagonals as the lesser of them:
 * - a short x is first copied, so that it has a shorter period;
 * - the terms of a short result may be spread over the ciphertext, which is then folded. */
#pragma once

#include "runtime/nodes/matrix.h"

struct block_shape {
    size_t rows, width, period, fold;
    size_t inputs, results; /* the parts of x, and of the product */
    size_t babies, giants;
};

bool is_block_layout(struct block_layout layout, unsigned slots);
struct block_shape block_shape_of(struct block_layout layout, size_t matrix_rows,
                                  size_t matrix_columns, unsigned slots);

static inline struct block_shape block_shape_in(const struct set *set, const struct node *node) {
    return block_shape_of(node->layout, node->matrix->rows, node->matrix->columns, set->slots);
}

/* A node of OP_DIAGONALS makes sum number `result giants + giant`, from the operands at the places
 * `input babies + baby`. This is the entry that one of them meets at a position, or 0. */
double block_entry(const tutti_matrix *matrix, const struct block_shape *shape, size_t sum,
                   size_t place, size_t position);

struct block_problem {
    size_t matrix_rows, matrix_columns;
    unsigned slots;
    uint32_t rows;
    bool may_copy, may_fold;
};

/* In key switches, by the kernels' usual rates. */
static inline double time_of_work(struct block_work work) {
    return work.key_switches + work.rescalings / 2 + work.plain_products / 32;
}

/* The layout that takes the least time, and its work, for a matrix without zeros. */
struct block_layout choose_block_layout(struct block_problem problem);
struct block_work work_of_layout(struct block_problem problem, struct block_layout layout);
