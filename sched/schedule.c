#include "sched/schedule.h"

#include "sched/aligned.h"
#include "sched/arena.h"
#include "sched/buffers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool allocate(struct schedule *s) {
    size_t steps = (size_t)s->step_count + 1, list_bytes = s->crew.workers * sizeof *s->lists;
    s->steps = calloc(steps, sizeof *s->steps);
    s->planned = calloc(steps, sizeof *s->planned);
    s->measured = calloc(steps, sizeof *s->measured);
    s->done = calloc(steps, sizeof *s->done);
    s->locations = calloc(s->graph->values.count, sizeof *s->locations);
    s->overwritten = calloc(s->graph->values.count, sizeof *s->overwritten);
    s->lists = allocate_aligned(CACHE_LINE, list_bytes);
    if (s->lists)
        memset(s->lists, 0, list_bytes);
    return s->steps && s->planned && s->measured && s->done && s->locations && s->overwritten &&
           s->lists;
}

static void fill_lists(struct schedule *s, const uint32_t *order, uint32_t *step_of) {
    for (uint32_t task = 0; task < s->step_count; task++)
        s->lists[s->planned[task].worker].end++;
    for (uint32_t worker = 0, begin = 0; worker < s->crew.workers; worker++) {
        uint32_t length = s->lists[worker].end;
        s->lists[worker].begin = s->lists[worker].end = begin;
        begin += length;
    }
    for (uint32_t i = 0; i < s->step_count; i++) {
        uint32_t id = order[i];
        const struct task *task = &s->graph->tasks.at[id];
        step_of[id] = s->lists[s->planned[id].worker].end++;
        s->steps[step_of[id]] =
            (struct step){task->run, task->args, id, (uint8_t)task->stage, task->anchor.bytes > 0};
        s->planned_nanos = fmax(s->planned_nanos, s->planned[id].end);
        if (task->scratch_bytes > s->scratch_bytes)
            s->scratch_bytes = task->scratch_bytes;
    }
}

/* Orders a step's waits with the latest first, so that a step that is not ready usually fails its
 * first check. */
static int compare_waits(const void *left, const void *right, void *planned) {
    double a = ((const struct span *)planned)[((const struct link *)left)->to].end;
    double b = ((const struct span *)planned)[((const struct link *)right)->to].end;
    return (a < b) - (a > b);
}

/* `waits` holds the reuse edges between tasks, and is used up. */
static bool link_steps(struct schedule *s, const struct flow *flow, link_array *waits,
                       const uint32_t *step_of) {
    for (uint32_t task = 0; task < s->step_count; task++)
        FOR_EACH_LINK (input, &flow->predecessors, task)
            ARRAY_PUSH(*waits, (struct link){task, *input});
    if (waits->count)
        qsort_r(waits->at, waits->count, sizeof *waits->at, compare_waits, s->planned);
    link_array wakes = {0};
    for (size_t i = 0; i < waits->count; i++) {
        struct link edge = waits->at[i];
        if (s->planned[edge.from].worker != s->planned[edge.to].worker)
            ARRAY_PUSH(wakes, (struct link){step_of[edge.to], s->planned[edge.from].worker});
        waits->at[i] = (struct link){step_of[edge.from], step_of[edge.to]};
    }
    bool linked = links_build(&s->waits, waits, s->step_count, s->step_count) &&
                  links_build(&s->wakes, &wakes, s->step_count, s->crew.workers);
    free(wakes.at);
    return linked;
}

bool schedule_build(struct schedule *s, const struct graph *graph, const struct crew *crew) {
    *s = (struct schedule){
        .graph = graph, .crew = *crew, .step_count = (uint32_t)graph->tasks.count};
    struct flow flow = {0};
    link_array waits = {0};
    uint32_t *order = calloc(2 * graph->tasks.count + 1, sizeof *order);
    bool built = order && !graph_failed(graph) && allocate(s) && flow_build(&flow, graph) &&
                 plan_tasks(graph, &flow, crew, s->planned, order) &&
                 assign_buffers(s, &flow, order, &waits);
    if (built) {
        uint32_t *step_of = order + s->step_count;
        fill_lists(s, order, step_of);
        built = link_steps(s, &flow, &waits, step_of);
    }
    free(order);
    free(waits.at);
    flow_free(&flow);
    return built;
}

void schedule_free(struct schedule *s) {
    free(s->steps);
    free(s->lists);
    free(s->locations);
    free(s->overwritten);
    free(s->planned);
    free(s->measured);
    free((void *)s->done);
    links_free(&s->waits);
    links_free(&s->wakes);
    *s = (struct schedule){0};
}

size_t schedule_memory(const struct schedule *s) {
    size_t bytes = s->step_count * (sizeof *s->steps + 2 * sizeof *s->planned) +
                   s->waits.first[s->step_count] * sizeof(struct link);
    for (unsigned worker = 0; worker < s->crew.workers; worker++)
        bytes += arena_block_bytes(s->lists[worker].buffer_bytes + s->scratch_bytes);
    return bytes;
}

void schedule_measured_spans(const struct schedule *s, struct span *spans) {
    for (uint32_t step = 0; step < s->step_count; step++)
        spans[s->steps[step].task] = s->measured[step];
}
