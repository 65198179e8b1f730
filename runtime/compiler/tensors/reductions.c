/* Sums and maxima along an axis, and products of matrices. */
#include "runtime/compiler/tensors/tensors.h"

/* ---- Along an axis ---- */

struct line {
    size_t size, stride;
};

static void add_line(const void *context, size_t row, struct map_builder *b) {
    const struct line *l = context;
    for (size_t k = 0; k < l->size; k++)
        add_entry(b, (row / l->stride * l->size + k) * l->stride + row % l->stride, 1);
}

tutti_tensor tutti_tensor_sum(tutti_program *program, tutti_tensor x, size_t axis) {
    const struct tensor *t = find_with_axis(program, x, axis);
    if (!t)
        return 0;
    tutti_shape shape = t->shape;
    shape.sizes[axis] = 1;
    return transform_tensor(program, x, shape, add_line,
                            &(struct line){t->shape.sizes[axis], stride_of(shape, axis)});
}

/* The two halves of an odd size share its middle. */
tutti_tensor tutti_tensor_max(tutti_program *program, tutti_tensor x, size_t axis, double error) {
    const struct tensor *t = find_with_axis(program, x, axis);
    for (size_t size = t ? t->shape.sizes[axis] : 0; size > 1; size -= size / 2) {
        tutti_tensor first = tutti_tensor_slice(program, x, axis, 0, size - size / 2, 1);
        x = tutti_tensor_maximum(program, first,
                                 tutti_tensor_slice(program, x, axis, size / 2, size - size / 2, 1),
                                 error);
    }
    return t ? x : 0;
}

/* ---- Matrices ---- */

/* The terms of a value lie `step` apart in an operand, from the place that the strides give. */
struct factor_walk {
    struct strides strides;
    size_t step;
};

struct plain_product {
    struct factor_walk own, plain;
    const double *weights;
    size_t terms;
};

static void add_terms(const void *context, size_t row, struct map_builder *b) {
    const struct plain_product *m = context;
    size_t own = strided_index(&m->own.strides, row), plain = strided_index(&m->plain.strides, row);
    for (size_t k = 0; k < m->terms; k++)
        add_entry(b, own + k * m->own.step, m->weights[plain + k * m->plain.step]);
}

/* The sum runs along the axis that is so many from the last. */
static struct factor_walk operand_of(tutti_shape own, tutti_shape result, size_t from_last) {
    struct factor_walk o = {broadcasting(own, result), stride_of(own, own.rank - 1 - from_last)};
    o.strides.steps[result.rank - 1 - from_last] = 0;
    return o;
}

static bool shape_of_product(tutti_shape a, tutti_shape b, tutti_shape *shape) {
    if (a.rank < 2 || b.rank < 2 || a.sizes[a.rank - 1] != b.sizes[b.rank - 2])
        return false;
    a.sizes[a.rank - 1] = b.sizes[b.rank - 2] = 1;
    return common_shape(a, b, shape);
}

/* With a new axis of size 1, which that many follow. */
static tutti_tensor with_new_axis(tutti_program *p, tutti_tensor x, size_t following) {
    tutti_shape own = tutti_tensor_shape(p, x), shape = {.rank = own.rank + 1};
    for (size_t axis = 0, from = 0; axis < shape.rank && axis < TUTTI_MAX_RANK; axis++)
        shape.sizes[axis] = axis == own.rank - following ? 1 : own.sizes[from++];
    return tutti_tensor_reshape(p, x, shape);
}

static tutti_tensor of_two_encrypted(tutti_program *p, tutti_tensor x, tutti_tensor y,
                                     tutti_shape shape) {
    x = with_new_axis(p, x, 0);
    tutti_tensor terms = tutti_tensor_multiply(p, x, with_new_axis(p, y, 2));
    return tutti_tensor_reshape(p, tutti_tensor_sum(p, terms, shape.rank - 1), shape);
}

tutti_tensor tutti_tensor_matmul(tutti_program *program, tutti_tensor x, tutti_tensor y) {
    const struct tensor *a = find_tensor(program, x), *b = find_tensor(program, y);
    tutti_shape shape;
    if (!a || !b)
        return 0;
    if (!shape_of_product(a->shape, b->shape, &shape))
        return program_fail(program, "the shapes %s and %s do not match in a product of matrices",
                            shape_text(a->shape).text, shape_text(b->shape).text);
    if (a->base && b->base)
        return of_two_encrypted(program, x, y, shape);
    struct factor_walk left = operand_of(a->shape, shape, 0),
                       right = operand_of(b->shape, shape, 1);
    size_t terms = b->shape.sizes[b->shape.rank - 2];
    struct plain_product product = a->base ? (struct plain_product){left, right, b->offsets, terms}
                                           : (struct plain_product){right, left, a->offsets, terms};
    return transform_tensor(program, a->base ? x : y, shape, add_terms, &product);
}
