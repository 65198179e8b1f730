#include "runtime/compiler/tensors/placing.h"

#include <stdlib.h>

static size_t place_of(struct placement placement, size_t index) {
    return placement.places ? placement.places[index] : index;
}

/* Without memory it seems not to be, which only costs a matrix. */
bool is_placed(const struct tensor *x) {
    bool *is_taken = x->base && x->held == x->map.rows ? calloc(x->map.columns, 1) : NULL,
         is_as_it_is = is_taken;
    for (size_t i = 0; is_as_it_is && i < x->map.rows; i++) {
        struct map_row row = row_in(&x->map, i);
        is_as_it_is =
            row.count == 1 && *row.entries == 1 && x->offsets[i] == 0 && !is_taken[row.first];
        is_taken[row.first] = true;
    }
    free(is_taken);
    return is_as_it_is;
}

/* ---- Grids ---- */

/* The last axes of a tensor, which are its space. Each channel has such a grid. */
struct grid {
    size_t height, width;
    size_t down, across; /* the distances between neighbours */
};

static size_t distance(size_t x, size_t y) {
    return x > y ? x - y : y - x;
}

/* How far a row's columns move from the middle of a grid to a neighbour, which comes `apart` values
 * before it. An edge may cut one end off a row, but then hardly the other. */
static size_t measure_step(const struct linear_map *map, const struct grid *g, size_t apart) {
    size_t area = g->height * g->width, step = 0;
    for (size_t i = g->height / 2 * g->width + g->width / 2; !step && i < map->rows; i += area) {
        struct map_row a = row_in(map, i), b = row_in(map, i - apart);
        if (!a.count || !b.count)
            continue;
        size_t first = distance(a.first, b.first),
               last = distance(column_in(a, a.count - 1), column_in(b, b.count - 1));
        step = first > last ? first : last;
    }
    return step;
}

static struct grid measure_grid(const struct tensor *x, size_t axes) {
    const size_t *end = x->shape.sizes + x->shape.rank;
    struct grid g = {axes > 1 ? end[-2] : 1, .width = end[-1]};
    g.down = g.height > 1 ? measure_step(&x->map, &g, g.width) : 0;
    g.across = g.width > 1 ? measure_step(&x->map, &g, 1) : 0;
    return g;
}

static size_t place_in_grid(const struct grid *g, size_t index) {
    return index / g->width * g->down + index % g->width * g->across;
}

static bool is_free_for(const struct grid *g, const bool *is_taken) {
    for (size_t i = 0; i < g->height * g->width; i++)
        if (is_taken[place_in_grid(g, i)])
            return false;
    return true;
}

/* Each channel starts at the first place where it fits, so later ones fill the gaps that a stride
 * leaves. Returns the length; or 0 if a grid meets itself, or they need more than `room`. */
static size_t interleave(const struct grid *g, size_t count, uint32_t *places, bool *is_taken,
                         size_t room) {
    size_t area = g->height * g->width, extent = place_in_grid(g, area - 1) + 1, start = 0;
    for (size_t first = 0; first < count; first += area) {
        while (start + extent <= room && !is_free_for(g, is_taken + start))
            start++;
        for (size_t i = 0; i < area; i++) {
            size_t place = start + place_in_grid(g, i);
            if (place >= room || is_taken[place])
                return 0;
            is_taken[place] = true;
            places[first + i] = (uint32_t)place;
        }
    }
    return start + extent;
}

static struct placement on_grid(tutti_program *p, const struct tensor *x, size_t axes) {
    size_t count = x->map.rows, most = 2 * count > x->map.columns ? 2 * count : x->map.columns,
           room = most < TUTTI_MAX_LENGTH ? most : TUTTI_MAX_LENGTH;
    struct grid g = measure_grid(x, axes);
    struct placement placement = {.places = allocate_for(p, count, sizeof(uint32_t))};
    bool *is_taken = allocate_for(p, room, sizeof *is_taken);
    placement.length = is_taken ? interleave(&g, count, placement.places, is_taken, room) : 0;
    free(is_taken);
    return placement;
}

/* ---- Choosing ---- */

/* In diagonals. A place costs about as much as two, in the bootstrap that follows. */
static size_t price_of(tutti_program *p, const struct tensor *x, struct placement placement) {
    size_t price = 2 * placement.length;
    bool *is_filled = allocate_for(p, placement.length + x->map.columns, sizeof *is_filled);
    for (size_t i = 0; is_filled && i < x->map.rows; i++) {
        struct map_row row = row_in(&x->map, i);
        bool *diagonals = is_filled + placement.length - place_of(placement, i);
        for (size_t k = 0; k < row.count; k++)
            diagonals[column_in(row, k)] = true;
    }
    for (size_t d = 0; is_filled && d < placement.length + x->map.columns; d++)
        price += is_filled[d];
    free(is_filled);
    return price;
}

static struct placement own_placement(tutti_program *p, const struct tensor *x) {
    struct placement own = {x->map.columns, allocate_for(p, x->map.rows, sizeof(uint32_t))};
    for (size_t i = 0; own.places && i < x->map.rows; i++)
        own.places[i] = x->map.sparsity.spans[i].first;
    return own;
}

struct placement placement_for(tutti_program *p, const struct tensor *x) {
    struct placement best = {.length = values_in(x->shape)};
    if (!x->base || is_placed(x))
        return x->base ? own_placement(p, x) : best;
    size_t least = price_of(p, x, best);
    for (size_t axes = 1; axes <= 2 && axes <= x->shape.rank; axes++) {
        struct placement other = on_grid(p, x, axes);
        size_t price = other.length ? price_of(p, x, other) : SIZE_MAX;
        free(price < least ? best.places : other.places);
        if (price < least)
            best = other, least = price;
    }
    return best;
}

/* ---- Terms ---- */

static bool is_diagonal(const struct linear_map *map) {
    bool is_on_it = map->rows == map->columns;
    for (size_t i = 0; is_on_it && i < map->rows; i++) {
        struct map_span span = map->sparsity.spans[i];
        is_on_it = span.count == 0 || (span.count == 1 && span.first == i);
    }
    return is_on_it;
}

static void copy_row(const void *map, size_t row, struct map_builder *b) {
    add_multiple(b, row_in(map, row), 1);
}

/* Dense matrices have ways of their own for a few rows or a few columns. */
static bool is_better_dense(const struct linear_map *map) {
    size_t entries = map->rows * map->columns;
    return entries <= 4 * map_products(map) && entries <= MOST_MATRIX_ENTRIES;
}

/* `scratch` has a number for each row. */
static term_id times_map(tutti_program *p, const struct linear_map *map, term_id x,
                         double *scratch) {
    struct linear_map dense = {0};
    if (is_diagonal(map)) {
        for (size_t i = 0; i < map->rows; i++)
            scratch[i] = map_entry(map, i, i);
        return add_with_values(p, TERM_MULTIPLY_PLAIN, x, scratch, map->rows);
    }
    if (is_better_dense(map))
        build_for(p, &dense, (struct map_recipe){map->rows, map->columns, false, copy_row, map});
    term_id product = add_product(p, dense.entries ? &dense : map, x);
    map_free(&dense);
    return product;
}

term_id term_in(tutti_program *p, const struct tensor *x, struct placement placement) {
    if (!x->base)
        return program_fail(p,
                            "a tensor of the shape %s is plain, where one must depend on an input",
                            shape_text(x->shape).text);
    struct linear_map moved = x->map;
    moved.rows = placement.length;
    moved.sparsity.spans = allocate_for(p, moved.rows, sizeof(struct map_span));
    double *values = allocate_for(p, 2 * moved.rows, sizeof *values);
    for (size_t i = 0; values && i < x->map.rows; i++) {
        moved.sparsity.spans[place_of(placement, i)] = x->map.sparsity.spans[i];
        values[place_of(placement, i)] = x->offsets[i];
    }
    term_id term = values ? x->base : 0;
    if (term && !(is_placed(x) && is_diagonal(&moved)))
        term = add_with_values(p, TERM_ADD_PLAIN, times_map(p, &moved, term, values + moved.rows),
                               values, moved.rows);
    free(moved.sparsity.spans);
    free(values);
    return term;
}

tutti_tensor settle_tensor(tutti_program *p, const struct tensor *x) {
    struct placement placement = placement_for(p, x);
    tutti_tensor settled =
        add_origin(p, term_in(p, x, placement), x->shape, x->area, placement.places);
    free(placement.places);
    return settled;
}
