#include "runtime/routines/fit.h"

#include "kernels/scalar.h"
#include "sched/forecast.h"

#include <math.h>

enum { PAPER_SINGLE_SLOT_WORKERS = 32, FEW_WORKERS = 4 };

unsigned fewer_workers(unsigned workers) {
    if (workers <= 4)
        return workers - 1;
    unsigned power = 1U << floor_log2(workers - 1);
    return power * 3 / 2 < workers ? power * 3 / 2 : power;
}

/* The planner's rough latency at typical costs, with the time to wake the caller. */
static double planned_latency_nanos(const struct routine *routine) {
    return routine->schedule.planned_nanos +
           (routine->plan.crew.workers > 1 ? typical_costs.wake_nanos : 0);
}

double graph_work_nanos(const struct graph *graph) {
    double nanos = 0;
    for (size_t i = 0; i < graph->tasks.count; i++)
        nanos += task_nanos(&graph->tasks.at[i], typical_costs.core_bandwidth);
    return nanos;
}

double work_nanos(const struct routine *routine) {
    return graph_work_nanos(routine->schedule.graph);
}

/* A run knows the sizes of its caches, and no other cost. */
static double cautious_nanos(const struct routine *routine) {
    const struct costs *own = &routine->plan.crew.topology->costs;
    struct costs costs = typical_costs;
    costs.core_cache_bytes = own->core_cache_bytes;
    costs.shared_cache_bytes = own->shared_cache_bytes;
    return forecast_nanos(&routine->schedule, &costs, CAUTIOUS, NULL);
}

struct search {
    struct routine *best; /* NULL after a failure */
    double nanos;
    double (*judge)(const struct routine *routine);
    struct fault *fault;
};

/* Keeps the routine if it is the fastest so far, and frees the other. Returns its time. */
static double enter(struct search *s, struct routine *routine) {
    double nanos = routine ? s->judge(routine) : NAN;
    if (isnan(nanos)) {
        if (routine)
            (void)out_of_memory(s->fault, "the task graph");
        routine_free(routine);
        routine = NULL;
    }
    bool wins = !routine || nanos < s->nanos;
    routine_free(wins ? s->best : routine);
    s->best = wins ? routine : s->best;
    s->nanos = wins ? nanos : s->nanos;
    return nanos;
}

static double try_plan(struct search *s, const struct plan *plan) {
    return s->best ? enter(s, typical_routine(&s->best->set, s->best->computation.r.ring, plan, 1,
                                              s->fault))
                   : NAN;
}

struct candidate {
    struct plan plan;
    double nanos;
};

static bool try_change(struct search *s, struct candidate *c, const struct plan *changed) {
    double nanos = try_plan(s, changed);
    bool better = nanos < c->nanos;
    if (better)
        *c = (struct candidate){*changed, nanos};
    return better;
}

static bool try_pool(struct search *s, struct candidate *c, enum stage stage, enum distance reach) {
    struct plan plan = c->plan;
    struct pool pool = crew_pool_within(&plan.crew, reach);
    plan_set_pool(&plan, stage, pool);
    return pool.count != c->plan.crew.pools[stage].count && try_change(s, c, &plan);
}

static bool try_grain(struct search *s, struct candidate *c, double factor) {
    struct plan plan = c->plan;
    plan.grain.tasks_per_worker *= factor;
    return try_change(s, c, &plan);
}

/* Work that fills the machine wants all sockets, and a chain of short tasks one L3. With few
 * workers, whole primes are tasks enough. */
static void refine(struct search *s, struct candidate c) {
    static const enum stage stages[] = {STAGE_PRODUCT, STAGE_S2C, STAGE_SWITCH};
    if (c.plan.crew.workers <= FEW_WORKERS)
        return;
    for (size_t i = 0; s->best && i < sizeof stages / sizeof *stages; i++)
        if (stages[i] == STAGE_SWITCH || !try_pool(s, &c, stages[i], OTHER_PACKAGE))
            try_pool(s, &c, stages[i], SAME_CACHE);
    if (try_grain(s, &c, 2))
        try_grain(s, &c, 2);
    else
        try_grain(s, &c, 0.5);
}

/* A few workers share their caches, so the planner's own figure judges them well enough. Fewer
 * workers are refined only where their plain plan keeps up, and given up once it falls far behind.
 */
static struct routine *search_default(struct routine *first, struct fault *fault) {
    const struct plan given = first->plan;
    struct search s = {.nanos = INFINITY, .fault = fault};
    s.judge = given.crew.workers > FEW_WORKERS ? cautious_nanos : planned_latency_nanos;
    /* Fewer workers have fewer tasks to dispatch, which saves less than a fifth of the work. */
    double least_work = 0.8 * work_nanos(first);
    double plain = enter(&s, first), best_plain = plain;
    refine(&s, (struct candidate){given, plain});
    for (unsigned workers = fewer_workers(given.crew.workers);
         s.best && workers > 0 && least_work / workers < s.nanos && plain < 1.15 * best_plain;
         workers = fewer_workers(workers)) {
        struct plan plan;
        plan_default(&plan, given.crew.topology, workers);
        plan.rank = given.rank;
        plan.ranks = given.ranks;
        plain = try_plan(&s, &plan);
        if (plain < 1.03 * best_plain)
            refine(&s, (struct candidate){plan, plain});
        best_plain = fmin(best_plain, plain);
    }
    return s.best;
}

struct routine *plan_bootstrap(const struct set *set, const struct ring *ring,
                               const struct plan *plan, struct fault *fault) {
    struct plan fitted = *plan;
    struct pool *accmul = &fitted.crew.pools[STAGE_ACCMUL];
    fitted.kind = PLAN_FIXED;
    if (plan->kind == PLAN_PAPER && set->slots == 1 && accmul->count > PAPER_SINGLE_SLOT_WORKERS)
        accmul->count = PAPER_SINGLE_SLOT_WORKERS;
    struct routine *routine = typical_routine(set, ring, &fitted, 1, fault);
    return routine && plan->kind == PLAN_DEFAULT && !set_has_gates(set) && set_has_bootstrap(set)
               ? search_default(routine, fault)
               : routine;
}
