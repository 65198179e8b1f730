/* Operations in which each value is one of the operand's, or 0. */
#include "runtime/compiler/tensors/tensors.h"

/* ---- By a list ---- */

static void pick_listed(const void *indices, size_t row, struct map_builder *b) {
    int64_t index = indices ? ((const int64_t *)indices)[row] : (int64_t)row;
    if (index >= 0)
        add_entry(b, (size_t)index, 1);
}

tutti_tensor tutti_tensor_take(tutti_program *program, tutti_tensor x, const int64_t *indices,
                               tutti_shape shape) {
    const struct tensor *t = find_tensor(program, x);
    if (!t || !indices)
        return program_fail(program, "tutti_tensor_take: indices is NULL");
    for (size_t i = 0, count = values_in(shape), own = values_in(t->shape); i < count; i++)
        if (indices[i] < -1 || indices[i] >= (int64_t)own)
            return program_fail(program, "a tensor of %zu values has no value %lld", own,
                                (long long)indices[i]);
    return transform_tensor(program, x, shape, pick_listed, indices);
}

tutti_tensor tutti_tensor_reshape(tutti_program *program, tutti_tensor x, tutti_shape shape) {
    const struct tensor *t = find_tensor(program, x);
    if (!t || !check_tensor_shape(program, shape))
        return 0;
    if (values_in(shape) != values_in(t->shape))
        return program_fail(program, "the shape %s cannot become %s", shape_text(t->shape).text,
                            shape_text(shape).text);
    return shapes_are_equal(shape, t->shape)
               ? x
               : note_application(program, transform_tensor(program, x, shape, pick_listed, NULL),
                                  t->applied);
}

/* ---- By strides ---- */

static void pick_strided(const void *strides, size_t row, struct map_builder *b) {
    add_entry(b, strided_index(strides, row), 1);
}

tutti_tensor tutti_tensor_broadcast(tutti_program *program, tutti_tensor x, tutti_shape shape) {
    const struct tensor *t = find_tensor(program, x);
    tutti_shape common;
    if (!t || !check_tensor_shape(program, shape))
        return 0;
    if (!common_shape(t->shape, shape, &common) || !shapes_are_equal(common, shape))
        return program_fail(program, "the shape %s cannot be broadcast to %s",
                            shape_text(t->shape).text, shape_text(shape).text);
    struct strides strides = broadcasting(t->shape, shape);
    return shapes_are_equal(shape, t->shape)
               ? x
               : transform_tensor(program, x, shape, pick_strided, &strides);
}

tutti_tensor tutti_tensor_transpose(tutti_program *program, tutti_tensor x, const size_t *axes) {
    const struct tensor *t = find_tensor(program, x);
    if (!t || !axes)
        return program_fail(program, "tutti_tensor_transpose: axes is NULL");
    struct strides strides = {.shape = t->shape};
    bool is_used[TUTTI_MAX_RANK] = {0};
    for (size_t i = 0; i < t->shape.rank; i++) {
        if (axes[i] >= t->shape.rank || is_used[axes[i]])
            return program_fail(program, "to transpose the shape %s, give each of its axes once",
                                shape_text(t->shape).text);
        is_used[axes[i]] = true;
        strides.shape.sizes[i] = t->shape.sizes[axes[i]];
        strides.steps[i] = stride_of(t->shape, axes[i]);
    }
    return transform_tensor(program, x, strides.shape, pick_strided, &strides);
}

/* ---- Along an axis ---- */

/* Place j of the result's `count` is place first + j step of the operand's `size`, or else 0. */
struct walk {
    size_t count;
    int64_t first, step;
    size_t size, stride;
};

static void pick_along(const void *context, size_t row, struct map_builder *b) {
    const struct walk *w = context;
    size_t line = row / w->stride,
           place = (size_t)(w->first + (int64_t)(line % w->count) * w->step);
    if (place < w->size)
        add_entry(b, (line / w->count * w->size + place) * w->stride + row % w->stride, 1);
}

static tutti_tensor walk_along(tutti_program *p, tutti_tensor x, size_t axis, struct walk walk) {
    tutti_shape shape = tutti_tensor_shape(p, x);
    walk.size = shape.sizes[axis];
    walk.stride = stride_of(shape, axis);
    shape.sizes[axis] = walk.count;
    return transform_tensor(p, x, shape, pick_along, &walk);
}

tutti_tensor tutti_tensor_slice(tutti_program *program, tutti_tensor x, size_t axis, size_t first,
                                size_t count, int64_t step) {
    const struct tensor *t = find_with_axis(program, x, axis);
    if (!t)
        return 0;
    double last = (double)first + ((double)count - 1) * (double)step,
           size = (double)t->shape.sizes[axis];
    if (!count || (double)first >= size || last < 0 || last >= size)
        return program_fail(
            program, "axis %zu of the shape %s has no %zu places from %zu on, in steps of %lld",
            axis, shape_text(t->shape).text, count, first, (long long)step);
    return walk_along(program, x, axis, (struct walk){count, (int64_t)first, .step = step});
}

tutti_tensor tutti_tensor_pad(tutti_program *program, tutti_tensor x, size_t axis, size_t before,
                              size_t after) {
    const struct tensor *t = find_with_axis(program, x, axis);
    if (!t || before > TUTTI_MAX_LENGTH || after > TUTTI_MAX_LENGTH)
        return program_fail(program, "a padding has at most %d places", TUTTI_MAX_LENGTH);
    return walk_along(
        program, x, axis,
        (struct walk){before + t->shape.sizes[axis] + after, -(int64_t)before, .step = 1});
}

tutti_tensor tutti_tensor_concatenate(tutti_program *program, tutti_tensor x, tutti_tensor y,
                                      size_t axis) {
    const struct tensor *a = find_with_axis(program, x, axis),
                        *b = find_with_axis(program, y, axis);
    if (!a || !b)
        return 0;
    tutti_shape alike = b->shape;
    alike.sizes[axis] = a->shape.sizes[axis];
    if (!shapes_are_equal(a->shape, alike))
        return program_fail(program, "the shapes %s and %s cannot be joined along axis %zu",
                            shape_text(a->shape).text, shape_text(b->shape).text, axis);
    x = tutti_tensor_pad(program, x, axis, 0, b->shape.sizes[axis]);
    return tutti_tensor_add(program, x,
                            tutti_tensor_pad(program, y, axis, a->shape.sizes[axis], 0));
}
