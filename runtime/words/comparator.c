/* With s = x - y, a plane's verdict is s / 2, and it leaves the answer to lower ones by 1 - s^2.
 * Spans join as in the adder, but only the one that starts at plane 0 matters. That one is kept
 * apart, with zeros in all other planes, so the answer needs no mask at the end. Spans that nothing
 * reads are pruned with the rest of the circuit. */
#include "runtime/words/comparator.h"

#include "kernels/scalar.h"
#include "runtime/words/adder.h"
#include "runtime/words/moves.h"

struct comparison {
    struct word_layout layout;
    enum relation relation;
    bool has_sign;
    bool is_flat; /* verdicts are s^3 / 2, which spends a level to keep errors from adding up */
};

struct spans {
    struct signal verdicts[MOST_DEPTH], passes[MOST_DEPTH];
    /* Of the planes from 0 up, in the last of those alone. For an order it is the answer less 1/2.
     */
    struct signal lowest;
};

/* A tie in plane 0 is a tie in all, so the relation decides it: a tie is worth -1/2 or 1/2. */
static struct signal lowest_plane(struct circuit *c, const struct comparison *k, struct signal x,
                                  struct signal y) {
    struct signal s = minus(c, x, y), mask = plane_mask(c, k->layout, 0, 0, 1, 0);
    if (k->relation == IS_EQUAL)
        return minus(c, mask, times(c, times(c, s, mask), s));
    bool is_strict = k->relation == IS_GREATER;
    struct signal high = is_strict ? x : y, not_low = minus(c, everywhere(c, 1), is_strict ? y : x),
                  wins = high.node ? times(c, high, times(c, not_low, mask))
                                   : times(c, times(c, high, mask), not_low);
    return times_number(c, minus(c, wins, times_number(c, mask, 0.5)), is_strict ? 1 : -1);
}

static struct spans single_planes(struct circuit *c, const struct comparison *k,
                                  const struct signal *x, const struct signal *y) {
    struct spans spans = {.lowest = lowest_plane(c, k, *x, *y)};
    for (unsigned i = 0; i < k->layout.depth; i++) {
        struct signal s = minus(c, x[i], y[i]), square = times(c, s, s);
        spans.passes[i] = minus(c, everywhere(c, 1), square);
        spans.verdicts[i] = times(
            c, s, plane_mask(c, k->layout, i, k->layout.planes - 1, k->has_sign ? -0.5 : 0.5, 0.5));
        if (k->is_flat)
            spans.verdicts[i] = times(c, spans.verdicts[i], square);
    }
    return spans;
}

static struct spans doubled(struct circuit *c, const struct comparison *k, const struct spans *half,
                            unsigned distance) {
    struct word_layout l = k->layout;
    unsigned end = 2 * distance - 1, part = end % l.depth;
    struct signal lowest = turned(
        c, half->lowest, -(int64_t)(end / l.depth - (distance - 1) / l.depth) * l.lanes, l.period);
    struct spans whole = {.lowest = times(c, half->passes[part], lowest)};
    if (k->relation != IS_EQUAL)
        whole.lowest = plus(c, whole.lowest,
                            times(c, half->verdicts[part], plane_mask(c, l, part, end, 1, 0)));
    for (unsigned i = 0; i < l.depth; i++) {
        whole.verdicts[i] =
            plus(c, half->verdicts[i],
                 times(c, half->passes[i], cycled(c, l, half->verdicts, i, distance)));
        whole.passes[i] = times(c, half->passes[i], cycled(c, l, half->passes, i, distance));
    }
    return whole;
}

static struct signal compare_block(struct circuit *c, const struct comparison *k,
                                   const struct signal *x, const struct signal *y) {
    struct word_layout l = k->layout;
    struct spans spans = single_planes(c, k, x, y);
    for (unsigned distance = 1; distance < l.planes; distance *= 2)
        spans = doubled(c, k, &spans, distance);
    return k->relation == IS_EQUAL
               ? spans.lowest
               : plus(c, spans.lowest, plane_mask(c, l, l.depth - 1, l.planes - 1, 0.5, 0));
}

/* ---- Errors and levels ---- */

static unsigned levels_of(const struct comparison *k) {
    return 1 + k->is_flat + floor_log2(k->layout.planes);
}

/* What the errors of the bits do to the answer. */
static struct digit_error error_of_bits(const struct circuit *c, const struct comparison *k,
                                        struct digit_error differences) {
    struct digit_error e = error_times(differences, 2.5);
    e.bias += squares_along(c, differences, ALONG_PLANES, k->layout.planes);
    return k->is_flat
               ? e
               : error_sum(
                     e, error_times(error_along(differences, ALONG_PLANES, k->layout.planes), 0.5));
}

/* Every level makes a few roundings for each span, and for the lowest in each row. */
static struct digit_error with_own_noise(const struct circuit *c, const struct comparison *k,
                                         struct digit_error e, unsigned level) {
    struct word_layout l = k->layout;
    unsigned rows = layout_rows(l), first_levels = 1 + k->is_flat;
    for (unsigned i = 0; i < levels_of(k); i++) {
        struct level_noise noise = noise_at(c, level - i);
        unsigned spans = i < first_levels ? l.planes : l.planes >> (i + 1 - first_levels);
        e = with_new_noise(
            c, e, (spans + rows) * (2 * noise.rotation + noise.product + 2 * noise.rescaling), rows,
            l.period);
    }
    e.shared &= ALONG_LANES;
    return e;
}

/* Beside a plain operand, quiet bits need not be flattened, least of all at the price of a
 * bootstrap. */
static bool needs_flat_verdicts(const struct circuit *c, struct comparison k, struct digits x,
                                struct digits y) {
    unsigned levels = common_level(c, x, y) - c->list.set->entry_level;
    return k.relation == IS_EQUAL || !(are_plain(x) || are_plain(y)) || levels < levels_of(&k) ||
           error_reach(c, error_of_bits(c, &k, error_sum(x.error, y.error))) >
               (levels > levels_of(&k) ? 0.05 : 0.11);
}

struct digits compared_in_last_row(struct circuit *c, struct digits x, struct digits y,
                                   enum relation relation, bool has_sign) {
    struct comparison k = {x.layout, relation, has_sign, false};
    k.is_flat = needs_flat_verdicts(c, k, x, y);
    double tolerance = !k.is_flat ? 1 : are_plain(x) || are_plain(y) ? 0.02 : 0.01;
    struct demand_on_bits demand = {levels_of(&k), .tolerance = tolerance};
    x = prepared(c, x, demand);
    y = prepared(c, y, demand);
    struct digits z = new_digits(c, layout_of(c->list.set, 1, k.layout.count));
    FOR_EACH_PART (i, c, z)
        z.parts[i] =
            compare_block(c, &k, x.parts + i * k.layout.depth, y.parts + i * k.layout.depth);
    z.error = with_own_noise(c, &k, error_of_bits(c, &k, error_sum(x.error, y.error)),
                             common_level(c, x, y));
    unsigned rows = layout_rows(k.layout);
    z.error = with_new_noise(c, z.error, rows * noise_at(c, digits_level(c, z)).rotation, rows,
                             k.layout.period);
    return z;
}

struct digits compared(struct circuit *c, struct digits x, struct digits y, enum relation relation,
                       bool has_sign) {
    struct digits z = compared_in_last_row(c, x, y, relation, has_sign);
    FOR_EACH_PART (i, c, z)
        z.parts[i] = sum_of_turns(c, z.parts[i], x.layout.lanes, x.layout.period);
    return z;
}
