#include "runtime/compiler/lower.h"

#include "runtime/compiler/order.h"
#include "runtime/compiler/ranges.h"
#include "runtime/compiler/steps.h"
#include "runtime/nodes/matrix.h"

#include <stdlib.h>

struct lowered {
    struct held held;
    double wanted;       /* the factor that a reader would like, or 0 */
    double final_factor; /* as in a step; NaN if it is 0 there */
};

bool blame_term(const tutti_program *p, tutti_node number, struct fault *fault) {
    struct term_shape shape = term_at(p, number)->shape;
    struct fault cause = *fault;
    return fail(fault, cause.kind, "node %u, %s: %.440s", number,
                shape.kind == TERM_FUNCTION ? function_names[shape.number] : term_names[shape.kind],
                cause.message);
}

/* What a term passes on to its operands, or 0 if it can take any factor. */
static double wanted_of_operands(const tutti_program *p, const struct term *term, double own) {
    const tutti_matrix *plain = term->shape.plain ? plain_of_term(p, term) : NULL;
    switch (term->shape.kind) {
    case TERM_FUNCTION:
        return input_factor(&term->approximation);
    case TERM_MULTIPLY_PLAIN:
        return plain && plain->rows * plain->columns == 1 ? own * plain->entries[0] : 0;
    case TERM_MULTIPLY:
    case TERM_MATRIX:
    case TERM_SLICE:
        return 0;
    default:
        return own;
    }
}

/* Whether it can be computed at the last level, with that factor. */
static bool is_free(const tutti_program *p, const struct term *term, double factor) {
    struct term_shape s = term->shape;
    return (s.kind == TERM_ADD || s.kind == TERM_SUBTRACT || s.kind == TERM_ADD_PLAIN) &&
           term_at(p, s.x)->shape.length == term_at(p, s.y ? s.y : s.x)->shape.length &&
           term_at(p, s.x)->shape.length == s.length &&
           fabs(factor) * magnitude_of(term->range) <= largest_value(&p->set, p->set.entry_level);
}

/* That which a term gives its operands. */
static double final_factor_of(const tutti_program *p, const struct term *term, double own) {
    if (term->shape.kind == TERM_FUNCTION && term->approximation.period > 0)
        return input_factor(&term->approximation);
    return is_free(p, term, own) ? own : NAN;
}

/* All its readers must agree. */
static void note_final_factor(struct lowered *x, double factor) {
    x->final_factor = x->final_factor == 0 || x->final_factor == factor ? factor : NAN;
}

/* From the outputs back. The first reader's wish is the last to be noted, and so wins. */
static void choose_factors(const tutti_program *p, struct lowered *all) {
    for (size_t i = 0; i < p->outputs.count; i++)
        all[p->outputs.at[i].term].wanted = all[p->outputs.at[i].term].final_factor = 1;
    for (tutti_node number = (tutti_node)p->terms.count; number > 0; number--) {
        const struct term *term = term_at(p, number);
        if (!term->is_live)
            continue;
        all[number].wanted = all[number].wanted != 0
                                 ? suitable_factor(all[number].wanted, term->range)
                                 : natural_factor(term->range);
        double passed = wanted_of_operands(p, term, all[number].wanted);
        double final = final_factor_of(p, term, all[number].final_factor);
        note_final_factor(&all[term->shape.x], final);
        note_final_factor(&all[term->shape.y], final);
        if (passed != 0)
            all[term->shape.x].wanted = all[term->shape.y].wanted = passed;
    }
}

static struct held lower_input(struct nodes *list, const struct term *term,
                               const struct lowering_order *order) {
    const struct set *set = list->set;
    const tutti_ciphertext *x = order->inputs ? order->inputs[term->shape.number] : NULL;
    struct facts fresh = fresh_facts(set, term->shape.length, set->exit_level, true, term->range);
    node_id node = x ? nodes_input(list, x->facts, x->rows) : nodes_input(list, fresh, NULL);
    return settled(list, (struct held){node, 1, term->range, .length = term->shape.length});
}

/* The steps judged ranges that the compiler has since narrowed, so each result is judged again. */
static bool judge(struct nodes *list, struct held x, tutti_node number,
                  const struct lowering_order *order) {
    struct facts *facts = &node_at(list, x.node)->facts;
    const struct estimate *e = &facts->values;
    bool is_input = node_at(list, x.node)->operation == OP_INPUT;
    if (magnitude_of(e->range) > (is_input ? 1 : 2) * largest_value(list->set, facts->level))
        return nodes_fail(list, FAULT_INVALID,
                          "its values reach %.3g, more than a level of %s holds; scale them down",
                          magnitude_of(e->range), list->set->name);
    if (order->blamed && !*order->blamed && !is_input &&
        estimated_bits(list->set, e, facts->count) < 1)
        *order->blamed = number;
    return true;
}

static bool lower_terms(const tutti_program *p, const struct lowering_order *order,
                        struct lowered *all, struct nodes *list) {
    for (tutti_node number = 1; number <= p->terms.count; number++) {
        const struct term *term = term_at(p, number);
        struct term_step step = {NULL,
                                 &all[term->shape.x].held,
                                 term->shape.y ? &all[term->shape.y].held : NULL,
                                 term->range,
                                 term->shape.length,
                                 all[number].wanted,
                                 .final_factor =
                                     isnan(all[number].final_factor) ? 0 : all[number].final_factor,
                                 order->at_hand};
        if (!term->is_live)
            continue;
        struct held x = term->shape.kind == TERM_INPUT ? lower_input(list, term, order)
                                                       : lower_term(list, p, term, step);
        x.own = order->own ? &order->own[number] : NULL;
        if (!list->failed && !order->own)
            node_at(list, x.node)->facts.values.bias += fabs(x.factor) * term->approximation.error;
        all[number].held = x;
        if (list->failed || !judge(list, x, number, order))
            return blame_term(p, number, list->fault);
        if (order->own)
            take_error(list, x);
    }
    return true;
}

/* Where trials in the clear gave the errors, they stand in for the rules' looser ones. */
static void describe_output(const tutti_program *p, const struct port *port, struct facts *facts) {
    const struct estimate *e = &facts->values;
    bool is_loose =
        p->is_simulated || (p->is_compiled && estimated_bits(&p->set, e, port->length) < 1);
    if (facts->trust == RANGE_UNKNOWN)
        return;
    if (is_loose && worst_error(&p->set, e, port->length) > port->error)
        assume_estimate(&p->set, facts, with_worst_error(&p->set, *e, port->length, port->error));
    if (has_typical_range(term_at(p, port->term)) && !(p->needs.bootstrap && facts->bootstraps))
        facts->trust = RANGE_ASSUMED;
}

static bool lower_outputs(const tutti_program *p, const struct lowering_order *order,
                          struct lowered *all, struct nodes *list) {
    for (size_t i = 0; i < p->outputs.count; i++) {
        const struct port *port = &p->outputs.at[i];
        struct held x = lower_output(list, &all[port->term].held);
        node_id copy = nodes_add(
            list, (struct node){OP_LOWER, {x.node}, .number = facts_of(list, x.node).level});
        if (list->failed ||
            !judge(list, settled(list, (struct held){copy, 1, x.range, .length = x.length}),
                   port->term, order))
            return blame_term(p, port->term, list->fault);
        describe_output(p, port, &node_at(list, copy)->facts);
        x.own = all[port->term].held.own;
        if (order->own)
            take_error(list, x);
        if (order->estimates)
            order->estimates[i] = facts_of(list, copy).values;
        nodes_output(list, copy, order->outputs ? order->outputs[i] : NULL);
    }
    return true;
}

bool lower_program(const tutti_program *p, struct lowering_order order, struct nodes *list) {
    struct lowered *all = calloc(p->terms.count + 1, sizeof *all);
    if (all)
        choose_factors(p, all);
    list->failed =
        !((all || out_of_memory(list->fault, "a program")) && lower_terms(p, &order, all, list) &&
          lower_outputs(p, &order, all, list) && gather_bootstraps(list));
    free(all);
    return !list->failed;
}

struct own_error *collect_own_errors(const tutti_program *p, struct fault *fault) {
    struct own_error *own = calloc(p->terms.count + 1, sizeof *own);
    struct nodes list = {.set = &p->set, .fault = fault};
    bool collected = (own || out_of_memory(fault, "a program")) &&
                     lower_program(p, (struct lowering_order){.own = own}, &list);
    nodes_free(&list);
    if (!collected)
        free(own);
    return collected ? own : NULL;
}
