/* Turns terms into steps, and chooses the factor with which each ciphertext holds its term. Wishes
 * for factors go from the outputs back, and the steps are then made from the inputs on.
 *
 * Wherever it is free, a ciphertext stays within [-1, 1], so that a bootstrap could follow at any
 * level. The fold pass takes that back where none does. */
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"

#include <stdlib.h>

struct scaled_term {
    double wanted;
    uint32_t readers;
    size_t first_part; /* among those of all terms */
};

/* The first reader's wish is the last to be noted, and so wins. */
static void gather_wishes(const tutti_program *p, struct scaled_term *all) {
    for (size_t i = 0; i < p->outputs.all.count; i++)
        all[p->outputs.all.at[i].term].wanted = 1;
    for (term_id id = (term_id)p->terms.count; id > 0; id--) {
        const struct term *term = term_at(p, id);
        if (!term->is_live)
            continue;
        all[id].wanted = all[id].wanted != 0 ? suitable_factor(all[id].wanted, term->range)
                                             : natural_factor(term->range);
        all[id].readers += term->is_output;
        all[term->form.x].readers++;
        all[term->form.y].readers += term->form.y != term->form.x;
        double wish = row_of(term)->wish ? row_of(term)->wish(p, term, all[id].wanted) : 0;
        if (wish != 0)
            all[term->form.x].wanted = all[term->form.y].wanted = wish;
    }
}

/* The parts of a cut term pass their noise on to the matrix that joins them. */
static void lower_term(struct compilation *c, const struct scaled_term *all, struct held *held,
                       term_id id) {
    const struct term *term = term_at(c->program, id);
    struct held *parts = held + all[id].first_part;
    c->steps.term = id;
    for (uint32_t i = 0; i < parts_of_term(term); i++) {
        struct lowering l = {c->program,
                             &c->steps,
                             term,
                             part_of_term(term, i),
                             held + all[term->form.x].first_part + i,
                             held + all[term->form.y].first_part,
                             all[id].wanted};
        struct held result = row_of(term)->lower(&l);
        parts[i] =
            settle(&c->steps, (struct held){result.step, result.factor, term->range, l.part.length,
                                            term->layout.kind == LAYOUT_SPREAD,
                                            term->layout.kind == LAYOUT_CUT ? 0 : id});
        if (all[id].readers > 1) /* what one of them does to it is no noise for the others */
            parts[i].term = 0;
    }
}

static step_id lower_output(struct scaled_steps *steps, struct held x) {
    return add_step(steps, (struct scaled_step){STEP_KEEP, .x = with_factor(steps, x, 1).step});
}

/* The inputs come first, in the order of their ports. */
static void lower_terms(struct compilation *c, const struct scaled_term *all, struct held *held) {
    const tutti_program *p = c->program;
    for (term_id id = 1; id <= p->terms.count; id++)
        if (!term_at(p, id)->form.x)
            lower_term(c, all, held, id);
    for (term_id id = 1; id <= p->terms.count && !c->steps.failed; id++) {
        const struct term *term = term_at(p, id);
        c->steps.term = id;
        if (term->is_live && term->form.x)
            lower_term(c, all, held, id);
        if (term->is_output)
            c->last_steps[id] = lower_output(&c->steps, held[all[id].first_part]);
    }
}

static bool scale(struct compilation *c) {
    const tutti_program *p = c->program;
    struct scaled_term *all = calloc(p->terms.count + 1, sizeof *all);
    size_t parts = 0;
    for (term_id id = 1; all && id <= p->terms.count; parts += parts_of_term(term_at(p, id++)))
        all[id].first_part = parts;
    struct held *held = calloc(parts + 1, sizeof *held);
    steps_free(&c->steps);
    free(c->last_steps);
    c->last_steps = calloc(p->terms.count + 1, sizeof *c->last_steps);
    bool is_ready = all && held && c->last_steps && steps_start(&c->steps, &p->set, c->way);
    if (is_ready) {
        gather_wishes(p, all);
        lower_terms(c, all, held);
    }
    free(held);
    free(all);
    return (is_ready && !c->steps.failed) || out_of_memory(c->fault, "a program");
}

static void describe(const struct compilation *c, FILE *file) {
    size_t listed = 0;
    fprintf(file, "%zu steps\n", c->steps.all.count - 1);
    for (step_id id = 1; id < c->steps.all.count && may_list(file, &listed); id++) {
        const struct scaled_step *step = step_at(&c->steps, id);
        fprintf(file, "    step %u: %s", id, step_rows[step->kind].name);
        if (step->x)
            fprintf(file, " of %u", step->x);
        if (step->y)
            fprintf(file, " and %u", step->y);
        if (levels_of_step(step))
            fprintf(file, ", in %u level%s", levels_of_step(step), plural(levels_of_step(step)));
        if (step->term)
            fprintf(file, "; term %u times %.3g", step->term, step->factor);
        fputc('\n', file);
    }
}

const struct pass scale_pass = {"scale", scale, describe};
