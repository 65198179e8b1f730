/* Refusing a job that cannot fit, before it allocates. */
#pragma once

#include "runtime/routines/catalogue.h"
#include "sched/resources.h"

/* The memory of a set's keys and of one bootstrap. */
struct footprint {
    size_t key_bytes[KEY_KINDS + 1]; /* the last is their sum */
    size_t working_bytes;            /* buffers, tables of the ring, and the graph */
};

static inline size_t footprint_bytes(const struct footprint *footprint) {
    return footprint->key_bytes[KEY_KINDS] + footprint->working_bytes;
}

/* `bootstrap` is NULL for keys that have none. */
struct footprint footprint_of(const struct computation *catalogue, const struct routine *bootstrap);
bool predict_footprint(struct footprint *footprint, const struct set *set, const struct plan *plan,
                       struct fault *fault);

/* The tightest of limit_memory and of what the allowed NUMA nodes have free. */
struct memory_limit memory_budget(const struct topology *topology);

/* The refusal names a share, or else a number of cosets or of slots, that would fit, if any does.
 */
bool check_footprint(const struct footprint *footprint, const struct set *set,
                     const struct plan *plan, struct memory_limit limit, struct fault *fault);
