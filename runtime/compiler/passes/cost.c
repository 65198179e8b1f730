#include "runtime/compiler/passes/cost.h"

#include "runtime/nodes/compose.h"
#include "runtime/nodes/diagonals.h"
#include "runtime/nodes/links.h"
#include "runtime/nodes/shard.h"
#include "runtime/routines/excerpt.h"
#include "runtime/routines/fit.h"
#include "runtime/routines/record.h"
#include "runtime/sizing/forecast.h"

#include <stdlib.h>

/* ---- Time ---- */

bool estimator_open(struct estimator *e, const struct set *set, struct fault *fault) {
    *e = (struct estimator){.set = set};
    if (!topology_open(&e->topology, NULL, fault))
        return false;
    plan_default(&e->plan, &e->topology, 1);
    return ring_init(&e->ring, set, isa_best()) || out_of_memory(fault, "the ring's tables");
}

void estimator_close(struct estimator *e) {
    if (e->ring.n)
        ring_free(&e->ring);
    topology_free(&e->topology);
}

/* A second table of the same input shares nearly all of its neighbour's bootstrap. */
static bool is_twin(const struct nodes *list, node_id id) {
    return id > 1 && node_at(list, id - 1)->operation == OP_BOOTSTRAP &&
           node_at(list, id - 1)->inputs[0] == node_at(list, id)->inputs[0];
}

static double recorded_nanos(const struct estimator *estimator, const struct excerpt *e) {
    struct computation c;
    computation_start(&c, e->whole->set, &estimator->ring, &estimator->plan);
    record_nodes(&c, &e->part);
    e->whole->failed = !computation_check(&c, e->whole->fault);
    double nanos = graph_work_nanos(&c.r.graph);
    computation_free(&c);
    return nanos;
}

/* Recording gives the tasks' costs, and needs no planning. A bootstrap whose price is known is not
 * recorded again. */
static double nanos_of(const struct estimator *estimator, struct nodes *list, double bootstrap) {
    struct excerpt e = excerpts_of(list);
    double nanos = 0, by_tier[TIERS] = {bootstrap};
    while (next_excerpt(&e)) {
        double bootstraps = 0, *price = &by_tier[last_node(&e.part)->tier];
        for (node_id id = 1; id <= e.part.all.count; id++)
            if (node_at(&e.part, id)->operation == OP_BOOTSTRAP)
                bootstraps += is_twin(&e.part, id) ? 0.1 : 1;
        if (bootstraps > 0 && *price == 0)
            *price = recorded_nanos(estimator, &e) / bootstraps;
        nanos += bootstraps > 0 ? bootstraps * *price : recorded_nanos(estimator, &e);
    }
    nodes_free(&e.part);
    return nanos;
}

static bool price_one(const struct estimator *estimator, enum operation operation, unsigned level,
                      double *nanos, struct fault *fault) {
    struct nodes list = {.set = estimator->set, .fault = fault};
    if (operation == OP_BOOTSTRAP) {
        add_typical_bootstraps(&list, 1, 0, 1);
    } else {
        node_id x = nodes_input(&list, (struct facts){level, .count = list.set->slots}, NULL);
        nodes_output(&list,
                     operation == OP_CONJUGATE
                         ? nodes_add(&list, (struct node){operation, .inputs = {x}})
                         : nodes_lower(&list, x, level - 1),
                     NULL);
    }
    *nanos = nanos_of(estimator, &list, 0);
    nodes_free(&list);
    return !list.failed;
}

bool find_prices(const struct estimator *estimator, struct prices *prices, struct fault *fault) {
    const struct set *set = estimator->set;
    prices->bootstrap = 0;
    bool priced =
        !set_has_bootstrap(set) || price_one(estimator, OP_BOOTSTRAP, 0, &prices->bootstrap, fault);
    for (unsigned level = set->entry_level; priced && level <= set->exit_level; level++)
        priced = price_one(estimator, OP_CONJUGATE, level, &prices->key_switch[level], fault) &&
                 (level == set->entry_level ||
                  price_one(estimator, OP_LOWER, level, &prices->rescaling[level], fault));
    return priced;
}

/* ---- Keys and memory ---- */

bool list_needs(struct key_needs *needs, const struct nodes *list, struct fault *fault) {
    if (!collect_rotations(&needs->rotations, list->set, NULL, 0, false, fault))
        return false;
    for (const struct node *node = list->all.at; node <= last_node(list); node++) {
        unsigned level = facts_of(list, node->inputs[0]).level;
        if (node->operation == OP_ROTATE || node->operation == OP_ADD_ROTATED)
            add_rotation(&needs->rotations, node->steps);
        else if (node->operation == OP_MATRIX)
            add_matrix_rotations(&needs->rotations, list->set, node);
        else if (node->operation == OP_MULTIPLY ||
                 (node->operation == OP_SERIES && node->values.count > 2))
            needs->products |= chain_to(level) & ~chain_to(node->facts.level);
        needs->conjugation |= node->operation == OP_CONJUGATE;
        needs->bootstrap |= node->operation == OP_BOOTSTRAP;
    }
    return true;
}

/* Whether no recent node has the same encoding. */
static bool encodes_anew(const struct nodes *list, const struct node *node) {
    enum { LOOKED_BACK = 4096 };
    for (const struct node *other = node; other-- > list->all.at && node - other < LOOKED_BACK;)
        if (other->operation == node->operation && other->matrix == node->matrix &&
            other->facts.level == node->facts.level &&
            other->matrix_use.factor == node->matrix_use.factor &&
            other->matrix_use.sum == node->matrix_use.sum)
            return false;
    return true;
}

static size_t table_bytes(const struct nodes *list, const struct ring *ring,
                          const struct node *node) {
    if ((node->operation != OP_MATRIX && node->operation != OP_DIAGONALS) ||
        !encodes_anew(list, node))
        return 0;
    return node->operation == OP_MATRIX ? matrix_table_bytes(ring, list->set, node)
                                        : diagonals_bytes(ring, list, node);
}

/* The matrices' tables, and the most that results take at one time. */
static size_t data_bytes(struct nodes *list, const struct ring *ring) {
    size_t tables = 0, alive = 0, most = 0, *freed = calloc(list->all.count + 1, sizeof *freed);
    list->failed = list->failed || (!freed && !out_of_memory(list->fault, "a program"));
    settle_last_readers(list);
    for (node_id id = 1; freed && id <= list->all.count; id++) {
        const struct node *node = node_at(list, id);
        size_t bytes =
            node->holder == id && node->operation != OP_LINK ? node_bytes(list->set, node) : 0;
        tables += table_bytes(list, ring, node);
        alive += bytes;
        most = alive > most ? alive : most;
        freed[node->last_reader] += bytes;
        alive -= freed[id];
    }
    free(freed);
    return tables + most;
}

bool assess_code(const struct estimator *estimator, tutti_program *p, double bootstrap_nanos,
                 struct fault *fault) {
    struct forecast forecast;
    if (!forecast_needs(&forecast, &p->set, &estimator->plan, p->needs, fault))
        return false;
    p->cost = (tutti_program_cost){0, p->needs.rotations.count, forecast.file_bytes,
                                   footprint_bytes(&forecast.footprint) +
                                       data_bytes(&p->code, &estimator->ring),
                                   1e-6 * nanos_of(estimator, &p->code, bootstrap_nanos)};
    for (node_id id = 1; id <= p->code.all.count; id++)
        p->cost.bootstraps +=
            node_at(&p->code, id)->operation == OP_BOOTSTRAP && !is_twin(&p->code, id);
    return !p->code.failed;
}

bool assess_program(const struct estimator *estimator, tutti_program *p,
                    const struct prices *prices, struct fault *fault) {
    free(p->needs.rotations.steps);
    p->needs = (struct key_needs){0};
    return list_needs(&p->needs, &p->code, fault) &&
           assess_code(estimator, p, prices->bootstrap, fault);
}
