/* What a run's spans say about each stage. */
#pragma once

#include "sched/planner.h"

struct stage_profile {
    /* The stage's part of the latency. Stages overlap, so each instant is split evenly among the
     * tasks then running, and an instant with none goes to the task that starts next. */
    double nanos;
    double work_nanos;     /* summed over workers */
    double critical_nanos; /* its tasks on the critical path; see profile_bounds */
    double streamed_bytes;
    unsigned tasks;
};

bool profile_stages(const struct graph *graph, const struct span *spans,
                    struct stage_profile stages[MAX_STAGES]);

/* Adds the profile of another run, which does not overlap this one in time. */
void profile_add(struct stage_profile stages[MAX_STAGES],
                 const struct stage_profile more[MAX_STAGES]);

/* No schedule of these tasks on this crew can take less than any of the three. */
struct bounds {
    double critical_path, work_per_core, streaming;
};

/* Computes the bounds from the tasks' measured spans. If those are NULL, it uses the tasks' costs,
 * as if every input and key were at hand. Streaming counts only what the caches cannot hold. It
 * also fills in each stage's critical_nanos. */
bool profile_bounds(const struct graph *graph, const struct crew *crew, const struct span *spans,
                    struct bounds *bounds, struct stage_profile stages[MAX_STAGES]);
