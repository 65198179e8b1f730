/* An excerpt, recorded and planned. Making one needs no keys and no workers. */
#pragma once

#include "runtime/nodes/nodes.h"
#include "runtime/routines/plan.h"
#include "sched/schedule.h"

struct routine {
    struct set set;
    struct plan plan;
    struct computation computation;
    struct schedule schedule;
    void **ports;
};

/* Starts a recording for the plan's workers. The set, the ring and the plan must outlive it. */
void computation_start(struct computation *c, const struct set *set, const struct ring *ring,
                       const struct plan *plan);

/* NULL on failure. The ring and the plan's topology must outlive the routine. */
struct routine *routine_create(const struct nodes *excerpt, const struct ring *ring,
                               const struct plan *plan, struct fault *fault);
void routine_free(struct routine *routine);
/* A routine is planned at typical costs. This keeps its schedule, and prices its tasks at the rates
 * of the plan's machine. The excerpt is the one that it was made from. */
bool routine_reprice(struct routine *routine, const struct nodes *excerpt, struct fault *fault);

/* What stands for a set where its keys, memory or time are wanted: `batch` bootstraps, or NANDs, or
 * a rank's subtree of them; on a leveled set, one key switch. The excerpt goes to an empty list,
 * which nodes_free then frees. */
void typical_excerpt(struct nodes *excerpt, const struct plan *plan, unsigned batch);
struct routine *typical_routine(const struct set *set, const struct ring *ring,
                                const struct plan *plan, unsigned batch, struct fault *fault);
bool typical_reprice(struct routine *routine, unsigned batch, struct fault *fault);
