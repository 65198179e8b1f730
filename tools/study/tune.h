/* A search for the fastest plan, by measurement on one copy of the keys or in the simulator. */
#pragma once

#include "tools/study/trial.h"

#include <signal.h>

struct tuning {
    /* The caller fills in these fields. */
    uint64_t start_nanos;
    double seconds;
    const volatile sig_atomic_t *interrupted;
    /* The search fills in these fields. */
    struct plan best; /* the runtime's own unless another beat it */
    double gain;      /* the starting plan's latency over the best's */
    unsigned tried;
    bool exhausted;                /* no neighbour of the best was left to try */
    double simulated_milliseconds; /* of the best, at the cautious end; 0 if it was measured */
};

bool tune(tutti_runtime *runtime, const struct subject *subject, struct tuning *tuning,
          struct fault *fault);
/* Searches in the simulator, for the machine of `start` and at most `threads` of its CPUs. It needs
 * no keys. */
bool tune_simulated(const struct set *set, const struct plan *start, unsigned threads,
                    struct progress progress, struct tuning *tuning, struct fault *fault);
