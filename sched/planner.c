/* Every ready task queues at a preferred worker: the one that made most of its input, if that lies
 * within the task's portion. A worker takes its queue in recording order, which is depth first, so
 * rows are used while they are in cache. A worker with nothing to do takes the head of another
 * queue, nearest first, provided that the task would finish sooner for it. */
#include "sched/planner.h"

#include <math.h>
#include <stdlib.h>

enum { NOBODY = UINT16_MAX, DISPATCH_NANOS = 100 };

struct worker {
    ARRAY(uint32_t) queue; /* a binary heap of ready tasks, least first */
    double queued_nanos, busy_until;
    uint32_t running;
    bool busy, has_new_tasks;
};

struct planner {
    const struct graph *graph;
    const struct flow *flow;
    const struct crew *crew;
    const struct costs *costs;
    struct span *spans;
    uint32_t *order, *unfinished_inputs;
    struct worker *workers;
    double memory_busy_until[MAX_NODES]; /* a node's memory serves its streams in turn */
    bool spans_nodes, shares_cores;
    size_t started;
    double now;
};

/* ---- Costs ---- */

double task_nanos(const struct task *task, double bandwidth) {
    return DISPATCH_NANOS + task->compute_nanos +
           fmax(task->overlapped_nanos, (double)task->streamed_bytes / bandwidth);
}

static double nominal_nanos(const struct planner *p, uint32_t task) {
    return task_nanos(&p->graph->tasks.at[task], p->costs->core_bandwidth);
}

static unsigned producer_of(const struct planner *p, value v) {
    const struct links *writers = &p->flow->writers;
    return links_count(writers, v) ? p->spans[*links_begin(writers, v)].worker : NOBODY;
}

/* The time to fetch the inputs that other cores made: the longest latency, plus that of all
 * bytes. */
static double handover_nanos(const struct planner *p, uint32_t task, unsigned worker) {
    double latency = 0, transfer = 0;
    FOR_EACH_ACCESS (access, p->graph, task) {
        unsigned producer = access->writes ? NOBODY : producer_of(p, access->value);
        if (producer == NOBODY || producer == worker)
            continue;
        enum distance distance = crew_distance(p->crew, producer, worker);
        latency = fmax(latency, p->costs->latency_nanos[distance]);
        transfer += access->bytes / p->costs->link_bandwidth[distance];
    }
    return latency + transfer;
}

/* ---- Queues ---- */

static void enqueue(struct planner *p, struct worker *w, uint32_t task) {
    ARRAY_PUSH(w->queue, task);
    if (w->queue.failed)
        return;
    size_t at = w->queue.count - 1;
    for (; at > 0 && w->queue.at[(at - 1) / 2] > task; at = (at - 1) / 2)
        w->queue.at[at] = w->queue.at[(at - 1) / 2];
    w->queue.at[at] = task;
    w->queued_nanos += nominal_nanos(p, task);
    w->has_new_tasks = true;
}

static uint32_t dequeue(struct planner *p, struct worker *w) {
    uint32_t *heap = w->queue.at, head = heap[0], last = heap[--w->queue.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < w->queue.count; at = child) {
        child += child + 1 < w->queue.count && heap[child + 1] < heap[child];
        if (last < heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    w->queued_nanos -= nominal_nanos(p, head);
    return head;
}

/* The workers of the task's pool that its portion covers; at least one. */
static struct pool workers_of_portion(const struct planner *p, const struct task *task) {
    struct pool pool = p->crew->pools[task->stage];
    float count = (float)pool.count;
    unsigned first = (unsigned)lroundf(task->portion.begin * count);
    unsigned end = (unsigned)lroundf(task->portion.end * count);
    if (first >= end) {
        first = (unsigned)fminf((task->portion.begin + task->portion.end) / 2 * count, count - 1);
        end = first + 1;
    }
    return (struct pool){pool.first + first, end - first};
}

static unsigned preferred_worker(const struct planner *p, uint32_t task) {
    struct pool pool = workers_of_portion(p, &p->graph->tasks.at[task]);
    unsigned best = pool.first;
    double least = handover_nanos(p, task, best);
    FOR_EACH_LINK (input, &p->flow->predecessors, task) {
        unsigned worker = p->spans[*input].worker;
        if (worker == best || !pool_has(pool, worker))
            continue;
        double nanos = handover_nanos(p, task, worker);
        if (nanos < least) {
            least = nanos;
            best = worker;
        }
    }
    return best;
}

/* ---- Events ---- */

static double slowdown(const struct planner *p, unsigned worker) {
    double factor = crew_cpu(p->crew, worker)->slowness ? p->costs->small_core_slowdown : 1;
    for (unsigned other = 0; p->shares_cores && other < p->crew->workers; other++)
        if (p->workers[other].busy && crew_distance(p->crew, worker, other) == SAME_CORE)
            return factor * p->costs->sibling_slowdown;
    return factor;
}

static double finish_time(struct planner *p, uint32_t id, unsigned worker) {
    const struct costs *costs = p->costs;
    const struct task *task = &p->graph->tasks.at[id];
    bool local = task->anchor.bytes > 0 || !p->spans_nodes;
    double *memory = &p->memory_busy_until[crew_cpu(p->crew, worker)->node];
    double own = task_nanos(task, local ? costs->core_bandwidth : costs->remote_bandwidth);
    double end = p->now + handover_nanos(p, id, worker) + own * slowdown(p, worker);
    if (task->streamed_bytes == 0)
        return end;
    *memory = fmax(*memory, p->now) + (double)task->streamed_bytes / costs->node_bandwidth;
    return fmax(end, *memory);
}

static void start_head(struct planner *p, unsigned worker, unsigned owner) {
    uint32_t id = dequeue(p, &p->workers[owner]);
    struct worker *w = &p->workers[worker];
    w->busy_until = finish_time(p, id, worker);
    w->busy = true;
    w->running = id;
    p->spans[id] = (struct span){p->now, w->busy_until, worker};
    p->order[p->started++] = id;
}

static void finish(struct planner *p, unsigned worker) {
    struct worker *w = &p->workers[worker];
    p->now = w->busy_until;
    w->busy = false;

    FOR_EACH_LINK (next, &p->flow->successors, w->running)
        if (--p->unfinished_inputs[*next] == 0)
            enqueue(p, &p->workers[preferred_worker(p, *next)], *next);
}

static bool may_steal(const struct planner *p, unsigned thief, unsigned owner) {
    const struct worker *w = &p->workers[owner];
    if (p->workers[thief].busy || w->queue.count == 0)
        return false;
    const struct task *head = &p->graph->tasks.at[w->queue.at[0]];
    return crew_may_steal(p->crew, thief, owner, head->stage, head->anchor.bytes > 0);
}

/* Steals only if the thief would be done with the task before its owner is done with the queue. */
static bool steal(struct planner *p, unsigned thief, unsigned owner) {
    const struct worker *w = &p->workers[owner];
    uint32_t head = w->queue.at[0];
    double stolen = p->now + handover_nanos(p, head, thief) + nominal_nanos(p, head);
    if (stolen > w->busy_until + handover_nanos(p, head, owner) + w->queued_nanos)
        return false;
    start_head(p, thief, owner);
    return true;
}

/* The nearest worker that could steal from `worker`, or be robbed by it. Among equals, a thief
 * prefers the longest queue and an owner its neighbour. */
static unsigned nearest_partner(const struct planner *p, unsigned worker, bool as_thief) {
    unsigned best = NOBODY, count = p->crew->workers;
    enum distance least = DISTANCES;
    for (unsigned step = 1; step < count; step++) {
        unsigned other = (worker + step) % count;
        if (!(as_thief ? may_steal(p, worker, other) : may_steal(p, other, worker)))
            continue;
        enum distance distance = crew_distance(p->crew, worker, other);
        if (distance < least ||
            (distance == least && p->workers[other].queued_nanos > p->workers[best].queued_nanos)) {
            least = distance;
            best = other;
        }
    }
    return best;
}

/* Starts new tasks after worker `freed` has finished one. Owners start first, and then thieves. */
static void dispatch(struct planner *p, unsigned freed) {
    for (unsigned worker = 0; worker < p->crew->workers; worker++)
        if (!p->workers[worker].busy && p->workers[worker].queue.count)
            start_head(p, worker, worker);
    unsigned partner = p->workers[freed].busy ? NOBODY : nearest_partner(p, freed, true);
    if (partner != NOBODY)
        steal(p, freed, partner);
    for (unsigned owner = 0; owner < p->crew->workers; owner++) {
        struct worker *w = &p->workers[owner];
        while (w->has_new_tasks && w->queue.count &&
               (partner = nearest_partner(p, owner, false)) != NOBODY && steal(p, partner, owner))
            ;
        w->has_new_tasks = false;
    }
}

static unsigned next_to_finish(const struct planner *p) {
    unsigned next = NOBODY;
    for (unsigned worker = 0; worker < p->crew->workers; worker++)
        if (p->workers[worker].busy &&
            (next == NOBODY || p->workers[worker].busy_until < p->workers[next].busy_until))
            next = worker;
    return next;
}

static void run_in_virtual_time(struct planner *p) {
    for (uint32_t task = 0; task < p->graph->tasks.count; task++) {
        p->unfinished_inputs[task] = links_count(&p->flow->predecessors, task);
        if (p->unfinished_inputs[task] == 0)
            enqueue(p, &p->workers[preferred_worker(p, task)], task);
    }
    dispatch(p, 0);
    for (unsigned worker; (worker = next_to_finish(p)) != NOBODY;) {
        finish(p, worker);
        dispatch(p, worker);
    }
}

bool plan_tasks(const struct graph *graph, const struct flow *flow, const struct crew *crew,
                struct span *spans, uint32_t *order) {
    struct planner p = {.graph = graph, .flow = flow, .crew = crew, .spans = spans};
    p.costs = &typical_costs;
    p.order = order;
    p.spans_nodes = crew_node_count(crew) > 1;
    p.shares_cores = crew_physical_pool(crew).count < crew->workers;
    p.workers = calloc(crew->workers, sizeof *p.workers);
    p.unfinished_inputs = calloc(graph->tasks.count + 1, sizeof *p.unfinished_inputs);
    if (p.workers && p.unfinished_inputs)
        run_in_virtual_time(&p);
    for (unsigned worker = 0; p.workers && worker < crew->workers; worker++)
        free(p.workers[worker].queue.at);
    free(p.workers);
    free(p.unfinished_inputs);
    return p.started == graph->tasks.count;
}
