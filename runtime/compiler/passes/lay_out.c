/* Chooses each term's layout. A bootstrap costs by the slot, so long inputs that only matrices read
 * are cut to the size of the rest. */
#include "kernels/scalar.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"

/* The most slots on which a function fits inside the smallest secure bootstrap. */
enum { FUNCTION_SLOTS = 128 };

uint32_t suitable_part_length(const tutti_program *p, uint32_t slots) {
    uint32_t widest = FUNCTION_SLOTS;
    bool has_function = false;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        has_function |= term->is_live && row_of(term)->is_approximated;
        if (term->is_live && row_of(term)->parts != WORKS_BY_PARTS && term->shape.length > widest)
            widest = term->shape.length;
    }
    return slots ? slots : has_function ? 1U << bit_length(widest - 1) : 0;
}

/* Whether every term that is longer than a part can be cut, and all its readers take it so. */
static bool can_cut(const tutti_program *p, uint32_t part_length) {
    size_t ports = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        const struct term_row *row = row_of(term);
        bool is_long = term->shape.length > part_length,
             reads_long = (term->form.x && length_of(p, term->form.x) > part_length) ||
                          (term->form.y && length_of(p, term->form.y) > part_length);
        ports += row->operands ? 0 : (term->shape.length - 1) / part_length + 1;
        if (term->is_live && (is_long ? term->is_output || row->parts != WORKS_BY_PARTS ||
                                            (row->operands && !reads_long)
                                      : reads_long && row->parts != JOINS_PARTS))
            return false;
    }
    return ports <= TUTTI_MAX_PORTS;
}

static bool is_spread(const tutti_program *p, const struct term *term) {
    if (term->shape.length > 1 || !row_of(term)->is_spread)
        return false;
    term_id x = term->form.x, y = term->form.y ? term->form.y : x;
    return row_of(term)->is_spread(p, term, term_at(p, x)->layout.kind == LAYOUT_SPREAD,
                                   term_at(p, y)->layout.kind == LAYOUT_SPREAD);
}

static bool lay_out(struct compilation *c) {
    tutti_program *p = c->program;
    bool cuts = c->part_length && can_cut(p, c->part_length);
    for (struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        term->layout =
            cuts && term->shape.length > c->part_length
                ? (struct layout){LAYOUT_CUT, c->part_length}
                : (struct layout){.kind = is_spread(p, term) ? LAYOUT_SPREAD : LAYOUT_PACKED};
    return true;
}

static void describe(const struct compilation *c, FILE *file) {
    static const char *const types[] = {[TYPE_REAL] = "real"};
    const tutti_program *p = c->program;
    size_t listed = 0;
    fprintf(file, "in ciphertexts of %u slot%s\n", p->set.slots, plural(p->set.slots));
    for (term_id id = 1; id <= p->terms.count; id++) {
        const struct term *term = term_at(p, id);
        if (!term->is_live || !may_list(file, &listed))
            continue;
        fprintf(file, "    term %u, %s: %s[%u], ", id, name_of_term(term), types[term->type],
                term->shape.length);
        if (term->layout.kind == LAYOUT_CUT)
            fprintf(file, "cut into %u parts\n", parts_of_term(term));
        else
            fputs(term->layout.kind == LAYOUT_SPREAD ? "spread\n" : "packed\n", file);
    }
}

const struct pass lay_out_pass = {"lay out", lay_out, describe};
