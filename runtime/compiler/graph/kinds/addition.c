/* Sums and differences of two terms. */
#include "runtime/compiler/graph/kinds.h"

const struct term *excess_of_maximum(const tutti_program *p, const struct term *term) {
    const struct term *relu = term->form.kind == TERM_ADD ? term_at(p, term->form.y) : NULL;
    if (!relu || relu->form.kind != TERM_FUNCTION || relu->form.function != FUNCTION_RELU)
        return NULL;
    struct term_form difference = term_at(p, relu->form.x)->form;
    return difference.kind == TERM_SUBTRACT && difference.y == term->form.x ? relu : NULL;
}

/* For a maximum, the sum of the operands' ranges would be far too wide. */
static struct range range_of_sum(const tutti_program *p, const struct term *term,
                                 enum range_kind kind) {
    const struct term *relu = excess_of_maximum(p, term);
    struct range y = range_of_x(p, term, kind);
    if (!relu)
        return range_sum(y, range_of_y(p, term, kind));
    struct range x = range_of_x(p, term_at(p, relu->form.x), kind);
    return (struct range){fmax(x.low, y.low) - relu->approximation.error,
                          fmax(x.high, y.high) + relu->approximation.error};
}

static struct range range_of_difference(const tutti_program *p, const struct term *term,
                                        enum range_kind kind) {
    return range_sum(range_of_x(p, term, kind), range_negated(range_of_y(p, term, kind)));
}

static double difference(const struct clear_operands *o, size_t i) {
    return value_at(o->x, i) - value_at(o->y, i);
}

static bool if_either_spread(const tutti_program *p, const struct term *term, bool x, bool y) {
    (void)p, (void)term;
    return x || y;
}

static struct held lower(const struct lowering *l) {
    struct held both[] = {*l->x, *l->y};
    uint32_t length = l->term->form.length;
    for (unsigned i = 0; i < 2 && l->term->is_spread; i++)
        both[i] = spread(l->steps, both[i]);
    match_operands(l->steps, both, (uint32_t[]){length, length}, l->term->is_spread, l->term->range,
                   l->wanted);
    enum step_kind kind = l->term->form.kind == TERM_ADD ? STEP_ADD : STEP_SUBTRACT;
    return made(add_step(l->steps, (struct scaled_step){kind, both[0].step, .y = both[1].step}),
                both[0].factor);
}

const struct term_row add_row = {
    "an addition",     2,           .commutes = true, .length = length_of_both,
    range_of_sum,      sum_of_both, noise_of_both,    .is_spread = if_either_spread,
    .wish = same_wish, lower};

const struct term_row subtract_row = {"a subtraction",
                                      2,
                                      .length = length_of_both,
                                      range_of_difference,
                                      difference,
                                      noise_of_both,
                                      .is_spread = if_either_spread,
                                      .wish = same_wish,
                                      lower};
