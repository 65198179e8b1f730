/* The dependencies that follow from what a graph's tasks read and write. */
#pragma once

#include "sched/graph.h"
#include "sched/links.h"

struct flow {
    struct links writers, readers;         /* from a value to tasks */
    struct links predecessors, successors; /* from a task to tasks */
};

/* Call flow_free even after a failure. */
bool flow_build(struct flow *flow, const struct graph *graph);
void flow_free(struct flow *flow);

/* The lists in which to find the tasks that must be done before a value is overwritten. */
static inline const struct links *flow_last_users(const struct flow *flow, value v) {
    return links_count(&flow->readers, v) ? &flow->readers : &flow->writers;
}

#define FOR_EACH_ACCESS(it, graph, task)                                                           \
    for (const struct access *it = (graph)->accesses.at + (graph)->tasks.at[task].first_access,    \
                             *it##_end = (it) + (graph)->tasks.at[task].access_count;              \
         (it) < it##_end; (it)++)
