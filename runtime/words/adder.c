/* With s = x + y - 1, a plane kills a carry, passes it on, or generates one as s is -1, 0 or 1. Its
 * verdict is s^3, and it passes on 1 - s^2. Both are flat at 0, so a long run of planes that pass a
 * carry does not add up the errors of its bits. */
#include "runtime/words/adder.h"

#include "kernels/scalar.h"
#include "runtime/base/exact.h"
#include "runtime/words/moves.h"

/* Of the planes that end at each one, as many as the network has joined so far. Both are times the
 * gain. That squares at each join, and starts so that it ends as 1/2, which then costs no level. */
struct spans {
    struct signal verdicts[MOST_DEPTH], passes[MOST_DEPTH];
    double gain;
};

static double first_gain(struct word_layout layout) {
    return exact_root(0.5, layout.planes);
}

/* The top plane's carry is dropped, so the carry into plane 0 takes its place. It passes nothing,
 * and so stops whatever wraps around. */
static struct spans single_planes(struct circuit *c, struct word_layout layout,
                                  const struct signal *sums, bool carry) {
    struct spans spans = {.gain = first_gain(layout)};
    for (unsigned i = 0, top = layout.planes - 1; i < layout.depth; i++) {
        struct signal s = plus_number(c, sums[i], -1),
                      below_top = plane_mask(c, layout, i, top, 0, spans.gain),
                      masked = times(c, s, below_top);
        spans.passes[i] = minus(c, below_top, times(c, masked, s));
        struct signal cube = times(c, masked, times(c, s, s));
        spans.verdicts[i] =
            plus(c, cube, plane_mask(c, layout, i, top, carry ? spans.gain : -spans.gain, 0));
    }
    return spans;
}

static struct spans doubled(struct circuit *c, struct word_layout layout, const struct spans *half,
                            unsigned distance) {
    struct spans whole = {.gain = half->gain * half->gain};
    for (unsigned i = 0; i < layout.depth; i++) {
        struct signal passed =
            times(c, half->passes[i], cycled(c, layout, half->verdicts, i, distance));
        whole.verdicts[i] = plus(c, times_number(c, half->verdicts[i], half->gain), passed);
        whole.passes[i] = times(c, half->passes[i], cycled(c, layout, half->passes, i, distance));
    }
    return whole;
}

static void add_carries(struct circuit *c, struct word_layout layout, const struct signal *sums,
                        bool carry, struct signal *out) {
    struct spans spans = single_planes(c, layout, sums, carry);
    for (unsigned distance = 1; distance < layout.planes; distance *= 2)
        spans = doubled(c, layout, &spans, distance);
    for (unsigned i = 0; i < layout.depth; i++)
        out[i] = plus_number(c, plus(c, sums[i], cycled(c, layout, spans.verdicts, i, 1)), 0.5);
}

/* A digit has its own bits' error, 2.5 times that of the plane which decides its carry, and
 * about half the squares of those between. Every span on the way adds its noise, divided by twice
 * its gain. */
static struct digit_error error_of_carries(const struct circuit *c, struct digits sums) {
    struct word_layout l = sums.layout;
    unsigned level = digits_level(c, sums), rows = layout_rows(l);
    double gain = first_gain(l);
    struct digit_error e = error_times(sums.error, 3.5);
    e.bias += 0.55 * squares_along(c, sums.error, ALONG_PLANES, l.planes);
    if (!(e.shared & ALONG_PLANES))
        e.deviation = hypot(1, 2.5) * sums.error.deviation;
    e = with_new_noise(c, e, 2 * noise_at(c, level--).product, 1, l.period);
    e = with_new_noise(c, e, l.planes * noise_at(c, level--).product / (2 * gain * gain), rows,
                       l.period);
    for (unsigned spans = l.planes / 2; spans > 0; spans /= 2) {
        struct level_noise noise = noise_at(c, level--);
        double turning = 2 * noise.rotation / (4 * gain * gain);
        gain *= gain;
        double joining = (2 * noise.product + noise.rescaling) / (4 * gain * gain);
        e = with_new_noise(c, e, spans * (turning + joining), spans < rows ? spans : rows,
                           l.period);
    }
    e.shared |= ALONG_PLANES;
    return with_new_noise(c, e, noise_at(c, level).rotation + noise_at(c, level).arrival, 1,
                          l.period);
}

/* Within this tolerance, the error of a chain of additions settles below it again. */
struct demand_on_bits demand_of_adder(struct word_layout layout) {
    return (struct demand_on_bits){2 + floor_log2(layout.planes), .tolerance = 0.006};
}

struct digits added(struct circuit *c, struct digits x, struct digits y, bool carry) {
    struct word_layout layout = x.layout;
    x = prepared(c, x, demand_of_adder(layout));
    y = prepared(c, y, demand_of_adder(layout));
    struct digits sums = digit_sum(c, x, y), z = new_digits(c, layout);
    for (size_t i = 0; !has_failed(c) && i < layout_parts(layout); i += layout.depth)
        add_carries(c, layout, sums.parts + i, carry, z.parts + i);
    z.top = 3;
    z.error = error_of_carries(c, sums);
    return refreshed(c, z);
}
