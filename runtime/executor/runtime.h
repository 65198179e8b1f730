/* The inside of a runtime. Unless a function says otherwise, its caller has entered it. */
#pragma once

#include "runtime/executor/seating.h"
#include "runtime/mpi/transport.h"
#include "runtime/routines/cache.h"
#include "sched/profile.h"

#include <pthread.h>

/* An observer is told of each routine of a call, straight after that has run. */
struct observer {
    void (*replayed)(void *context, const struct routine *routine); /* or NULL */
    void *context;
};

struct tutti_runtime {
    pthread_mutex_t lock;
    struct topology topology;
    struct team *team;
    struct note pinning, placement;
    struct plan plan;
    unsigned threads;
    enum isa isa;
    struct progress progress;
    struct cache cache;
    struct observer observer;
    uint64_t calls; /* that have replayed */
    /* These two are for a runtime that is one rank among several. */
    struct transport transport;
    struct vote *votes;
};

/* The runtime must be all zeros. The caller stops it, even after a failure. */
bool runtime_start(tutti_runtime *runtime, const tutti_runtime_options *options,
                   const struct transport *transport, struct fault *fault);
void runtime_stop(tutti_runtime *runtime);

/* Waits for the runtime's turn. Refuses in the child of a fork. */
bool runtime_enter(tutti_runtime *runtime, struct fault *fault);
/* Returns `result`, for `runtime_enter(...) && runtime_leave(runtime, work(...))`. */
bool runtime_leave(tutti_runtime *runtime, bool result);

/* These give NULL on failure. The last two also plan the set's bootstrap. */
const struct ring *runtime_ring(tutti_runtime *runtime, const struct set *set, struct fault *fault);
const struct cached_set *runtime_set(tutti_runtime *runtime, const struct set *set,
                                     struct fault *fault);
const struct routine *runtime_bootstrap(tutti_runtime *runtime, const struct set *set,
                                        struct fault *fault);

/* For work outside the runtime, which this enters and leaves itself: a ring never changes, and is
 * not dropped until it is given back. NULL on failure, which may be given back too. */
const struct ring *borrow_ring(tutti_runtime *runtime, const struct set *set, struct fault *fault);
/* Returns `result`. */
bool return_ring(const struct ring *ring, bool result);

/* Drops the cached routines, and starts another team if the plan seats its workers elsewhere. */
bool runtime_set_plan(tutti_runtime *runtime, const struct plan *plan, struct fault *fault);

/* These give the stages of the last call, and its longest routine or NULL. */
bool runtime_profile(const tutti_runtime *runtime, struct stage_profile stages[MAX_STAGES]);
const struct routine *runtime_last(const tutti_runtime *runtime);

/* Any back end; and one that this processor has, which is its best if `name` is NULL. */
bool isa_named(const char *name, enum isa *isa, struct fault *fault);
bool isa_from_name(const char *name, enum isa *isa, struct fault *fault);
