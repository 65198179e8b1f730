/* Calls that all ranks of a runtime make together. */
#pragma once

#include "runtime/executor/runtime.h"

/* What must be the same on every rank. */
struct claim {
    uint64_t set, key, details;
};

static inline struct claim claim_of(const struct lineage *lineage, uint64_t details) {
    return (struct claim){lineage->set.hash[0], lineage->key, details};
}

/* One rank's part in an agreement. */
struct vote {
    struct claim claim;
    uint32_t succeeded;
    struct fault fault;
};

static inline bool is_clustered(const tutti_runtime *runtime) {
    return runtime->transport.ranks > 1;
}

/* The caller has entered the runtime for these two. With one rank they change nothing.
 *
 * Whether every rank succeeded, with the same claim. If not, all get the same fault, so that none
 * is left waiting for another. */
bool ranks_agree(tutti_runtime *runtime, bool succeeded, struct claim claim, struct fault *fault);
/* Runs a node of OP_SEND or OP_RECEIVE. */
bool pass_message(tutti_runtime *runtime, const struct nodes *list, node_id id);

/* The one agreement of a call that has nothing more to do. Enters the runtime, which may be NULL.
 */
bool ranks_end_call(tutti_runtime *runtime, bool succeeded, struct fault *fault);

/* After a refused argument: the other ranks stop at their first agreement. Returns false. */
static inline bool refuse_on_all_ranks(tutti_runtime *runtime, struct fault *fault) {
    ranks_end_call(runtime, false, fault);
    return false;
}
