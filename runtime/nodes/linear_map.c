#include "runtime/nodes/linear_map.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* ---- Reading ---- */

static double sparse_entry(struct map_row row, size_t column) {
    size_t offset = column - row.first, low = 0;
    if (!row.count || offset > row.offsets[row.count - 1])
        return 0;
    for (size_t left = row.count; left > 1; left -= left / 2)
        low += row.offsets[low + left / 2] <= offset ? left / 2 : 0;
    return row.offsets[low] == offset ? row.entries[low] : 0;
}

double map_entry(const struct linear_map *map, size_t row, size_t column) {
    if (row >= map->rows || column >= map->columns)
        return 0;
    return is_sparse(map) ? sparse_entry(row_in(map, row), column)
                          : map->entries[row * map->columns + column];
}

size_t map_products(const struct linear_map *map) {
    size_t products = 0;
    for (size_t row = 0; row < map->rows; row++)
        products += row_in(map, row).count;
    return products;
}

/* Four sums at a time hide the latency of an addition. */
double row_times(struct map_row row, const double *x) {
    double sums[4] = {0};
    size_t k = 0;
    for (; !row.offsets && k + 4 <= row.count; k += 4)
        for (unsigned j = 0; j < 4; j++)
            sums[j] += row.entries[k + j] * x[k + j];
    for (; k < row.count; k++)
        sums[0] += row.entries[k] * x[column_in(row, k)];
    return sums[0] + sums[1] + (sums[2] + sums[3]);
}

/* ---- Checking ---- */

static bool check_size(size_t rows, size_t columns, size_t entries, struct fault *fault) {
    return (rows && columns && rows <= MOST_MATRIX_SIDE && columns <= MOST_MATRIX_SIDE &&
            entries <= MOST_MATRIX_ENTRIES) ||
           fail(fault, FAULT_INVALID,
                "a matrix has 1 to %d rows and columns, and at most %d entries, not %zu by %zu",
                MOST_MATRIX_SIDE, MOST_MATRIX_ENTRIES, rows, columns);
}

bool check_products(double products, struct fault *fault) {
    return products <= MOST_MATRIX_PRODUCTS ||
           fail(fault, FAULT_INVALID, "a layer has at most %d multiplications; take a smaller one",
                MOST_MATRIX_PRODUCTS);
}

static bool is_within(const struct linear_map *map, struct map_span span) {
    const uint32_t *offsets = map->sparsity.offsets;
    size_t end = (size_t)span.start + span.count;
    bool is_valid = end <= map->sparsity.count &&
                    (!span.count || (size_t)span.first + offsets[end - 1] < map->columns);
    for (size_t k = span.start; is_valid && k + 1 < end; k++)
        is_valid = offsets[k] < offsets[k + 1];
    return is_valid;
}

bool check_map(const struct linear_map *map, struct fault *fault) {
    if (!check_size(map->rows, map->columns, stored_entries(map), fault))
        return false;
    size_t products = 0;
    for (size_t row = 0; is_sparse(map) && row < map->rows; row++) {
        if (!check_products((double)(products += map->sparsity.spans[row].count), fault))
            return false;
        if (!is_within(map, map->sparsity.spans[row]))
            return fail(fault, FAULT_INVALID, "row %zu of a matrix is not valid", row);
    }
    return true;
}

uint64_t hash_map(const struct linear_map *map) {
    return XXH3_64bits_withSeed(map->entries, stored_entries(map) * sizeof(double), map->rows);
}

bool maps_are_equal(const struct linear_map *a, const struct linear_map *b) {
    struct sparsity s = a->sparsity, t = b->sparsity;
    return a->rows == b->rows && a->columns == b->columns && is_sparse(a) == is_sparse(b) &&
           s.count == t.count &&
           memcmp((char *)a->entries, (char *)b->entries, stored_entries(a) * sizeof(double)) ==
               0 &&
           (!s.spans || !t.spans ||
            (memcmp(s.spans, t.spans, a->rows * sizeof *s.spans) == 0 &&
             memcmp(s.offsets, t.offsets, s.count * sizeof *s.offsets) == 0));
}

/* ---- Owning ---- */

void map_free(struct linear_map *map) {
    free(map->entries);
    free(map->sparsity.spans);
    free(map->sparsity.offsets);
    *map = (struct linear_map){0};
}

static void *copy_of(const void *memory, size_t bytes) {
    void *copy = malloc(bytes + 1);
    return copy ? memcpy(copy, memory, bytes) : NULL;
}

bool copy_map(struct linear_map *out, const struct linear_map *map, struct fault *fault) {
    struct sparsity s = map->sparsity;
    *out =
        (struct linear_map){map->rows, map->columns,
                            .entries = copy_of(map->entries, stored_entries(map) * sizeof(double))};
    if (s.spans)
        out->sparsity = (struct sparsity){copy_of(s.spans, map->rows * sizeof *s.spans),
                                          copy_of(s.offsets, s.count * sizeof *s.offsets), s.count};
    if (out->entries && (!s.spans || (out->sparsity.spans && out->sparsity.offsets)))
        return true;
    map_free(out);
    return out_of_memory(fault, "a matrix");
}

/* ---- Building ---- */

struct map_builder {
    double *row; /* dense, and zero between rows if the map is sparse */
    /* The rest is for a sparse map. A bit for each column says where the row has entries. */
    uint64_t *is_filled;
    size_t first_word, end_word;
    ARRAY(double) entries;
    ARRAY(uint32_t) offsets;
    ARRAY(struct map_span) patterns;
    struct index index;
};

void add_entry(struct map_builder *b, size_t column, double weight) {
    size_t word = column / 64;
    b->row[column] += weight;
    if (!b->is_filled)
        return;
    b->is_filled[word] |= (uint64_t)1 << column % 64;
    b->first_word = word < b->first_word ? word : b->first_word;
    b->end_word = word < b->end_word ? b->end_word : word + 1;
}

void add_multiple(struct map_builder *b, struct map_row row, double factor) {
    if (!b->is_filled && !row.offsets)
        for (size_t k = 0; k < row.count; k++)
            b->row[k] += factor * row.entries[k];
    else
        for (size_t k = 0; k < row.count; k++)
            add_entry(b, column_in(row, k), factor * row.entries[k]);
}

/* Moves the row to the end of the entries. */
static struct map_span gather_row(struct map_builder *b) {
    struct map_span span = {.start = (uint32_t)b->entries.count};
    for (size_t word = b->first_word; word < b->end_word; word++)
        for (uint64_t *bits = &b->is_filled[word]; *bits; *bits &= *bits - 1) {
            uint32_t column = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(*bits);
            if (b->row[column] == 0)
                continue;
            span.first = span.count++ ? span.first : column;
            ARRAY_PUSH(b->entries, b->row[column]);
            ARRAY_PUSH(b->offsets, column - span.first);
            b->row[column] = 0;
        }
    b->first_word = SIZE_MAX;
    b->end_word = 0;
    return span;
}

static bool are_same_pattern(const struct map_builder *b, struct map_span x, struct map_span y) {
    return x.count == y.count &&
           memcmp((char *)(b->entries.at + x.start), (char *)(b->entries.at + y.start),
                  x.count * sizeof(double)) == 0 &&
           memcmp(b->offsets.at + x.start, b->offsets.at + y.start, x.count * sizeof(uint32_t)) ==
               0;
}

/* If an earlier row has the pattern of the last, that drops its own entries. */
static bool share_pattern(struct map_builder *b, struct map_span *span) {
    if (b->entries.failed || b->offsets.failed || !index_make_room(&b->index, b->patterns.count))
        return false;
    uint64_t hash = XXH3_64bits_withSeed(
        b->entries.at + span->start, span->count * sizeof(double),
        XXH3_64bits(b->offsets.at + span->start, span->count * sizeof(uint32_t)));
    struct index_entry *place = first_place(&b->index, hash);
    for (; place->number; place = next_place(&b->index, place))
        if (place->hash == hash && are_same_pattern(b, b->patterns.at[place->number - 1], *span)) {
            b->entries.count = b->offsets.count = span->start;
            span->start = b->patterns.at[place->number - 1].start;
            return true;
        }
    ARRAY_PUSH(b->patterns, *span);
    *place = (struct index_entry){hash, (uint32_t)b->patterns.count};
    return !b->patterns.failed;
}

/* The arrays start with an entry that no row uses, so that they exist even if all rows are empty.
 */
static bool build_sparse(struct linear_map *out, struct map_recipe r, struct fault *fault) {
    struct map_builder b = {calloc(r.columns, sizeof *b.row),
                            calloc(r.columns / 64 + 1, sizeof *b.is_filled),
                            .first_word = SIZE_MAX};
    struct map_span *spans = calloc(r.rows, sizeof *spans);
    ARRAY_PUSH(b.entries, 0);
    ARRAY_PUSH(b.offsets, 0);
    bool built = (b.row && b.is_filled && spans) || out_of_memory(fault, "a matrix");
    for (size_t row = 0, products = 0; built && row < r.rows; row++) {
        r.make_row(r.context, row, &b);
        spans[row] = gather_row(&b);
        built = (share_pattern(&b, &spans[row]) || out_of_memory(fault, "a matrix")) &&
                check_size(r.rows, r.columns, b.entries.count, fault) &&
                check_products((double)(products += spans[row].count), fault);
    }
    *out = (struct linear_map){
        r.rows, r.columns, b.entries.at, {spans, b.offsets.at, b.entries.count}};
    free(b.row);
    free(b.is_filled);
    free(b.patterns.at);
    free(b.index.entries);
    if (!built)
        map_free(out);
    return built;
}

bool build_map(struct linear_map *out, struct map_recipe r, struct fault *fault) {
    *out = (struct linear_map){0};
    if (!check_size(r.rows, r.columns, r.is_sparse ? 0 : r.rows * r.columns, fault))
        return false;
    if (r.is_sparse)
        return build_sparse(out, r, fault);
    *out = (struct linear_map){r.rows, r.columns,
                               .entries = calloc(r.rows * r.columns, sizeof(double))};
    for (size_t row = 0; out->entries && row < r.rows; row++)
        r.make_row(r.context, row, &(struct map_builder){.row = out->entries + row * r.columns});
    return out->entries || out_of_memory(fault, "a matrix");
}

static void make_product_row(const void *context, size_t index, struct map_builder *b) {
    const struct map_factors *f = context;
    struct map_row row = row_in(f->outer, index);
    for (size_t k = 0; k < row.count; k++) {
        size_t column = column_in(row, k);
        double weight =
            row.entries[k] * (f->middle ? f->middle[column] : 1) * (f->left ? f->left[index] : 1);
        if (!f->inner)
            add_entry(b, column, weight);
        else if (weight != 0)
            add_multiple(b, row_in(f->inner, column), weight);
    }
}

bool multiply_maps(struct linear_map *out, struct map_factors f, struct fault *fault) {
    const struct linear_map *last = f.inner ? f.inner : f.outer;
    return build_map(out,
                     (struct map_recipe){f.outer->rows, last->columns,
                                         is_sparse(f.outer) || is_sparse(last), make_product_row,
                                         &f},
                     fault);
}
