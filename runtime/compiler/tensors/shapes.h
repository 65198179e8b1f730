#pragma once

#include <tutti/tensor.h>

/* 0 if the shape is beyond the limits. */
size_t values_in(tutti_shape shape);
bool shapes_are_equal(tutti_shape a, tutti_shape b);
/* The distance between two neighbours along an axis. */
size_t stride_of(tutti_shape shape, size_t axis);
/* With axes of size 1 before its own. */
tutti_shape with_rank(tutti_shape shape, size_t rank);
/* The shape that both are broadcast to. False if there is none. */
bool common_shape(tutti_shape a, tutti_shape b, tutti_shape *common);

/* Where each value of `shape` lies in another array: at the sum of its coordinates times these. */
struct strides {
    tutti_shape shape;
    size_t steps[TUTTI_MAX_RANK];
};

/* `from` can be broadcast to `to`. */
struct strides broadcasting(tutti_shape from, tutti_shape to);
size_t strided_index(const struct strides *strides, size_t index);

/* "(3, 32, 32)". The text lives to the end of the statement. */
struct shape_text {
    char text[TUTTI_MAX_RANK * 22 + 8];
};
struct shape_text shape_text(tutti_shape shape);
