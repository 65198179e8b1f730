/* The rings and routines that a runtime keeps. Beyond its bounds, the least recently used go. */
#pragma once

#include "runtime/routines/routine.h"

enum { MOST_CACHED_SETS = 8, MOST_CACHED_ROUTINES = 256, MOST_CACHED_BYTES = 64 << 20 };
/* The routines of one call may take this many times as much, until another call needs the room. */
enum { LONG_CALL_FACTOR = 8 };

struct cached_set {
    struct ring ring;
    struct set_identity identity;
    uint64_t used;
    atomic_uint borrowers;           /* use the ring outside the runtime's lock */
    const struct routine *bootstrap; /* its plan serves all the set's routines */
};

struct cached_routine {
    struct routine *routine;
    const struct cached_set *owner;
    ARRAY(uint64_t) signature; /* all of an excerpt that decides its graph */
    size_t bytes;              /* 0 for a bootstrap, which stays as long as its set does */
    uint64_t used;
    uint64_t call; /* the last call that replayed it; `replays` says how often */
    unsigned replays;
};

struct cache {
    ARRAY(struct cached_set *) sets;
    ARRAY(struct cached_routine) routines;
    struct cached_routine wanted; /* holds the signature being looked up, to reuse its memory */
    uint64_t clock, call_began;
    size_t planned; /* routines so far, kept or not */
};

static inline void cache_begin_call(struct cache *cache) {
    cache->call_began = cache->clock;
}

/* These give NULL on failure. What they return lasts until the next lookup of another set, or of
 * another routine that is no bootstrap. */
struct cached_set *cache_set(struct cache *cache, const struct set *set, enum isa isa,
                             struct fault *fault);
/* Fits the plan to the set the first time, which makes owner->bootstrap. */
bool cache_plan(struct cache *cache, struct cached_set *owner, const struct set *set,
                const struct plan *plan, struct fault *fault);
struct cached_routine *cache_routine(struct cache *cache, const struct cached_set *owner,
                                     const struct nodes *excerpt, struct fault *fault);

void cache_drop_routines(struct cache *cache);
void cache_free(struct cache *cache);
