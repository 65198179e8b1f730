/* Trees on *keys*: unsigned integers that are in the order of the floats which they stand for.
 * docs/trees.md derives the circuit. */
#pragma once

#include "runtime/io/ciphertext.h"
#include "sched/array.h"

#include <tutti/forest.h>

/* These three are in files as they are. A description has the first two. */
struct forest_shape {
    uint32_t features, scores, columns;
    uint16_t keeps_doubles, refuses_missing;
    uint32_t trees, leaves; /* 0 in a description */
    double negligible, missing;
    double unit; /* of the integers that stand for scores */
};

/* A key that the client sends: a feature, with missing values at one end of the order. */
struct column {
    uint32_t feature;
    uint16_t missing_goes_left, zero_is_missing;
};

/* A tree's lie in preorder: a test, all that are left of it, and all that are right. */
struct fork {
    uint64_t key; /* the greatest that goes left */
    uint32_t column, is_leaf;
};

struct forest {
    struct forest_shape shape;
    struct column *columns;
    struct fork *forks;
    int64_t *scores;            /* of each leaf in turn */
    ARRAY(struct grove) groves; /* see groves.h */
};

static inline size_t fork_count(const struct forest_shape *shape) {
    return 2 * (size_t)shape->leaves - shape->trees;
}

static inline tutti_type key_type(const struct forest *f) {
    return f->shape.keeps_doubles ? TUTTI_UINT64 : TUTTI_UINT32;
}

/* NULL on failure. */
struct forest *forest_create(const tutti_forest *given, struct fault *fault);
/* For one from a file, whose arrays have the sizes that its shape gives. */
bool is_forest_valid(const struct forest *f);
void forest_free(struct forest *f);

/* Of the array that holds those rows' keys: each has a block, through which the columns repeat. */
struct word_facts facts_of_features(const struct forest *f, const struct set *set, size_t rows);
bool check_features(const struct forest *f, const double *features, size_t rows,
                    struct fault *fault);
void keys_of_row(const struct forest *f, const double *features, uint64_t *keys, size_t count);
void evaluate_forest(const struct forest *f, const double *features, double *scores);
