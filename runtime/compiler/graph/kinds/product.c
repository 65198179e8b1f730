/* Products of two terms, and of a term and plain values. */
#include "runtime/compiler/graph/kinds.h"

static struct range range(const tutti_program *p, const struct term *term, enum range_kind kind) {
    struct range product = range_times(range_of_x(p, term, kind), range_of_y(p, term, kind));
    product.low = term->form.x == term->form.y ? fmax(product.low, 0) : product.low;
    return product;
}

static double in_clear(const struct clear_operands *o, size_t i) {
    return value_at(o->x, i) * value_at(o->y, i);
}

static struct work work(const tutti_program *p, const struct term *term) {
    return (struct work){.rescalings = parts_of_term(p, term),
                         .key_switches = parts_of_term(p, term)};
}

static struct held lower(const struct lowering *l) {
    return product_of(l->steps, l->x, l->y);
}

const struct term_row multiply_row = {"a product",
                                      2,
                                      .commutes = true,
                                      .length = length_of_both,
                                      range,
                                      in_clear,
                                      .is_spread = if_both_spread,
                                      .work = work,
                                      .lower = lower};

/* ---- With plain values. A constant only changes the factor. ---- */

static double plain_noise(const tutti_program *p, const struct clear_operands *o) {
    (void)p;
    return o->y.length == 1 ? o->x.unused * fabs(o->y.at[0]) : 0;
}

static struct work plain_work(const tutti_program *p, const struct term *term) {
    return (struct work){.rescalings =
                             is_constant(plain_of_term(p, term)) ? 0 : parts_of_term(p, term)};
}

static double plain_wish(const tutti_program *p, const struct term *term, double own) {
    const tutti_matrix *plain = plain_of_term(p, term);
    return is_constant(plain) ? own * plain->entries[0] : 0;
}

static struct held lower_plain(const struct lowering *l) {
    const tutti_matrix *plain = plain_of_term(l->program, l->term);
    if (is_constant(plain) && plain->entries[0] != 0)
        return made(l->x->step, l->x->factor / plain->entries[0]);
    if (is_constant(plain))
        return made(add_step(l->steps, (struct scaled_step){STEP_RAISE, .x = l->x->step}),
                    l->wanted);
    struct held x = raised(l->steps, *l->x);
    if (x.length < l->term->form.length)
        x = spread(l->steps, x);
    return made(
        add_step(l->steps,
                 (struct scaled_step){STEP_MASK, x.step, .coefficient = l->wanted / x.factor,
                                      .plain = {plain->entries, l->term->form.length},
                                      .parts = parts_of_term(l->program, l->term)}),
        l->wanted);
}

const struct term_row multiply_plain_row = {"a product with plain values",
                                            1,
                                            true,
                                            .length = length_of_both,
                                            range,
                                            in_clear,
                                            plain_noise,
                                            .is_spread = if_both_spread,
                                            true,
                                            plain_work,
                                            plain_wish,
                                            lower_plain};
