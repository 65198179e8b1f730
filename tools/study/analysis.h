/* Where a run's time went, whether it was measured or simulated. */
#pragma once

#include "tools/study/report.h"

/* Adds "analysis": per stage the work, critical path, idle time and bandwidth; the lower bound; and
 * what limits the run. `spans` are by task. */
bool add_analysis(json_t *result, const struct routine *routine, const struct span *spans,
                  bool measured);

/* The workers of each stage and the grain. */
json_t *plan_report(const struct plan *plan);

/* Appends a run to a Chrome trace's events, as a process with a track per worker. */
void add_trace(json_t *events, const struct routine *routine, const struct span *spans,
               const char *title);
/* These trace a run of several routines, each of which starts `offset` nanoseconds into the run. */
void start_trace(json_t *events, const struct crew *crew, const char *title);
void extend_trace(json_t *events, const struct routine *routine, const struct span *spans,
                  double offset);
