#include "runtime/compiler/steps.h"

#include "kernels/scalar.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/lookups.h"
#include "runtime/nodes/matrix.h"
#include "runtime/nodes/polynomials.h"
#include "runtime/params/noise.h"

static struct held made(node_id node, double factor) {
    return (struct held){node, .factor = factor};
}

static bool is_spread(const struct nodes *list, struct held x) {
    return facts_of(list, x.node).padding == PADDING_COPIES;
}

/* ---- Sums of two ---- */

/* For operands that must have one factor. One that `is_masked` spends a level anyway, and so takes
 * any. Otherwise a whole multiple is free, and so is a level of the operand that has more. */
static double common_factor(const struct nodes *list, const struct term_step *step,
                            const bool is_masked[2]) {
    const struct held operands[] = {*step->x, *step->y};
    if (is_beyond_refreshing(list, operands[0]) || is_beyond_refreshing(list, operands[1]))
        return step->final_factor != 0 ? step->final_factor : 1;
    for (unsigned i = 0; i < 2 && !step->insists; i++) {
        struct held kept = operands[i], moved = operands[1 - i];
        if (!is_masked[i] &&
            suits(kept.factor, range_union(step->range, range_union(kept.range, moved.range))) &&
            (is_masked[1 - i] || is_multiple(kept.factor, moved.factor)))
            return kept.factor;
    }
    for (unsigned i = 0; i < 2 && !step->insists; i++)
        if (suits(operands[i].factor, step->range) &&
            facts_of(list, operands[i].node).level < facts_of(list, operands[1 - i].node).level)
            return operands[i].factor;
    return step->wanted;
}

/* With that factor and length, and zero in the other slots if it `is_masked`. */
static struct held matched(struct nodes *list, const struct term_step *step, struct held x,
                           bool is_masked, uint32_t length, double factor) {
    return rescaled_to(list, is_masked ? broadcast(list, x, length, factor, step->at_hand) : x,
                       factor);
}

static struct held emit_addition(struct nodes *list, const struct term_step *step) {
    struct held x = *step->x, y = *step->y;
    if (step->length == 1 && is_spread(list, x) != is_spread(list, y)) {
        x = spread(list, x, step->at_hand);
        y = spread(list, y, step->at_hand);
    }
    const bool widens[] = {x.length < step->length, y.length < step->length};
    const bool has_room = step->length < list->set->slots;
    double factor =
        common_factor(list, step, (bool[]){widens[0] && has_room, widens[1] && has_room});
    x = matched(list, step, x, widens[0], step->length, factor);
    y = matched(list, step, y, widens[1], step->length, factor);
    enum operation operation = *(const uint32_t *)step->details == TERM_ADD ? OP_ADD : OP_SUBTRACT;
    return made(nodes_add(list, (struct node){operation, .inputs = {x.node, y.node}}), x.factor);
}

static struct held emit_plain_addition(struct nodes *list, const struct term_step *step) {
    const tutti_matrix *plain = step->details;
    struct held x = *step->x;
    if (x.length < step->length)
        x = broadcast(list, x, step->length, step->wanted, step->at_hand);
    if (step->insists || fabs(x.factor) * magnitude_of(step->range) > LARGEST_HELD)
        x = rescaled_to(list, x, step->wanted);
    if (plain->rows * plain->columns == 1)
        return made(nodes_add_constant(list, x.node, x.factor * plain->entries[0]), x.factor);
    double *values = nodes_values(list, step->length);
    for (size_t i = 0; values && i < step->length; i++)
        values[i] = x.factor * plain->entries[i];
    return made(
        nodes_add(list, (struct node){OP_ADD_PLAIN, {x.node}, .values = {values, step->length}}),
        x.factor);
}

/* ---- Products ---- */

/* Large operands would overflow, and tiny ones drown in the product's rounding. */
static struct held fit_to_multiply(struct nodes *list, struct held x) {
    enum { LARGE = 32 };
    struct range scaled = range_scaled(x.range, x.factor);
    return magnitude_of(scaled) > 1 && magnitude_of(scaled) <= LARGE
               ? x
               : rescaled_to(list, x, x.factor * natural_factor(scaled));
}

static struct held emit_product(struct nodes *list, const struct term_step *step) {
    struct held x = fit_to_multiply(list, *step->x),
                y = step->y == step->x ? x : fit_to_multiply(list, *step->y);
    if (x.length < step->length)
        x = spread(list, x, step->at_hand);
    if (y.length < step->length)
        y = spread(list, y, step->at_hand);
    return made(nodes_add(list, (struct node){OP_MULTIPLY, .inputs = {x.node, y.node}}),
                x.factor * y.factor);
}

/* Plain factors are rounded, so they are best near 1: an operand far too small is raised first. */
static struct held raised(struct nodes *list, struct held x) {
    return raised_by(list, x, natural_factor(range_scaled(x.range, x.factor)));
}

static struct held emit_plain_product(struct nodes *list, const struct term_step *step) {
    const tutti_matrix *plain = step->details;
    struct held x = *step->x;
    if (plain->rows * plain->columns == 1 && plain->entries[0] != 0)
        return made(x.node, x.factor / plain->entries[0]);
    if (plain->rows * plain->columns == 1)
        return made(nodes_multiply_constant(list, x.node, 0), step->wanted);
    x = raised(list, x);
    if (x.length < step->length)
        x = spread(list, x, step->at_hand);
    return made(masked(list, x.node, plain->entries, 0, step->length, step->wanted / x.factor),
                step->wanted);
}

static struct held emit_matrix(struct nodes *list, const struct term_step *step) {
    struct held x = raised(list, *step->x);
    return made(nodes_matrix(list, x.node, (tutti_matrix *)step->details, step->wanted / x.factor,
                             step->at_hand),
                step->wanted);
}

static struct held emit_sum(struct nodes *list, const struct term_step *step) {
    struct held x = raised(list, *step->x);
    if (x.length > 1 && !list->failed) {
        x.node = nodes_sum(list, x.node, step->at_hand);
        if (x.node)
            node_at(list, x.node)->facts.padding = PADDING_COPIES;
    }
    return x;
}

/* ---- Moving values ---- */

/* `count` values of x from `first` on, in the slots from `place` on. */
static node_id moved(struct nodes *list, const struct term_step *step, uint32_t first,
                     uint32_t count, uint32_t place) {
    node_id x =
        list->failed ? 0 : nodes_rotate(list, step->x->node, (int64_t)first - place, step->at_hand);
    return masked(list, x, NULL, place, count, step->wanted / step->x->factor);
}

static struct held emit_slice(struct nodes *list, const struct term_step *step) {
    if (step->length == step->x->length)
        return *step->x;
    return made(moved(list, step, *(const uint32_t *)step->details, step->length, 0), step->wanted);
}

static struct held emit_rotation(struct nodes *list, const struct term_step *step) {
    uint32_t steps = *(const uint32_t *)step->details, rest = step->length - steps;
    if (steps == 0 || step->length == list->set->slots)
        return made(nodes_rotate(list, step->x->node, steps, step->at_hand), step->x->factor);
    node_id front = moved(list, step, steps, rest, 0), back = moved(list, step, 0, steps, rest);
    return made(nodes_add(list, (struct node){OP_ADD, .inputs = {front, back}}), step->wanted);
}

static struct held emit_concatenation(struct nodes *list, const struct term_step *step) {
    const bool is_masked[] = {is_spread(list, *step->x), is_spread(list, *step->y)};
    double factor = common_factor(list, step, is_masked);
    struct held x = matched(list, step, *step->x, is_masked[0], 1, factor),
                y = matched(list, step, *step->y, is_masked[1], 1, factor);
    y.node = list->failed ? 0 : nodes_rotate(list, y.node, -(int64_t)x.length, step->at_hand);
    return made(nodes_add(list, (struct node){OP_ADD, .inputs = {x.node, y.node}}), x.factor);
}

/* ---- Functions ---- */

struct series_step {
    struct values coefficients;
    struct range interval;
};

/* From the interval to [-1, 1]. */
static struct held emit_map(struct nodes *list, const struct term_step *step) {
    struct range interval = ((const struct series_step *)step->details)->interval;
    double slope = 2 / (interval.high - interval.low);
    node_id x = rescaled_to(list, *step->x, slope).node;
    return made(x ? nodes_add_constant(list, x, -slope * (interval.low + interval.high) / 2) : 0,
                1);
}

static struct held emit_series(struct nodes *list, const struct term_step *step) {
    const struct series_step *s = step->details;
    double *scaled = nodes_values(list, s->coefficients.count);
    for (size_t k = 0; scaled && k < s->coefficients.count; k++)
        scaled[k] = step->wanted * s->coefficients.at[k];
    return made(nodes_polynomial(list, emit_map(list, step).node,
                                 (struct values){scaled, s->coefficients.count},
                                 (struct range){-1, 1}),
                step->wanted);
}

/* A series that takes all the set's levels needs a bootstrap after its map. */
static struct held take_series(struct nodes *list, struct term_step step,
                               struct series_step series) {
    struct held mapped;
    step.details = &series;
    if (bit_length(series.coefficients.count - 1) >= set_levels(list->set) &&
        !is_multiple(2 / (series.interval.high - series.interval.low), step.x->factor)) {
        mapped = take_step(
            list, &(struct term_step){
                      emit_map, step.x, NULL, {-1, 1}, step.length, 1, .details = &series});
        series.interval = (struct range){-1, 1};
        step.x = &mapped;
    }
    step.emit = emit_series;
    return take_step(list, &step);
}

/* A table's results are best within [-1, 1], from where the wanted factor is a whole multiple. */
static struct held emit_table(struct nodes *list, const struct term_step *step) {
    const struct series_step *s = step->details;
    double factor =
        step->wanted / fmax(ceil(fabs(step->wanted) * magnitude_of(step->range) - 0.1), 1);
    factor *= fmax(floor(0.5 / fabs(factor) / fmax(magnitude_of(step->range), 1e-30)), 1);
    struct held t = emit_map(list, step);
    t = settled(list, (struct held){t.node, 1, {-1, 1}, .length = step->x->length});
    const tutti_table *table =
        list->failed
            ? NULL
            : nodes_own(list, table_of_series(list->set, (const struct complex *)s->coefficients.at,
                                              factor, list->fault));
    return made(table ? nodes_lookup(list, t.node, table) : 0, factor);
}

static struct held emit_mask(struct nodes *list, const struct term_step *step) {
    return made(moved(list, step, 0, step->length, 0), step->wanted);
}

/* For relu, the last cubic gives (sign + 1) / 2. */
static struct held lower_cubics(struct nodes *list, enum function_name name,
                                const struct approximation *a, struct term_step step) {
    struct held sign = *step.x;
    for (unsigned i = 0; i < a->cubics; i++) {
        bool is_last = i + 1 == a->cubics, halves = is_last && name == FUNCTION_RELU;
        double weight = halves ? 0.5 : 1, *c = nodes_values(list, 4);
        if (!c)
            return sign;
        c[0] = 1 - weight;
        c[1] = weight * a->coefficients[2 * i];
        c[3] = weight * a->coefficients[2 * i + 1];
        struct term_step cubic = {
            NULL, i ? &sign : step.x,     NULL, {halves ? 0 : -1, 1}, step.length,
            1,    .at_hand = step.at_hand};
        sign = take_series(list, cubic,
                           (struct series_step){{c, 4}, i ? (struct range){-1, 1} : a->interval});
    }
    /* The cubics drive the noise of unused slots to a sign too. A product with x clears that. */
    if (name == FUNCTION_SIGN && (step.length == list->set->slots || is_spread(list, sign)))
        return sign;
    step.emit = name == FUNCTION_SIGN ? emit_mask : emit_product;
    *(name == FUNCTION_SIGN ? &step.x : &step.y) = &sign;
    return take_step(list, &step);
}

/* The cubics' slopes near 0 multiply to a huge one, where abs and relu then multiply by nearly 0.
 * So they pass on their input's error as it is, and a share of their range for their own noise. */
static void correct_estimate(struct nodes *list, struct held x, struct held result,
                             unsigned cubics) {
    const struct set *set = list->set;
    struct estimate before = facts_of(list, x.node).values,
                    *e = &node_at(list, result.node)->facts.values;
    double gain = 1.5 * fabs(result.factor / x.factor),
           size = magnitude_of(e->range) * sqrt(cubics) * 2;
    struct estimate own =
        with_noise(set,
                   (struct estimate){.deviation = sqrt(set->noise.bootstrap),
                                     .in_ring = sqrt(set->noise.bootstrap_in_ring)},
                   set->noise.product[set->exit_level], set->entry_level);
    e->bias = gain * before.bias + 2 * magnitude_of(e->range) * sine_error(set, 1);
    e->deviation = hypot(gain * before.deviation, size * own.deviation);
    e->in_ring = hypot(gain * before.in_ring, size * own.in_ring);
    e->joint = hypot(gain * before.joint, size * own.deviation);
    settled(list, result);
}

static struct held lower_function(struct nodes *list, const struct term *term,
                                  struct term_step step) {
    const struct approximation *a = &term->approximation;
    struct series_step series = {{a->coefficients, a->count}, a->interval};
    struct held result, x = *step.x;
    step.emit = emit_table;
    step.details = &series;
    result = a->period > 0 ? take_step(list, &step)
             : a->cubics   ? lower_cubics(list, term->shape.number, a, step)
                           : take_series(list, step, series);
    if (list->failed || facts_of(list, result.node).trust == RANGE_UNKNOWN)
        return result;
    if (a->cubics && term->shape.number == FUNCTION_SIGN)
        x.factor = 1e100; /* outside the gap around 0, the sign does not depend on small errors */
    if (a->cubics)
        correct_estimate(list, x, result, a->cubics);
    return result;
}

struct held lower_term(struct nodes *list, const tutti_program *p, const struct term *term,
                       struct term_step step) {
    static step_emitter *const emitters[TERM_KINDS] = {[TERM_ADD] = emit_addition,
                                                       [TERM_SUBTRACT] = emit_addition,
                                                       [TERM_MULTIPLY] = emit_product,
                                                       [TERM_ADD_PLAIN] = emit_plain_addition,
                                                       [TERM_MULTIPLY_PLAIN] = emit_plain_product,
                                                       [TERM_MATRIX] = emit_matrix,
                                                       [TERM_SUM] = emit_sum,
                                                       [TERM_ROTATE] = emit_rotation,
                                                       [TERM_SLICE] = emit_slice,
                                                       [TERM_CONCATENATE] = emit_concatenation};
    const struct term_shape *shape = &term->shape;
    if (shape->kind == TERM_FUNCTION)
        return lower_function(list, term, step);
    step.emit = emitters[shape->kind];
    step.details = shape->plain ? (const void *)plain_of_term(p, term)
                   : shape->y   ? &shape->kind
                                : &shape->number;
    return take_step(list, &step);
}

static struct held emit_output(struct nodes *list, const struct term_step *step) {
    return rescaled_to(list, *step->x, 1);
}

static struct held emit_wanted(struct nodes *list, const struct term_step *step) {
    return rescaled_to(list, *step->x, step->wanted);
}

/* Values that the last level cannot hold reach a whole part of their size there, and the rest
 * after a bootstrap. */
struct held lower_output(struct nodes *list, struct held *x) {
    struct term_step step = {emit_wanted, x, NULL, x->range, x->length, 1, .final_factor = 1};
    struct held part = take_step(list, &step);
    step.emit = emit_output;
    step.x = &part;
    return take_step(list, &step);
}
