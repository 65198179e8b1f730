/* Bounds each output's error, and adds the nodes of the outputs.
 *
 * The rules of estimates add worst case to worst case, which through a deep network says little.
 * Where they leave an output no bit, or bits were asked for, trials in the clear have the last
 * word. */
#include "runtime/compiler/graph/trials.h"
#include "runtime/compiler/passes/passes.h"

#include <stdlib.h>

enum { WORST_OVER_RMS = 8 };

static bool keeps_a_bit(const struct nodes *code, node_id id) {
    const struct facts *facts = &node_at(code, id)->facts;
    return estimated_bits(code->set, &facts->values, facts->count) >= 1;
}

static bool blame_first_without_a_bit(const struct compilation *c) {
    const tutti_program *p = c->program;
    term_id blamed = 0;
    for (node_id id = 1; id <= p->code.all.count && !blamed; id++)
        if (node_at(&p->code, holder_of(&p->code, id))->operation != OP_INPUT &&
            !keeps_a_bit(&p->code, id))
            blamed = node_at(&p->code, id)->remark.term;
    fault_set(c->fault, FAULT_INVALID,
              "it is predicted to keep no bit on %s; state narrower ranges, or compile for bits",
              p->set.name);
    return blame_term(p, blamed ? blamed : p->outputs.all.at->term, c->fault);
}

/* A stored program has no samples, and its inputs' ranges may hold far more than they did. */
static bool try_in_clear(struct compilation *c, double *errors) {
    struct own_error *own = collect_own_errors(c->program, c->fault);
    struct trials trials = {own, c->keeps_errors, c->wants_trials, .errors = errors};
    bool tried = own && run_trials(c->program, &trials, c->fault);
    free(own);
    c->worst_share = trials.worst_share;
    return tried && (c->wants_trials || c->keeps_errors || c->worst_share <= 0.25 ||
                     blame_first_without_a_bit(c));
}

/* The bootstraps of a stored program may now lie elsewhere, so its ciphertexts get the larger of
 * the error that it stated and the one that is found now. */
static void add_output_nodes(const struct compilation *c, size_t index, double rms) {
    tutti_program *p = c->program;
    struct port *port = &p->outputs.all.at[index];
    struct facts facts = facts_of(&p->code, c->results[index]);
    struct remark remark = {.is_typical =
                                has_typical_range(term_at(p, port->term)) && !facts.bootstraps,
                            .ruled = worst_error(&p->set, &facts.values, facts.count)};
    remark.tried =
        fmin(fmax(WORST_OVER_RMS * rms, c->keeps_errors ? port->error : 0), remark.ruled);
    if (!c->keeps_errors)
        *port = (struct port){port->term, port->length, term_at(p, port->term)->range, remark.tried,
                              .reach = INFINITY};
    node_id x = nodes_add(&p->code, (struct node){OP_TRIED, {c->results[index]}, .remark = remark});
    nodes_add(&p->code, (struct node){OP_COPY, {x}, .port = (int64_t)index, .is_output = true});
}

static bool bound(struct compilation *c) {
    tutti_program *p = c->program;
    bool needs_trials = c->keeps_errors ? p->is_simulated : c->wants_trials;
    for (size_t i = 0; i < p->outputs.all.count; i++)
        needs_trials |= !keeps_a_bit(&p->code, c->results[i]);
    p->is_simulated = c->keeps_errors ? p->is_simulated : needs_trials;
    double *errors = nodes_values(&p->code, p->outputs.all.count);
    if (!errors || (needs_trials && !try_in_clear(c, errors)))
        return false;
    for (size_t i = 0; i < p->outputs.all.count; i++)
        add_output_nodes(c, i, needs_trials ? errors[i] : INFINITY);
    return !p->code.failed;
}

static void describe(const struct compilation *c, FILE *file) {
    const tutti_program *p = c->program;
    size_t listed = 0;
    fputs(p->is_simulated ? "by the rules, and by trials in the clear\n" : "by the rules\n", file);
    for (size_t i = 0; i < p->outputs.all.count && may_list(file, &listed); i++)
        fprintf(file, "    output %zu errs by at most %.2g\n", i, p->outputs.all.at[i].error);
}

const struct pass bound_pass = {"bound", bound, describe};
