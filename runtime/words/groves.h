/* A *grove* is as many neighbouring trees as share one bootstrap, with the matrices that take keys
 * to its tests, those to its leaves, and those to scores.
 *
 * A test has the lane of the leaf just left of it. So a leaf lies within a tree's width of all the
 * tests above it, and the second matrix has few diagonals. */
#pragma once

#include "runtime/nodes/matrix.h"
#include "runtime/words/forest.h"

struct grove {
    unsigned blocks, depth; /* of its tests; and of its deepest tree, at least 1 */
    unsigned trees;
    size_t leaves;
    size_t visited;         /* the most tests on the ways that one row takes */
    unsigned top;           /* the most trees that add to one score */
    uint64_t *thresholds;   /* by lane */
    tutti_matrix *to_tests; /* from a part of the keys to that part of each block */
    /* Part d of the product, plus part d of the offsets, is 1 unless the test at depth d leads away
     * from that leaf. */
    tutti_matrix *to_leaves;
    double *offsets;
    tutti_matrix *to_scores; /* the digits of each leaf's scores */
};

/* Replaces any that the forest has. */
bool make_groves(struct forest *f, const struct set *set, struct fault *fault);
void free_groves(struct forest *f);
