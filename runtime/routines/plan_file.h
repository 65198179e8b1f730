/* Plans as text. Cores are numbered within the job's allocation, in the topology's order. */
#pragma once

#include "runtime/routines/plan.h"

#include <stdio.h>

/* Refuses a plan that the allocation, or a thread count other than 0, cannot hold. */
bool plan_read(struct plan *plan, const char *path, const struct topology *topology,
               unsigned *threads, struct fault *fault);
void plan_print(const struct plan *plan, FILE *file);
