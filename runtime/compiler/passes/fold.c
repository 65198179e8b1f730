/* Folds whole factors into the steps before them. The scale pass kept values small in case a
 * bootstrap follows, and raised them afterwards, which raises their noise too. Where none follows,
 * the matrix or the series that made them can give them their full size at once. */
#include "runtime/compiler/graph/held.h"
#include "runtime/compiler/passes/passes.h"

enum { MOST_STEPS_BACK = 256 };

/* The most by which a result can be made larger at no cost, for its only reader. */
// NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST_STEPS_BACK deep
static double room_to_grow(const struct scaled_steps *steps, step_id id, unsigned distance) {
    const struct scaled_step *step = step_at(steps, id);
    if (step->readers > 1 || step_rows[step->kind].grows == GROWS_NOT || distance > MOST_STEPS_BACK)
        return 1;
    double room = headroom(steps->set, step, step->level);
    if (step->is_settled)
        room = fmin(room, LARGEST_HELD / magnitude_of(step->range));
    if (step_rows[step->kind].grows == GROWS_BY_COEFFICIENT)
        return room;
    room = step->refreshes ? 1 : fmin(room, room_to_grow(steps, step->x, distance + 1));
    return step->y && room > 1 ? fmin(room, room_to_grow(steps, step->y, distance + 1)) : room;
}

/* From the outputs back, so that a step has its gain before it passes that on. */
static bool fold(struct compilation *c) {
    for (step_id id = (step_id)c->steps.all.count - 1; id > 0; id--) {
        const struct scaled_step *step = step_at(&c->steps, id);
        double whole = fabs(step->coefficient);
        if (step->kind == STEP_RAISE && whole > 1 && !step->refreshes)
            step_at(&c->steps, step->x)->gain =
                whole / ceil(whole / fmin(fmax(room_to_grow(&c->steps, step->x, 0), 1), whole));
        if (step->gain == 1 || step_rows[step->kind].grows != GROWS_WITH_OPERANDS)
            continue;
        step_at(&c->steps, step->x)->gain = step->gain;
        if (step->y)
            step_at(&c->steps, step->y)->gain = step->gain;
    }
    return true;
}

static void describe(const struct compilation *c, FILE *file) {
    size_t count = 0, listed = 0;
    for (step_id id = 1; id < c->steps.all.count; id++)
        count += step_at(&c->steps, id)->gain != 1;
    fprintf(file, "%zu step%s made larger\n", count, plural(count));
    for (step_id id = 1; id < c->steps.all.count; id++)
        if (step_at(&c->steps, id)->gain != 1 && may_list(file, &listed))
            fprintf(file, "    step %u, %.3g times\n", id, step_at(&c->steps, id)->gain);
}

const struct pass fold_pass = {"fold", fold, describe};
