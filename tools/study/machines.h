/* Machines by name, for those who have the command and no checkout. */
#pragma once

#include "runtime/routines/plan.h"

#define PAPER_MACHINE "xeon-6975p"

/* As topology_open, but `name` may also be that of a description in configs/machines. */
bool topology_named(struct topology *topology, const char *name, struct fault *fault);
