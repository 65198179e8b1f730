/* Terms pass the same checks as those that a user adds. docs/formats.md is the reference. */
#include "runtime/compiler/exact.h"

#include "runtime/compiler/details_file.h"
#include "runtime/words/groves.h"

#include <stdlib.h>

enum { IS_DESCRIPTION = 1, IS_FOREST = 2 };

struct summary {
    uint32_t terms, outputs, flags, name_bytes, note_bytes, zero;
    uint64_t bootstraps, key_bytes, memory_bytes;
    double milliseconds;
};

_Static_assert(sizeof(struct summary) == 56 && sizeof(struct formula_form) == 32 &&
                   sizeof(struct forest_shape) == 48 && sizeof(struct column) == 8 &&
                   sizeof(struct fork) == 16,
               "another layout needs another flag");

/* ---- Writing ---- */

static bool put_forest(struct sink *sink, const struct forest *f, bool is_description) {
    struct forest_shape shape = f->shape;
    if (is_description)
        shape.trees = shape.leaves = 0;
    return put_block(sink, &shape, sizeof shape) &&
           put_block(sink, f->columns, shape.columns * sizeof *f->columns) &&
           (is_description ||
            (put_block(sink, f->forks, fork_count(&shape) * sizeof *f->forks) &&
             put_block(sink, f->scores, (size_t)shape.leaves * shape.scores * sizeof *f->scores)));
}

static bool put_terms(struct sink *sink, const struct formula *f) {
    bool written = true;
    for (const struct formula_term *term = f->terms.at;
         written && term < f->terms.at + f->terms.count; term++)
        written = put_block(sink, &term->form, sizeof term->form) &&
                  (!term->values ||
                   put_block(sink, term->values, term->form.length * sizeof *term->values));
    return written && put_block(sink, f->outputs.at, f->outputs.count * sizeof *f->outputs.at);
}

/* The inputs, and then a hidden term for each output. */
static bool describe(struct formula *to, const struct formula *f, struct fault *fault) {
    bool done = true;
    for (size_t k = 0; done && k < f->inputs.count + f->outputs.count; k++) {
        bool is_input = k < f->inputs.count;
        struct formula_form form =
            formula_at(f, is_input ? f->inputs.at[k] : f->outputs.at[k - f->inputs.count])->form;
        uint32_t x = (is_input ? formula_input : formula_hidden)(to, form.type, form.length, fault);
        done = x && (is_input || formula_output(to, x, fault));
    }
    return done;
}

static bool put_formula(struct sink *sink, const tutti_program *p, const struct formula *f,
                        bool is_description) {
    struct summary s = {(uint32_t)f->terms.count,
                        (uint32_t)f->outputs.count,
                        (is_description ? IS_DESCRIPTION : 0) | (f->forest ? IS_FOREST : 0),
                        (uint32_t)p->texts.name_bytes,
                        note_bytes(&p->texts),
                        0,
                        p->cost.bootstraps,
                        p->cost.key_bytes,
                        p->cost.memory_bytes,
                        p->cost.milliseconds};
    return put_block(sink, &s, sizeof s) &&
           (f->forest ? put_forest(sink, f->forest, is_description) : put_terms(sink, f)) &&
           put_texts(sink, &p->texts);
}

bool put_exact(struct sink *sink, const tutti_program *p, bool is_description) {
    struct formula description = {0};
    bool hides = is_description && !p->formula.forest,
         written = (!hides || describe(&description, &p->formula, sink->fault)) &&
                   put_formula(sink, p, hides ? &description : &p->formula, is_description);
    formula_free(&description);
    return written;
}

/* ---- Reading ---- */

/* Unless memory ran out, the builder's complaint is about the file. */
static bool check_built(const struct reader *reader, bool is_built, struct fault *fault) {
    struct fault cause = *fault;
    return is_built || (cause.kind != FAULT_MEMORY && is_malformed(reader, cause.message, fault));
}

static bool is_shape(const struct forest_shape *s, bool is_description) {
    return s->scores && s->scores <= TUTTI_MAX_FOREST_SCORES && s->columns &&
           s->columns <= TUTTI_MAX_INTEGERS && s->keeps_doubles <= 1 &&
           s->leaves <= TUTTI_MAX_FOREST_LEAVES && s->trees <= s->leaves &&
           (is_description ? !s->leaves : s->trees) && s->negligible >= 0 && s->unit > 0 &&
           isfinite(s->unit);
}

static bool read_trees(struct reader *reader, struct forest *f, bool is_description,
                       struct fault *fault) {
    const struct forest_shape *s = &f->shape;
    return read_block(reader, &f->shape, sizeof f->shape, fault) &&
           (is_shape(s, is_description) ||
            is_malformed(reader, "its forest's sizes are not valid", fault)) &&
           (f->columns = read_long_block(reader, s->columns * sizeof *f->columns, fault)) &&
           (is_description ||
            ((f->forks = read_long_block(reader, fork_count(s) * sizeof *f->forks, fault)) &&
             (f->scores = read_long_block(reader, (size_t)s->leaves * s->scores * sizeof *f->scores,
                                          fault)))) &&
           (is_forest_valid(f) || is_malformed(reader, "its trees are not valid", fault));
}

static bool read_forest(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct forest *f = calloc(1, sizeof *f);
    if (!(f || out_of_memory(fault, "a forest")) ||
        !read_trees(reader, f, p->is_description, fault)) {
        forest_free(f);
        return false;
    }
    return check_built(
        reader, formula_plant(&p->formula, f, fault) && make_groves(f, &p->set, fault), fault);
}

static uint32_t add_stored(tutti_program *p, struct formula_form s, const uint64_t *values,
                           struct fault *fault) {
    struct formula *f = &p->formula;
    if (s.kind == FORMULA_INPUT || (s.kind == FORMULA_HIDDEN && p->is_description))
        return (s.kind == FORMULA_INPUT ? formula_input : formula_hidden)(f, s.type, s.length,
                                                                          fault);
    if (s.kind == FORMULA_PLAIN)
        return formula_plain(f, &(tutti_integers){s.type, values, s.length, .is_weak = s.is_weak},
                             fault);
    if (s.kind == FORMULA_SLICE)
        return formula_slice(f, *s.operands, s.first, s.length, fault);
    return s.kind == FORMULA_OPERATION && s.op && s.op < OPERATOR_COUNT
               ? formula_apply(f, s.op, s.operands, fault)
               : fail(fault, FAULT_INVALID, "a node is of no known kind");
}

static bool read_term(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct formula_form form;
    uint64_t *values = NULL;
    bool read = read_block(reader, &form, sizeof form, fault) &&
                (form.kind != FORMULA_PLAIN ||
                 (values = read_long_block(reader, form.length * sizeof *values, fault))) &&
                check_built(reader, add_stored(p, form, values, fault), fault);
    free(values);
    return read;
}

static bool read_terms(struct reader *reader, const struct summary *s, tutti_program *p,
                       struct fault *fault) {
    bool read = true;
    for (uint32_t i = 0; read && i < s->terms; i++)
        read = read_term(reader, p, fault);
    uint32_t *outputs = read ? read_long_block(reader, s->outputs * sizeof *outputs, fault) : NULL;
    read = outputs;
    for (uint32_t i = 0; read && i < s->outputs; i++)
        read = check_built(reader, formula_output(&p->formula, outputs[i], fault), fault);
    free(outputs);
    return read;
}

bool read_exact(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct summary s;
    if (!read_block(reader, &s, sizeof s, fault))
        return false;
    if (s.flags > (IS_DESCRIPTION | IS_FOREST) || !s.outputs || s.outputs > TUTTI_MAX_PORTS ||
        !isfinite(s.milliseconds))
        return is_malformed(reader, "its summary is not valid", fault);
    p->set = reader->set;
    p->is_description = s.flags & IS_DESCRIPTION;
    p->needs = usual_needs(&p->set);
    p->validity = EXACT_VALIDITY;
    p->cost = (tutti_program_cost){s.bootstraps, 0, s.key_bytes, s.memory_bytes, s.milliseconds};
    p->is_compiled =
        (s.flags & IS_FOREST ? read_forest(reader, p, fault) : read_terms(reader, &s, p, fault)) &&
        list_exact_ports(p, fault) && read_texts(reader, s.name_bytes, s.note_bytes, p, fault) &&
        expect_rest(reader, 0, fault) && expect_end(reader, fault);
    return p->is_compiled;
}
