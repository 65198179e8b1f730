#include "runtime/routines/routine.h"

#include "runtime/fhew/gates.h"
#include "runtime/nodes/shard.h"
#include "runtime/routines/excerpt.h"
#include "runtime/routines/record.h"

#include <assert.h>
#include <stdlib.h>

void computation_start(struct computation *c, const struct set *set, const struct ring *ring,
                       const struct plan *plan) {
    struct rates rates = rates_of(&typical_costs, set_is_narrow(set));
    computation_init(c, set,
                     (struct recorder){.ring = ring,
                                       .crew = &plan->crew,
                                       .grain = plan->grain,
                                       .rates = rates,
                                       .typical_rates = rates,
                                       .anchored_stages = ~plan->interleaved_stages});
}

static void record(struct computation *c, const struct routine *routine,
                   const struct nodes *excerpt, const struct ring *ring,
                   const struct costs *costs) {
    computation_start(c, &routine->set, ring, &routine->plan);
    c->r.rates = rates_of(costs, set_is_narrow(&routine->set));
    c->rank = routine->plan.rank;
    c->ranks = routine->plan.ranks;
    record_nodes(c, excerpt);
}

static bool record_and_plan(struct routine *routine, const struct nodes *excerpt,
                            const struct ring *ring, struct fault *fault) {
    struct computation *c = &routine->computation;
    record(c, routine, excerpt, ring, &typical_costs);
    routine->ports = computation_scratch(c, c->r.graph.port_count, sizeof *routine->ports);
    return computation_check(c, fault) &&
           (schedule_build(&routine->schedule, &c->r.graph, &routine->plan.crew) ||
            out_of_memory(fault, "the task graph"));
}

/* Rates change no task but its price, so a second recording has the same tasks in the same order.
 */
bool routine_reprice(struct routine *routine, const struct nodes *excerpt, struct fault *fault) {
    struct graph *graph = &routine->computation.r.graph;
    struct computation c;
    if (excerpt->failed)
        return false;
    record(&c, routine, excerpt, routine->computation.r.ring, &routine->plan.crew.topology->costs);
    bool priced = computation_check(&c, fault);
    for (size_t i = 0; priced && i < graph->tasks.count; i++) {
        assert(c.r.graph.tasks.count == graph->tasks.count);
        graph->tasks.at[i].compute_nanos = c.r.graph.tasks.at[i].compute_nanos;
        graph->tasks.at[i].overlapped_nanos = c.r.graph.tasks.at[i].overlapped_nanos;
    }
    computation_free(&c);
    return priced;
}

struct routine *routine_create(const struct nodes *excerpt, const struct ring *ring,
                               const struct plan *plan, struct fault *fault) {
    struct routine *routine = excerpt->failed ? NULL : calloc(1, sizeof *routine);
    if (excerpt->failed || !(routine || out_of_memory(fault, "the task graph")))
        return NULL;
    routine->set = *excerpt->set;
    routine->plan = *plan;
    if (record_and_plan(routine, excerpt, ring, fault))
        return routine;
    routine_free(routine);
    return NULL;
}

void routine_free(struct routine *routine) {
    if (!routine)
        return;
    schedule_free(&routine->schedule);
    computation_free(&routine->computation);
    free(routine->ports);
    free(routine);
}

static void add_nands(struct nodes *list, unsigned count) {
    node_id x = nodes_input(list, (struct facts){.count = count}, NULL);
    node_id y = nodes_input(list, (struct facts){.count = count}, NULL);
    nodes_output(list, nodes_add(list, (struct node){OP_GATE, {x, y}, .truth_table = NAND_TABLE}),
                 NULL);
}

static void add_conjugation(struct nodes *list) {
    node_id x = nodes_input(list, (struct facts){.level = list->set->exit_level}, NULL);
    nodes_output(list, nodes_add(list, (struct node){OP_CONJUGATE, .inputs = {x}}), NULL);
}

void typical_excerpt(struct nodes *excerpt, const struct plan *plan, unsigned batch) {
    struct nodes list = {.set = excerpt->set, .fault = excerpt->fault};
    if (set_has_gates(list.set))
        add_nands(&list, batch);
    else if (!set_has_bootstrap(list.set))
        add_conjugation(&list);
    else
        add_typical_bootstraps(&list, batch, plan->rank, plan->ranks);
    struct excerpt e = excerpts_of(&list);
    while (next_excerpt(&e) && plan->ranks > 1 && last_node(&e.part)->operation != OP_SUBTREE) {
    }
    *excerpt = e.part;
    excerpt->failed = list.failed;
    nodes_free(&list);
}

struct routine *typical_routine(const struct set *set, const struct ring *ring,
                                const struct plan *plan, unsigned batch, struct fault *fault) {
    struct nodes excerpt = {.set = set, .fault = fault};
    typical_excerpt(&excerpt, plan, batch);
    struct routine *routine = routine_create(&excerpt, ring, plan, fault);
    nodes_free(&excerpt);
    return routine;
}

bool typical_reprice(struct routine *routine, unsigned batch, struct fault *fault) {
    struct nodes excerpt = {.set = &routine->set, .fault = fault};
    typical_excerpt(&excerpt, &routine->plan, batch);
    bool priced = routine_reprice(routine, &excerpt, fault);
    nodes_free(&excerpt);
    return priced;
}
