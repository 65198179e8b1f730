#include "runtime/nodes/sparse_layout.h"

#include "kernels/scalar.h"
#include "runtime/nodes/block_layout.h"

#include <stdlib.h>
#include <string.h>

/* Which diagonals are filled, with `width` flags for each part. */
struct filling {
    size_t width, inputs, results;
    bool *by_input, *by_result;
    bool *scratch; /* as many as by_input */
    size_t filled;
};

static void count_part(struct filling *c, const struct linear_map *map, size_t part) {
    size_t mask = c->width - 1, flags = c->inputs * c->width;
    memset(c->scratch, 0, flags);
    for (size_t i = part * c->width; i < map->rows && i < (part + 1) * c->width; i++) {
        struct map_row row = row_in(map, i);
        for (size_t k = 0; k < row.count; k++) {
            size_t column = column_in(row, k);
            c->scratch[(column & ~mask) | ((column - i) & mask)] = true;
        }
    }
    for (size_t i = 0; i < flags; i++) {
        c->filled += c->scratch[i];
        c->by_input[i] |= c->scratch[i];
        c->by_result[part * c->width + (i & mask)] |= c->scratch[i];
    }
}

/* Baby steps and giant steps both form a tree, in which the parent of a step lacks its lowest bit.
 * Each step but 0 is one rotation. Returns their number, and notes the bits that need keys. */
static size_t count_rotations(bool *is_needed, size_t count, size_t unit, size_t *keys) {
    size_t rotations = 0;
    for (size_t step = count - 1; step > 0; step--)
        if (is_needed[step]) {
            is_needed[step & (step - 1)] = true;
            *keys |= (step & -step) * unit;
            rotations++;
        }
    return rotations;
}

static struct block_work work_with(const struct filling *c, size_t babies) {
    size_t giants = c->width / babies, switches = 0, sums = 0, keys = 0;
    for (size_t input = 0; input < c->inputs; input++) {
        memset(c->scratch, 0, babies);
        for (size_t d = 0; d < c->width; d++)
            c->scratch[d & (babies - 1)] |= c->by_input[input * c->width + d];
        switches += count_rotations(c->scratch, babies, 1, &keys);
    }
    for (size_t part = 0; part < c->results; part++) {
        for (size_t giant = 0; giant < giants; giant++)
            sums += c->scratch[giant] =
                memchr(c->by_result + part * c->width + giant * babies, true, babies);
        switches += count_rotations(c->scratch, giants, babies, &keys);
    }
    return (struct block_work){0, (double)c->filled, (double)switches, (double)sums,
                               __builtin_popcountll(keys)};
}

static struct sparse_plan make_plan(const struct linear_map *map, size_t width) {
    struct filling c = {width, (map->columns - 1) / width + 1,
                        .results = (map->rows - 1) / width + 1};
    struct sparse_plan best = {.work.key_switches = INFINITY};
    if (!(c.by_input = calloc((2 * c.inputs + c.results) * width, sizeof(bool))))
        return best;
    c.scratch = c.by_input + c.inputs * width;
    c.by_result = c.scratch + c.inputs * width;
    for (size_t part = 0; part < c.results; part++)
        count_part(&c, map, part);
    for (unsigned log_babies = 0; log_babies <= floor_log2(width); log_babies++) {
        struct sparse_plan plan = {true, (uint8_t)log_babies,
                                   work_with(&c, (size_t)1 << log_babies)};
        best = time_of_work(plan.work) < time_of_work(best.work) ? plan : best;
    }
    free(c.by_input);
    return best;
}

struct sparse_plan plan_sparse(tutti_matrix *matrix, size_t width) {
    struct linear_map map = map_of(matrix);
    pthread_mutex_lock(&matrix->lock);
    struct sparse_plan *kept = &matrix->plans[floor_log2(width)];
    struct sparse_plan plan = *kept = kept->is_made ? *kept : make_plan(&map, width);
    pthread_mutex_unlock(&matrix->lock);
    return plan;
}
