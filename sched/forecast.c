#include "sched/forecast.h"

#include "sched/caches.h"
#include "sched/waiting.h"

#include <math.h>
#include <stdlib.h>

enum {
    NOBODY = UINT16_MAX,
    STEAL_MISSES = 3, /* a thief reads a list's head and its flag, and then claims it */
};

enum state { WAKING, RUNNING, WAITING };

struct actor {
    enum state state;
    uint32_t head, running; /* steps */
    unsigned sibling;       /* the next worker on the same core, which may be itself */
    double idle_since;
};

struct run {
    const struct schedule *s;
    const struct costs *costs;
    bool cautious;
    struct span *spans;
    struct caches caches;
    struct links releases; /* from a step to those that wait for it */
    uint32_t *waits_left;  /* by step */
    uint16_t *runner;      /* by step */
    struct actor actors[MAX_WORKERS];
    double until[MAX_WORKERS]; /* when each actor wakes, finishes or scans */
    double pool_latency[MAX_STAGES];
    double memory_busy_until[MAX_NODES], interconnect_busy_until;
    double now;
    uint32_t steps_left;
};

/* ---- What a step costs ---- */

static double latency(const struct run *r, unsigned a, unsigned b) {
    return a == b ? 0 : r->costs->latency_nanos[crew_distance(&r->s->crew, a, b)];
}

/* The time until a worker sees the flags that say that a step's inputs are done. In the hopeful
 * outlook, other cores' flags arrive together. In the cautious one, each core's arrive in turn, and
 * idle workers all over the pool have read the cache lines of this list's head and of this step's
 * flag. */
static double flag_nanos(const struct run *r, uint32_t step, unsigned worker) {
    uint64_t seen[MAX_WORKERS / 64] = {0};
    double longest = 0, all = 0;
    FOR_EACH_LINK (input, &r->s->waits, step) {
        unsigned other = r->runner[*input];
        double nanos = seen[other / 64] >> other % 64 & 1 ? 0 : latency(r, other, worker);
        seen[other / 64] |= (uint64_t)1 << other % 64;
        longest = fmax(longest, nanos);
        all += nanos;
    }
    return r->cautious ? all + 2 * r->pool_latency[r->s->steps[step].stage] : longest;
}

static double slowdown(const struct run *r, unsigned worker) {
    double factor = crew_cpu(&r->s->crew, worker)->slowness ? r->costs->small_core_slowdown : 1;
    for (unsigned other = r->actors[worker].sibling; other != worker;
         other = r->actors[other].sibling)
        if (r->actors[other].state == RUNNING)
            return factor * r->costs->sibling_slowdown;
    return factor;
}

/* A channel serves its users in turn. Returns the time at which it is done with this request. */
static double queue_for(double *busy_until, double now, double nanos) {
    return nanos > 0 ? *busy_until = fmax(*busy_until, now) + nanos : now;
}

/* Kernels prefetch keys but not rows, so a task waits for the rows that it reads. In the hopeful
 * outlook, its stores drain while it computes. */
static double finish_time(struct run *r, uint32_t id, unsigned worker, double start) {
    const struct task *task = &r->s->graph->tasks.at[id];
    struct traffic t = caches_run(&r->caches, id, worker);
    double own = task_nanos(task, INFINITY) + fmax(t.stream_nanos - task->overlapped_nanos, 0);
    own *= slowdown(r, worker);
    own = t.read_nanos + (r->cautious ? own + t.write_nanos : fmax(own, t.write_nanos));
    double memory = queue_for(&r->memory_busy_until[crew_cpu(&r->s->crew, worker)->node], r->now,
                              t.memory_bytes / r->costs->node_bandwidth);
    double interconnect = queue_for(&r->interconnect_busy_until, r->now,
                                    t.interconnect_bytes / r->costs->interconnect_bandwidth);
    return fmax(start + own, fmax(memory, interconnect));
}

/* ---- Workers ---- */

static bool head_is_ready(const struct run *r, unsigned owner) {
    uint32_t head = r->actors[owner].head;
    return head < r->s->lists[owner].end && r->waits_left[head] == 0;
}

static void start_head(struct run *r, unsigned worker, unsigned owner) {
    uint32_t step = r->actors[owner].head++, task = r->s->steps[step].task;
    double start = r->now + flag_nanos(r, step, worker) + STEAL_MISSES * latency(r, worker, owner);
    r->until[worker] = finish_time(r, task, worker, start);
    r->actors[worker].state = RUNNING;
    r->actors[worker].running = step;
    r->runner[step] = (uint16_t)worker;
    if (r->spans)
        r->spans[task] = (struct span){r->now, r->until[worker], worker};
}

static void start_if_ready(struct run *r, unsigned owner) {
    if (r->actors[owner].state == WAITING && head_is_ready(r, owner))
        start_head(r, owner, owner);
}

/* The nearest list with a ready head that `thief` may take. Clears *barred if the thief may take
 * any list's head, ready or not. */
static unsigned nearest_victim(const struct run *r, unsigned thief, bool *barred) {
    const struct crew *crew = &r->s->crew;
    unsigned best = NOBODY, owner = thief;
    enum distance least = DISTANCES;
    while (least > SAME_CACHE && (owner = owner + 1 < crew->workers ? owner + 1 : 0) != thief) {
        const struct step *step = &r->s->steps[r->actors[owner].head];
        bool ready = head_is_ready(r, owner);
        if ((!ready && !*barred) || r->actors[owner].head == r->s->lists[owner].end ||
            !crew_may_steal(crew, thief, owner, step->stage, step->anchored))
            continue;
        *barred = false;
        if (ready && crew_distance(crew, thief, owner) < least) {
            least = crew_distance(crew, thief, owner);
            best = owner;
        }
    }
    return best;
}

static void scan(struct run *r, unsigned worker) {
    bool barred = true;
    unsigned victim = nearest_victim(r, worker, &barred);
    if (victim != NOBODY) {
        start_head(r, worker, victim);
        start_if_ready(r, victim);
        return;
    }
    double most = (double)SCAN_PAUSE_NANOS * r->s->crew.workers * (barred ? BARRED_PAUSES : 1);
    r->until[worker] += fmin(r->now - r->actors[worker].idle_since, most);
}

static void release_waiters(struct run *r, uint32_t step) {
    r->steps_left--;
    FOR_EACH_LINK (next, &r->releases, step)
        if (--r->waits_left[*next] == 0)
            start_if_ready(r, r->s->planned[r->s->steps[*next].task].worker);
}

static void act(struct run *r, unsigned worker) {
    struct actor before = r->actors[worker];
    r->now = r->until[worker];
    if (before.state == WAITING) {
        scan(r, worker);
        return;
    }
    r->actors[worker].state = WAITING;
    r->actors[worker].idle_since = r->now;
    r->until[worker] = r->now + PATIENCE_NANOS;
    if (before.state == RUNNING)
        release_waiters(r, before.running);
    start_if_ready(r, worker);
}

static unsigned next_to_act(const struct run *r) {
    unsigned next = 0;
    double earliest = INFINITY;
    for (unsigned worker = 0; worker < r->s->crew.workers; worker++)
        if (r->until[worker] < earliest) {
            earliest = r->until[worker];
            next = worker;
        }
    return next;
}

/* ---- A replay ---- */

/* The caller wakes worker 0, and worker i wakes 2i and 2i + 1. */
static unsigned wake_hops(unsigned worker) {
    unsigned hops = 1;
    for (; worker > 0; worker /= 2)
        hops++;
    return hops;
}

static void seat_actors(struct run *r, enum outlook outlook) {
    const struct crew *crew = &r->s->crew;
    bool asleep = outlook == AFTER_IDLE && crew->workers > 1;
    for (unsigned worker = 0; worker < crew->workers; worker++) {
        unsigned sibling = (worker + 1) % crew->workers;
        while (crew_distance(crew, worker, sibling) != SAME_CORE)
            sibling = (sibling + 1) % crew->workers;
        r->actors[worker] = (struct actor){WAKING, r->s->lists[worker].begin, 0, sibling, 0};
        r->until[worker] =
            asleep ? wake_hops(worker) * r->costs->deep_wake_nanos : latency(r, 0, worker);
    }
    for (unsigned stage = 0; stage < MAX_STAGES && crew->workers > 1; stage++)
        r->pool_latency[stage] = r->costs->latency_nanos[crew_reach(crew, crew->pools[stage])];
}

static bool link_releases(struct run *r) {
    const struct schedule *s = r->s;
    link_array pairs = {0};
    for (uint32_t step = 0; step < s->step_count; step++) {
        r->waits_left[step] = links_count(&s->waits, step);
        FOR_EACH_LINK (input, &s->waits, step)
            ARRAY_PUSH(pairs, (struct link){*input, step});
    }
    bool linked = links_build(&r->releases, &pairs, s->step_count, s->step_count);
    free(pairs.at);
    return linked;
}

static double replay(struct run *r, enum outlook outlook) {
    seat_actors(r, outlook);
    for (r->steps_left = r->s->step_count; r->steps_left > 0;)
        act(r, next_to_act(r));
    if (r->s->crew.workers == 1) /* it is the caller */
        return r->now;
    return r->now + (r->cautious ? r->costs->deep_wake_nanos : r->costs->wake_nanos);
}

double forecast_nanos(const struct schedule *schedule, const struct costs *costs,
                      enum outlook outlook, struct span *spans) {
    struct run *r = calloc(1, sizeof *r);
    if (!r)
        return NAN;
    r->s = schedule;
    r->costs = costs;
    r->cautious = outlook != HOPEFUL;
    r->spans = spans;
    r->waits_left = calloc(schedule->step_count + 1, sizeof *r->waits_left);
    r->runner = calloc(schedule->step_count + 1, sizeof *r->runner);
    bool ready = r->waits_left && r->runner && link_releases(r) &&
                 caches_init(&r->caches, schedule, costs, r->cautious);
    double nanos = ready ? replay(r, outlook) : NAN;
    caches_free(&r->caches);
    links_free(&r->releases);
    free(r->waits_left);
    free(r->runner);
    free(r);
    return nanos;
}
