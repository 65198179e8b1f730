#include "runtime/compiler/tensors/shapes.h"

#include <stdio.h>
#include <string.h>

size_t values_in(tutti_shape shape) {
    size_t count = shape.rank <= TUTTI_MAX_RANK;
    for (size_t axis = 0; count && axis < shape.rank; axis++)
        count = shape.sizes[axis] <= TUTTI_MAX_LENGTH / count ? count * shape.sizes[axis] : 0;
    return count;
}

bool shapes_are_equal(tutti_shape a, tutti_shape b) {
    return a.rank == b.rank && memcmp(a.sizes, b.sizes, a.rank * sizeof *a.sizes) == 0;
}

size_t stride_of(tutti_shape shape, size_t axis) {
    size_t stride = 1;
    while (++axis < shape.rank)
        stride *= shape.sizes[axis];
    return stride;
}

tutti_shape with_rank(tutti_shape shape, size_t rank) {
    tutti_shape longer = {.rank = rank > shape.rank ? rank : shape.rank};
    size_t added = longer.rank - shape.rank;
    for (size_t axis = 0; axis < longer.rank; axis++)
        longer.sizes[axis] = axis < added ? 1 : shape.sizes[axis - added];
    return longer;
}

bool common_shape(tutti_shape a, tutti_shape b, tutti_shape *common) {
    *common = with_rank(a, b.rank);
    b = with_rank(b, a.rank);
    for (size_t axis = 0; axis < b.rank; axis++)
        if (common->sizes[axis] == 1)
            common->sizes[axis] = b.sizes[axis];
        else if (b.sizes[axis] != 1 && b.sizes[axis] != common->sizes[axis])
            return false;
    return true;
}

struct strides broadcasting(tutti_shape from, tutti_shape to) {
    struct strides strides = {.shape = to};
    from = with_rank(from, to.rank);
    for (size_t axis = 0; axis < to.rank; axis++)
        strides.steps[axis] = from.sizes[axis] == 1 ? 0 : stride_of(from, axis);
    return strides;
}

size_t strided_index(const struct strides *strides, size_t index) {
    size_t place = 0;
    for (size_t axis = strides->shape.rank; axis-- > 0; index /= strides->shape.sizes[axis])
        place += index % strides->shape.sizes[axis] * strides->steps[axis];
    return place;
}

struct shape_text shape_text(tutti_shape shape) {
    struct shape_text s = {"("};
    size_t length = 1;
    for (size_t axis = 0; axis < shape.rank && axis < TUTTI_MAX_RANK; axis++)
        length += (size_t)snprintf(s.text + length, sizeof s.text - length, "%s%zu",
                                   axis ? ", " : "", shape.sizes[axis]);
    snprintf(s.text + length, sizeof s.text - length, "%s)", shape.rank == 1 ? "," : "");
    return s;
}
