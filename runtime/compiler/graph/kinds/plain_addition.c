/* Adding plain values, or a constant. */
#include "runtime/compiler/graph/kinds.h"

static struct range range(const tutti_program *p, const struct term *term, enum range_kind kind) {
    return range_sum(range_of_x(p, term, kind), range_of_y(p, term, kind));
}

static struct held lower(const struct lowering *l) {
    const tutti_matrix *plain = plain_of_term(l->program, l->term);
    struct held x = *l->x;
    if (x.length < l->term->form.length)
        x = broadcast(l->steps, x, l->term->form.length, l->wanted);
    if (fabs(x.factor) * magnitude_of(l->term->range) > LARGEST_HELD)
        x = with_factor(l->steps, x, l->wanted);
    struct scaled_step step = {STEP_SHIFT, x.step, .coefficient = x.factor * plain->entries[0]};
    if (!is_constant(plain))
        step = (struct scaled_step){STEP_ADD_PLAIN, x.step, .coefficient = x.factor,
                                    .plain = {plain->entries, l->term->form.length}};
    return made(add_step(l->steps, step), x.factor);
}

const struct term_row add_plain_row = {"an addition of plain values",
                                       1,
                                       true,
                                       .length = length_of_both,
                                       range,
                                       sum_of_both,
                                       noise_of_both,
                                       .is_spread = if_both_spread,
                                       .is_plain_map = true,
                                       .wish = same_wish,
                                       lower};
