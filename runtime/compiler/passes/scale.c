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
    struct held held;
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

static void lower_term(struct compilation *c, struct scaled_term *all, term_id id) {
    const struct term *term = term_at(c->program, id);
    c->steps.term = id;
    struct held result =
        row_of(term)->lower(&(struct lowering){c->program, &c->steps, term, &all[term->form.x].held,
                                               &all[term->form.y].held, all[id].wanted});
    all[id].held =
        settle(&c->steps, (struct held){result.step, result.factor, term->range, term->form.length,
                                        term->is_spread, id, magnitude_of(term->proved)});
    if (all[id].readers > 1) /* what one of them does to it is no noise for the others */
        all[id].held.term = 0;
}

static step_id lower_output(struct scaled_steps *steps, struct held x) {
    return add_step(steps, (struct scaled_step){STEP_KEEP, .x = with_factor(steps, x, 1).step});
}

/* The inputs come first, in the order of their ports. */
static void lower_terms(struct compilation *c, struct scaled_term *all) {
    const tutti_program *p = c->program;
    for (term_id id = 1; id <= p->terms.count; id++)
        if (!term_at(p, id)->form.x)
            lower_term(c, all, id);
    for (term_id id = 1; id <= p->terms.count && !c->steps.failed; id++) {
        const struct term *term = term_at(p, id);
        c->steps.term = id;
        if (term->is_live && term->form.x)
            lower_term(c, all, id);
        if (term->is_output)
            c->last_steps[id] = lower_output(&c->steps, all[id].held);
    }
}

static bool scale(struct compilation *c) {
    const tutti_program *p = c->program;
    struct scaled_term *all = calloc(p->terms.count + 1, sizeof *all);
    steps_free(&c->steps);
    free(c->last_steps);
    c->last_steps = calloc(p->terms.count + 1, sizeof *c->last_steps);
    bool is_ready = all && c->last_steps && steps_start(&c->steps, p, c->way);
    if (is_ready) {
        gather_wishes(p, all);
        lower_terms(c, all);
    }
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
