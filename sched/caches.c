#include "sched/caches.h"

#include <math.h>
#include <stdlib.h>

/* Where and when a task last ran. The intakes are the bytes that had entered its caches by its end,
 * less the bytes that it touched. */
struct visit {
    double core_intake, shared_intake;
    unsigned worker, replay;
};

enum level { OWN_CORE, OWN_CACHE, OTHER_CACHE, MEMORY };

struct source {
    enum level level;
    enum distance distance;
    double bandwidth;
};

/* ---- Finding bytes ---- */

/* Where `worker` finds what a task touched. */
static struct source source_after(const struct caches *c, uint32_t task, unsigned worker) {
    const struct visit *visit = &c->visits[task];
    const struct costs *costs = c->costs;
    enum distance distance = crew_distance(&c->schedule->crew, visit->worker, worker);
    bool in_core = c->core_intake[visit->worker] - visit->core_intake <= c->core_capacity;
    double since = c->shared_intake[c->shared_cache_of[visit->worker]] - visit->shared_intake;
    if (in_core && distance == SAME_CORE)
        return (struct source){OWN_CORE, distance, INFINITY};
    if (!in_core && since > c->shared_capacity)
        return (struct source){
            MEMORY, distance,
            distance <= SAME_NODE ? costs->core_bandwidth
                                  : fmin(costs->remote_bandwidth, costs->link_bandwidth[distance])};
    if (distance > SAME_CACHE)
        return (struct source){OTHER_CACHE, distance, costs->link_bandwidth[distance]};
    return (struct source){OWN_CACHE, distance,
                           in_core ? costs->link_bandwidth[distance] : costs->cache_bandwidth};
}

/* Finds the best copy that one of the readers left under the worker's own L3, in `replay` or
 * later. */
static struct source nearest_copy(const struct caches *c, const struct links *readers, size_t list,
                                  unsigned worker, unsigned replay) {
    struct source best = {MEMORY, SAME_NODE, 0};
    FOR_EACH_LINK (reader, readers, list) {
        const struct visit *visit = &c->visits[*reader];
        if (visit->replay < replay ||
            c->shared_cache_of[visit->worker] != c->shared_cache_of[worker])
            continue;
        struct source source = source_after(c, *reader, worker);
        if (source.level == OWN_CORE)
            return source;
        if (source.level == OWN_CACHE)
            best = (struct source){OWN_CACHE, SAME_CACHE, c->costs->cache_bandwidth};
    }
    return best;
}

static double fetch(struct traffic *traffic, struct source source, double bytes) {
    traffic->touched_bytes += bytes;
    traffic->bytes += source.level > OWN_CORE ? bytes : 0;
    traffic->shared_bytes += source.level > OWN_CACHE ? bytes : 0;
    traffic->memory_bytes += source.level == MEMORY ? bytes : 0;
    traffic->interconnect_bytes += source.distance == OTHER_PACKAGE ? bytes : 0;
    return bytes / source.bandwidth;
}

/* ---- A task's accesses ---- */

/* Tasks that read only a part of a value read different parts, and so leave no copy for each
 * other. */
static double read_nanos(const struct caches *c, struct traffic *traffic,
                         const struct access *access, unsigned worker) {
    value v = access->value;
    double nanos = 0, writers = links_count(&c->flow.writers, v);
    if (access->bytes == c->schedule->graph->values.at[v].bytes) {
        struct source copy = nearest_copy(c, &c->flow.readers, v, worker, c->replay);
        if (copy.level == OWN_CORE || (copy.level == OWN_CACHE && c->spans_nodes))
            return fetch(traffic, copy, access->bytes);
    }
    if (writers == 0)
        return fetch(traffic, (struct source){MEMORY, SAME_NODE, c->costs->core_bandwidth},
                     access->bytes);
    FOR_EACH_LINK (writer, &c->flow.writers, v)
        nanos += fetch(traffic, source_after(c, *writer, worker), access->bytes / writers);
    return nanos;
}

/* A core must own a line to write it, so it takes the buffer from its last reader. */
static double write_nanos(const struct caches *c, struct traffic *traffic, value v,
                          unsigned worker) {
    value before = c->schedule->overwritten[v] ? c->schedule->overwritten[v] : v;
    const struct links *users = flow_last_users(&c->flow, before);
    uint32_t last = links_end(users, before)[-1];
    double bytes = (double)c->schedule->graph->values.at[v].bytes;
    return fetch(traffic, source_after(c, last, worker), bytes / links_count(&c->flow.writers, v));
}

static double stream_nanos(const struct caches *c, struct traffic *traffic, uint32_t id,
                           unsigned worker) {
    const struct task *task = &c->schedule->graph->tasks.at[id];
    double bytes = (double)task->streamed_bytes;
    bool interleaved = c->spans_nodes && task->anchor.bytes == 0;
    struct source source = nearest_copy(c, &c->twins, c->first_twin[id], worker, 1);
    if (source.level == MEMORY)
        source.bandwidth = interleaved ? c->costs->remote_bandwidth : c->costs->core_bandwidth;
    if (source.level == OWN_CACHE && interleaved)
        source.bandwidth = c->interleaved_bandwidth;
    if (source.level == MEMORY && interleaved && c->spans_sockets)
        traffic->interconnect_bytes += bytes / 2;
    return fetch(traffic, source, bytes);
}

struct traffic caches_run(struct caches *c, uint32_t task, unsigned worker) {
    const struct graph *graph = c->schedule->graph;
    struct traffic traffic = {0};
    double *shared_intake = &c->shared_intake[c->shared_cache_of[worker]];
    FOR_EACH_ACCESS (access, graph, task)
        if (access->writes)
            traffic.write_nanos += write_nanos(c, &traffic, access->value, worker);
        else
            traffic.read_nanos += read_nanos(c, &traffic, access, worker);
    if (graph->tasks.at[task].streamed_bytes)
        traffic.stream_nanos = stream_nanos(c, &traffic, task, worker);
    c->core_intake[worker] += traffic.bytes;
    *shared_intake += traffic.shared_bytes;
    c->visits[task] = (struct visit){c->core_intake[worker] - traffic.touched_bytes,
                                     *shared_intake - traffic.touched_bytes, worker, c->replay};
    return traffic;
}

/* ---- Life cycle ---- */

static int compare_streams(const void *left, const void *right, void *graph) {
    const struct task *tasks = ((const struct graph *)graph)->tasks.at;
    uint64_t a = tasks[((const struct link *)left)->to].stream;
    uint64_t b = tasks[((const struct link *)right)->to].stream;
    return (a > b) - (a < b);
}

static bool find_twins(struct caches *c, const struct graph *graph) {
    link_array pairs = {0};
    for (uint32_t task = 0; task < graph->tasks.count; task++)
        if (graph->tasks.at[task].streamed_bytes)
            ARRAY_PUSH(pairs, (struct link){task, task});
    if (pairs.count)
        qsort_r(pairs.at, pairs.count, sizeof *pairs.at, compare_streams, (void *)graph);
    for (size_t i = 0; i < pairs.count; i++) {
        struct link *pair = &pairs.at[i];
        if (i > 0 && graph->tasks.at[pair->to].stream &&
            compare_streams(pair - 1, pair, (void *)graph) == 0)
            pair->from = pair[-1].from;
        c->first_twin[pair->to] = pair->from;
    }
    bool found = links_build(&c->twins, &pairs, graph->tasks.count, graph->tasks.count);
    free(pairs.at);
    return found;
}

/* Warms the empty caches: each task runs on its planned worker, in the order of recording. */
static void replay_once(struct caches *c) {
    const struct schedule *s = c->schedule;
    for (uint32_t task = 0; task < s->step_count; task++)
        c->visits[task] = (struct visit){-INFINITY, -INFINITY, s->planned[task].worker, 0};
    c->replay = 1;
    for (uint32_t task = 0; task < s->step_count; task++)
        caches_run(c, task, s->planned[task].worker);
    c->replay = 2;
}

bool caches_init(struct caches *c, const struct schedule *schedule, const struct costs *costs,
                 bool cautious) {
    const struct crew *crew = &schedule->crew;
    double share = cautious ? 0.5 : 1;
    *c = (struct caches){.schedule = schedule,
                         .costs = costs,
                         .core_capacity = share * costs->core_cache_bytes,
                         .shared_capacity = share * costs->shared_cache_bytes,
                         .interleaved_bandwidth = cautious ? costs->link_bandwidth[SAME_PACKAGE]
                                                           : costs->cache_bandwidth,
                         .spans_nodes = crew_node_count(crew) > 1,
                         .spans_sockets =
                             crew_reach(crew, (struct pool){0, crew->workers}) == OTHER_PACKAGE};
    for (unsigned worker = 0; worker < crew->workers; worker++)
        c->shared_cache_of[worker] = (uint16_t)crew_cache_leader(crew, worker);
    c->visits = calloc(schedule->step_count + 1, sizeof *c->visits);
    c->first_twin = calloc(schedule->step_count + 1, sizeof *c->first_twin);
    if (!c->visits || !c->first_twin || !flow_build(&c->flow, schedule->graph) ||
        !find_twins(c, schedule->graph))
        return false;
    replay_once(c);
    return true;
}

void caches_free(struct caches *c) {
    flow_free(&c->flow);
    links_free(&c->twins);
    free(c->first_twin);
    free(c->visits);
}
