/* Terms that only move values: rotations, slices and concatenations. */
#include "runtime/compiler/graph/kinds.h"

/* ---- Rotations and slices ---- */

static uint32_t length_of_rotation(tutti_program *p, struct term_form form) {
    if (form.steps >= length_of(p, form.x))
        return program_fail(p, "node %zu rotates by %u, but has %u values", p->terms.count + 1,
                            form.steps, length_of(p, form.x));
    return length_of(p, form.x);
}

static uint32_t length_of_slice(tutti_program *p, struct term_form form) {
    if ((uint64_t)form.first + form.length > length_of(p, form.x))
        return program_fail(p, "node %zu slices %u values from %u on, but node %u has %u",
                            p->terms.count + 1, form.length, form.first, form.x,
                            length_of(p, form.x));
    return form.length;
}

/* A rotation's steps are the place of its first value too. */
static double value_from_first(const struct clear_operands *o, size_t i) {
    return o->x.at[(i + o->term->form.first) % o->x.length];
}

static struct held lower_rotation(const struct lowering *l) {
    uint32_t steps = l->term->form.steps, rest = l->part.length - steps;
    if (steps == 0 || l->part.length == l->steps->set->slots)
        return made(rotated(l->steps, l->x->step, steps), l->x->factor);
    step_id front = moved(l->steps, *l->x, (struct part){steps, rest}, 0, l->wanted),
            back = moved(l->steps, *l->x, (struct part){0, steps}, rest, l->wanted);
    return made(add_step(l->steps, (struct scaled_step){STEP_ADD, front, .y = back}), l->wanted);
}

static struct held lower_slice(const struct lowering *l) {
    struct part part = {l->term->form.first, l->part.length};
    return part.length == l->x->length
               ? *l->x
               : made(moved(l->steps, *l->x, part, 0, l->wanted), l->wanted);
}

const struct term_row rotate_row = {"a rotation",
                                    1,
                                    .length = length_of_rotation,
                                    range_of_x,
                                    value_from_first,
                                    .is_spread = if_both_spread,
                                    .wish = same_wish,
                                    lower_rotation};

const struct term_row slice_row = {"a slice",
                                   1,
                                   .length = length_of_slice,
                                   range_of_x,
                                   value_from_first,
                                   .is_spread = if_both_spread,
                                   .lower = lower_slice};

/* ---- Concatenations ---- */

static uint32_t length_of_pair(tutti_program *p, struct term_form form) {
    return length_of(p, form.x) + length_of(p, form.y);
}

static struct range range_of_pair(const tutti_program *p, const struct term *term) {
    return range_union(range_of_x(p, term), range_of_y(p, term));
}

static double value_of_pair(const struct clear_operands *o, size_t i) {
    return i < o->x.length ? o->x.at[i] : o->y.at[i - o->x.length];
}

static struct held lower_pair(const struct lowering *l) {
    struct held both[] = {*l->x, *l->y};
    match_operands(l->steps, both, (uint32_t[]){l->x->length, l->y->length}, false, l->term->range,
                   l->wanted);
    step_id second = rotated(l->steps, both[1].step, -(int64_t)l->x->length);
    return made(add_step(l->steps, (struct scaled_step){STEP_ADD, both[0].step, .y = second}),
                both[0].factor);
}

const struct term_row concatenate_row = {"a concatenation",
                                         2,
                                         .length = length_of_pair,
                                         range_of_pair,
                                         value_of_pair,
                                         noise_of_both,
                                         .wish = same_wish,
                                         lower_pair};
