/* A plain matrix, and its diagonals encoded for each use. */
#pragma once

#include "runtime/ckks/linear.h"
#include "runtime/nodes/linear_map.h"
#include "runtime/nodes/nodes.h"
#include "sched/team.h"

#include <pthread.h>

struct diagonal {
    double largest, squares;
    double fingerprint; /* its entries, added with a sign that looks random in each row */
};

double fingerprint_sign(size_t row);

static inline void add_to_diagonal(struct diagonal *diagonal, double entry, double sign) {
    diagonal->largest = fabs(entry) > diagonal->largest ? fabs(entry) : diagonal->largest;
    diagonal->squares += entry * entry;
    diagonal->fingerprint += sign * entry;
}

/* The deviation of the error that encoding gives to the sum of the diagonals times `factor`, in
 * any slot. It reorders them. */
double rounding_of_diagonals(const struct set *set, double scale, double factor,
                             struct diagonal *diagonals, size_t count);

/* Counted in whole ciphertexts. Each plain product keeps half a plaintext in memory. */
struct block_work {
    double scalar_products, plain_products, key_switches, rescalings, rotation_keys;
};

struct sparse_plan {
    bool is_made;
    uint8_t log_babies;
    struct block_work work;
};

struct tutti_matrix {
    size_t rows, columns;
    double *entries; /* these four are those of a linear_map */
    struct sparsity sparsity;
    uint64_t *by_pattern;       /* of a sparse one: start << 32 | row for each row, ascending */
    struct range *row_sums;     /* of each row's negative entries, and of its positive ones */
    struct diagonal *diagonals; /* by column - row + rows; NULL if it fits no ciphertext */
    double largest, norm;       /* the largest entry, and the longest row as a vector */
    double stretch;             /* it makes no vector longer by more than this factor */
    uint32_t number;            /* among the plain operands of its program, if it has one */
    pthread_mutex_t lock;       /* guards the encodings, which stay until it is freed */
    struct diagonal *scratch;   /* as many as `diagonals`, for whoever has the lock */
    struct encoded_matrix *encodings;
    struct encoded_blocks *blocks;
    struct sparse_plan plans[MAX_LOG_N]; /* by log2 of the width */
};

static inline struct linear_map map_of(const tutti_matrix *m) {
    return (struct linear_map){m->rows, m->columns, m->entries, m->sparsity};
}

static inline struct map_row matrix_row_at(const tutti_matrix *m, size_t row) {
    struct linear_map map = map_of(m);
    return row_in(&map, row);
}

/* 0 beyond its ends. */
static inline double matrix_entry_at(const tutti_matrix *m, size_t row, size_t column) {
    struct linear_map map = map_of(m);
    return map_entry(&map, row, column);
}

/* These two copy the entries. NULL on failure. */
tutti_matrix *matrix_of_map(const struct linear_map *map, struct fault *fault);
tutti_matrix *matrix_create(const double *entries, size_t rows, size_t columns,
                            struct fault *fault);
void matrix_destroy(tutti_matrix *matrix);
/* Describes diagonal d: the entries whose column is their row plus d, modulo the slots. The
 * matrix has no more rows or columns than that. */
struct diagonal diagonal_of(const tutti_matrix *matrix, size_t slots, size_t d);

/* y = the matrix times x, in the clear. */
void matrix_times(const tutti_matrix *matrix, const double *x, double *y);
/* The range of the matrix times any vector whose values lie in `x`. */
struct range matrix_range(const tutti_matrix *matrix, struct range x);

/* The narrowest run of diagonals that holds all those which are not zero, and their number. */
struct band {
    unsigned first, width, filled;
};

struct band band_of(const tutti_matrix *matrix, unsigned slots);

/* Fails the list unless x has a level left, at which `factor` times the matrix can be encoded. */
bool require_matrix_fits(struct nodes *list, node_id x, const tutti_matrix *matrix, double factor);

/* Adds a node of OP_MATRIX, in the way that the rotations at hand allow. NULL stands for all. */
node_id nodes_add_matrix(struct nodes *list, struct node node, const struct rotations *at_hand);
/* `factor` times the matrix times x, in one level. */
node_id nodes_matrix(struct nodes *list, node_id x, tutti_matrix *matrix, double factor,
                     const struct rotations *at_hand);

/* The linear transform of a node of OP_MATRIX. Its tables have the index `name`. */
struct matrix transform_of(const struct set *set, const struct node *node, uint32_t name);
/* Adds the rotations that such a node takes. */
void add_matrix_rotations(struct rotations *rotations, const struct set *set,
                          const struct node *node);
size_t matrix_table_bytes(const struct ring *ring, const struct set *set, const struct node *node);
/* Returns the node's encoded diagonals, which it makes at their first use, or NULL. Their index is
 * 0. */
const struct keyring *matrix_tables(const struct node *node, const struct set *set,
                                    const struct ring *ring, struct team *team,
                                    struct fault *fault);
