#include "runtime/nodes/estimates.h"

#include "runtime/ckks/series_estimate.h"
#include "runtime/nodes/block_layout.h"
#include "runtime/nodes/operations.h"
#include "runtime/nodes/witness.h"
#include "runtime/params/exactness.h"
#include "runtime/params/grouping.h"
#include "runtime/params/noise.h"

/* ---- Arithmetic ---- */

static struct range range_product(const struct set *set, struct range a, struct range b) {
    struct range real = range_times(a, b);
    return set->complex_slots
               ? range_union(range_sum(real, range_negated(real)), range_sum(real, real))
               : real;
}

/* The most by which a factor of that magnitude multiplies an error. */
static double gain_of(const struct set *set, double magnitude) {
    return magnitude * (set->complex_slots ? 2 : 1);
}

/* The magnitude that a factor's slots may have with half their error. In a product, the two halves
 * together account for the product of the two errors. */
static double reach_of(const struct inputs *in, const struct estimate *e) {
    double error = set_has_integers(in->set) ? e->bias : worst_error(in->set, e, in->set->slots);
    return magnitude_of(e->range) + error / 2;
}

static struct estimate rescaled(const struct inputs *in, struct estimate e) {
    unsigned level = in->node->facts.level;
    return level < in->x_facts.level ? with_noise(in->set, e, rounding_variance(in->set), level)
                                     : e;
}

struct estimate unchanged(const struct inputs *in) {
    return in->x;
}

struct estimate after_lowering(const struct inputs *in) {
    const struct set *set = in->set;
    struct estimate e = in->x;
    unsigned from = in->x_facts.level, level = in->node->facts.level;
    if (level < from)
        e.bias += magnitude_of(e.range) / 2 / scale_towards(set, from, level);
    return rescaled(in, e);
}

struct estimate after_addition(const struct inputs *in) {
    struct estimate e = with_error_of(in->x, in->y);
    e.range = range_sum(in->x.range, in->y.range);
    return e;
}

struct estimate after_subtraction(const struct inputs *in) {
    struct estimate e = with_error_of(in->x, in->y);
    e.range = range_sum(in->x.range, range_negated(in->y.range));
    return e;
}

/* The two noises also meet in each slot of the ring, before the mean over the copies. That of a
 * bootstrap is real, so its square has a mean. */
static struct estimate product_of_noises(const struct inputs *in) {
    const struct estimate *x = &in->x, *y = &in->y;
    double both = x->in_ring * y->in_ring,
           kept = 2 * fmax(x->deviation * y->in_ring, y->deviation * x->in_ring);
    bool are_real = in->x_facts.bootstraps && in->y_facts.bootstraps;
    return (struct estimate){{0, 0}, are_real ? both : 0, kept, 2 * both, kept};
}

struct estimate after_product(const struct inputs *in) {
    const struct set *set = in->set;
    unsigned level = in->x_facts.level;
    struct estimate e = with_error_of(amplified(in->x, gain_of(set, reach_of(in, &in->y))),
                                      amplified(in->y, gain_of(set, reach_of(in, &in->x))));
    e = with_error_of(e, product_of_noises(in));
    e.range = range_product(set, in->x.range, in->y.range);
    if (in->node->inputs[0] == in->node->inputs[1] && !set->complex_slots)
        e.range.low = fmax(e.range.low, 0);
    return with_noise(set, e, set->noise.product[level], level - 1);
}

/* A constant is real, and leaves imaginary parts as they are. */
struct estimate after_plain_addition(const struct inputs *in) {
    struct estimate e = with_error_of(in->x, in->plain.error);
    struct range added = in->plain.range;
    if (in->set->complex_slots && !in->node->values.at)
        added = range_union(added, (struct range){0, 0});
    e.range = range_sum(e.range, added);
    return e;
}

struct estimate after_plain_product(const struct inputs *in) {
    const struct set *set = in->set;
    struct range factors = in->plain.range;
    bool is_constant = !in->node->values.at;
    double gain = is_constant ? magnitude_of(factors) : gain_of(set, magnitude_of(factors)),
           reach = 2 * reach_of(in, &in->x) - magnitude_of(in->x.range);
    struct estimate e =
        with_error_of(amplified(in->x, gain), amplified(in->plain.error, gain_of(set, reach)));
    e.range = is_constant ? range_scaled(in->x.range, factors.low)
                          : range_product(set, in->x.range, factors);
    return rescaled(in, e);
}

struct estimate after_series(const struct inputs *in) {
    struct values coefficients = in->node->values;
    return series_estimate(in->set, in->x, in->x_facts.level,
                           (struct series){coefficients.at, (unsigned)coefficients.count - 1});
}

/* ---- Weighted sums of a chain ---- */

/* The most that a slot of any operand holds, with its error. */
static double full_reach(const struct inputs *in) {
    return magnitude_of(in->x.range) + worst_error(in->set, &in->x, in->set->slots);
}

/* The operands may all have the same error. Rounding moves a weight by at most half a unit, and
 * never by more than the weight itself. */
struct estimate after_combination(const struct inputs *in) {
    const tutti_matrix *matrix = in->node->matrix;
    struct range sums = matrix->row_sums[in->node->matrix_use.sum];
    double factor = in->node->matrix_use.factor, gain = fabs(factor) * (sums.high - sums.low),
           rounding = (double)matrix->columns / 2 / in->set->scales[in->x_facts.level];
    struct estimate e = amplified(in->x, gain);
    e.range = range_scaled(range_weighted(e.range, sums), factor);
    e.bias += (fmin(rounding, gain) + 0x1p-50 * gain) * full_reach(in);
    return rescaled(in, e);
}

/* As if every weight were the largest, and every coefficient's rounding the worst. The remark that
 * ends the product knows better. */
struct estimate after_diagonals(const struct inputs *in) {
    struct block_shape shape = block_shape_in(in->set, in->node);
    double terms = (double)(shape.inputs * shape.babies),
           gain = terms * fabs(in->node->matrix_use.factor) * in->node->matrix->largest,
           rounding = terms * in->set->slots / in->set->scales[in->x_facts.level];
    struct estimate e = amplified(in->x, gain);
    e.range = range_times(e.range, (struct range){-gain, gain});
    e.bias += (rounding + 0x1p-48 * gain) * full_reach(in);
    return rescaled(in, e);
}

/* ---- Automorphisms ---- */

static struct estimate switched(const struct inputs *in, struct estimate e) {
    unsigned level = in->x_facts.level;
    return with_noise(in->set, e, in->set->noise.rotation[level], level);
}

struct estimate after_rotation(const struct inputs *in) {
    return switched(in, all_slots(in->set, &in->x_facts));
}

struct estimate after_added_rotation(const struct inputs *in) {
    struct estimate moved = all_slots(in->set, &in->x_facts), e = with_error_of(in->x, moved);
    e.range = range_sum(in->x.range, moved.range);
    return switched(in, e);
}

struct estimate after_conjugation(const struct inputs *in) {
    struct estimate e = switched(in, in->x);
    if (in->set->complex_slots)
        e.range = range_union(e.range, range_negated(e.range));
    return e;
}

/* ---- Bootstraps ---- */

static struct estimate with_own_noise(struct estimate e, double variance, double in_ring) {
    e.deviation = hypot(e.deviation, sqrt(variance));
    e.joint = hypot(e.joint, sqrt(variance));
    e.in_ring = hypot(e.in_ring, sqrt(in_ring));
    return e;
}

/* An integer's error shrinks, whatever it was. What is left of it grows with the table's span, as
 * the noise does, so the bias is given in the noise's unit. */
static struct estimate after_lookup(const struct inputs *in, double largest) {
    const struct set *set = in->set;
    const struct set_noise *noise = &set->noise;
    const tutti_table *table = in->node->lookup.table;
    double variance = noise->table.fixed + noise->table.growing * table->load;
    struct estimate e = {.range = table->range};
    if (set_has_integers(set)) {
        e.bias = sqrt(table->load) * unit_deviation(set);
    } else if (!in->are_unused || in->node->facts.padding != PADDING_ZERO) {
        double opening = noise->opening.fixed + noise->opening.growing * largest * largest;
        e = amplified(with_own_noise(in->x, opening, 0), table->slope);
        e.range = table->is_identity ? e.range : table->range;
        e.bias += table->error;
    }
    e.in_ring = e.deviation;
    e = with_own_noise(e, variance, variance);
    e.in_ring = with_noise(set, e, rounding_variance(set), set->exit_level).in_ring;
    return e;
}

/* A bootstrap takes the mean over the copies, except SHIP's. Where it refreshes coefficients, the
 * sine's errors of all of them meet in each slot: at most three times that of the largest value. */
struct estimate after_bootstrap(const struct inputs *in) {
    const struct set *set = in->set;
    struct estimate all = all_slots(set, &in->x_facts), e = in->x;
    if (set_has_tables(set))
        return after_lookup(in, magnitude_of(all.range));
    if (set->keeps_copies)
        e.deviation = e.in_ring, e.joint = fmax(e.joint, e.in_ring);
    e.in_ring = e.deviation;
    e = amplified(e, set_sine_gain(set));
    e.bias = in->x.bias +
             (refreshes_values(set)
                  ? sine_error(set, magnitude_of(e.range) + in->x.bias)
                  : (2 + set->complex_slots) * sine_error(set, magnitude_of(all.range) + all.bias));
    return with_own_noise(e, set->noise.bootstrap, set->noise.bootstrap_in_ring);
}

/* ---- Totals ---- */

struct range same_total(const struct inputs *in) {
    return in->x_facts.total;
}

struct range added_totals(const struct inputs *in) {
    return range_sum(in->x_facts.total, in->y_facts.total);
}

struct range subtracted_totals(const struct inputs *in) {
    return range_sum(in->x_facts.total, range_negated(in->y_facts.total));
}

struct range weighted_total(const struct inputs *in) {
    const struct node *node = in->node;
    if (!node->values.at)
        return node->period == 1 ? range_scaled(in->x_facts.total, node->constant.live.re)
                                 : ANY_RANGE;
    return in->set->complex_slots ? ANY_RANGE : range_weighted(in->x.range, in->plain.sums);
}

/* ---- Applying the rules ---- */

static struct plain survey_values(const struct set *set, const struct node *node, double scale) {
    bool covers = node->values.count >= node->facts.count && node->values.count > 0 &&
                  !(set->complex_slots && node->values.count % 2);
    struct plain p = {.range = {covers ? INFINITY : 0, covers ? -INFINITY : 0}};
    double squares = 0, sum = 0, magnitudes = 0;
    for (const double *x = node->values.at; x < node->values.at + node->values.count; x++) {
        p.range = (struct range){*x < p.range.low ? *x : p.range.low,
                                 *x > p.range.high ? *x : p.range.high};
        sum += *x, magnitudes += fabs(*x), squares += *x * *x;
    }
    p.sums = (struct range){(sum - magnitudes) / 2, (sum + magnitudes) / 2};
    p.error = encoding_error(set, scale, magnitude_of(p.range), sqrt(squares));
    return p;
}

/* A constant in every slot is encoded as one coefficient, so its rounding is known exactly. */
static struct plain survey_constant(const struct set *set, const struct node *node, double scale) {
    const struct constant *c = &node->constant;
    struct plain p = {.range = {c->live.re, c->live.re}};
    double used = (double)used_slots(set, &node->facts), step = fabs(c->live.re - c->beyond),
           scaled = c->live.re * scale;
    if (node->period > 1)
        p.error = encoding_error(set, scale, step, step * sqrt(fmin(used, set->slots - used)));
    else if (node->operation != OP_MULTIPLY_WHOLE)
        p.error.bias = fabs(round(scaled) - scaled) / scale + 0x1p-50 * fabs(c->live.re);
    return p;
}

/* The estimate of an input over the slots that the result's values take. */
static struct estimate over_values(const struct set *set, const struct facts *x, size_t count) {
    return x->count < count ? all_slots(set, x) : x->values;
}

void derive_estimates(const struct set *set, struct node *node, struct facts x, struct facts y) {
    const struct operation_row *row = &operations[node->operation];
    struct facts *result = &node->facts;
    if (row->manner != AS_GRAPH) /* another rank's product stands for the same ciphertext */
        y = x;
    inherit_facts(result, x, y);
    if (result->trust == RANGE_UNKNOWN && x.witness == 0 && y.witness == 0)
        return;
    struct inputs in = {set,
                        node,
                        x,
                        y,
                        over_values(set, &x, result->count),
                        .y = over_values(set, &y, result->count)};
    if (row->plain == PLAIN_BOUND)
        in.plain =
            (node->values.at ? survey_values : survey_constant)(set, node, set->scales[x.level]);
    result->witness = following_threshold(row->estimate, in);
    if (result->trust == RANGE_UNKNOWN)
        return;
    result->values = result->unused = row->estimate(&in);
    result->total = row->total ? row->total(&in) : ANY_RANGE;
    if (result->count < set_values(set)) {
        in.x = x.unused, in.y = y.unused, in.are_unused = true;
        in.plain.range = (struct range){node->constant.beyond, node->constant.beyond};
        result->unused = row->estimate(&in);
    }
    result->bootstraps += row->estimate == after_bootstrap;
    if (row->estimate != unchanged)
        tidy_facts(set, result);
}
