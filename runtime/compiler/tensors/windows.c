/* Convolutions and poolings. One axis of space is treated as the second of two. */
#include "runtime/compiler/tensors/tensors.h"

/* A window along one axis. A tap is one of its places. */
struct sweep {
    size_t size, taps, stride, dilation, before;
    size_t count; /* of its positions */
};

struct sweeps {
    struct sweep down, across;
    tutti_shape shape; /* of the result */
};

#define NOWHERE SIZE_MAX

static size_t place_along(const struct sweep *s, size_t position, size_t tap) {
    size_t place = position * s->stride + tap * s->dilation - s->before;
    return place < s->size ? place : NOWHERE;
}

static size_t taps_of(const struct sweeps *s) {
    return s->down.taps * s->across.taps;
}

static size_t area_of(const struct sweeps *s) {
    return s->down.size * s->across.size;
}

static size_t positions_of(const struct sweeps *s) {
    return s->down.count * s->across.count;
}

/* Where a tap of a value of the result lies within a channel. */
static size_t place_of_tap(const struct sweeps *s, size_t index, size_t tap) {
    size_t y = place_along(&s->down, index / s->across.count % s->down.count, tap / s->across.taps),
           x = place_along(&s->across, index % s->across.count, tap % s->across.taps);
    return y == NOWHERE || x == NOWHERE ? NOWHERE : y * s->across.size + x;
}

static bool make_sweep(tutti_program *p, const tutti_window *w, size_t axis, size_t size,
                       struct sweep *s) {
    *s = (struct sweep){size, w->size[axis], w->stride[axis] ? w->stride[axis] : 1,
                        w->dilation[axis] ? w->dilation[axis] : 1, .before = w->before[axis]};
    if (!s->taps ||
        (s->taps | s->stride | s->dilation | s->before | w->after[axis]) >= TUTTI_MAX_LENGTH)
        return program_fail(p, "a window has a size of at least 1, and no number as large as %d",
                            TUTTI_MAX_LENGTH);
    size_t padded = s->before + size + w->after[axis], reach = (s->taps - 1) * s->dilation + 1;
    s->count = (padded - reach) / s->stride + 1;
    return reach <= padded ||
           program_fail(p, "a window spans %zu places, but its axis has %zu with the padding",
                        reach, padded);
}

/* `depth` is the channels that a value of the result reads, and `channels` are its own. */
static bool make_sweeps(tutti_program *p, tutti_shape shape, const tutti_window *w, size_t depth,
                        size_t channels, struct sweeps *s) {
    *s = (struct sweeps){{1, 1, 1, 1, 0, 1}, .shape = shape};
    if (shape.rank != 3 && shape.rank != 4)
        return program_fail(p,
                            "a window needs the axes of a batch, of channels, and one or two of "
                            "space, not the shape %s",
                            shape_text(shape).text);
    s->shape.sizes[1] = channels;
    for (size_t axis = 2; axis < shape.rank; axis++) {
        struct sweep *sweep = axis + 1 == shape.rank ? &s->across : &s->down;
        if (!make_sweep(p, w, axis - 2, shape.sizes[axis], sweep))
            return false;
        s->shape.sizes[axis] = sweep->count;
    }
    double products = (double)values_in(s->shape) * (double)taps_of(s) * (double)depth;
    p->failed = !check_tensor_shape(p, s->shape) || !check_products(products, &p->fault);
    return !p->failed;
}

/* ---- Convolutions ---- */

struct convolution {
    struct sweeps sweeps;
    const double *kernel;
    size_t groups, depth; /* the channels of x in each */
};

static void convolve_at(const void *context, size_t row, struct map_builder *b) {
    const struct convolution *c = context;
    size_t taps = taps_of(&c->sweeps), area = area_of(&c->sweeps),
           channels = c->sweeps.shape.sizes[1], plane = row / positions_of(&c->sweeps),
           first = plane / (channels / c->groups) * c->depth;
    const double *weights = c->kernel + plane % channels * c->depth * taps;
    for (size_t tap = 0; tap < taps; tap++) {
        size_t place = place_of_tap(&c->sweeps, row, tap);
        for (size_t k = 0; place != NOWHERE && k < c->depth; k++)
            add_entry(b, (first + k) * area + place, weights[k * taps + tap]);
    }
}

static bool check_kernel(tutti_program *p, tutti_shape shape, const struct tensor *kernel,
                         size_t groups) {
    const size_t *sizes = kernel->shape.sizes;
    if (kernel->base)
        return program_fail(
            p, "a convolution's kernel must be plain, and this one depends on an input");
    return (shape.rank > 2 && kernel->shape.rank == shape.rank && groups &&
            sizes[0] % groups == 0 && sizes[1] * groups == shape.sizes[1]) ||
           program_fail(p, "a kernel of the shape %s in %zu group%s does not suit the shape %s",
                        shape_text(kernel->shape).text, groups, plural(groups),
                        shape_text(shape).text);
}

tutti_tensor tutti_tensor_convolve(tutti_program *program, tutti_tensor x, tutti_tensor kernel,
                                   const tutti_window *window, size_t groups) {
    const struct tensor *t = find_tensor(program, x), *k = find_tensor(program, kernel);
    if (!t || !k || !check_kernel(program, t->shape, k, groups))
        return 0;
    tutti_window w = window ? *window : (tutti_window){0};
    struct convolution c = {.kernel = k->offsets, groups, k->shape.sizes[1]};
    w.size[0] = k->shape.sizes[2];
    w.size[1] = k->shape.sizes[k->shape.rank - 1];
    return make_sweeps(program, t->shape, &w, c.depth, k->shape.sizes[0], &c.sweeps)
               ? transform_by_window(program, x, c.sweeps.shape, positions_of(&c.sweeps),
                                     convolve_at, &c)
               : 0;
}

/* ---- Poolings ---- */

static size_t taps_inside(const struct sweeps *s, size_t index) {
    size_t inside = 0;
    for (size_t tap = 0; tap < taps_of(s); tap++)
        inside += place_of_tap(s, index, tap) != NOWHERE;
    return inside;
}

static bool make_pooling(tutti_program *p, tutti_tensor x, const tutti_window *w,
                         struct sweeps *s) {
    const struct tensor *t = find_tensor(p, x);
    if (!t || !w)
        return program_fail(p, "a pooling's window is NULL");
    if (!make_sweeps(p, t->shape, w, 1, t->shape.sizes[1], s))
        return false;
    for (size_t i = 0; i < positions_of(s); i++)
        if (!taps_inside(s, i))
            return program_fail(p, "a pooling's window lies wholly in the padding; pad less");
    return true;
}

static void mean_at(const void *context, size_t row, struct map_builder *b) {
    const struct sweeps *s = context;
    double weight = 1 / (double)taps_inside(s, row);
    for (size_t tap = 0; tap < taps_of(s); tap++)
        if (place_of_tap(s, row, tap) != NOWHERE)
            add_entry(b, row / positions_of(s) * area_of(s) + place_of_tap(s, row, tap), weight);
}

tutti_tensor tutti_tensor_mean_pool(tutti_program *program, tutti_tensor x,
                                    const tutti_window *window) {
    struct sweeps s;
    return make_pooling(program, x, window, &s)
               ? transform_by_window(program, x, s.shape, positions_of(&s), mean_at, &s)
               : 0;
}

/* A tap in the padding repeats the next one inside, which changes no maximum. */
static void pick_tap(const void *context, size_t row, struct map_builder *b) {
    const struct sweeps *s = context;
    size_t count = values_in(s->shape), index = row % count, tap = row / count;
    while (place_of_tap(s, index, tap) == NOWHERE)
        tap = (tap + 1) % taps_of(s);
    add_entry(b, index / positions_of(s) * area_of(s) + place_of_tap(s, index, tap), 1);
}

static tutti_tensor largest_of_taps(tutti_program *p, tutti_tensor x, const struct sweeps *s,
                                    double error) {
    tutti_shape by_tap = with_rank(s->shape, s->shape.rank + 1);
    by_tap.sizes[0] = taps_of(s);
    tutti_tensor taps = transform_by_window(p, x, by_tap, positions_of(s), pick_tap, s);
    return tutti_tensor_reshape(p, tutti_tensor_max(p, taps, 0, error), s->shape);
}

/* A function that never falls commutes with a maximum. Afterwards it has fewer values, and its
 * bootstrap gives back the levels that the rounds have spent. */
tutti_tensor tutti_tensor_max_pool(tutti_program *program, tutti_tensor x,
                                   const tutti_window *window, double error) {
    struct sweeps s;
    if (!make_pooling(program, x, window, &s))
        return 0;
    const struct tensor *t = find_tensor(program, x);
    struct application f = t->applied;
    if (!f.operand || !never_falls(f.function))
        return largest_of_taps(program, x, &s, error);
    x = largest_of_taps(program, tutti_tensor_reshape(program, f.operand, t->shape), &s, error);
    return tutti_tensor_function(program, function_names[f.function], x, f.error);
}
