/* Places the bootstraps of real numbers, and gives each step its level. A value's condition is its
 * level plus 1. */
#include "runtime/compiler/graph/held.h"
#include "runtime/compiler/passes/passes.h"
#include "runtime/compiler/passes/route.h"

#include <stdlib.h>

struct limits {
    basis levels;   /* a bit for each level at which the step's operands may be */
    uint8_t lowest; /* level of its result from which all its readers can go on */
};

struct placing {
    const struct compilation *c;
    const struct set *set;
    struct limits *limits;
};

/* ---- What is possible ---- */

/* The lowest level from which a result can be bootstrapped, or one above the top if there is none.
 * A large one is first divided by a whole number, whose inverse must survive its rounding. In a
 * batch its range must be proved, since the witness of a bootstrap could cancel another's. */
static unsigned lowest_for_bootstrap(const struct placing *p, const struct scaled_step *step) {
    double magnitude = magnitude_of(step->range),
           most = fmin(4 * LARGEST_HELD + 1, p->set->scales[p->set->entry_level] / 32);
    if (!step->is_settled || magnitude > most ||
        (p->c->program->rows > 1 && may_leave_range(step)) || !set_has_bootstrap(p->set) ||
        (p->c->keys && !p->c->keys->bootstrap))
        return p->set->exit_level + 1;
    return p->set->entry_level + (magnitude > 1 + SLACK);
}

static bool has_keys_for(const struct placing *p, const struct scaled_step *step, unsigned level) {
    bool multiplies =
        step->kind == STEP_MULTIPLY || (is_series_step(step) && step->plain.count > 2);
    basis needed = multiplies ? chain_to(level) & ~chain_to(level - levels_of_step(step)) : 0;
    return !p->c->keys || !(needed & ~p->c->keys->products);
}

static basis levels_for(const struct placing *p, const struct scaled_step *step,
                        unsigned lowest_result) {
    basis levels = 0;
    for (unsigned level = p->set->entry_level + levels_of_step(step); level <= p->set->exit_level;
         level++)
        if (level_after(p->set, step, level) >= lowest_result &&
            headroom(p->set, step, level) >= 1 && has_keys_for(p, step, level))
            levels |= basis_of(level);
    return levels;
}

static bool refuse_step(const struct placing *p, const struct scaled_step *step) {
    const struct set *set = p->set;
    double magnitude = step->is_settled ? magnitude_of(step->range) : 0;
    if (magnitude > largest_value(set, set->exit_level))
        fault_set(p->c->fault, FAULT_INVALID,
                  "its values reach %.3g, more than a level of %s holds; scale the inputs down",
                  magnitude, set->name);
    else
        fault_set(
            p->c->fault, FAULT_LEVEL,
            "it needs more or wider levels than the %u of %s; compile for another set, or for bits",
            set_levels(set), set->name);
    return blame_term(p->c->program, step->owner, p->c->fault);
}

/* From the outputs back. No path then leads to a dead end, so the search may drop any. */
static bool find_limits(const struct placing *p) {
    const struct scaled_steps *steps = &p->c->steps;
    for (step_id id = (step_id)steps->all.count - 1; id > 0; id--) {
        const struct scaled_step *step = step_at(steps, id);
        const step_id operands[] = {step->x, step->y};
        if (!(p->limits[id].levels = levels_for(p, step, p->limits[id].lowest)))
            return refuse_step(p, step);
        unsigned needed = (unsigned)__builtin_ctzll(p->limits[id].levels);
        for (unsigned i = 0; i < 2 && operands[i]; i++) {
            unsigned refreshed = lowest_for_bootstrap(p, step_at(steps, operands[i])),
                     lowest = needed < refreshed ? needed : refreshed;
            if (lowest > p->limits[operands[i]].lowest)
                p->limits[operands[i]].lowest = (uint8_t)lowest;
        }
    }
    return true;
}

/* ---- What it costs ---- */

/* A matrix and a series take about twice the root of their size in key switches. */
static double price_of(const struct placing *p, const struct scaled_step *step, unsigned level) {
    const struct prices *prices = &p->c->prices;
    double switches =
        step->kind == STEP_MULTIPLY || step->kind == STEP_ROTATE || step->kind == STEP_MOVE;
    double width = p->c->steps.width;
    if (step->kind == STEP_SUM)
        switches = log2(width);
    if (step->matrix)
        switches = 2 * sqrt(fmin(width, (double)(step->matrix->rows + step->matrix->columns))) *
                   (width > 1);
    if (is_series_step(step))
        switches = 2 * sqrt((double)step->plain.count) - 2;
    return step->parts * (step->kind == STEP_TABLE
                              ? prices->bootstrap
                              : switches * prices->key_switch[level] +
                                    levels_of_step(step) * prices->rescaling[level]);
}

/* The highest that its operands have, of those that it may take; or -1. */
static int working_level(const struct placing *p, step_id id, condition x, condition y) {
    condition least = x < y ? x : y;
    basis levels = p->limits[id].levels & (least ? chain_to(least - 1) : ~(basis)0);
    return levels ? (int)basis_top(levels) : -1;
}

static struct move take(void *placing, uint32_t id, condition x, condition y) {
    const struct placing *p = placing;
    const struct scaled_step *step = step_at(&p->c->steps, id);
    int level = working_level(p, id, x, y);
    if (level < 0)
        return (struct move){0};
    return (struct move){level_after(p->set, step, level) + 1, price_of(p, step, level)};
}

/* A bootstrap's error is the same for small values, so each bit that they waste counts a little. */
static struct move refresh(void *placing, uint32_t id, condition result) {
    const struct placing *p = placing;
    const struct scaled_step *step = step_at(&p->c->steps, id);
    if (result > p->set->exit_level || result <= lowest_for_bootstrap(p, step))
        return (struct move){0};
    double wasted = fmin(fmax(-log2(2 * magnitude_of(step->range)), 0), 16);
    return (struct move){p->set->exit_level + 1,
                         step->parts * p->c->prices.bootstrap * (1 + 0.02 * wasted)};
}

static double worth(void *placing, condition x) {
    const struct placing *p = placing;
    return p->c->prices.bootstrap / 2 * (x - 1 - p->set->entry_level) / fmax(set_levels(p->set), 1);
}

/* ---- The pass ---- */

/* `conditions` has room for each step's. */
static void follow(struct compilation *c, struct placing *p, const struct route *route,
                   condition *conditions) {
    c->nanos = route->cost;
    c->refreshes = 0;
    for (step_id id = 1; id <= route->count; id++) {
        struct scaled_step *step = step_at(&c->steps, id);
        const step_id operands[] = {step->x, step->y ? step->y : step->x};
        step->refreshes = route->steps[id].refreshes;
        for (unsigned i = 0; i < 2; i++)
            if (step->refreshes >> i & 1) {
                conditions[operands[i]] = p->set->exit_level + 1;
                c->refreshes += step_at(&c->steps, operands[i])->parts;
            }
        step->level =
            (uint8_t)working_level(p, id, conditions[operands[0]], conditions[operands[1]]);
        conditions[id] = level_after(p->set, step, step->level) + 1;
    }
}

/* With the bootstraps where they are, each input starts at the lowest level that reaches them. */
static void lower_inputs(const struct placing *p, size_t count) {
    for (step_id id = 1; id < count; id++)
        p->limits[id].lowest = 0;
    for (step_id id = (step_id)count - 1; id > 0; id--) {
        const struct scaled_step *step = step_at(&p->c->steps, id);
        const step_id operands[] = {step->x, step->y ? step->y : step->x};
        basis levels = levels_for(p, step, p->limits[id].lowest);
        unsigned needed = levels ? (unsigned)__builtin_ctzll(levels) : p->set->exit_level;
        if (step->kind == STEP_INPUT)
            p->limits[id].levels = basis_of(needed);
        for (unsigned i = 0; i < 2; i++) {
            bool is_refreshed =
                operands[0] == operands[1] ? step->refreshes : step->refreshes >> i & 1;
            unsigned lowest =
                is_refreshed ? lowest_for_bootstrap(p, step_at(&p->c->steps, operands[i])) : needed;
            if (is_refreshed || lowest > p->limits[operands[i]].lowest)
                p->limits[operands[i]].lowest = (uint8_t)lowest;
        }
    }
}

static bool place(struct compilation *c) {
    size_t count = c->steps.all.count;
    struct placing p = {c, &c->program->set, calloc(count, sizeof *p.limits)};
    struct route route = {
        calloc(count, sizeof *route.steps), count - 1, &p, take, refresh, worth, .effort = 1 << 21};
    condition *conditions = calloc(count, sizeof *conditions);
    bool placed = (p.limits && route.steps && conditions) || out_of_memory(c->fault, "a program");
    for (step_id id = 1; placed && id < count; id++)
        route.steps[id] =
            (struct route_step){step_at(&c->steps, id)->x, .y = step_at(&c->steps, id)->y};
    placed = placed && find_limits(&p) && find_route(&route, c->fault);
    if (route.dead_end)
        refuse_step(&p, step_at(&c->steps, route.dead_end));
    if (placed)
        follow(c, &p, &route, conditions);
    if (placed && c->is_frugal) {
        lower_inputs(&p, count);
        follow(c, &p, &route, conditions);
    }
    free(conditions);
    free(route.steps);
    free(p.limits);
    return placed;
}

static void describe(const struct compilation *c, FILE *file) {
    const struct set *set = &c->program->set;
    size_t listed = 0;
    fprintf(file, "%zu bootstrap%s, for a set of %u level%s\n", c->refreshes, plural(c->refreshes),
            set_levels(set), plural(set_levels(set)));
    for (step_id id = 1; id < c->steps.all.count; id++) {
        const struct scaled_step *step = step_at(&c->steps, id);
        for (unsigned i = 0; i < 2; i++)
            if (step->refreshes >> i & 1 && may_list(file, &listed))
                fprintf(file, "    the result of step %u, for step %u\n", i ? step->y : step->x,
                        id);
    }
}

const struct pass place_pass = {"place", place, describe};
