/* Hill climbing: each move changes one thing, and replaces the best plan only by beating it. */
#include "tools/study/tune.h"

#include "runtime/keys/placement.h"
#include "runtime/routines/fit.h"
#include "sched/clock.h"
#include "sched/forecast.h"
#include "tools/study/duel.h"

#include <math.h>
#include <string.h>

enum move {
    WIDEN_PRODUCT,
    WIDEN_S2C,
    MORE_WORKERS,
    FEWER_WORKERS,
    SPREAD,
    PACK,
    COARSER,
    FINER,
    LONGER_TASKS,
    SHORTER_TASKS,
    NARROW_PRODUCT,
    NARROW_S2C,
    NARROW_SWITCH,
    MOVES,
};

/* Sets result->won if the challenger is faster. False if the search must stop. */
typedef bool judge(void *context, const struct plan *holder, const struct plan *challenger,
                   struct duel *result);

struct search {
    tutti_runtime *runtime;
    struct trial trial;
    struct tuning *tuning;
    const struct plan *sides[2];
    double deadline, longest_sample; /* in seconds */
    uint64_t runs;
    struct fault *fault;
    bool failed;
};

/* ---- Moves ---- */

static void reseat(struct plan *plan, unsigned workers, bool spread) {
    crew_init(&plan->crew, plan->crew.topology, workers);
    if (spread)
        crew_spread(&plan->crew);
    for (enum stage stage = 0; workers <= plan->crew.topology->core_count && stage < STAGE_COUNT;
         stage++)
        plan->crew.pools[stage] =
            stage_is_wide(stage) ? crew_physical_pool(&plan->crew) : crew_socket_pool(&plan->crew);
}

static void resize_pool(struct plan *plan, enum stage stage, bool wider) {
    struct pool pool = plan->crew.pools[stage], socket = crew_socket_pool(&plan->crew);
    unsigned narrower = fewer_workers(fewer_workers(pool.count) + (pool.count == 1));
    if (wider)
        pool = pool.count < socket.count ? socket : (struct pool){0, plan->crew.workers};
    else
        pool.count = narrower ? narrower : 1;
    plan_set_pool(plan, stage, pool);
}

static void make_move(struct plan *plan, enum move move, unsigned threads) {
    unsigned workers = plan->crew.workers, cpus = plan->crew.topology->cpu_count;
    unsigned most = threads < cpus ? threads : cpus;
    if (move == MORE_WORKERS && workers < most)
        reseat(plan, 2 * workers < most ? 2 * workers : most, false);
    else if (move == FEWER_WORKERS && workers > 1)
        reseat(plan, fewer_workers(workers), false);
    else if (move == SPREAD || move == PACK)
        reseat(plan, workers, move == SPREAD);
    else if ((move == COARSER || move == FINER) && workers > 1)
        plan->grain.tasks_per_worker =
            fmin(fmax(plan->grain.tasks_per_worker * (move == FINER ? 2 : 0.5), 0.5), 16);
    else if ((move == LONGER_TASKS || move == SHORTER_TASKS) && workers > 1)
        plan->grain.least_nanos =
            fmin(fmax(plan->grain.least_nanos * (move == LONGER_TASKS ? 4 : 0.5), 1e3), 1e6);
    else if (move == WIDEN_PRODUCT || move == NARROW_PRODUCT)
        resize_pool(plan, STAGE_PRODUCT, move == WIDEN_PRODUCT);
    else if (move == WIDEN_S2C || move == NARROW_S2C)
        resize_pool(plan, STAGE_S2C, move == WIDEN_S2C);
    else if (move == NARROW_SWITCH)
        resize_pool(plan, STAGE_SWITCH, false);
}

static bool plans_equal(const struct plan *a, const struct plan *b) {
    return a->crew.workers == b->crew.workers &&
           a->grain.tasks_per_worker == b->grain.tasks_per_worker &&
           a->grain.least_nanos == b->grain.least_nanos &&
           memcmp(a->crew.cpu_of, b->crew.cpu_of, a->crew.workers * sizeof *a->crew.cpu_of) == 0 &&
           memcmp(a->crew.pools, b->crew.pools, STAGE_COUNT * sizeof *a->crew.pools) == 0;
}

static void climb(struct tuning *t, unsigned threads, judge *compare, void *context) {
    for (unsigned move = 0, fruitless = 0; fruitless < MOVES;
         move = (move + 1) % MOVES, fruitless++) {
        struct plan candidate = t->best;
        struct duel result;
        make_move(&candidate, (enum move)move, threads);
        if (plans_equal(&candidate, &t->best))
            continue;
        if (!compare(context, &t->best, &candidate, &result))
            return;
        t->tried++;
        if (result.won) {
            t->best = candidate;
            t->gain /= result.ratio;
            fruitless = 0;
        }
    }
    t->exhausted = true;
}

/* ---- Measurement ---- */

static bool must_stop(const struct search *s, double seconds_needed) {
    return *s->tuning->interrupted ||
           seconds_since(s->tuning->start_nanos) + seconds_needed > s->deadline;
}

static bool adopt(struct search *s, const struct plan *plan) {
    const struct subject *subject = s->trial.subject;
    const struct routine *bootstrap = NULL;
    if (runtime_set_plan(s->runtime, plan, s->fault))
        bootstrap = runtime_bootstrap(s->runtime, subject->set, s->fault);
    if (bootstrap)
        place_keys(&subject->keys->keyring, bootstrap);
    return bootstrap != NULL;
}

/* Takes the fastest run within a twentieth of a second. There are at least two runs, since the
 * first warms the plan up. */
static bool time_side(void *context, unsigned side, double *milliseconds) {
    struct search *s = context;
    uint64_t start = clock_nanos();
    if (must_stop(s, s->longest_sample))
        return false;
    progress_report(s->runtime->progress, "tuning",
                    fmin(seconds_since(s->tuning->start_nanos) / s->tuning->seconds, 0.99));
    s->failed = !adopt(s, s->sides[side]);
    *milliseconds = INFINITY;
    for (unsigned runs = 0; !s->failed && (runs < 2 || seconds_since(start) < 0.05); runs++) {
        struct run run = {0};
        if (must_stop(s, 0))
            return false;
        s->failed = !trial_run(&s->trial, s->runs++, &run, s->fault);
        *milliseconds = fmin(*milliseconds, run.milliseconds);
    }
    s->longest_sample = fmax(s->longest_sample, seconds_since(start));
    return !s->failed;
}

static bool challenge(void *context, const struct plan *holder, const struct plan *challenger,
                      struct duel *result) {
    struct search *s = context;
    s->sides[0] = holder;
    s->sides[1] = challenger;
    return duel(time_side, s, result);
}

/* A search keeps its luckiest duels, so the gain is measured once more, on fresh runs. */
static void confirm(struct search *s, const struct plan *start) {
    struct tuning *t = s->tuning;
    struct duel result;
    if (plans_equal(start, &t->best) || !challenge(s, start, &t->best, &result))
        return;
    t->gain = result.won ? 1 / result.ratio : 1;
    t->best = result.won ? t->best : *start;
}

bool tune(tutti_runtime *runtime, const struct subject *subject, struct tuning *tuning,
          struct fault *fault) {
    const struct routine *fitted = runtime_bootstrap(runtime, subject->set, fault);
    if (!fitted)
        return false;
    const struct plan start = fitted->plan;
    struct search s = {
        .runtime = runtime, .tuning = tuning, .deadline = 0.8 * tuning->seconds, .fault = fault};
    tuning->best = start;
    tuning->gain = 1;
    s.failed = !trial_create(&s.trial, runtime, subject, 1, fault);
    if (!s.failed)
        climb(tuning, runtime->threads, challenge, &s);
    s.deadline = tuning->seconds;
    if (!s.failed)
        confirm(&s, &start);
    progress_report(runtime->progress, "tuning", 1);
    trial_free(&s.trial);
    return !s.failed;
}

/* ---- Simulation ---- */

struct simulated_search {
    const struct set *set;
    struct ring ring;
    struct tuning *tuning;
    const struct progress *progress;
    struct fault *fault;
    bool failed;
};

/* Simulates at the cautious end, and frees the routine. The routine is NULL if making it failed. */
static double simulated_milliseconds(struct simulated_search *s, struct routine *routine) {
    double nanos = NAN;
    if (routine && typical_reprice(routine, 1, s->fault)) {
        nanos =
            forecast_nanos(&routine->schedule, &routine->plan.crew.topology->costs, CAUTIOUS, NULL);
        if (isnan(nanos))
            (void)out_of_memory(s->fault, "the task graph");
    }
    routine_free(routine);
    s->failed = isnan(nanos);
    return nanos * 1e-6;
}

/* A smaller gain than 1% says more about the model than about the machine. */
static bool compare_simulated(void *context, const struct plan *holder,
                              const struct plan *challenger, struct duel *result) {
    struct simulated_search *s = context;
    struct tuning *t = s->tuning;
    double spent = seconds_since(t->start_nanos) / t->seconds;
    (void)holder;
    if (*t->interrupted || spent >= 1)
        return false;
    progress_report(*s->progress, "tuning", spent);
    double milliseconds =
        simulated_milliseconds(s, typical_routine(s->set, &s->ring, challenger, 1, s->fault));
    result->ratio = milliseconds / t->simulated_milliseconds;
    result->won = result->ratio < 0.99;
    if (result->won)
        t->simulated_milliseconds = milliseconds;
    return !s->failed;
}

bool tune_simulated(const struct set *set, const struct plan *start, unsigned threads,
                    struct progress progress, struct tuning *tuning, struct fault *fault) {
    struct simulated_search s = {
        .set = set, .tuning = tuning, .progress = &progress, .fault = fault};
    struct routine *fitted = NULL;
    if (ring_init(&s.ring, set, isa_best()) || out_of_memory(fault, "the ring's tables"))
        fitted = plan_bootstrap(set, &s.ring, start, fault);
    tuning->best = fitted ? fitted->plan : *start;
    tuning->gain = 1;
    tuning->simulated_milliseconds = simulated_milliseconds(&s, fitted);
    if (!s.failed)
        climb(tuning, threads, compare_simulated, &s);
    progress_report(progress, "tuning", 1);
    ring_free(&s.ring);
    return !s.failed;
}
