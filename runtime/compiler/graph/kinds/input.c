/* An input of the program. */
#include "runtime/compiler/graph/kinds.h"

static uint32_t length(tutti_program *p, struct term_form form) {
    (void)p;
    return form.length;
}

static struct range range(const tutti_program *p, const struct term *term, enum range_kind kind) {
    (void)p, (void)kind;
    return term->claim == RANGE_OPEN ? ANY_RANGE : term->stated;
}

static double in_clear(const struct clear_operands *o, size_t i) {
    return o->x.at[i];
}

/* Encrypting and sending a ciphertext take about as long as two rescalings. */
static struct work work(const tutti_program *p, const struct term *term) {
    return (struct work){.rescalings = 2.0 * parts_of_term(p, term)};
}

static struct held lower(const struct lowering *l) {
    return made(add_step(l->steps, (struct scaled_step){STEP_INPUT, .parts = parts_of_term(
                                                                        l->program, l->term)}),
                1);
}

const struct term_row input_row = {"an input", .length = length, range,
                                   in_clear,   .work = work,     .lower = lower};
