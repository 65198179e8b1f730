#include "sched/aligned.h"
#include "sched/clock.h"
#include "sched/worker.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* How long a worker spins for a step before it considers sleeping. The shorter time is for a worker
 * that shares its CPU or its quota with another of the team, since its spinning holds that one
 * up. */
enum { SPIN_NANOS = 400000, SHARED_SPIN_NANOS = 10000 };

/* ---- Threads ---- */

/* Even a worker that is not pinned is bound, to all the CPUs, since it has inherited the caller's
 * mask or an OpenMP place. */
static void bind_worker(struct team *team, unsigned index) {
    const struct topology *topology = team->crew.topology;
    const struct cpu *cpu = topology_roams(topology) ? NULL : crew_cpu(&team->crew, index);
    if (!topology_pin(topology, cpu))
        atomic_store(&team->bind_error, errno);
    else if (cpu)
        team->workers[index].pinned_cpu = (int)cpu->os_index;
}

static void join_team(void *context, unsigned index, unsigned size) {
    struct team *team = context;
    if (index == 0)
        team->size = size;
    bind_worker(team, index);
    if (atomic_fetch_add(&team->arrived, 1) + 1 == size)
        sem_post(&team->finished);
    worker_serve(&team->workers[index]);
    atomic_fetch_sub(&team->arrived, 1);
}

static void *run_team(void *argument) {
    struct team *team = argument;
    int error = run_on_threads(team->crew.workers, join_team, team);
    /* The count is already zero. The load shows ThreadSanitizer what libgomp's own barrier hides
     * from it. */
    (void)atomic_load(&team->arrived);
    if (error) {
        team->start_error = error;
        sem_post(&team->finished);
    }
    return NULL;
}

/* The team blocks every signal, so that the host's handlers run on the host's threads. Returns
 * an errno, or 0. */
static int start_threads(struct team *team) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&team->thread, NULL, run_team, team);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        return error;
    semaphore_wait(&team->finished);
    team->threaded = !team->start_error;
    if (!team->threaded)
        pthread_join(team->thread, NULL);
    return team->start_error;
}

static void stop_threads(struct team *team) {
    atomic_store(&team->stopping, true);
    for (unsigned i = 0; i < team->size; i++)
        worker_wake(&team->workers[i]);
    pthread_join(team->thread, NULL);
}

/* ---- Life cycle ---- */

static bool init_worker(struct team *team, unsigned index) {
    struct worker *w = &team->workers[index];
    unsigned count = team->crew.workers, listed = 0;
    w->team = team;
    w->index = index;
    w->pinned_cpu = -1;
    w->last_cpu = -1;
    sem_init(&w->alarm, 0, 0);
    w->victims = calloc(count, sizeof *w->victims);
    for (enum distance distance = 0; w->victims && distance < DISTANCES; distance++)
        for (unsigned step = 1; step < count; step++)
            if (crew_distance(&team->crew, index, (index + step) % count) == distance)
                w->victims[listed++] = (uint16_t)((index + step) % count);
    return w->victims != NULL;
}

static void *allocate_lines(size_t bytes) {
    void *lines = allocate_aligned(CACHE_LINE, bytes);
    return lines ? memset(lines, 0, bytes) : NULL;
}

struct team *team_create(const struct crew *crew) {
    struct team *team = allocate_lines(sizeof *team);
    if (!team)
        return NULL;
    const struct topology *topology = crew->topology;
    team->crew = *crew;
    team->size = 1;
    team->process = getpid();

    sem_init(&team->finished, 0, 0);
    bool binds = crew->workers > 1 && topology->node_count > 1 && !topology_roams(topology);
    for (unsigned node = 0; node < topology->node_count; node++)
        team->arenas[node].node = binds ? (int)topology->nodes[node].os_index : ANY_NODE;
    team->workers = allocate_lines(crew->workers * sizeof *team->workers);
    bool ready = team->workers != NULL;
    for (unsigned i = 0; team->workers && i < crew->workers; i++)
        ready &= init_worker(team, i);
    int error = !ready ? ENOMEM : crew->workers > 1 || topology->listed ? start_threads(team) : 0;
    if (!error)
        return team;
    team_destroy(team);
    errno = error;
    return NULL;
}

static struct arena *arena_of(struct team *team, unsigned worker) {
    return &team->arenas[crew_cpu(&team->crew, worker)->node];
}

void team_destroy(struct team *team) {
    if (!team)
        return;
    if (team->threaded && team_is_alive(team))
        stop_threads(team);
    for (unsigned i = 0; team->workers && i < team->crew.workers; i++) {
        arena_release(arena_of(team, i), &team->workers[i].memory);
        sem_destroy(&team->workers[i].alarm);
        free(team->workers[i].victims);
    }
    for (unsigned node = 0; node < MAX_NODES; node++)
        arena_close(&team->arenas[node]);
    sem_destroy(&team->finished);
    free(team->bases.at);
    free(team->workers);
    free(team);
}

unsigned team_size(const struct team *team) {
    return team->size;
}

unsigned team_pinned(const struct team *team) {
    unsigned pinned = 0;
    for (unsigned i = 0; i < team->size; i++)
        pinned += team->workers[i].pinned_cpu >= 0;
    return pinned;
}

int team_pinned_cpu(const struct team *team, unsigned worker) {
    return team->workers[worker].pinned_cpu;
}

int team_bind_error(const struct team *team) {
    return atomic_load(&team->bind_error);
}

int team_last_cpu(const struct team *team, unsigned worker) {
    return atomic_load(&team->workers[worker].last_cpu);
}

bool team_seats(const struct team *team, const struct crew *crew) {
    return crew->workers <= team->crew.workers &&
           memcmp(crew->cpu_of, team->crew.cpu_of, crew->workers * sizeof *crew->cpu_of) == 0;
}

bool team_is_alive(const struct team *team) {
    return team->process == getpid();
}

/* ---- Replay ---- */

static size_t buffer_offset(const struct schedule *schedule) {
    return round_up(schedule->scratch_bytes, CACHE_LINE);
}

bool team_reserve(struct team *team, const struct schedule *schedule) {
    for (unsigned i = 0; i < team->crew.workers; i++) {
        struct block *memory = &team->workers[i].memory;
        size_t buffers = i < schedule->crew.workers ? schedule->lists[i].buffer_bytes : 0;
        if (memory->bytes >= buffer_offset(schedule) + buffers)
            continue;
        struct block larger = arena_allocate(arena_of(team, i), buffer_offset(schedule) + buffers);
        if (!larger.base)
            return false;
        arena_release(arena_of(team, i), memory);
        *memory = larger;
    }
    team->bases.failed = false;
    while (!team->bases.failed &&
           team->bases.count < schedule->graph->port_count + team->crew.workers)
        ARRAY_PUSH(team->bases, NULL);
    return !team->bases.failed;
}

static void bind_and_rewind(struct team *team, struct schedule *schedule, void *const *ports) {
    uint32_t port_count = schedule->graph->port_count;
    for (uint32_t port = 0; port < port_count; port++)
        team->bases.at[port] = ports[port]; /* NOLINT(*.Assign): team_for has no ports */
    for (unsigned i = 0; i < schedule->crew.workers; i++) {
        char *memory = team->workers[i].memory.base;
        team->bases.at[port_count + i] = memory ? memory + buffer_offset(schedule) : NULL;
        atomic_store_explicit(&schedule->lists[i].head, schedule->lists[i].begin,
                              memory_order_relaxed);
    }
    schedule->epoch++;
}

void team_replay(struct team *team, struct schedule *schedule, void *const *ports) {
    if (schedule->step_count == 0)
        return;
    bind_and_rewind(team, schedule, ports);
    const struct topology *topology = team->crew.topology;
    unsigned workers = schedule->crew.workers;
    bool shares_cpus = workers > topology->cpu_count || workers > topology->quota;
    struct replay replay = {.schedule = schedule,
                            .bases = team->bases.at,
                            .start_nanos = clock_nanos(),
                            .spin_nanos = shares_cpus ? SHARED_SPIN_NANOS : SPIN_NANOS,
                            .steps_left = schedule->step_count};
    if (team->threaded) {
        atomic_store(&team->called_nanos, replay.start_nanos);
        atomic_store(&team->spinners, shares_cpus ? 0 : workers);
        atomic_store(&team->replay, &replay);
        atomic_fetch_add(&team->generation, 1);
        worker_wake(&team->workers[0]);
    } else {
        while (!atomic_load(&replay.over))
            worker_work(&team->workers[0], &replay);
    }
    semaphore_wait(&team->finished);
    atomic_store(&team->replay, NULL);
    while (atomic_load(&team->visitors) > 0)
        sched_yield();
}

/* ---- Loops, as graphs of independent tasks ---- */

struct chunk {
    loop_body *body;
    void *context;
    size_t begin, end;
};

static void run_chunk(const void *args, const struct frame *frame) {
    const struct chunk *chunk = args;
    for (size_t i = chunk->begin; i < chunk->end; i++)
        chunk->body(chunk->context, i, frame->scratch);
}

bool team_for(struct team *team, size_t begin, size_t end, size_t scratch_bytes, loop_body *body,
              void *context) {
    enum { CHUNKS_PER_WORKER = 8, NOMINAL_NANOS = 1000000 };
    size_t length = end - begin, most = (size_t)CHUNKS_PER_WORKER * team->crew.workers;
    unsigned count = (unsigned)(length < most ? length : most);
    struct graph graph;
    graph_init(&graph);
    struct chunk *chunks = graph_args(&graph, (count + 1) * sizeof *chunks);
    for (unsigned i = 0; chunks && i < count; i++) {
        chunks[i] = (struct chunk){body, context, begin + length * i / count,
                                   begin + length * (i + 1) / count};
        graph.portion = portion_part((struct portion){0, 1}, i, 1, count);
        graph_add(&graph, (struct task){.run = run_chunk,
                                        .args = &chunks[i],
                                        .name = "loop",
                                        .scratch_bytes = scratch_bytes,
                                        .compute_nanos = NOMINAL_NANOS});
    }
    struct crew everyone = team->crew;
    everyone.pools[0] = (struct pool){0, everyone.workers};
    struct schedule schedule;
    bool ready = schedule_build(&schedule, &graph, &everyone) && team_reserve(team, &schedule);
    void *no_ports[1] = {NULL};
    if (ready)
        team_replay(team, &schedule, no_ports);
    schedule_free(&schedule);
    graph_free(&graph);
    return ready;
}
