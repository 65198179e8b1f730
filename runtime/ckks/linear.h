/* A public matrix times encrypted slots, by baby steps and giant steps over its diagonals. */
#pragma once

#include "runtime/ckks/eval.h"
#include "runtime/params/circuit.h"

struct matrix;

/* The row is below the matrix's period. The column is the row plus a diagonal's offset, unreduced.
 */
typedef struct complex matrix_entry(const struct keygen *keygen, const struct matrix *matrix,
                                    int64_t row, int64_t column);

/* Whose keys its rotations take. */
enum matrix_keys {
    KEYS_OWN,      /* made for its level */
    KEYS_ROTATION, /* the user's, for each baby step and each giant step */
    KEYS_DOUBLING, /* the user's, for powers of two alone; `first` is then 0, and `step` 1 */
};

/* y[j] is the sum over d < diagonals of entry(j, k) x[k], with k = j + first + d step. */
struct matrix {
    uint32_t name; /* different for each matrix of a set */
    matrix_entry *entry;
    size_t period;
    unsigned diagonals;
    int first, step;
    double scale;
    unsigned babies; /* 0 for about the root of the diagonals */
    /* If not 0, column k is one constant times X^(ratio (k mod period)), and few tables do.
     * There are then N / 2 ratio diagonals, at least LEAST_GEOMETRIC, from 0 in steps of 1. */
    unsigned ratio;
    double spare_variance; /* noise that a coefficient of the rescaled result would hardly notice */
    /* If not 0, the variance that a switch may add to a coefficient of the input. It then decides
     * the digits of all its own keys. */
    double tolerance;
    bool is_rescaled; /* its results */
    /* Its baby steps are not divided by P, and its diagonals have those primes too. That pays where
     * P is a small part of the primes. */
    bool divides_late;
    enum matrix_keys keys;
    const void *data; /* for `entry` */
};

struct grouping grouping_of_babies(const struct set *set, const struct matrix *m, unsigned level);
struct grouping grouping_of_giants(const struct set *set, const struct matrix *m, unsigned level);

/* In place. The diagonals are tables, made with the keys. */
void ckks_linear(struct computation *c, struct lanes *x, const struct matrix *matrix);
/* Several matrices of one shape, which share their baby steps. */
void ckks_linear_each(struct computation *c, const struct lanes *x, const struct matrix *matrices,
                      unsigned count, struct lanes *out);
