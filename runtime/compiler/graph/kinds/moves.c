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

static struct work work(const tutti_program *p, const struct term *term) {
    double moved = p->width > 1 ? parts_of_term(p, term) : 0;
    return (struct work){.rescalings = 2 * moved, .key_switches = moved};
}

static struct held lower_rotation(const struct lowering *l) {
    struct held x = *l->x;
    uint32_t steps = l->term->form.steps, rest = x.length - steps;
    struct part front = {steps, rest}, back = {0, steps};
    if (steps == 0 || x.length == l->steps->width)
        return made(rotated(l->steps, x.step, steps), x.factor);
    bool is_free = is_aligned(l->steps, x, back, rest);
    step_id first =
                is_free ? picked(l->steps, x, front, 0) : moved(l->steps, x, front, 0, l->wanted),
            second = is_free ? picked(l->steps, x, back, rest)
                             : moved(l->steps, x, back, rest, l->wanted);
    return made(add_step(l->steps, (struct scaled_step){STEP_ADD, first, .y = second}),
                is_free ? x.factor : l->wanted);
}

static struct held lower_slice(const struct lowering *l) {
    struct part part = {l->term->form.first, l->term->form.length};
    if (part.length == l->x->length)
        return *l->x;
    return is_aligned(l->steps, *l->x, part, 0)
               ? made(picked(l->steps, *l->x, part, 0), l->x->factor)
               : made(moved(l->steps, *l->x, part, 0, l->wanted), l->wanted);
}

const struct term_row rotate_row = {"a rotation",
                                    1,
                                    .length = length_of_rotation,
                                    range_of_x,
                                    value_from_first,
                                    .is_spread = if_both_spread,
                                    .work = work,
                                    same_wish,
                                    lower_rotation};

const struct term_row slice_row = {"a slice",
                                   1,
                                   .length = length_of_slice,
                                   range_of_x,
                                   value_from_first,
                                   .is_spread = if_both_spread,
                                   .work = work,
                                   .lower = lower_slice};

/* ---- Concatenations ---- */

static uint32_t length_of_pair(tutti_program *p, struct term_form form) {
    return length_of(p, form.x) + length_of(p, form.y);
}

static struct range range_of_pair(const tutti_program *p, const struct term *term,
                                  enum range_kind kind) {
    return range_union(range_of_x(p, term, kind), range_of_y(p, term, kind));
}

static double value_of_pair(const struct clear_operands *o, size_t i) {
    return i < o->x.length ? o->x.at[i] : o->y.at[i - o->x.length];
}

/* The zeros beyond its values need no mask, as long as they stay within their ciphertext. */
static step_id placed_at(struct scaled_steps *steps, struct held x, uint32_t place) {
    struct part all = {0, x.length};
    if (place + x.length <= steps->width)
        return rotated(steps, x.step, -(int64_t)place);
    return is_aligned(steps, x, all, place) ? picked(steps, x, all, place)
                                            : moved(steps, x, all, place, x.factor);
}

static struct held lower_pair(const struct lowering *l) {
    struct held both[] = {*l->x, *l->y};
    match_operands(l->steps, both, (uint32_t[]){l->x->length, l->y->length}, false, l->term->range,
                   l->wanted);
    step_id second = placed_at(l->steps, both[1], l->x->length);
    return made(add_step(l->steps, (struct scaled_step){STEP_ADD, both[0].step, .y = second}),
                both[0].factor);
}

const struct term_row concatenate_row = {"a concatenation",
                                         2,
                                         .length = length_of_pair,
                                         range_of_pair,
                                         value_of_pair,
                                         noise_of_both,
                                         .work = work,
                                         same_wish,
                                         lower_pair};
