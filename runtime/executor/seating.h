/* The CPUs that a runtime's workers are given, and what to tell of how they were seated. */
#pragma once

#include "runtime/base/fault.h"
#include "sched/team.h"

/* Narrows the topology to a list such as "0-15,32", all of which it must have. NULL keeps all. */
bool keep_listed_cpus(struct topology *topology, const char *list, struct fault *fault);

/* One line, or "" where there is nothing to say. */
struct note {
    char text[240];
};

/* Why not every worker of the team's crew is pinned to a CPU of its own. */
struct note pinning_note(const struct team *team, const struct crew *crew);
/* Why key pages cannot be moved, if there is more than one node to move them to. */
struct note placement_note(const struct topology *topology);
