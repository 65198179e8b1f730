/* Finds the terms that an output needs. Equal terms were made one when they were added. */
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"

static bool needs_a_sign(const struct term *term) {
    return row_of(term)->is_approximated ? ends_at_zero(term->form.function) : term->keeps_sign;
}

static bool prune(struct compilation *c) {
    tutti_program *p = c->program;
    for (size_t i = 0; i < p->outputs.all.count; i++)
        term_at(p, p->outputs.all.at[i].term)->is_live =
            term_at(p, p->outputs.all.at[i].term)->is_output = true;
    for (size_t i = p->terms.count; i-- > 0;) {
        const struct term *term = &p->terms.at[i];
        const term_id operands[] = {term->form.x, term->form.y};
        for (unsigned k = 0; k < 2 && operands[k] && term->is_live; k++) {
            term_at(p, operands[k])->is_live = true;
            term_at(p, operands[k])->keeps_sign |= needs_a_sign(term);
        }
    }
    return p->outputs.all.count > 0 ||
           fail(c->fault, FAULT_INVALID, "the program has no output; mark one");
}

static void describe(const struct compilation *c, FILE *file) {
    size_t live = 0;
    for (size_t i = 0; i < c->program->terms.count; i++)
        live += c->program->terms.at[i].is_live;
    fprintf(file, "the outputs need %zu of the %zu terms\n", live, c->program->terms.count);
}

const struct pass prune_pass = {"prune", prune, describe};
