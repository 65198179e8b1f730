/* Chooses how many rows share a run, and how many values of each lie in one ciphertext. More rows
 * need fewer rotations, and more values leave fewer slots idle in a small batch. */
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"

/* The bytes of a run's encoded diagonals, if each takes 32 for a slot of its ring. */
#define MOST_TABLE_BYTES 0x1p31

/* In rescalings. A bootstrap has a fixed part, and one for each slot. */
static double price_of(struct work w, uint32_t slots) {
    return w.rescalings + 4 * w.key_switches + w.plain_products / 8 + w.scalar_products / 32 +
           w.bootstraps * (250 + slots / 4.0);
}

/* Of one run in the program's layout; or infinity if it would have too many ports or tables. */
static double price_of_run(const tutti_program *p, uint32_t ring_slots) {
    double price = 0, diagonals = 0, inputs = 0, outputs = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        inputs += term->form.x ? 0 : parts_of_term(p, term);
        if (!row_of(term)->work || (!term->is_live && term->form.x))
            continue;
        struct work work = row_of(term)->work(p, term);
        price += price_of(work, p->rows * p->width);
        diagonals += work.plain_products;
    }
    for (size_t i = 0; i < p->outputs.all.count; i++)
        outputs += parts_of(p->outputs.all.at[i].length, p->width);
    bool has_room = p->rows == 1 || diagonals * 32 * ring_slots <= MOST_TABLE_BYTES;
    return has_room && fmax(inputs, outputs) <= TUTTI_MAX_PORTS ? price + 2 * outputs : INFINITY;
}

static bool choose_layout(const struct compilation *c) {
    tutti_program *p = c->program;
    struct layouts l = c->layouts;
    uint32_t rows = 1, width = l.most_slots;
    double least = INFINITY;
    for (uint32_t slots = l.least_slots; slots <= l.most_slots; slots *= 2)
        for (p->rows = 1; p->rows <= slots && p->rows / 2 < l.batch; p->rows *= 2) {
            p->width = slots / p->rows;
            double price = ceil((double)l.batch / p->rows) * price_of_run(p, l.most_slots);
            if (price < least)
                least = price, rows = p->rows, width = p->width;
        }
    p->rows = rows;
    p->width = width;
    return isfinite(least) ||
           fail(c->fault, FAULT_INVALID,
                "the inputs or the outputs would take more than %d ciphertexts of %u slots; give "
                "fewer values, or a set with more slots",
                TUTTI_MAX_PORTS, l.most_slots);
}

static bool is_spread(const tutti_program *p, const struct term *term) {
    if (term->form.length > 1 || !row_of(term)->is_spread)
        return false;
    term_id x = term->form.x, y = term->form.y ? term->form.y : x;
    return row_of(term)->is_spread(p, term, term_at(p, x)->is_spread, term_at(p, y)->is_spread);
}

static bool lay_out(struct compilation *c) {
    tutti_program *p = c->program;
    for (struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        term->is_spread = is_spread(p, term);
    return !c->layouts.most_slots || choose_layout(c);
}

static void describe(const struct compilation *c, FILE *file) {
    static const char *const types[] = {[TYPE_REAL] = "real"};
    const tutti_program *p = c->program;
    size_t listed = 0;
    fprintf(file, "%u row%s, with %u value%s of each in a ciphertext\n", p->rows, plural(p->rows),
            p->width, plural(p->width));
    for (term_id id = 1; id <= p->terms.count; id++) {
        const struct term *term = term_at(p, id);
        if (!term->is_live || !may_list(file, &listed))
            continue;
        fprintf(file, "    term %u, %s: %s[%u], ", id, name_of_term(term), types[term->type],
                term->form.length);
        if (parts_of_term(p, term) > 1)
            fprintf(file, "in %u parts\n", parts_of_term(p, term));
        else
            fputs(term->is_spread ? "spread\n" : "packed\n", file);
    }
}

const struct pass lay_out_pass = {"lay out", lay_out, describe};
