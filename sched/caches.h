/* Where a task finds its bytes in a forecast: in its core's L2, an L3, another core, or memory.
 *
 * Each cache counts the bytes that enter it. It holds what a task left there until as many further
 * bytes have entered as it has room for. */
#pragma once

#include "sched/schedule.h"

struct caches {
    const struct schedule *schedule;
    const struct costs *costs;
    struct flow flow;
    struct links twins;   /* from the first task of a stream to all its tasks */
    uint32_t *first_twin; /* by task */
    struct visit *visits; /* by task */
    double core_capacity, shared_capacity, interleaved_bandwidth;
    double core_intake[MAX_WORKERS], shared_intake[MAX_WORKERS];
    uint16_t shared_cache_of[MAX_WORKERS]; /* the first worker that has the same L3 */
    bool spans_nodes, spans_sockets;
    unsigned replay;
};

/* What one task moves, and how long each part takes by itself. */
struct traffic {
    double read_nanos, write_nanos, stream_nanos;
    double touched_bytes;
    double bytes;        /* those of them that enter the L2 */
    double shared_bytes; /* those of them that enter the L3 */
    double memory_bytes, interconnect_bytes;
};

/* Starts the caches as a previous replay would leave them. If `cautious` is set, only half of each
 * cache serves, and keys that are spread over nodes are cached beside their memory. Call
 * caches_free even after a failure. */
bool caches_init(struct caches *caches, const struct schedule *schedule, const struct costs *costs,
                 bool cautious);
void caches_free(struct caches *caches);

/* Runs a task whose inputs have all run. */
struct traffic caches_run(struct caches *caches, uint32_t task, unsigned worker);
