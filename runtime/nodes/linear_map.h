/* The entries of a matrix, dense or sparse. Rows of a sparse one share a pattern wherever they have
 * the same weights at the same distances, so a convolution takes about as much room as its kernel.
 */
#pragma once

#include "runtime/base/fault.h"
#include "runtime/base/index.h"
#include "sched/array.h"

enum {
    MOST_MATRIX_SIDE = 1 << 24,
    MOST_MATRIX_ENTRIES = 1 << 26, /* that are stored */
    MOST_MATRIX_PRODUCTS = 1 << 28 /* in all the rows of a sparse one */
};

/* A row has the `count` entries from `start` on, in the columns `first` plus their offsets. */
struct map_span {
    uint32_t start, count, first;
};

struct sparsity {
    struct map_span *spans; /* NULL if the entries are dense, row by row */
    uint32_t *offsets;      /* which ascend within a row */
    size_t count;           /* of the entries and the offsets */
};

struct linear_map {
    size_t rows, columns;
    double *entries;
    struct sparsity sparsity;
};

struct map_row {
    const double *entries;
    const uint32_t *offsets; /* NULL for 0, 1, 2 and so on */
    size_t first, count;
};

static inline bool is_sparse(const struct linear_map *map) {
    return map->sparsity.spans;
}

static inline size_t stored_entries(const struct linear_map *map) {
    return is_sparse(map) ? map->sparsity.count : map->rows * map->columns;
}

static inline struct map_row row_in(const struct linear_map *map, size_t row) {
    if (!is_sparse(map))
        return (struct map_row){map->entries + row * map->columns, .count = map->columns};
    struct map_span span = map->sparsity.spans[row];
    return (struct map_row){map->entries + span.start, map->sparsity.offsets + span.start,
                            span.first, span.count};
}

static inline size_t column_in(struct map_row row, size_t k) {
    return row.first + (row.offsets ? row.offsets[k] : k);
}

/* 0 beyond its ends. */
double map_entry(const struct linear_map *map, size_t row, size_t column);
/* The multiplications that it takes to apply it. */
size_t map_products(const struct linear_map *map);
double row_times(struct map_row row, const double *x);

bool check_products(double products, struct fault *fault);
/* Whether it is within the limits, and its spans within its arrays and its columns. */
bool check_map(const struct linear_map *map, struct fault *fault);
uint64_t hash_map(const struct linear_map *map);
bool maps_are_equal(const struct linear_map *a, const struct linear_map *b);

/* ---- Making one. After a failure it is empty, and may still be freed. ---- */

bool copy_map(struct linear_map *out, const struct linear_map *map, struct fault *fault);
void map_free(struct linear_map *map);

struct map_builder;

/* These add to the row that is being made, in any order. */
void add_entry(struct map_builder *b, size_t column, double weight);
void add_multiple(struct map_builder *b, struct map_row row, double factor);

struct map_recipe {
    size_t rows, columns;
    bool is_sparse;
    void (*make_row)(const void *context, size_t row, struct map_builder *b);
    const void *context;
};

bool build_map(struct linear_map *out, struct map_recipe recipe, struct fault *fault);

/* The product of the parts that are not NULL. It is sparse if either map is. */
struct map_factors {
    const double *left; /* a factor for each row of `outer` */
    const struct linear_map *outer;
    const double *middle; /* one for each of its columns */
    const struct linear_map *inner;
};

bool multiply_maps(struct linear_map *out, struct map_factors factors, struct fault *fault);
