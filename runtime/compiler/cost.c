#include "runtime/compiler/cost.h"

#include "runtime/nodes/matrix.h"
#include "runtime/routines/excerpt.h"
#include "runtime/routines/fit.h"
#include "runtime/routines/record.h"
#include "runtime/sizing/forecast.h"

#include <stdlib.h>

static bool list_needs(tutti_program *p, const struct nodes *list, struct fault *fault) {
    struct key_needs *needs = &p->needs;
    free(needs->rotations.steps);
    *needs = (struct key_needs){0};
    if (!collect_rotations(&needs->rotations, &p->set, NULL, 0, false, fault))
        return false;
    for (const struct node *node = list->all.at; node <= last_node(list); node++) {
        unsigned level = facts_of(list, node->inputs[0]).level;
        if (node->operation == OP_ROTATE || node->operation == OP_ADD_ROTATED)
            add_rotation(&needs->rotations, node->number);
        else if (node->operation == OP_MATRIX)
            add_matrix_rotations(&needs->rotations, &p->set, node);
        else if (node->operation == OP_MULTIPLY ||
                 (node->operation == OP_SERIES && node->values.count > 2))
            needs->products |= chain_to(level) & ~chain_to(node->facts.level);
        p->cost.bootstraps += node->operation == OP_BOOTSTRAP;
    }
    needs->bootstrap = p->cost.bootstraps > 0;
    p->cost.rotation_keys = needs->rotations.count;
    return true;
}

/* Whether no earlier node has the same encoding. */
static bool encodes_anew(const struct nodes *list, const struct node *node) {
    enum { LOOKED_BACK = 4096 };
    for (const struct node *other = node; other-- > list->all.at && node - other < LOOKED_BACK;)
        if (other->matrix == node->matrix && other->facts.level == node->facts.level &&
            other->matrix_use.factor == node->matrix_use.factor)
            return false;
    return true;
}

/* The matrices' tables, and the most that results take at one time. */
static size_t data_bytes(const struct nodes *list, const struct ring *ring) {
    size_t tables = 0, alive = 0, most = 0;
    for (node_id id = 1; id <= list->all.count; id++) {
        const struct node *node = node_at(list, id);
        tables += node->matrix && encodes_anew(list, node)
                      ? matrix_table_bytes(ring, list->set, node)
                      : 0;
        alive += node_bytes(list->set, node);
        most = alive > most ? alive : most;
        for (unsigned i = 0; i < node_inputs(node); i++)
            if (node_at(list, node->inputs[i])->last_reader == id &&
                (i == 0 || node->inputs[1] != node->inputs[0]))
                alive -= node_bytes(list->set, node_at(list, node->inputs[i]));
    }
    return tables + most;
}

/* Of all but the bootstraps. Recording gives the tasks' costs, and needs no planning. */
static bool add_work(struct nodes *list, const struct ring *ring, const struct plan *plan,
                     double *nanos) {
    struct excerpt e = excerpts_of(list);
    while (next_excerpt(&e)) {
        struct computation c;
        if (last_node(&e.part)->operation == OP_BOOTSTRAP)
            continue;
        computation_start(&c, list->set, ring, plan);
        record_nodes(&c, &e.part);
        list->failed = !computation_check(&c, list->fault);
        *nanos += graph_work_nanos(&c.r.graph);
        computation_free(&c);
    }
    nodes_free(&e.part);
    return !list->failed;
}

static bool predict_cost(tutti_program *p, struct nodes *list, const struct plan *plan,
                         struct fault *fault) {
    struct forecast forecast;
    struct ring ring = {0};
    double nanos = 0;
    bool predicted =
        forecast_needs(&forecast, &p->set, plan, p->needs, fault) &&
        (ring_init(&ring, &p->set, isa_best()) || out_of_memory(fault, "the ring's tables")) &&
        add_work(list, &ring, plan, &nanos);
    if (predicted) {
        p->cost.key_bytes = forecast.file_bytes;
        p->cost.memory_bytes = footprint_bytes(&forecast.footprint) + data_bytes(list, &ring);
        p->cost.milliseconds = (nanos + (double)p->cost.bootstraps * forecast.work_nanos) * 1e-6;
    }
    if (ring.n)
        ring_free(&ring);
    return predicted;
}

bool assess_program(tutti_program *p, struct nodes *list, struct fault *fault) {
    struct topology topology;
    struct plan plan;
    p->cost = (tutti_program_cost){0};
    if (!list_needs(p, list, fault) || !topology_open(&topology, NULL, fault))
        return false;
    plan_default(&plan, &topology, 1);
    bool predicted = predict_cost(p, list, &plan, fault);
    topology_free(&topology);
    return predicted;
}
