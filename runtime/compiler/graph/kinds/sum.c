/* The sum of a term's values. */
#include "runtime/compiler/graph/kinds.h"

static uint32_t length(tutti_program *p, struct term_form form) {
    (void)p, (void)form;
    return 1;
}

static struct range range(const tutti_program *p, const struct term *term, enum range_kind kind) {
    return range_scaled(range_of_x(p, term, kind), length_of(p, term->form.x));
}

static double in_clear(const struct clear_operands *o, size_t i) {
    (void)i;
    double sum = 0;
    for (size_t k = 0; k < o->x.length; k++)
        sum += o->x.at[k];
    return sum;
}

static bool is_spread(const tutti_program *p, const struct term *term, bool x, bool y) {
    (void)y;
    return x || length_of(p, term->form.x) > 1;
}

static struct work work(const tutti_program *p, const struct term *term) {
    (void)term;
    return (struct work){.key_switches = log2(p->width)};
}

static struct held lower(const struct lowering *l) {
    struct held x = raised(l->steps, *l->x);
    return x.length == 1 ? x : made(summed(l->steps, x.step), x.factor);
}

const struct term_row sum_row = {"a sum",          1,
                                 .length = length, range,
                                 in_clear,         .gathers = GATHERS_ALWAYS,
                                 is_spread,        .work = work,
                                 same_wish,        lower};
