#include "runtime/sizing/budget.h"

#include "runtime/sets/ladders.h"
#include "runtime/sets/resolve.h"
#include "runtime/sizing/forecast.h"

#include <stdio.h>

struct footprint footprint_of(const struct computation *catalogue,
                              const struct routine *bootstrap) {
    const struct ring *ring = catalogue->r.ring;
    struct footprint footprint;
    for (enum key_kind kind = 0; kind <= KEY_KINDS; kind++)
        footprint.key_bytes[kind] = computation_key_bytes(catalogue, kind);
    footprint.working_bytes = graph_memory(&catalogue->r.graph) + ring->tables.bytes +
                              2 * workbench_bytes(ring) +
                              3 * ciphertext_bytes(ring->row_bytes, catalogue->set->chain_count);
    if (bootstrap)
        footprint.working_bytes +=
            schedule_memory(&bootstrap->schedule) + graph_memory(bootstrap->schedule.graph);
    return footprint;
}

bool predict_footprint(struct footprint *footprint, const struct set *set, const struct plan *plan,
                       struct fault *fault) {
    struct forecast forecast;
    if (!forecast_needs(&forecast, set, plan, usual_needs(set), fault))
        return false;
    *footprint = forecast.footprint;
    return true;
}

/* The kernel and the rest of the process need a little too. */
static bool fits(const struct footprint *footprint, struct memory_limit limit) {
    return (double)footprint_bytes(footprint) <= 0.98 * (double)limit.bytes;
}

/* Other slots or cosets allow other shares, and the largest leaves the smallest key. */
static bool resolve_sharing_most(const struct recipe *recipe, struct set *set) {
    struct fault ignored;
    for (unsigned share = MAX_SHARE; share; share /= 2) {
        struct recipe shared = *recipe;
        recipe_override_count(&shared, FIELD_SHARE, share);
        if (recipe_resolve(&shared, set, &ignored))
            return true;
    }
    return false;
}

static unsigned next_count(const struct set *set, enum field field) {
    return field == FIELD_SHARE    ? 2 * set->share
           : field == FIELD_COSETS ? 2 * set->cosets
                                   : set->slots / 2;
}

struct remedy {
    struct set set;
    struct footprint footprint;
};

/* The least change of FIELD_SHARE, FIELD_COSETS or FIELD_SLOTS that fits. */
static bool find_remedy(const struct set *set, enum field field, const struct plan *plan,
                        struct memory_limit limit, struct remedy *remedy) {
    struct fault ignored;
    struct recipe recipe;
    remedy->set = *set;
    if (!recipe_of_set(&recipe, set, &ignored))
        return false;
    unpin_ladder(&recipe);
    if (set->revision == REVISION_FIRST && set->circuit == CIRCUIT_FAST) /* It shares no rows. */
        recipe_override_count(&recipe, FIELD_REVISION, REVISION_LATEST);
    for (unsigned count; (count = next_count(&remedy->set, field));) {
        recipe_override_count(&recipe, field, count);
        if (!(field == FIELD_SHARE ? recipe_resolve(&recipe, &remedy->set, &ignored)
                                   : resolve_sharing_most(&recipe, &remedy->set)) ||
            !predict_footprint(&remedy->footprint, &remedy->set, plan, &ignored))
            return false;
        if (fits(&remedy->footprint, limit))
            return true;
    }
    return false;
}

/* A share is named even if it stays, since the default one depends on the slots and the cosets. */
static void describe_remedy(char *text, size_t size, const struct set *set,
                            const struct remedy *remedy) {
    const struct set *smaller = &remedy->set;
    char revision[48] = "", shape[24] = "", share[24] = "";
    if (smaller->revision != set->revision)
        snprintf(revision, sizeof revision, "revision = %u in the set file and ",
                 smaller->revision);
    if (smaller->cosets != set->cosets)
        snprintf(shape, sizeof shape, "--cosets %u ", smaller->cosets);
    if (smaller->slots != set->slots)
        snprintf(shape, sizeof shape, "--slots %u ", smaller->slots);
    if (smaller->share > 1 || set->share > 1)
        snprintf(share, sizeof share, "--share %u ", smaller->share);
    snprintf(text, size, "keys made with %s%s%swould fit, in %s", revision, shape, share,
             size_text((double)footprint_bytes(&remedy->footprint)).text);
}

bool check_footprint(const struct footprint *footprint, const struct set *set,
                     const struct plan *plan, struct memory_limit limit, struct fault *fault) {
    if (fits(footprint, limit))
        return true;
    struct remedy remedy;
    char advice[160] = "allow it more, or use a smaller set";
    if (find_remedy(set, FIELD_SHARE, plan, limit, &remedy) ||
        find_remedy(set, FIELD_COSETS, plan, limit, &remedy) ||
        find_remedy(set, FIELD_SLOTS, plan, limit, &remedy))
        describe_remedy(advice, sizeof advice, set, &remedy);
    return fail(fault, FAULT_MEMORY, "%s needs %s of memory, and %s leaves %s; %s", set->name,
                size_text((double)footprint_bytes(footprint)).text, limit.source,
                size_text((double)limit.bytes).text, advice);
}

struct memory_limit memory_budget(const struct topology *topology) {
    struct memory_limit limit = limit_memory(""),
                        nodes = {0, "the free memory of the allowed NUMA nodes"};
    for (unsigned i = 0; i < topology->node_count; i++) {
        uint64_t bytes = node_available_bytes("", topology->nodes[i].os_index);
        if (bytes == UINT64_MAX)
            return limit;
        nodes.bytes += bytes;
    }
    return nodes.bytes < limit.bytes ? nodes : limit;
}
