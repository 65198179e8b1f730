/* Fitting a plan to a set. */
#pragma once

#include "runtime/routines/routine.h"

/* The routine of one bootstrap; its plan is fixed, and serves the set's other operations too.
 *
 * A thread count is a budget. The default plan is tried in virtual time on all of it and on fewer
 * workers, with several pools and grains, and the fastest by a cautious forecast at typical costs
 * wins. Gates and the operations of a leveled set come in any number, and keep every worker. NULL
 * on failure. */
struct routine *plan_bootstrap(const struct set *set, const struct ring *ring,
                               const struct plan *plan, struct fault *fault);

/* The next worker count below `workers` among 1, 2, 3, 4, 6, 8, 12, ...; 0 below 1. */
unsigned fewer_workers(unsigned workers);
/* The time that all the routine's tasks would take on one core. */
double work_nanos(const struct routine *routine);
double graph_work_nanos(const struct graph *graph);
