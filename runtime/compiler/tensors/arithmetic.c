/* Operations on each value of a tensor, or of two. */
#include "runtime/compiler/tensors/placing.h"

#include <stdlib.h>

/* ---- Two operands ---- */

struct pair {
    tutti_tensor x, y;
    const struct tensor *a, *b;
};

static bool broadcast_pair(tutti_program *p, struct pair *pair) {
    const struct tensor *a = find_tensor(p, pair->x), *b = find_tensor(p, pair->y);
    tutti_shape shape;
    if (!a || !b)
        return false;
    if (!common_shape(a->shape, b->shape, &shape))
        return program_fail(p, "the shapes %s and %s do not match", shape_text(a->shape).text,
                            shape_text(b->shape).text);
    pair->a = find_tensor(p, pair->x = tutti_tensor_broadcast(p, pair->x, shape));
    pair->b = find_tensor(p, pair->y = tutti_tensor_broadcast(p, pair->y, shape));
    return pair->a && pair->b;
}

static size_t common_area(struct pair pair) {
    return pair.a->area ? pair.a->area : pair.b->area;
}

/* Both need the same places: those that one has already, or else the best for the larger matrix. */
static tutti_tensor by_terms(tutti_program *p, struct pair pair,
                             tutti_node (*operation)(tutti_program *, tutti_node, tutti_node)) {
    bool is_first = is_placed(pair.a) || (!is_placed(pair.b) &&
                                          map_products(&pair.a->map) >= map_products(&pair.b->map));
    struct placement placement = placement_for(p, is_first ? pair.a : pair.b);
    term_id x = term_in(p, pair.a, placement), y = term_in(p, pair.b, placement);
    tutti_tensor result =
        add_origin(p, operation(p, x, y), pair.a->shape, common_area(pair), placement.places);
    free(placement.places);
    return result;
}

static void add_rows(const void *context, size_t row, struct map_builder *b) {
    const struct pair *pair = context;
    if (pair->a->base)
        add_multiple(b, row_in(&pair->a->map, row), 1);
    if (pair->b->base)
        add_multiple(b, row_in(&pair->b->map, row), 1);
}

tutti_tensor tutti_tensor_add(tutti_program *program, tutti_tensor x, tutti_tensor y) {
    struct pair pair = {x, .y = y};
    if (!broadcast_pair(program, &pair))
        return 0;
    if (pair.a->base && pair.b->base && pair.a->base != pair.b->base)
        return by_terms(program, pair, tutti_program_add);
    const struct tensor *lead = pair.a->base ? pair.a : pair.b;
    size_t count = values_in(lead->shape);
    struct tensor sum = {lead->shape, lead->base, lead->held,
                         .offsets = allocate_for(program, count, sizeof(double)),
                         common_area(pair)};
    for (size_t i = 0; sum.offsets && i < count; i++)
        sum.offsets[i] = pair.a->offsets[i] + pair.b->offsets[i];
    if (sum.base)
        build_for(program, &sum.map,
                  (struct map_recipe){count, lead->map.columns, true, add_rows, &pair});
    return add_tensor(program, sum);
}

static void scale_value(const void *factors, size_t row, struct map_builder *b) {
    add_entry(b, row, ((const double *)factors)[row]);
}

tutti_tensor tutti_tensor_multiply(tutti_program *program, tutti_tensor x, tutti_tensor y) {
    struct pair pair = {x, .y = y};
    if (!broadcast_pair(program, &pair))
        return 0;
    if (pair.a->base && pair.b->base)
        return by_terms(program, pair, tutti_program_multiply);
    return transform_tensor(program, pair.a->base ? pair.x : pair.y, pair.a->shape, scale_value,
                            (pair.a->base ? pair.b : pair.a)->offsets);
}

tutti_tensor tutti_tensor_subtract(tutti_program *program, tutti_tensor x, tutti_tensor y) {
    tutti_tensor minus_one = tutti_tensor_plain(program, &(double){-1}, (tutti_shape){0});
    return tutti_tensor_add(program, x, tutti_tensor_multiply(program, y, minus_one));
}

/* Adding a plain operand back costs nothing. */
tutti_tensor tutti_tensor_maximum(tutti_program *program, tutti_tensor x, tutti_tensor y,
                                  double error) {
    const struct tensor *a = find_tensor(program, x);
    tutti_tensor kept = a && !a->base ? x : y, other = a && !a->base ? y : x;
    tutti_tensor excess =
        tutti_tensor_function(program, "relu", tutti_tensor_subtract(program, other, kept), error);
    return tutti_tensor_add(program, excess, kept);
}

/* ---- Functions ---- */

static tutti_tensor function_of_plain(tutti_program *p, const struct tensor *x, struct function f) {
    size_t count = values_in(x->shape);
    double *values = allocate_for(p, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        values[i] = function_at(f, x->offsets[i]);
    tutti_tensor result = tutti_tensor_plain(p, values, x->shape);
    free(values);
    return result;
}

/* A gap holds 0, where some functions have no value. */
static tutti_tensor function_of(tutti_program *p, tutti_tensor x, struct function f, double error) {
    const struct tensor *t = find_tensor(p, x);
    if (!t || !t->base)
        return t ? function_of_plain(p, t, f) : 0;
    struct placement placement = placement_for(p, t);
    if ((f.name == FUNCTION_CUSTOM || ends_at_zero(f.name)) && placement.length > t->map.rows) {
        free(placement.places);
        placement = (struct placement){.length = t->map.rows};
    }
    term_id operand = term_in(p, t, placement);
    add_origin(p, operand, t->shape, t->area,
               placement.places); /* so that fitting knows its channels */
    struct term_form form = {TERM_FUNCTION, operand, .function = f.name, .tolerance = error};
    tutti_tensor result =
        add_origin(p, add_term(p, form, f.custom), t->shape, t->area, placement.places);
    free(placement.places);
    return note_application(p, result, (struct application){x, f.name, error});
}

tutti_tensor tutti_tensor_function(tutti_program *program, const char *name, tutti_tensor x,
                                   double error) {
    struct function f = {0};
    struct fault fault;
    return find_function(name ? name : "", &f.name, &fault)
               ? function_of(program, x, f, error)
               : program_fail(program, "%s", fault.message);
}

tutti_tensor tutti_tensor_apply(tutti_program *program, double (*function)(double x, void *context),
                                void *context, tutti_tensor x, double error) {
    return function
               ? function_of(program, x, (struct function){.custom = {function, context}}, error)
               : program_fail(program, "tutti_tensor_apply: function is NULL");
}
