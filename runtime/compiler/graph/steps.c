#include "runtime/compiler/graph/steps.h"

#include "kernels/scalar.h"
#include "runtime/nodes/polynomials.h"

#include <stdlib.h>

const struct step_row step_rows[STEP_KINDS] = {
    [STEP_INPUT] = {"input", 0, GROWS_NOT},
    [STEP_KEEP] = {"keep", 0, GROWS_NOT},
    [STEP_ADD] = {"add", 0, GROWS_WITH_OPERANDS},
    [STEP_SUBTRACT] = {"subtract", 0, GROWS_WITH_OPERANDS},
    [STEP_MULTIPLY] = {"multiply", 1, GROWS_NOT},
    [STEP_SHIFT] = {"shift", 0, GROWS_WITH_OPERANDS},
    [STEP_ADD_PLAIN] = {"add plain", 0, GROWS_WITH_OPERANDS},
    [STEP_RAISE] = {"raise", 0, GROWS_NOT},
    [STEP_SCALE] = {"scale", 1, GROWS_BY_COEFFICIENT},
    [STEP_SHRINK] = {"shrink", 1, GROWS_NOT},
    [STEP_MASK] = {"mask", 1, GROWS_BY_COEFFICIENT},
    [STEP_MATRIX] = {"matrix", 1, GROWS_BY_COEFFICIENT},
    [STEP_FOLDED_MATRIX] = {"fold", 1, GROWS_BY_COEFFICIENT},
    [STEP_SUM] = {"sum", 0, GROWS_WITH_OPERANDS},
    [STEP_ROTATE] = {"rotate", 0, GROWS_WITH_OPERANDS},
    [STEP_MOVE] = {"move", 1, GROWS_BY_COEFFICIENT},
    [STEP_PICK] = {"pick", 0, GROWS_WITH_OPERANDS},
    [STEP_SERIES] = {"series", 0, GROWS_BY_COEFFICIENT},
    [STEP_TABLE] = {"table", 0, GROWS_NOT},
    [STEP_SIGNED] = {"signed", 0, GROWS_NOT},
    [STEP_GUARD] = {"guard", 0, GROWS_NOT},
};

bool steps_start(struct scaled_steps *steps, const tutti_program *p, struct scaling_way way) {
    *steps = (struct scaled_steps){&p->set, way, .width = p->set.slots / p->rows};
    ARRAY_PUSH(steps->all, (struct scaled_step){.parts = 1, .gain = 1});
    return !steps->all.failed;
}

void steps_free(struct scaled_steps *steps) {
    for (size_t i = 0; i < steps->owned.count; i++)
        free(steps->owned.at[i]);
    free(steps->owned.at);
    free(steps->all.at);
    *steps = (struct scaled_steps){0};
}

static double largest_of(const struct scaled_step *step) {
    double largest = step->matrix ? step->matrix->largest : step->plain.at ? 0 : 1;
    for (size_t i = 0; step->plain.at && i < step->plain.count; i++)
        largest = fmax(largest, fabs(step->plain.at[i]));
    return largest;
}

step_id add_step(struct scaled_steps *steps, struct scaled_step step) {
    struct scaled_step *x = step_at(steps, step.x), *y = step_at(steps, step.y);
    x->readers++;
    y->readers++;
    step.parts = step.parts ? step.parts : x->parts > y->parts ? x->parts : y->parts;
    step.owner = steps->term;
    step.depth = step.kind == STEP_TABLE
                     ? 0
                     : (x->depth > y->depth ? x->depth : y->depth) + levels_of_step(&step);
    step.largest = largest_of(&step);
    step.gain = 1;
    ARRAY_PUSH(steps->all, step);
    steps->failed |= steps->all.failed;
    return steps->failed ? 0 : (step_id)steps->all.count - 1;
}

double *steps_values(struct scaled_steps *steps, size_t count) {
    double *values = calloc(count, sizeof *values);
    ARRAY_PUSH(steps->owned, values);
    steps->failed |= !values || steps->owned.failed;
    if (steps->owned.failed)
        free(values);
    return steps->failed ? NULL : values;
}

unsigned levels_of_step(const struct scaled_step *step) {
    return is_series_step(step) ? bit_length(step->plain.count - 1)
                                : step_rows[step->kind].levels + (step->guard == GUARDED_BY_SQUARE);
}

unsigned level_after(const struct set *set, const struct scaled_step *step, unsigned level) {
    return step->kind == STEP_TABLE ? set->exit_level : level - levels_of_step(step);
}

/* A whole factor is encoded at no scale, and a table at one of its own. */
static double largest_plain(const struct set *set, const struct scaled_step *step, unsigned level) {
    if (is_series_step(step))
        return largest_coefficient(set, levels_of_step(step), level, level_after(set, step, level));
    if (step->kind == STEP_TABLE || step->kind == STEP_SIGNED)
        return INFINITY;
    return step->kind == STEP_RAISE ? 0x1p52 : largest_value(set, level);
}

/* All but a user's input, which must be encoded, may take all that their level holds. The last
 * factor allows for the roundings of whoever computes the plain values. */
double headroom(const struct set *set, const struct scaled_step *step, unsigned level) {
    double held = step->is_settled ? fabs(magnitude_of(step->range)) : 0,
           room = (step->kind == STEP_INPUT ? largest_value
                                            : level_capacity)(set, level_after(set, step, level));
    return fmin(room / held, largest_plain(set, step, level) /
                                 fabs(step->coefficient * step->largest) * (1 - 1e-9));
}
