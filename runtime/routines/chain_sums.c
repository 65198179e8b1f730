#include "runtime/routines/chain_sums.h"

#include "kernels/scalar.h"
#include "runtime/nodes/links.h"
#include "runtime/nodes/matrix.h"
#include "runtime/nodes/operations.h"
#include "runtime/ring/weighted.h"
#include "runtime/routines/excerpt.h"
#include "runtime/routines/record.h"

#include <stdlib.h>

/* ---- Scalars ---- */

struct scalars_task {
    const struct ring *ring;
    basis primes;
    double scale;
    const value *places;
    size_t terms;
    value node, weights;
};

static void run_scalars(const void *args, const struct frame *frame) {
    const struct scalars_task *t = args;
    const struct node *node = frame_at(frame, t->node);
    void *weights = frame_at(frame, t->weights);
    for (size_t term = 0; term < t->terms; term++) {
        double entry =
            matrix_entry_at(node->matrix, node->matrix_use.sum,
                            (size_t) * (const int64_t *)frame_at(frame, t->places[term]));
        int64_t weight = llround(node->matrix_use.factor * entry * t->scale);
        size_t at = term;
        FOR_EACH_PRIME (i, t->primes) {
            uint64_t p = t->ring->moduli[i].p, residue = (uint64_t)llabs(weight) % p;
            set_word(weights, t->ring->word_bytes, at,
                     weight < 0 ? negate_mod(residue, p) : residue);
            at += t->terms;
        }
    }
}

static value record_scalars(struct computation *c, node_id id, unsigned level, const value *places,
                            size_t terms) {
    struct scalars_task *t = graph_args(&c->r.graph, sizeof *t);
    if (!t)
        return 0;
    size_t words = terms * basis_size(chain_to(level));
    *t = (struct scalars_task){
        c->r.ring, chain_to(level), c->set->scales[level],
        places,    terms,           .node = field_of_node(c, node_port(id), 0)};
    t->weights = graph_value(&c->r.graph, round_up(words * c->r.ring->word_bytes, ROW_ALIGN));
    graph_add(&c->r.graph, (struct task){.run = run_scalars,
                                         .args = t,
                                         .name = "scalars",
                                         .compute_nanos = c->r.rates.slot * (double)words});
    graph_writes(&c->r.graph, t->weights);
    return t->weights;
}

/* ---- Sums ---- */

static void take_operands(struct computation *c, const struct nodes *list, node_id chain,
                          struct poly *in, value *places) {
    ALONG_CHAIN (link, list, chain) {
        node_id id = node_at(list, link)->inputs[0];
        struct cipher x =
            computation_input(c, rows_port(id), 0, chain_to(facts_of(list, id).level));
        *in++ = x.b;
        *in++ = x.a;
        *places++ = field_of_node(c, node_port(link), offsetof(struct node, place));
    }
}

static void record_sums(struct computation *c, const struct nodes *list, struct weighting w,
                        const value *places, struct poly *out) {
    struct portion whole = c->r.graph.portion;
    node_id first = (node_id)list->all.count + 1 - w.count;
    value weights[MAX_WEIGHTED_SUMS];
    for (unsigned i = 0; i < w.count; i++) {
        take_portion(c, whole, i, w.count);
        weights[i] =
            w.kind == PLAIN_WEIGHTS
                ? field_of_node(c, node_port(first + i), offsetof(struct node, weights))
                : record_scalars(c, first + i, last_node(list)->facts.level + 1, places, w.terms);
    }
    c->r.graph.portion = whole;
    w.weights = weights;
    poly_weighted_sums(&c->r, w, out);
    for (unsigned i = 0; i < w.count && !computation_failed(c); i++, out += 2) {
        take_portion(c, whole, i, w.count);
        if (node_at(list, first + i)->is_output)
            computation_output(c, rows_port(first + i), 0,
                               ckks_rescale(c, (struct cipher){out[0], out[1]}));
    }
    c->r.graph.portion = whole;
}

void record_chain_sums(struct computation *c, const struct nodes *excerpt) {
    const struct node *last = last_node(excerpt);
    node_id chain = last->inputs[0];
    size_t terms = chain_length(excerpt, chain), count = excerpt->all.count - chain;
    struct poly *polys = computation_scratch(c, 2 * (terms + count), sizeof *polys);
    value *places = graph_args(&c->r.graph, terms * sizeof *places);
    if (polys && places) {
        struct weighting w = {last->operation == OP_DIAGONALS ? PLAIN_WEIGHTS : SCALAR_WEIGHTS,
                              NULL,
                              polys,
                              (unsigned)terms,
                              (unsigned)count,
                              c->set->slots};
        take_operands(c, excerpt, chain, polys, places);
        record_sums(c, excerpt, w, places, polys + 2 * terms);
    }
    free(polys);
}
