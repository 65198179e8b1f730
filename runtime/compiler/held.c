#include "runtime/compiler/held.h"

#include "runtime/nodes/compose.h"
#include "runtime/nodes/shard.h"

#include <float.h>

static double held_magnitude(struct held x) {
    return fabs(x.factor) * magnitude_of(x.range);
}

/* Ranges are products of floating-point numbers, so "at most 1" and "whole" need some slack. */
#define SLACK 1e-9

static double whole_above(double x) {
    return ceil(x * (1 - SLACK));
}

bool is_multiple(double factor, double of) {
    return fabs(factor / of - round(factor / of)) < SLACK * fabs(factor / of);
}

double natural_factor(struct range range) {
    double magnitude = magnitude_of(range);
    return magnitude > 1                            ? 1 / whole_above(magnitude)
           : magnitude > 1.0 / 16 || magnitude == 0 ? 1
                                                    : floor(1 / magnitude);
}

struct held settled(struct nodes *list, struct held x) {
    if (list->failed)
        return (struct held){0, 1, x.range, .length = x.length};
    struct facts *facts = &node_at(list, x.node)->facts;
    struct estimate e = facts->values;
    if (facts->padding != PADDING_COPIES)
        facts->padding = PADDING_ZERO;
    facts->count = x.length;
    e.range = range_scaled(x.range, x.factor);
    assume_estimate(list->set, facts, e);
    if (facts->trust != RANGE_UNKNOWN)
        facts->trust = RANGE_BINDING;
    return x;
}

double suitable_factor(double wish, struct range range) {
    double magnitude = fabs(wish) * magnitude_of(range);
    return suits(wish, range) ? wish
           : magnitude > 1    ? wish / whole_above(magnitude)
                              : natural_factor(range);
}

static struct held times(struct nodes *list, struct held x, double constant, double factor) {
    /* A factor that the level cannot hold calls for a bootstrap first. */
    list->failed =
        list->failed || (constant != 1 && !check_values(list->set, (struct values){&constant, 1},
                                                        facts_of(list, x.node).level, list->fault));
    x.node = list->failed ? 0 : nodes_scale(list, x.node, constant);
    x.factor = factor;
    return settled(list, x);
}

/* To at most that magnitude, by a constant that the level's scale holds exactly. */
static struct held shrunk(struct nodes *list, struct held x, double magnitude) {
    double scale = list->set->scales[facts_of(list, x.node).level];
    double constant = fmax(floor(scale * magnitude / held_magnitude(x)), 1) / scale;
    return times(list, x, constant, x.factor * constant);
}

struct held rescaled_to(struct nodes *list, struct held x, double factor) {
    if (is_multiple(factor, x.factor))
        return times(list, x, round(factor / x.factor), factor);
    if (held_magnitude(x) > 4 * LARGEST_HELD && fabs(factor / x.factor) < 1 / LARGEST_HELD)
        x = shrunk(list, x, LARGEST_HELD);
    return times(list, x, factor / x.factor, factor);
}

struct held raised_by(struct nodes *list, struct held x, double most) {
    double whole = floor(fmin(most, largest_value(list->set, facts_of(list, x.node).level)));
    return whole > 1 ? times(list, x, whole, x.factor * whole) : x;
}

node_id masked(struct nodes *list, node_id x, const double *values, uint32_t first, uint32_t count,
               double scale) {
    double *mask = nodes_values(list, first + count);
    for (uint32_t i = 0; mask && i < count; i++)
        mask[first + i] = scale * (values ? values[i] : 1);
    return nodes_add(list, (struct node){OP_MULTIPLY_PLAIN, {x}, .values = {mask, first + count}});
}

struct held spread(struct nodes *list, struct held x, const struct rotations *at_hand) {
    if (!list->failed && facts_of(list, x.node).padding != PADDING_COPIES)
        x.node = nodes_sum(list, x.node, at_hand);
    return x;
}

struct held broadcast(struct nodes *list, struct held x, uint32_t length, double wanted,
                      const struct rotations *at_hand) {
    if (length > 1)
        x = spread(list, x, at_hand);
    if (length < list->set->slots)
        x = (struct held){masked(list, x.node, NULL, 0, length, wanted / x.factor), wanted, x.range,
                          length, x.own};
    else if (!list->failed) /* a copy, since it now counts as another length */
        x.node = nodes_add(
            list, (struct node){OP_LOWER, {x.node}, .number = facts_of(list, x.node).level});
    if (!list->failed)
        node_at(list, x.node)->facts.padding = PADDING_ZERO;
    x.length = length;
    return settled(list, x);
}

void take_error(struct nodes *list, struct held x) {
    struct facts *facts = &node_at(list, x.node)->facts;
    const struct estimate *e = &facts->values;
    x.own->bias += e->bias / fabs(x.factor);
    x.own->deviation = hypot(x.own->deviation, e->deviation / fabs(x.factor));
    assume_estimate(list->set, facts,
                    (struct estimate){e->range, 0, DBL_EPSILON, DBL_EPSILON, DBL_EPSILON});
}

/* ---- Bootstraps ---- */

/* It is scaled down by a whole number, so that scaling it back will be free. */
static struct held refreshed(struct nodes *list, struct held x) {
    double magnitude = held_magnitude(x);
    if (magnitude > 4 * LARGEST_HELD)
        x = shrunk(list, x, 1);
    else if (magnitude > 1 + SLACK)
        x = rescaled_to(list, x, x.factor / whole_above(magnitude));
    else if (magnitude < 0.25 && magnitude > 0)
        x = raised_by(list, x, 1 / magnitude);
    if (!list->failed)
        add_bootstraps(list, &x.node, 1, 0, 1);
    if (!list->failed && x.own)
        take_error(list, x);
    return settled(list, x);
}

bool is_beyond_refreshing(const struct nodes *list, struct held x) {
    return facts_of(list, x.node).level == list->set->entry_level && held_magnitude(x) > 1 + SLACK;
}

/* A value at the last level must be fit for a bootstrap, unless it fits there and needs only
 * a whole multiple and sums to reach its end. */
static bool is_stranded(const struct nodes *list, struct held x, double final_factor) {
    const struct set *set = list->set;
    bool is_done =
        final_factor != 0 && is_multiple(final_factor, x.factor) &&
        fabs(final_factor) * magnitude_of(x.range) <= largest_value(set, set->entry_level);
    return is_beyond_refreshing(list, x) && !is_done;
}

/* The one with the fewest levels, of those that a bootstrap would help. */
static struct held *neediest(const struct nodes *list, const struct term_step *step,
                             struct held *const done[2]) {
    struct held *operands[] = {step->x, step->y}, *neediest = NULL;
    for (unsigned i = 0; i < 2 && operands[i]; i++) {
        unsigned level = facts_of(list, operands[i]->node).level;
        bool gains = level < list->set->exit_level || held_magnitude(*operands[i]) > 1 + SLACK;
        if (gains && !is_beyond_refreshing(list, *operands[i]) && operands[i] != done[0] &&
            operands[i] != done[1] && (!neediest || level < facts_of(list, neediest->node).level))
            neediest = operands[i];
    }
    return neediest;
}

/* False if levels run out, or the last one cannot hold a plain operand; the list is then as it was.
 */
static bool try_step(struct nodes *list, const struct term_step *step, struct held *result) {
    size_t count = list->all.count;
    struct held made = step->emit(list, step);
    *result =
        settled(list, (struct held){made.node, made.factor, step->range, .length = step->length});
    if (list->failed ? list->fault->kind != FAULT_LEVEL && list->fault->kind != FAULT_INVALID
                     : !is_stranded(list, *result, step->final_factor))
        return true;
    list->all.count = count;
    list->failed = false;
    return false;
}

/* With the factor that is wanted, or else with a whole part of it that is fit for a bootstrap. */
static bool try_factors(struct nodes *list, const struct term_step *step, struct held *result) {
    struct term_step modest = *step;
    double excess = whole_above(fabs(step->wanted) * magnitude_of(step->range));
    modest.wanted /= fmax(excess, 1);
    modest.insists = true;
    return try_step(list, step, result) || try_step(list, &modest, result);
}

struct held take_step(struct nodes *list, const struct term_step *step) {
    struct held *done[2] = {0}, result = {0, 1, step->range, .length = step->length};
    for (unsigned tries = 0; !list->failed && !try_factors(list, step, &result); tries++) {
        struct held *operand = tries < 2 ? neediest(list, step, done) : NULL;
        if (operand)
            *(done[tries] = operand) = refreshed(list, *operand);
        else
            (void)nodes_fail(list, FAULT_LEVEL,
                             "it needs more or wider levels than the %u of %s; compile for another "
                             "set, or for bits",
                             set_levels(list->set), list->set->name);
    }
    return result;
}
