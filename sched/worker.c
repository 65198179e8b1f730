/* Replays a schedule, with no barrier, lock or shared queue. A worker claims the head of its own
 * list when that is ready, or else the ready head of another list, nearest first.
 *
 * A replay always ends, for this reason. All lists follow one topological order, so while steps are
 * left, some head is ready or some step is running. A worker that has waited for long surveys the
 * heads. It stays awake if it may take a ready one, and otherwise wakes the sleeping owner of a
 * ready one. Before it sleeps, it first marks itself asleep and then surveys. So a ready head is
 * seen either by the last worker to finish a step or move a head, or by the head's owner. Other
 * wake-ups only buy speed.
 *
 * Waking a core from a deep sleep takes longer than many steps. So a worker with a CPU to itself
 * never sleeps within a replay, and lingers after one. */
#include "sched/worker.h"

#include "sched/clock.h"
#include "sched/waiting.h"

#include <sched.h>

enum {
    NO_STEP = -1,
    /* A worker that loses LOST_NANOS of a replay takes its CPU for shared, for the next
     * CROWDED_NANOS. */
    LOST_NANOS = 500000,
    CROWDED_NANOS = 100000000,
    /* A worker lingers for LINGER_NANOS, or until another thread has had its CPU for
     * DISPLACED_NANOS. */
    LINGER_NANOS = 5000000,
    DISPLACED_NANOS = 200000,
};

static void relax(void) {
#if defined(__x86_64__)
    __asm__ volatile("pause");
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

void worker_wake(struct worker *worker) {
    if (atomic_load(&worker->asleep) && atomic_exchange(&worker->asleep, false))
        sem_post(&worker->alarm);
}

static void wake_if_present(struct team *team, unsigned worker) {
    if (worker < team->size)
        worker_wake(&team->workers[worker]);
}

/* ---- Steps ---- */

static int64_t head_of(const struct schedule *s, unsigned owner) {
    if (owner >= s->crew.workers)
        return NO_STEP;
    uint32_t head = atomic_load(&s->lists[owner].head);
    return head == s->lists[owner].end ? NO_STEP : (int64_t)head;
}

static bool is_ready(const struct schedule *s, int64_t step) {
    FOR_EACH_LINK (input, &s->waits, (size_t)step)
        if (atomic_load(&s->done[*input]) != s->epoch)
            return false;
    return true;
}

/* Any worker may take from the list of a thread that OpenMP did not grant. */
static bool may_take(const struct worker *w, const struct schedule *s, unsigned owner,
                     int64_t step) {
    return owner == w->index || owner >= w->team->size ||
           crew_may_steal(&s->crew, w->index, owner, s->steps[step].stage, s->steps[step].anchored);
}

static bool claim(struct schedule *s, unsigned owner, int64_t step) {
    unsigned head = (unsigned)step;
    return is_ready(s, step) &&
           atomic_compare_exchange_strong(&s->lists[owner].head, &head, head + 1);
}

static int64_t claim_own(const struct worker *w, struct schedule *s) {
    int64_t step = head_of(s, w->index);
    return step != NO_STEP && claim(s, w->index, step) ? step : NO_STEP;
}

/* Looks for a step to steal. It reads the flags only of heads that the worker may take, and clears
 * *barred if there is such a head. It tries the worker's own head between victims, since the plan
 * wants the worker there. */
static int64_t scan(const struct worker *w, const struct replay *replay, bool *barred) {
    struct schedule *s = replay->schedule;
    for (unsigned i = 0; i + 1 < w->team->crew.workers && !atomic_load(&replay->over); i++) {
        int64_t step = head_of(s, w->victims[i]);
        if (step != NO_STEP && may_take(w, s, w->victims[i], step)) {
            *barred = false;
            if (claim(s, w->victims[i], step))
                return step;
        }
        if ((step = claim_own(w, s)) != NO_STEP)
            return step;
    }
    return NO_STEP;
}

static uint64_t pause_after_scan(const struct schedule *s, uint64_t waited, bool barred) {
    uint64_t most = (uint64_t)SCAN_PAUSE_NANOS * s->crew.workers * (barred ? BARRED_PAUSES : 1);
    return waited < most ? waited : most;
}

static int64_t wait_for_step(const struct worker *w, const struct replay *replay) {
    uint64_t since = clock_nanos(), waited = 0, next_scan = PATIENCE_NANOS;
    while (!atomic_load(&replay->over) && waited < replay->spin_nanos) {
        bool scans = waited >= next_scan, barred = true;
        int64_t step = claim_own(w, replay->schedule);
        if (step != NO_STEP || (scans && (step = scan(w, replay, &barred)) != NO_STEP))
            return step;
        relax();
        waited = clock_nanos() - since;
        if (scans)
            next_scan = waited + pause_after_scan(replay->schedule, waited, barred);
    }
    return NO_STEP;
}

/* Runs `step` and what is ready behind it in the worker's own list. Returns how many. */
static unsigned run_steps(struct worker *w, const struct replay *replay, int64_t step) {
    struct schedule *s = replay->schedule;
    struct frame frame = {replay->bases, s->locations, w->memory.base};
    double start = (double)(clock_nanos() - replay->start_nanos);
    unsigned count = 0;
    for (; step != NO_STEP; step = claim_own(w, s), count++) {
        s->steps[step].run(s->steps[step].args, &frame);
        atomic_store(&s->done[step], s->epoch);
        double end = (double)(clock_nanos() - replay->start_nanos);
        s->measured[step] = (struct span){start, end, w->index};
        start = end;
        FOR_EACH_LINK (waiter, &s->wakes, (size_t)step)
            wake_if_present(w->team, *waiter);
    }
    return count;
}

void worker_work(struct worker *w, struct replay *replay) {
    for (int64_t step; (step = wait_for_step(w, replay)) != NO_STEP;) {
        unsigned count = run_steps(w, replay, step);
        atomic_store_explicit(&w->last_cpu, sched_getcpu(), memory_order_relaxed);
        if (atomic_fetch_sub(&replay->steps_left, count) == count) {
            atomic_store(&replay->over, true);
            sem_post(&w->team->finished);
        }
    }
}

/* Returns whether some ready step may be taken by this worker, and wakes the owners of others. */
static bool survey(struct worker *w, const struct replay *replay) {
    const struct schedule *s = replay->schedule;
    for (unsigned owner = 0; owner < s->crew.workers && !atomic_load(&replay->over); owner++) {
        int64_t step = head_of(s, owner);
        if (step == NO_STEP)
            continue;
        struct worker *other = &w->team->workers[owner];
        if (may_take(w, s, owner, step)) {
            if (is_ready(s, step))
                return true;
        } else if (atomic_load(&other->asleep) && is_ready(s, step)) {
            worker_wake(other);
        }
    }
    return false;
}

/* ---- Staying up, and sleeping ---- */

static bool has_own_cpu(const struct worker *w) {
    return w->pinned_cpu >= 0 && w->index < atomic_load(&w->team->spinners) &&
           clock_nanos() >= w->crowded_until &&
           clock_nanos() >= atomic_load(&w->team->crowded_until);
}

/* If workers spin on all CPUs, the system has no idle CPU for the other thread or for the caller.
 * Then all workers must give way. */
static void note_crowding(struct worker *w) {
    w->crowded_until = clock_nanos() + CROWDED_NANOS;
    if (atomic_load(&w->team->spinners) == w->team->crew.topology->cpu_count)
        atomic_store(&w->team->crowded_until, w->crowded_until);
}

/* A clock that advances only while the calling thread does not run. */
static int64_t absent_nanos(void) {
    struct timespec ran;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &ran);
    return (int64_t)clock_nanos() - (ran.tv_sec * 1000000000 + ran.tv_nsec);
}

/* Another process may have pinned a worker to the same CPU, which only lost time shows. Reading the
 * clock of lost time lets the system preempt the worker, so a worker that already knows that it
 * shares its CPU does not read it. */
static void take_part(struct worker *w, struct replay *replay) {
    if (!has_own_cpu(w)) {
        worker_work(w, replay);
        return;
    }
    int64_t absent = absent_nanos();
    do {
        worker_work(w, replay);
        if (absent_nanos() - absent > LOST_NANOS)
            note_crowding(w);
        survey(w, replay);
    } while (!atomic_load(&replay->over) && has_own_cpu(w));
}

/* Workers wake each other down a binary tree, so that nobody makes hundreds of system calls. */
static void spread_the_news(struct worker *w, const struct replay *replay) {
    for (unsigned child = 2 * w->index; child < 2 * w->index + 2; child++)
        if (child < replay->schedule->crew.workers)
            wake_if_present(w->team, child);
}

/* Returns the current replay or NULL. The replay stays valid until the worker calls leave. */
static struct replay *enter(struct team *team) {
    atomic_fetch_add(&team->visitors, 1);
    return atomic_load(&team->replay);
}

static void leave(struct team *team) {
    atomic_fetch_sub(&team->visitors, 1);
}

/* Works on the current replay, if there is one. Returns false if it is still under way. */
static bool visit(struct worker *w) {
    unsigned generation = atomic_load(&w->team->generation);
    struct replay *replay = enter(w->team);
    if (replay && generation != w->seen_generation)
        spread_the_news(w, replay);
    w->seen_generation = generation;
    if (replay && w->index < replay->schedule->crew.workers)
        take_part(w, replay);
    bool over = !replay || atomic_load(&replay->over);
    leave(w->team);
    return over;
}

static bool has_news(const struct worker *w) {
    return atomic_load(&w->team->generation) != w->seen_generation ||
           atomic_load(&w->team->stopping);
}

/* Awaits the next call. The worker yields, since the caller may need this very CPU to make that
 * call. The caller then gives the CPU back, so a worker that is late for a call must be sharing its
 * CPU with some other thread. */
static bool linger(struct worker *w) {
    uint64_t since = clock_nanos(), before = since, now = since;
    while (!has_news(w)) {
        if (now - since > LINGER_NANOS || now - before > DISPLACED_NANOS)
            return false;
        sched_yield();
        before = now;
        now = clock_nanos();
    }
    if (now > atomic_load(&w->team->called_nanos) + LOST_NANOS)
        note_crowding(w);
    return true;
}

static void sleep_unless_needed(struct worker *w) {
    atomic_store(&w->asleep, true);
    struct replay *replay = enter(w->team);
    bool has_step = replay && w->index < replay->schedule->crew.workers && survey(w, replay);
    leave(w->team);
    if (!(has_step || has_news(w)) || !atomic_exchange(&w->asleep, false))
        semaphore_wait(&w->alarm);
}

void worker_serve(struct worker *w) {
    while (!atomic_load(&w->team->stopping))
        if (!(visit(w) && has_own_cpu(w) && linger(w)))
            sleep_unless_needed(w);
}
