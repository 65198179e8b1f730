#include "runtime/routines/cache.h"

#include "runtime/nodes/operations.h"
#include "runtime/routines/excerpt.h"
#include "runtime/routines/fit.h"

#include <stdlib.h>
#include <string.h>

/* ---- Routines ---- */

/* A port or a place decides no task, and would make every part of a long vector a new routine. */
static uint64_t recorded_parameter(const struct node *node) {
    bool is_label = node->operation == OP_COPY || node->operation == OP_LINK;
    return is_label ? 0 : (uint64_t)node->parameter;
}

static void sign_node(struct cached_routine *entry, const struct node *node, bool counts_bits) {
    const uint64_t words[] = {
        node->operation | node->facts.level << 8 | node->extra_lanes << 16 |
            (uint64_t)node->side_lanes << 24 | (uint64_t)node->is_output << 32 |
            (uint64_t)node_inputs(node) << 33 | (uint64_t)node->matrix_use.keys << 36 |
            (counts_bits ? node->facts.count : node->tier) << 40,
        recorded_parameter(node)};
    for (unsigned i = 0; i < 2 + node_inputs(node); i++)
        ARRAY_PUSH(entry->signature, i < 2 ? words[i] : node->inputs[i - 2]);
    if (operations[node->operation].plain != PLAIN_RECORDED)
        return;
    ARRAY_PUSH(entry->signature, node->values.count);
    for (size_t i = 0; i < node->values.count; i++) {
        uint64_t bits;
        memcpy(&bits, &node->values.at[i], sizeof bits);
        ARRAY_PUSH(entry->signature, bits);
    }
}

static bool sign(struct cache *cache, const struct nodes *excerpt, struct fault *fault) {
    cache->wanted.signature.count = 0;
    cache->wanted.signature.failed = false;
    for (size_t i = 0; i < excerpt->all.count; i++)
        sign_node(&cache->wanted, &excerpt->all.at[i], set_has_gates(excerpt->set));
    return !cache->wanted.signature.failed || out_of_memory(fault, "the operations");
}

static void drop_routine(struct cache *cache, struct cached_routine *entry) {
    struct cached_routine dropped = *entry, *last = &cache->routines.at[--cache->routines.count];
    *entry = *last;
    *last = (struct cached_routine){0};
    routine_free(dropped.routine);
    free(dropped.signature.at); /* NOLINT(clang-analyzer-unix.Malloc): no two entries share one */
}

struct usage {
    size_t count, bytes;
    size_t oldest, newest; /* indices */
};

static struct usage usage_of(const struct cache *cache) {
    const struct cached_routine *all = cache->routines.at;
    struct usage u = {0};
    for (size_t i = 0; i < cache->routines.count; i++) {
        if (!all[i].bytes)
            continue;
        u.oldest = !u.count || all[i].used < all[u.oldest].used ? i : u.oldest;
        u.newest = !u.count || all[i].used > all[u.newest].used ? i : u.newest;
        u.count++;
        u.bytes += all[i].bytes;
    }
    return u;
}

/* A call that outgrows even its own bounds drops its newest routine. If it dropped its oldest, its
 * next run would find none. */
static void make_room(struct cache *cache, size_t wanted) {
    for (struct usage u; (u = usage_of(cache)).count;) {
        bool is_one_call = cache->routines.at[u.oldest].used > cache->call_began;
        size_t factor = is_one_call ? LONG_CALL_FACTOR : 1;
        if (u.count < factor * MOST_CACHED_ROUTINES &&
            u.bytes + wanted <= factor * MOST_CACHED_BYTES)
            return;
        drop_routine(cache, &cache->routines.at[is_one_call ? u.newest : u.oldest]);
    }
}

/* Takes over the routine, and the signature that was last made. */
static struct cached_routine *keep(struct cache *cache, const struct cached_set *owner,
                                   struct routine *routine, bool stays, struct fault *fault) {
    if (!routine)
        return NULL;
    struct cached_routine entry = {routine, owner, .used = ++cache->clock};
    cache->planned++;
    entry.signature = cache->wanted.signature;
    entry.bytes = stays ? 0 : sizeof *routine + 2 * graph_memory(routine->schedule.graph);
    if (!stays)
        make_room(cache, entry.bytes);
    cache->routines.failed = false;
    ARRAY_PUSH(cache->routines, entry);
    if (!cache->routines.failed || out_of_memory(fault, "the task graph")) {
        cache->wanted = (struct cached_routine){0};
        return &cache->routines.at[cache->routines.count - 1];
    }
    routine_free(routine);
    return NULL;
}

struct cached_routine *cache_routine(struct cache *cache, const struct cached_set *owner,
                                     const struct nodes *excerpt, struct fault *fault) {
    if (!sign(cache, excerpt, fault))
        return NULL;
    size_t words = cache->wanted.signature.count;
    for (size_t i = 0; i < cache->routines.count; i++) {
        struct cached_routine *entry = &cache->routines.at[i];
        if (entry->owner == owner && entry->signature.count == words &&
            memcmp(entry->signature.at, cache->wanted.signature.at, words * sizeof(uint64_t)) ==
                0) {
            entry->used = ++cache->clock;
            return entry;
        }
    }
    return keep(cache, owner, routine_create(excerpt, &owner->ring, &owner->bootstrap->plan, fault),
                operations[last_node(excerpt)->operation].manner == AS_LANES, fault);
}

bool cache_plan(struct cache *cache, struct cached_set *owner, const struct set *set,
                const struct plan *plan, struct fault *fault) {
    if (owner->bootstrap)
        return true;
    struct nodes excerpt = {.set = set, .fault = fault};
    const struct cached_routine *entry = NULL;
    typical_excerpt(&excerpt, plan, 1);
    if (!excerpt.failed && sign(cache, &excerpt, fault))
        entry = keep(cache, owner, plan_bootstrap(set, &owner->ring, plan, fault), true, fault);
    owner->bootstrap = entry ? entry->routine : NULL;
    nodes_free(&excerpt);
    return entry != NULL;
}

void cache_drop_routines(struct cache *cache) {
    while (cache->routines.count)
        drop_routine(cache, cache->routines.at);
    for (size_t i = 0; i < cache->sets.count; i++)
        cache->sets.at[i]->bootstrap = NULL;
}

/* ---- Sets ---- */

static void drop_set(struct cache *cache, size_t index) {
    struct cached_set *set = cache->sets.at[index];
    for (size_t i = cache->routines.count; i-- > 0;)
        if (cache->routines.at[i].owner == set)
            drop_routine(cache, &cache->routines.at[i]);
    ring_free(&set->ring);
    free(set);
    cache->sets.at[index] = cache->sets.at[--cache->sets.count];
}

struct cached_set *cache_set(struct cache *cache, const struct set *set, enum isa isa,
                             struct fault *fault) {
    size_t oldest = SIZE_MAX;
    for (size_t i = 0; i < cache->sets.count; i++) {
        struct cached_set *cached = cache->sets.at[i];
        if (has_identity(set, &cached->identity)) {
            cached->used = ++cache->clock;
            return cached;
        }
        if (!cached->borrowers && (oldest > i || cached->used < cache->sets.at[oldest]->used))
            oldest = i;
    }
    if (cache->sets.count >= MOST_CACHED_SETS && oldest != SIZE_MAX)
        drop_set(cache, oldest);
    struct cached_set *cached = calloc(1, sizeof *cached);
    cache->sets.failed = !cached || !ring_init(&cached->ring, set, isa);
    if (!cache->sets.failed)
        ARRAY_PUSH(cache->sets, cached);
    if (!cache->sets.failed || out_of_memory(fault, "the ring's tables")) {
        cached->identity = identity_of(set);
        cached->used = ++cache->clock;
        return cached;
    }
    if (cached)
        ring_free(&cached->ring);
    free(cached);
    return NULL;
}

void cache_free(struct cache *cache) {
    while (cache->sets.count)
        drop_set(cache, 0);
    free(cache->sets.at);
    free(cache->routines.at);
    free(cache->wanted.signature.at);
}
