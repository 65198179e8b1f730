/* A graph made ready for replay: an ordered list of steps per worker, and a buffer for each value.
 */
#pragma once

#include "sched/planner.h"

#include <stdatomic.h>

struct step {
    task_function *run;
    const void *args;
    uint32_t task;
    uint8_t stage;
    bool anchored;
};

/* Steps [begin, end). `head` is the first that nobody has claimed in this replay. */
struct list {
    _Alignas(CACHE_LINE) atomic_uint head;
    uint32_t begin, end;
    size_t buffer_bytes;
};

struct schedule {
    const struct graph *graph;
    struct crew crew;
    uint32_t step_count;
    struct step *steps;
    struct list *lists;         /* by worker */
    struct links waits;         /* from a step to the steps that must be done first, latest first */
    struct links wakes;         /* from a step to the other workers that wait for it */
    struct location *locations; /* by value */
    /* For each value, the value that last had its buffer before it, or 0. */
    value *overwritten;
    struct span *planned; /* by task */
    double planned_nanos;
    size_t scratch_bytes;
    /* Written by each replay: */
    unsigned epoch;
    atomic_uint *done;     /* by step: the last epoch in which it finished */
    struct span *measured; /* by step */
};

/* The graph must outlive the schedule. Call schedule_free even after a failure. */
bool schedule_build(struct schedule *schedule, const struct graph *graph, const struct crew *crew);
void schedule_free(struct schedule *schedule);

/* About what the schedule takes, with the buffers and scratch of all workers. */
size_t schedule_memory(const struct schedule *schedule);
/* Copies the last replay's spans, by task. */
void schedule_measured_spans(const struct schedule *schedule, struct span *spans);
