#include "sched/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct event {
    double time;
    unsigned stage;
    int change;
};

static int compare_events(const void *left, const void *right) {
    const struct event *a = left, *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : b->change - a->change;
}

static void split_time(const struct event *events, size_t count, struct stage_profile *stages) {
    int running[MAX_STAGES] = {0}, total = 0;
    double before = 0;
    for (const struct event *event = events; event < events + count; event++) {
        if (total == 0)
            stages[event->stage].nanos += event->time - before;
        for (unsigned stage = 0; total > 0 && stage < MAX_STAGES; stage++)
            stages[stage].nanos += (event->time - before) * running[stage] / total;
        running[event->stage] += event->change;
        total += event->change;
        before = event->time;
    }
}

bool profile_stages(const struct graph *graph, const struct span *spans,
                    struct stage_profile stages[MAX_STAGES]) {
    size_t count = graph->tasks.count;
    struct event *events = calloc(2 * count + 1, sizeof *events);
    if (!events)
        return false;
    memset(stages, 0, MAX_STAGES * sizeof *stages);
    for (size_t i = 0; i < count; i++) {
        const struct task *task = &graph->tasks.at[i];
        events[2 * i] = (struct event){spans[i].start, task->stage, 1};
        events[2 * i + 1] = (struct event){spans[i].end, task->stage, -1};
        stages[task->stage].work_nanos += spans[i].end - spans[i].start;
        stages[task->stage].streamed_bytes += (double)task->streamed_bytes;
        stages[task->stage].tasks++;
    }
    qsort(events, 2 * count, sizeof *events, compare_events);
    split_time(events, 2 * count, stages);
    free(events);
    return true;
}

void profile_add(struct stage_profile stages[MAX_STAGES],
                 const struct stage_profile more[MAX_STAGES]) {
    for (unsigned i = 0; i < MAX_STAGES; i++) {
        stages[i].nanos += more[i].nanos;
        stages[i].work_nanos += more[i].work_nanos;
        stages[i].critical_nanos += more[i].critical_nanos;
        stages[i].streamed_bytes += more[i].streamed_bytes;
        stages[i].tasks += more[i].tasks;
    }
}

/* The longest chain of tasks that ends with a given task. */
struct chain {
    double own_nanos, nanos;
    uint32_t previous; /* the task itself, if the chain starts with it */
};

static uint32_t longest_chain(const struct graph *graph, const struct flow *flow,
                              struct chain *chains) {
    uint32_t longest = 0;
    for (uint32_t task = 0; task < graph->tasks.count; task++) {
        struct chain *chain = &chains[task];
        chain->previous = task;
        FOR_EACH_LINK (input, &flow->predecessors, task)
            if (chains[*input].nanos > chain->nanos) {
                chain->nanos = chains[*input].nanos;
                chain->previous = *input;
            }
        chain->nanos += chain->own_nanos;
        longest = chain->nanos > chains[longest].nanos ? task : longest;
    }
    return longest;
}

static int compare_streams(const void *left, const void *right) {
    uint64_t a = (*(const struct task *const *)left)->stream;
    uint64_t b = (*(const struct task *const *)right)->stream;
    return (a > b) - (a < b);
}

/* The streamed bytes that the crew's caches cannot hold, each counted once. Returns NAN if there is
 * no memory. */
static double uncached_bytes(const struct graph *graph, const struct crew *crew) {
    const struct costs *costs = &crew->topology->costs;
    const struct task **tasks = calloc(graph->tasks.count + 1, sizeof(const struct task *));
    if (!tasks)
        return NAN;
    double bytes = -costs->core_cache_bytes * crew_core_count(crew);
    for (unsigned worker = 0; worker < crew->workers; worker++)
        bytes -= crew_cache_leader(crew, worker) == worker ? costs->shared_cache_bytes : 0;
    for (size_t i = 0; i < graph->tasks.count; i++)
        tasks[i] = &graph->tasks.at[i];
    qsort((void *)tasks, graph->tasks.count, sizeof(const struct task *), compare_streams);
    for (size_t i = 0; i < graph->tasks.count; i++)
        if (i == 0 || !tasks[i]->stream || tasks[i]->stream != tasks[i - 1]->stream)
            bytes += (double)tasks[i]->streamed_bytes;
    free((void *)tasks);
    return fmax(bytes, 0);
}

bool profile_bounds(const struct graph *graph, const struct crew *crew, const struct span *spans,
                    struct bounds *bounds, struct stage_profile stages[MAX_STAGES]) {
    const struct costs *costs = &crew->topology->costs;
    struct flow flow;
    struct chain *chains = calloc(graph->tasks.count + 1, sizeof *chains);
    bool ready = flow_build(&flow, graph) && chains;
    double cores = crew_core_count(crew);
    double bandwidth =
        fmin(cores * costs->core_bandwidth, crew_node_count(crew) * costs->node_bandwidth);
    *bounds = (struct bounds){.streaming = uncached_bytes(graph, crew) / bandwidth};
    ready = ready && !isnan(bounds->streaming);
    for (size_t i = 0; ready && i < graph->tasks.count; i++) {
        const struct task *task = &graph->tasks.at[i];
        chains[i].own_nanos = spans ? spans[i].end - spans[i].start : task_nanos(task, INFINITY);
        bounds->work_per_core += chains[i].own_nanos / cores;
    }
    for (uint32_t task = ready ? longest_chain(graph, &flow, chains) : 0;
         ready && graph->tasks.count; task = chains[task].previous) {
        bounds->critical_path += chains[task].own_nanos;
        stages[graph->tasks.at[task].stage].critical_nanos += chains[task].own_nanos;
        if (chains[task].previous == task)
            break;
    }
    flow_free(&flow);
    free(chains);
    return ready;
}
