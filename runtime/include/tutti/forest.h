/* Decision trees, as they were fitted. Every test is an exact comparison, so a row reaches the
 * leaves that it reaches in the clear. The rules of program.h hold.
 *
 * The program has one input, the features, and one output, the scores. Compile it as an exact
 * program of integers.h. tutti_program_encrypt takes the features of one row or of many, row after
 * row, with NaN for a missing one. tutti_decrypt gives the scores of all those rows. */
#ifndef TUTTI_FOREST_H
#define TUTTI_FOREST_H

#include <tutti/integers.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum {
    TUTTI_MAX_TREE_DEPTH = 32,
    TUTTI_MAX_FOREST_LEAVES = 1 << 18,
    TUTTI_MAX_FOREST_SCORES = 128,
    TUTTI_MAX_FOREST_ROWS = 1 << 10, /* in one ciphertext */
};

/* A row goes left if its feature is at most the threshold. */
typedef struct tutti_tree_node {
    uint32_t left, right; /* among the tree's nodes; both are 0 at a leaf */
    uint32_t feature;
    bool missing_goes_left;
    bool zero_is_missing;
    double threshold;
} tutti_tree_node;

typedef struct tutti_tree {
    const tutti_tree_node *nodes; /* the root first */
    size_t count;
    const double *scores; /* of each node in turn; only those of the leaves are read */
} tutti_tree;

/* A row's scores are the base, plus those of its leaf in each tree. */
typedef struct tutti_forest {
    const tutti_tree *trees;
    size_t count;
    size_t features, scores;
    const double *base;    /* for each score, or NULL */
    bool keeps_doubles;    /* otherwise a feature is first rounded to a float */
    bool is_strict;        /* a feature that equals the threshold goes right */
    bool refuses_missing;  /* features, so that encrypting one is an error */
    double negligible;     /* a feature of at most this magnitude counts as 0 */
    const double *missing; /* a number that stands for a missing feature as NaN does, or NULL */
} tutti_forest;

/* Makes an empty program that of the forest, which is copied. */
tutti_status tutti_program_forest(tutti_program *program, const tutti_forest *forest,
                                  tutti_error *error);
bool tutti_program_is_forest(const tutti_program *program);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
