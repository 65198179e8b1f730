#include "runtime/compiler/tensors/tensors.h"

#include "runtime/compiler/tensors/placing.h"

#include <stdlib.h>
#include <string.h>

/* ---- The program's tensors ---- */

const struct tensor *find_tensor(tutti_program *p, tutti_tensor x) {
    bool is_found = is_open(p) && ((x && x <= p->tensors.count) ||
                                   program_fail(p, "the program has no tensor %u", x));
    return is_found ? p->tensors.at[x - 1] : NULL;
}

const struct tensor *find_with_axis(tutti_program *p, tutti_tensor x, size_t axis) {
    const struct tensor *t = find_tensor(p, x);
    bool has_axis = t && (axis < t->shape.rank || program_fail(p, "the shape %s has no axis %zu",
                                                               shape_text(t->shape).text, axis));
    return has_axis ? t : NULL;
}

bool check_tensor_shape(tutti_program *p, tutti_shape shape) {
    return values_in(shape) ||
           program_fail(p, "a tensor has at most %d axes and 1 to %d values, not the shape %s%s",
                        TUTTI_MAX_RANK, TUTTI_MAX_LENGTH, shape_text(shape).text,
                        shape.rank > TUTTI_MAX_RANK ? " with more axes" : "");
}

void *allocate_for(tutti_program *p, size_t count, size_t size) {
    void *memory = p->failed ? NULL : calloc(count + 1, size);
    if (!memory && !p->failed)
        run_out_of_memory(p);
    return memory;
}

bool build_for(tutti_program *p, struct linear_map *out, struct map_recipe recipe) {
    *out = (struct linear_map){0};
    p->failed = p->failed || !build_map(out, recipe, &p->fault);
    return !p->failed;
}

static void free_arrays(struct tensor *tensor) {
    map_free(&tensor->map);
    free(tensor->offsets);
}

tutti_tensor add_tensor(tutti_program *p, struct tensor tensor) {
    enum { MOST_VALUES = 1 << 28 };
    p->tensor_values += values_in(tensor.shape);
    if (p->tensors.count >= TUTTI_MAX_NODES || p->tensor_values > MOST_VALUES)
        (void)program_fail(p, "a program has at most %d tensors, with %d values in all",
                           TUTTI_MAX_NODES, MOST_VALUES);
    struct tensor *kept = allocate_for(p, 1, sizeof *kept);
    if (kept)
        ARRAY_PUSH(p->tensors, kept);
    if (kept && !p->tensors.failed) {
        *kept = tensor;
        return (tutti_tensor)p->tensors.count;
    }
    free(kept);
    free_arrays(&tensor);
    return p->failed ? 0 : run_out_of_memory(p);
}

void free_tensors(tutti_program *p) {
    for (size_t i = 0; i < p->tensors.count; i++) {
        free_arrays(p->tensors.at[i]);
        free(p->tensors.at[i]);
    }
    free(p->tensors.at);
}

static void pick_place(const void *places, size_t row, struct map_builder *b) {
    add_entry(b, places ? ((const uint32_t *)places)[row] : row, 1);
}

tutti_tensor add_origin(tutti_program *p, term_id base, tutti_shape shape, size_t area,
                        const uint32_t *places) {
    size_t count = values_in(shape);
    struct tensor t = {shape, base,
                       count, .offsets = allocate_for(p, count, sizeof(double)),
                       area,  .is_origin = true};
    build_for(p, &t.map,
              (struct map_recipe){count, tutti_program_length(p, base), true, pick_place, places});
    return add_tensor(p, t);
}

tutti_tensor note_application(tutti_program *p, tutti_tensor x, struct application applied) {
    if (x)
        p->tensors.at[x - 1]->applied = applied;
    return x;
}

/* ---- Linear operations ---- */

/* One matrix saves a level over two, but that of two convolutions is far wider than either. */
static bool is_worth_fusing(const struct linear_map *outer, const struct linear_map *inner) {
    enum { ALWAYS = 1 << 20, MOST_GROWTH = 4 };
    size_t products = 0;
    for (size_t i = 0; i < outer->rows; i++) {
        struct map_row row = row_in(outer, i);
        for (size_t k = 0; k < row.count; k++)
            products += row_in(inner, column_in(row, k)).count;
    }
    return products <= ALWAYS ||
           products <= MOST_GROWTH * (map_products(outer) + map_products(inner));
}

/* Channels stay channels if every value keeps its place within one. */
static size_t area_after(const struct linear_map *outer, size_t area) {
    bool stays = area && outer->rows % area == 0;
    for (size_t i = 0; stays && i < outer->rows; i++) {
        struct map_row row = row_in(outer, i);
        for (size_t k = 0; stays && k < row.count; k++)
            stays = column_in(row, k) % area == i % area;
    }
    return stays ? area : 0;
}

static tutti_tensor after(tutti_program *p, const struct linear_map *outer, const struct tensor *x,
                          tutti_shape shape, size_t area) {
    struct tensor y = {shape, x->base, x->held,
                       .offsets = allocate_for(p, outer->rows, sizeof(double))};
    y.area = area ? area : area_after(outer, x->area);
    for (size_t row = 0; y.offsets && row < outer->rows; row++)
        y.offsets[row] = row_times(row_in(outer, row), x->offsets);
    p->failed =
        p->failed ||
        (x->base &&
         !multiply_maps(&y.map, (struct map_factors){.outer = outer, .inner = &x->map}, &p->fault));
    return add_tensor(p, y);
}

tutti_tensor transform_by_window(tutti_program *p, tutti_tensor x, tutti_shape shape, size_t area,
                                 void (*make_row)(const void *, size_t, struct map_builder *),
                                 const void *context) {
    const struct tensor *t = find_tensor(p, x);
    struct linear_map outer;
    if (!t || !check_tensor_shape(p, shape) ||
        !build_for(
            p, &outer,
            (struct map_recipe){values_in(shape), values_in(t->shape), true, make_row, context}))
        return 0;
    if (t->base && !is_worth_fusing(&outer, &t->map))
        t = find_tensor(p, settle_tensor(p, t));
    tutti_tensor y = t ? after(p, &outer, t, shape, area) : 0;
    map_free(&outer);
    return y;
}

tutti_tensor transform_tensor(tutti_program *p, tutti_tensor x, tutti_shape shape,
                              void (*make_row)(const void *, size_t, struct map_builder *),
                              const void *context) {
    return transform_by_window(p, x, shape, 0, make_row, context);
}

/* ---- The public calls ---- */

tutti_tensor tutti_tensor_of(tutti_program *program, tutti_node x, tutti_shape shape) {
    if (!is_open(program) || !check_tensor_shape(program, shape))
        return 0;
    if (tutti_program_length(program, x) != values_in(shape))
        return program_fail(program, "node %u has %zu values, which do not make the shape %s", x,
                            tutti_program_length(program, x), shape_text(shape).text);
    return add_origin(program, x, shape, 0, NULL);
}

tutti_tensor tutti_tensor_plain(tutti_program *program, const double *values, tutti_shape shape) {
    size_t count = values_in(shape);
    if (!is_open(program) || !check_tensor_shape(program, shape))
        return 0;
    if (!values)
        return program_fail(program, "tutti_tensor_plain: values is NULL");
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i]) < 1e100))
            return program_fail(program, "value %zu of a plain tensor is %g; give finite values", i,
                                values[i]);
    struct tensor t = {shape, .offsets = allocate_for(program, count, sizeof *values)};
    if (t.offsets)
        memcpy(t.offsets, values, count * sizeof *values);
    return add_tensor(program, t);
}

tutti_node tutti_tensor_node(tutti_program *program, tutti_tensor x) {
    const struct tensor *t = find_tensor(program, x);
    return t ? term_in(program, t, (struct placement){.length = values_in(t->shape)}) : 0;
}

tutti_shape tutti_tensor_shape(const tutti_program *program, tutti_tensor x) {
    return x && x <= program->tensors.count ? program->tensors.at[x - 1]->shape : (tutti_shape){0};
}
