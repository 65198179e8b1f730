/* Diagonal d has the entries whose column is their row plus d, modulo the slots. The input is first
 * rotated to the start of the narrowest band that holds them all. */
#include "runtime/nodes/matrix.h"

#include "runtime/ckks/steps.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/diagonals.h"
#include "runtime/rlwe/keygen.h"
#include "sched/resources.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_DIAGONALS = 1 << (MAX_LOG_N - 1) }; /* of a matrix within one ciphertext */

struct encoded_matrix {
    struct encoded_matrix *next;
    struct set_identity set;
    unsigned level;
    double factor;
    struct keyring tables;
};

/* ---- Diagonals ---- */

double fingerprint_sign(size_t row) {
    return XXH3_64bits(&row, sizeof row) % 2 ? 1 : -1;
}

static int compare_fingerprints(const void *left, const void *right) {
    double x = fabs(((const struct diagonal *)left)->fingerprint),
           y = fabs(((const struct diagonal *)right)->fingerprint);
    return (x > y) - (x < y);
}

/* The ordered pairs whose fingerprints, times `factor`, lie within `distance` but for their signs.
 * Each is a pair with itself too. */
static double close_pairs(struct diagonal *d, size_t count, double factor, double distance) {
    double pairs = 0;
    qsort(d, count, sizeof *d, compare_fingerprints);
    for (size_t i = 0, first = 0; i < count; i++) {
        while (factor * fabs(d[i].fingerprint) - factor * fabs(d[first].fingerprint) > distance)
            first++;
        pairs += 2 * (double)(i - first) + 1;
    }
    return pairs;
}

/* Roundings add as noise does, except that diagonals which are nearly equal, but for their sign,
 * have the same one. What the encoding loses of small entries may add up along a row too. */
double rounding_of_diagonals(const struct set *set, double scale, double factor,
                             struct diagonal *diagonals, size_t count) {
    double lost = 0;
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        struct diagonal d = diagonals[i];
        if (d.largest == 0)
            continue;
        diagonals[filled++] = d;
        lost += lost_in_encoding(set, scale, factor * d.largest, factor * sqrt(d.squares));
    }
    double pairs = close_pairs(diagonals, filled, factor, set->slots / scale / 4);
    return sqrt(pairs) * encoding_error(set, scale, 0, 1).deviation + lost / 5;
}

/* ---- Matrices ---- */

struct range matrix_range(const tutti_matrix *matrix, struct range x) {
    struct range range = {INFINITY, -INFINITY};
    for (size_t row = 0; row < matrix->rows; row++)
        range = range_union(range, range_weighted(x, matrix->row_sums[row]));
    return range;
}

static bool survey_row(tutti_matrix *m, size_t row, double *column_sums, double *all_squares,
                       struct fault *fault) {
    double squares = 0, sign = fingerprint_sign(row);
    struct map_row entries = matrix_row_at(m, row);
    for (size_t k = 0; k < entries.count; k++) {
        size_t column = column_in(entries, k);
        double entry = entries.entries[k];
        if (!(fabs(entry) < 1e100))
            return fail(fault, FAULT_INVALID,
                        "there is %g in row %zu, column %zu, counted from 0; give finite entries",
                        entry, row, column);
        *(entry < 0 ? &m->row_sums[row].low : &m->row_sums[row].high) += entry;
        if (m->diagonals)
            add_to_diagonal(&m->diagonals[column + m->rows - row], entry, sign);
        column_sums[column] += fabs(entry);
        m->largest = fabs(entry) > m->largest ? fabs(entry) : m->largest;
        squares += entry * entry;
    }
    m->norm = fmax(m->norm, sqrt(squares));
    *all_squares += squares;
    return true;
}

/* The stretch is at most the root of the sum of all squares, and at most the geometric mean of the
 * largest sums of magnitudes in a row and in a column. */
static bool survey(tutti_matrix *m, struct fault *fault) {
    double *column_sums = calloc(m->columns, sizeof *column_sums), column_sum = 0, squares = 0;
    bool surveyed = column_sums || out_of_memory(fault, "a matrix");
    for (size_t row = 0; surveyed && row < m->rows; row++)
        surveyed = survey_row(m, row, column_sums, &squares, fault);
    for (size_t column = 0; surveyed && column < m->columns; column++)
        column_sum = fmax(column_sum, column_sums[column]);
    double row_sum = magnitude_of(matrix_range(m, (struct range){-1, 1}));
    m->stretch = sqrt(fmin(squares, row_sum * column_sum));
    free(column_sums);
    return surveyed;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t x = *(const uint64_t *)left, y = *(const uint64_t *)right;
    return (x > y) - (x < y);
}

static bool sort_by_pattern(tutti_matrix *m, struct fault *fault) {
    if (!(m->by_pattern = calloc(m->rows, sizeof *m->by_pattern)))
        return out_of_memory(fault, "a matrix");
    for (size_t row = 0; row < m->rows; row++)
        m->by_pattern[row] = (uint64_t)m->sparsity.spans[row].start << 32 | row;
    qsort(m->by_pattern, m->rows, sizeof *m->by_pattern, compare_keys);
    return true;
}

tutti_matrix *matrix_of_map(const struct linear_map *map, struct fault *fault) {
    size_t rows = map->rows, columns = map->columns;
    struct linear_map copy;
    if (!check_map(map, fault) || !copy_map(&copy, map, fault))
        return NULL;
    bool is_small = rows <= MOST_DIAGONALS && columns <= MOST_DIAGONALS;
    tutti_matrix *m = calloc(1, sizeof *m);
    if (m)
        *m = (tutti_matrix){rows,
                            columns,
                            copy.entries,
                            copy.sparsity,
                            .row_sums = calloc(rows, sizeof *m->row_sums),
                            is_small ? calloc(rows + columns, sizeof *m->diagonals) : NULL,
                            .scratch = is_small ? calloc(rows + columns, sizeof *m->scratch) : NULL,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    else
        map_free(&copy);
    bool made = ((m && m->row_sums && ((m->diagonals && m->scratch) || !is_small)) ||
                 out_of_memory(fault, "a matrix")) &&
                survey(m, fault) && (!is_sparse(map) || sort_by_pattern(m, fault));
    if (!made)
        matrix_destroy(m);
    return made ? m : NULL;
}

tutti_matrix *matrix_create(const double *entries, size_t rows, size_t columns,
                            struct fault *fault) {
    return matrix_of_map(&(struct linear_map){rows, columns, .entries = (double *)entries}, fault);
}

void matrix_destroy(tutti_matrix *m) {
    if (!m)
        return;
    for (struct encoded_matrix *next; m->encodings; m->encodings = next) {
        next = m->encodings->next;
        keyring_free(&m->encodings->tables);
        free(m->encodings);
    }
    free_encoded_blocks(m->blocks);
    struct linear_map map = map_of(m);
    map_free(&map);
    free(m->by_pattern);
    free(m->row_sums);
    free(m->diagonals);
    free(m->scratch);
    free(m);
}

struct diagonal diagonal_of(const tutti_matrix *m, size_t slots, size_t d) {
    struct diagonal none = {0}, upper = d < m->columns ? m->diagonals[m->rows + d] : none,
                    lower = slots - d < m->rows ? m->diagonals[m->rows + d - slots] : none;
    return (struct diagonal){upper.largest > lower.largest ? upper.largest : lower.largest,
                             upper.squares + lower.squares, upper.fingerprint + lower.fingerprint};
}

/* ---- In the clear ---- */

enum { ROWS_TOGETHER = 8 };

static size_t row_in_order(const tutti_matrix *m, size_t place) {
    return m->by_pattern ? (uint32_t)m->by_pattern[place] : place;
}

/* How many rows from that place on have one pattern, up to ROWS_TOGETHER. */
static size_t count_alike(const tutti_matrix *m, size_t place) {
    struct map_row lead = matrix_row_at(m, row_in_order(m, place));
    size_t count = 1;
    for (; count < ROWS_TOGETHER && place + count < m->rows; count++) {
        struct map_row row = matrix_row_at(m, row_in_order(m, place + count));
        if (row.entries != lead.entries || row.count != lead.count)
            break;
    }
    return count;
}

/* They share each load of a weight and of its offset. The last stands in for any that are missing.
 */
static void times_together(const tutti_matrix *m, size_t place, size_t count, const double *x,
                           double *y) {
    struct map_row lead = matrix_row_at(m, row_in_order(m, place));
    const double *from[ROWS_TOGETHER];
    double sums[ROWS_TOGETHER] = {0};
    for (size_t i = 0; i < ROWS_TOGETHER; i++)
        from[i] = x + m->sparsity.spans[row_in_order(m, place + (i < count ? i : count - 1))].first;
    for (size_t k = 0; k < lead.count; k++)
#pragma GCC unroll 8
        for (unsigned i = 0; i < ROWS_TOGETHER; i++)
            sums[i] += lead.entries[k] * from[i][lead.offsets[k]];
    for (size_t i = 0; i < count; i++)
        y[row_in_order(m, place + i)] = sums[i];
}

void matrix_times(const tutti_matrix *m, const double *x, double *y) {
    for (size_t place = 0, count; place < m->rows; place += count) {
        size_t row = row_in_order(m, place);
        if ((count = count_alike(m, place)) > 1)
            times_together(m, place, count, x, y);
        else
            y[row] = row_times(matrix_row_at(m, row), x);
    }
}

/* ---- Nodes ---- */

static bool has_diagonal(const tutti_matrix *m, size_t slots, size_t d) {
    return diagonal_of(m, slots, d).largest > 0;
}

/* It starts after the longest run of empty diagonals. */
struct band band_of(const tutti_matrix *m, unsigned slots) {
    struct band band = {0, slots, 0};
    for (unsigned d = 0, empty = 0; d < 2 * slots; d++) {
        bool is_filled = has_diagonal(m, slots, d % slots);
        if (is_filled && empty < slots && slots - empty < band.width)
            band = (struct band){d % slots, slots - empty, band.filled};
        band.filled += is_filled && d < slots;
        empty = is_filled ? 0 : empty + 1;
    }
    return band;
}

static node_id times_diagonal(struct nodes *list, node_id x, const tutti_matrix *m, double factor,
                              unsigned d) {
    size_t parts = list->set->complex_slots ? 2 : 1;
    double *values = nodes_values(list, parts * m->rows);
    for (size_t row = 0; values && row < m->rows; row++)
        values[parts * row] = factor * matrix_entry_at(m, row, (row + d) % list->set->slots);
    return nodes_add(list,
                     (struct node){OP_MULTIPLY_PLAIN, {x}, .values = {values, parts * m->rows}});
}

/* So few that a rotation for each costs less than the steps of their band. */
static node_id by_single_diagonals(struct nodes *list, node_id x, const tutti_matrix *m,
                                   double factor, const struct rotations *at_hand) {
    node_id sum = 0;
    for (unsigned d = 0; d < list->set->slots; d++)
        if (has_diagonal(m, list->set->slots, d) || (m->largest == 0 && d == 0)) {
            node_id term = times_diagonal(list, nodes_rotate(list, x, d, at_hand), m, factor, d);
            sum = nodes_plus(list, sum, term);
        }
    return sum;
}

static bool has_rotations_of(const struct set *set, const struct node *node,
                             struct rotations at_hand) {
    struct matrix transform = transform_of(set, node, 0);
    struct steps s = steps_for(&transform);
    bool has_all = true;
    for (unsigned step = 1; step < transform.diagonals; step++)
        has_all &= !matrix_rotates_by(&s, step) || has_rotation(at_hand, step);
    return has_all;
}

bool require_matrix_fits(struct nodes *list, node_id x, const tutti_matrix *m, double factor) {
    if (!require_levels(list, x, 1, "a matrix product"))
        return false;
    double largest = largest_value(list->set, facts_of(list, x).level);
    return m->largest * fabs(factor) <= largest ||
           nodes_fail(list, FAULT_INVALID,
                      "the matrix has an entry of %g, and this level holds at most %.3g",
                      m->largest * factor, largest);
}

static bool check_shape(struct nodes *list, node_id x, const tutti_matrix *m, double factor) {
    const struct set *set = list->set;
    size_t count = set->complex_slots ? (facts_of(list, x).count + 1) / 2 : facts_of(list, x).count;
    if (count != m->columns)
        return nodes_fail(list, FAULT_INVALID,
                          "the matrix has %zu columns, but the ciphertext has %zu values",
                          m->columns, count);
    if (m->rows > set->slots)
        return nodes_fail(list, FAULT_INVALID, "the matrix has %zu rows, but %s has %u slots",
                          m->rows, set->name, set->slots);
    return require_matrix_fits(list, x, m, factor);
}

node_id nodes_add_matrix(struct nodes *list, struct node node, const struct rotations *at_hand) {
    if (at_hand && !has_rotations_of(list->set, &node, *at_hand))
        node.matrix_use.keys = KEYS_DOUBLING;
    if (at_hand && !has_rotations_of(list->set, &node, *at_hand))
        return nodes_fail(list, FAULT_MISMATCH,
                          "the keys lack this matrix's rotations; make them with sums, or for "
                          "the program that has it");
    return nodes_add(list, node);
}

node_id nodes_matrix(struct nodes *list, node_id x, tutti_matrix *m, double factor,
                     const struct rotations *at_hand) {
    if (list->failed || !check_shape(list, x, m, factor))
        return 0;
    struct band band = band_of(m, list->set->slots);
    node_id product =
        band.filled <= 2 || band.filled * band.filled <= band.width
            ? by_single_diagonals(list, x, m, factor, at_hand)
            : nodes_add_matrix(
                  list,
                  (struct node){OP_MATRIX,
                                {nodes_rotate(list, x, band.first, at_hand)},
                                .diagonals = band.width,
                                .matrix = m,
                                .matrix_use = {factor, .first = band.first, KEYS_ROTATION}},
                  at_hand);
    return nodes_add(list, (struct node){OP_TRANSFORMED,
                                         {product, x},
                                         .diagonals = band.filled,
                                         .matrix = m,
                                         .matrix_use.factor = factor});
}

/* ---- Tables ---- */

static struct complex node_entry(const struct keygen *k, const struct matrix *transform,
                                 int64_t row, int64_t column) {
    const struct node *node = transform->data;
    size_t unmoved = (size_t)(column + node->matrix_use.first) % k->set->slots;
    return (struct complex){
        node->matrix_use.factor * matrix_entry_at(node->matrix, (size_t)row, unmoved), 0};
}

struct matrix transform_of(const struct set *set, const struct node *node, uint32_t name) {
    return (struct matrix){.name = name,
                           .entry = node_entry,
                           .period = set->slots,
                           .diagonals = (unsigned)node->diagonals,
                           .step = 1,
                           .scale = set->scales[node->facts.level + 1],
                           .keys = node->matrix_use.keys,
                           .data = node};
}

void add_matrix_rotations(struct rotations *rotations, const struct set *set,
                          const struct node *node) {
    struct matrix transform = transform_of(set, node, 0);
    struct steps s = steps_for(&transform);
    for (unsigned step = 1; step < transform.diagonals; step++)
        if (matrix_rotates_by(&s, step))
            add_rotation(rotations, step);
}

size_t matrix_table_bytes(const struct ring *ring, const struct set *set, const struct node *node) {
    struct matrix transform = transform_of(set, node, 0);
    struct steps s = steps_for(&transform);
    size_t bytes = 0;
    for (unsigned first = 0; first < s.giants; first += GIANTS_TOGETHER)
        bytes += key_bytes(ring, dense_table(&s, first, chain_to(node->facts.level + 1)).shape);
    return bytes;
}

static bool encode(struct keyring *tables, const struct node *node, const struct set *set,
                   const struct ring *ring, struct team *team) {
    struct matrix transform = transform_of(set, node, 0);
    struct steps s = steps_for(&transform);
    struct key_spec specs[MOST_DIAGONALS / 128 / GIANTS_TOGETHER];
    size_t count = 0;
    for (unsigned first = 0; first < s.giants; first += GIANTS_TOGETHER)
        specs[count++] = dense_table(&s, first, chain_to(node->facts.level + 1));
    return keyring_allocate(tables, ring, specs, count) &&
           keyring_generate(
               tables,
               &(struct keygen_order){ring, set, .specs = specs, .fault = &(struct fault){0}},
               team);
}

static struct encoded_matrix *add_encoding(const struct node *node, const struct set *set,
                                           const struct ring *ring, struct team *team,
                                           struct fault *fault) {
    size_t bytes = matrix_table_bytes(ring, set, node);
    struct encoded_matrix *e = bytes < limit_memory("").bytes ? calloc(1, sizeof *e) : NULL;
    if (e && encode(&e->tables, node, set, ring, team)) {
        *e = (struct encoded_matrix){node->matrix->encodings, identity_of(set), node->facts.level,
                                     node->matrix_use.factor, e->tables};
        return node->matrix->encodings = e;
    }
    if (e)
        keyring_free(&e->tables);
    free(e);
    fault_set(fault, FAULT_MEMORY,
              "out of memory for the %s of a matrix's diagonals; lower the ciphertext first, or "
              "take a smaller set",
              size_text((double)bytes).text);
    return NULL;
}

const struct keyring *matrix_tables(const struct node *node, const struct set *set,
                                    const struct ring *ring, struct team *team,
                                    struct fault *fault) {
    pthread_mutex_lock(&node->matrix->lock);
    const struct encoded_matrix *e = node->matrix->encodings;
    while (e && !(has_identity(set, &e->set) && e->level == node->facts.level &&
                  e->factor == node->matrix_use.factor))
        e = e->next;
    e = e ? e : add_encoding(node, set, ring, team, fault);
    pthread_mutex_unlock(&node->matrix->lock);
    return e ? &e->tables : NULL;
}
