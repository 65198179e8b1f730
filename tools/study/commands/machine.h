/* The machine that `topo` and `simulate` plan for: this one, or a description. */
#pragma once

#include "tools/cli/commands.h"
#include "tools/study/report.h"

/* Plans are shown and simulated for pinned workers only. */
#define MACHINE_FLAGS PLAN_FLAGS, FLAG_MACHINE

struct machine {
    struct topology topology;
    enum isa isa;
};

/* If `measures` is set, this also measures this machine's costs. Call topology_free even after a
 * failure. */
bool open_machine(struct machine *machine, const struct arguments *arguments, bool measures,
                  struct fault *fault);
/* The plan for value `index` of --threads. */
bool open_plan(struct plan *plan, const struct machine *machine, const struct arguments *arguments,
               unsigned index, unsigned *threads, struct fault *fault);
