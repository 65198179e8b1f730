#include "runtime/executor/runtime.h"

#include "runtime/executor/cluster.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool isa_named(const char *name, enum isa *isa, struct fault *fault) {
    for (*isa = 0; *isa < ISA_COUNT; ++*isa)
        if (strcasecmp(name, isa_name(*isa)) == 0)
            return true;
    return fail(fault, FAULT_INVALID,
                "unknown instruction set '%.40s'; give portable, avx2, avx512, avx512-doubles or "
                "neon",
                name);
}

bool isa_from_name(const char *name, enum isa *isa, struct fault *fault) {
    *isa = isa_best();
    if (name && !isa_named(name, isa, fault))
        return false;
    /* The name "avx512" serves without IFMA too. */
    if (*isa == ISA_AVX512 && isa_best() == ISA_AVX512_DOUBLES)
        *isa = ISA_AVX512_DOUBLES;
    return isa_available(*isa) ||
           fail(fault, FAULT_UNSUPPORTED,
                "this processor has no %s; use %s, which is the default here", isa_name(*isa),
                isa_name(isa_best()));
}

/* A plan may leave threads of the budget idle; they have seats all the same, and make keys. */
static bool start_team(tutti_runtime *runtime, const struct crew *crew, unsigned threads,
                       struct fault *fault) {
    struct crew everyone = *crew;
    everyone.workers = threads;
    errno = 0;
    struct team *team = team_create(&everyone);
    if (!team && errno == ENOMEM)
        return fail(fault, FAULT_MEMORY, "out of memory for %u threads; ask for fewer", threads);
    if (!team)
        return fail(fault, FAULT_SYSTEM,
                    "cannot start %u threads (%s); ask for fewer, or raise the limit on memory or "
                    "on processes",
                    threads, strerror(errno));
    team_destroy(runtime->team);
    runtime->team = team;
    runtime->pinning = pinning_note(team, &everyone);
    return true;
}

bool runtime_start(tutti_runtime *runtime, const tutti_runtime_options *options,
                   const struct transport *transport, struct fault *fault) {
    pthread_mutex_init(&runtime->lock, NULL);
    if (options->threads > MAX_WORKERS)
        return fail(fault, FAULT_INVALID, "%zu threads are too many; give at most %d",
                    options->threads, MAX_WORKERS);
    runtime->threads = (unsigned)options->threads;
    runtime->progress = (struct progress){options->progress, options->progress_context,
                                          transport->ranks > 1 ? NULL : options->should_stop};
    if (!isa_from_name(options->isa, &runtime->isa, fault) ||
        !topology_open(&runtime->topology, NULL, fault) ||
        !keep_listed_cpus(&runtime->topology, options->cpus, fault))
        return false;
    if (transport->neighbours > 1)
        topology_keep_part(&runtime->topology, transport->neighbour, transport->neighbours);
    if (transport->ranks > 1 &&
        !(runtime->votes = calloc(transport->ranks, sizeof *runtime->votes)))
        return out_of_memory(fault, "a runtime");
    if (!plan_open(&runtime->plan, options->plan, &runtime->topology, &runtime->threads, fault))
        return false;
    runtime->topology.unpinned = options->unpinned || runtime->threads == 1;
    runtime->placement = placement_note(&runtime->topology);
    runtime->plan.rank = transport->rank;
    runtime->plan.ranks = transport->ranks;
    return start_team(runtime, &runtime->plan.crew, runtime->threads, fault);
}

void runtime_stop(tutti_runtime *runtime) {
    team_destroy(runtime->team);
    cache_free(&runtime->cache);
    if (runtime->transport.release)
        runtime->transport.release(runtime->transport.context);
    free(runtime->votes);
    topology_free(&runtime->topology);
    pthread_mutex_destroy(&runtime->lock);
}

bool runtime_enter(tutti_runtime *runtime, struct fault *fault) {
    if (!team_is_alive(runtime->team))
        return fail(fault, FAULT_SYSTEM,
                    "this runtime was made before a fork; create a new one in the child");
    pthread_mutex_lock(&runtime->lock);
    return true;
}

bool runtime_leave(tutti_runtime *runtime, bool result) {
    pthread_mutex_unlock(&runtime->lock);
    return result;
}

const struct ring *runtime_ring(tutti_runtime *runtime, const struct set *set,
                                struct fault *fault) {
    const struct cached_set *cached = cache_set(&runtime->cache, set, runtime->isa, fault);
    return cached ? &cached->ring : NULL;
}

const struct cached_set *runtime_set(tutti_runtime *runtime, const struct set *set,
                                     struct fault *fault) {
    struct cached_set *cached = cache_set(&runtime->cache, set, runtime->isa, fault);
    return cached && cache_plan(&runtime->cache, cached, set, &runtime->plan, fault) ? cached
                                                                                     : NULL;
}

const struct routine *runtime_bootstrap(tutti_runtime *runtime, const struct set *set,
                                        struct fault *fault) {
    const struct cached_set *cached = runtime_set(runtime, set, fault);
    return cached ? cached->bootstrap : NULL;
}

_Static_assert(offsetof(struct cached_set, ring) == 0, "a borrowed ring leads to its count");

const struct ring *borrow_ring(tutti_runtime *runtime, const struct set *set, struct fault *fault) {
    if (!runtime_enter(runtime, fault))
        return NULL;
    const struct ring *ring = runtime_ring(runtime, set, fault);
    if (ring)
        ((struct cached_set *)ring)->borrowers++;
    runtime_leave(runtime, true);
    return ring;
}

bool return_ring(const struct ring *ring, bool result) {
    if (ring)
        ((struct cached_set *)ring)->borrowers--;
    return result;
}

bool runtime_set_plan(tutti_runtime *runtime, const struct plan *plan, struct fault *fault) {
    if (!team_seats(runtime->team, &plan->crew) &&
        !start_team(runtime, &plan->crew, plan->crew.workers, fault))
        return false;
    cache_drop_routines(&runtime->cache);
    runtime->plan = *plan;
    return true;
}

static bool profile_replay(const struct routine *routine, struct stage_profile stages[MAX_STAGES]) {
    const struct schedule *schedule = &routine->schedule;
    struct span *spans = calloc(schedule->step_count + 1, sizeof *spans);
    if (spans)
        schedule_measured_spans(schedule, spans);
    bool profiled = spans && profile_stages(schedule->graph, spans, stages);
    free(spans);
    return profiled;
}

static bool is_of_last_call(const tutti_runtime *runtime, const struct cached_routine *entry) {
    return entry->replays && entry->call == runtime->calls;
}

/* A routine keeps the times of its last replay, which stand for its others in the call. */
bool runtime_profile(const tutti_runtime *runtime, struct stage_profile stages[MAX_STAGES]) {
    memset(stages, 0, MAX_STAGES * sizeof *stages);
    for (size_t i = 0; i < runtime->cache.routines.count; i++) {
        const struct cached_routine *entry = &runtime->cache.routines.at[i];
        struct stage_profile more[MAX_STAGES];
        if (!is_of_last_call(runtime, entry))
            continue;
        if (!profile_replay(entry->routine, more))
            return false;
        for (unsigned replay = 0; replay < entry->replays; replay++)
            profile_add(stages, more);
    }
    return true;
}

const struct routine *runtime_last(const tutti_runtime *runtime) {
    const struct routine *longest = NULL;
    for (size_t i = 0; i < runtime->cache.routines.count; i++) {
        const struct cached_routine *entry = &runtime->cache.routines.at[i];
        if (is_of_last_call(runtime, entry) &&
            (!longest || entry->routine->schedule.step_count > longest->schedule.step_count))
            longest = entry->routine;
    }
    return longest;
}
