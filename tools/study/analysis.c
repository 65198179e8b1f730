#include "tools/study/analysis.h"

#include <math.h>

static json_t *stage_analysis(const struct stage_profile *stage, unsigned workers) {
    return json_pack("{si sf sf sf sf sf}", "tasks", stage->tasks, "ms", stage->nanos * 1e-6,
                     "work_ms", stage->work_nanos * 1e-6, "critical_path_ms",
                     stage->critical_nanos * 1e-6, "idle_ms",
                     fmax(stage->nanos * workers - stage->work_nanos, 0) * 1e-6, "bandwidth_gb_s",
                     stage->streamed_bytes / fmax(stage->nanos, 1));
}

static const char *largest_bound(const struct bounds *b, double *nanos) {
    *nanos = fmax(b->critical_path, fmax(b->work_per_core, b->streaming));
    if (*nanos == b->work_per_core)
        return "work per core";
    return *nanos == b->critical_path ? "critical path" : "memory bandwidth";
}

bool add_analysis(json_t *result, const struct routine *routine, const struct span *spans,
                  bool measured) {
    const struct crew *crew = &routine->plan.crew;
    struct stage_profile stages[MAX_STAGES];
    struct bounds bounds;
    if (!profile_stages(routine->schedule.graph, spans, stages) ||
        !profile_bounds(routine->schedule.graph, crew, measured ? spans : NULL, &bounds, stages))
        return false;
    json_t *by_stage = json_object();
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stages[stage].tasks)
            put(by_stage, stage_names[stage], stage_analysis(&stages[stage], crew->workers));
    /* A measured task's time has its streaming in it, and this machine's bandwidth is not known. */
    bounds.streaming = measured ? 0 : bounds.streaming;
    double lower_bound;
    const char *limit = largest_bound(&bounds, &lower_bound);
    put(result, "analysis",
        json_pack("{so sf sf so sf ss}", "stages", by_stage, "critical_path_ms",
                  bounds.critical_path * 1e-6, "work_per_core_ms", bounds.work_per_core * 1e-6,
                  "streaming_ms", measured ? json_null() : json_real(bounds.streaming * 1e-6),
                  "lower_bound_ms", lower_bound * 1e-6, "limited_by", limit));
    return true;
}

json_t *plan_report(const struct plan *plan) {
    json_t *pools = json_object();
    for (enum stage stage = STAGE_S2C; stage < STAGE_COUNT; stage++)
        put(pools, stage_names[stage], json_count(plan->crew.pools[stage].count));
    return json_pack("{si so sf sf}", "workers", plan->crew.workers, "pools", pools,
                     "tasks_per_worker", plan->grain.tasks_per_worker, "least_task_us",
                     plan->grain.least_nanos / 1e3);
}

static void name_track(json_t *events, const char *kind, json_int_t process, unsigned worker,
                       json_t *name) {
    json_array_append_new(events, json_pack("{ss ss sI si s{so}}", "ph", "M", "name", kind, "pid",
                                            process, "tid", worker + 1, "args", "name", name));
}

static json_int_t last_process(const json_t *events) {
    return json_integer_value(
        json_object_get(json_array_get(events, json_array_size(events) - 1), "pid"));
}

void start_trace(json_t *events, const struct crew *crew, const char *title) {
    json_int_t process = last_process(events) + 1;
    name_track(events, "process_name", process, 0, json_text(title));
    for (unsigned worker = 0; worker < crew->workers; worker++) {
        const struct cpu *cpu = crew_cpu(crew, worker);
        name_track(events, "thread_name", process, worker,
                   json_sprintf("worker %u (CPU %u, node %u)", worker, cpu->os_index,
                                crew->topology->nodes[cpu->node].os_index));
    }
}

void extend_trace(json_t *events, const struct routine *routine, const struct span *spans,
                  double offset) {
    const struct graph *graph = routine->schedule.graph;
    json_int_t process = last_process(events);
    for (size_t i = 0; i < graph->tasks.count; i++) {
        const struct task *task = &graph->tasks.at[i];
        /* Slices take whole nanoseconds, less one, since a viewer drops those that overlap by a
         * rounding error. */
        double start = floor(spans[i].start), length = fmax(floor(spans[i].end) - start - 1, 0);
        json_array_append_new(
            events, json_pack("{ss so ss sI si sf sf s{sI}}", "ph", "X", "name",
                              json_sprintf("%s: %s", stage_names[task->stage], task->name), "cat",
                              stage_names[task->stage], "pid", process, "tid", spans[i].worker + 1,
                              "ts", (ceil(offset) + start) / 1e3, "dur", length / 1e3, "args",
                              "key_bytes", (json_int_t)task->streamed_bytes));
    }
}

void add_trace(json_t *events, const struct routine *routine, const struct span *spans,
               const char *title) {
    start_trace(events, &routine->plan.crew, title);
    extend_trace(events, routine, spans, 0);
}
