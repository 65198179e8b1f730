/* An input of the program. */
#include "runtime/compiler/graph/kinds.h"

static uint32_t length(tutti_program *p, struct term_form form) {
    (void)p;
    return form.length;
}

static struct range range(const tutti_program *p, const struct term *term) {
    (void)p;
    return term->claim == RANGE_OPEN ? ANY_RANGE : term->stated;
}

static double in_clear(const struct clear_operands *o, size_t i) {
    return o->x.at[i];
}

static struct held lower(const struct lowering *l) {
    return made(add_step(l->steps, (struct scaled_step){.kind = STEP_INPUT}), 1);
}

const struct term_row input_row = {"an input", .length = length,        range,
                                   in_clear,   .parts = WORKS_BY_PARTS, .lower = lower};
