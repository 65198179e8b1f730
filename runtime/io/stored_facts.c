#include "runtime/io/stored_facts.h"

#include "runtime/fhew/lwe.h"

#include <string.h>

size_t stored_facts_bytes(uint32_t flags) {
    return flags & FLAG_DETAILS    ? sizeof(struct stored_facts)
           : flags & FLAG_ESTIMATE ? offsetof(struct stored_facts, details)
                                   : sizeof(struct ciphertext_shape);
}

/* Without details, the estimate holds for all the slots that the padding does not make zero. */
struct facts facts_from_store(const struct set *set, const struct stored_facts *block,
                              uint32_t flags) {
    const struct stored_estimate *e = &block->estimate;
    struct facts facts = {block->shape.level, block->shape.padding, .count = block->shape.count};
    if (!(flags & FLAG_ESTIMATE))
        return facts;
    facts.trust = e->is_binding ? RANGE_BINDING : RANGE_ASSUMED;
    facts.defect = defect_text(e->defect) ? e->defect : DEFECT_NONE;
    facts.bootstraps = e->bootstraps;
    assume_estimate(set, &facts,
                    (struct estimate){e->range, e->bias, e->deviation, e->in_ring, e->deviation});
    if (flags & FLAG_DETAILS) {
        facts.values.joint = block->details.joint;
        facts.total = block->details.total;
        facts.unused = block->details.unused;
    } else if (facts.padding == PADDING_MOVED && !set->complex_slots) {
        facts.total = range_within(range_scaled(e->range, e->occupied), facts.total);
    }
    return facts;
}

struct stored_facts facts_to_store(const struct set *set, const struct facts *facts) {
    const struct estimate *e = &facts->values;
    return (struct stored_facts){
        {(uint16_t)facts->level, (uint16_t)facts->padding, (uint32_t)facts->count},
        {e->range, e->bias, e->deviation, e->in_ring,
         facts->padding == PADDING_ZERO ? (uint32_t)facts->count : set_values(set), 1,
         facts->trust == RANGE_BINDING, (uint8_t)facts->defect,
         (uint8_t)(facts->bootstraps < UINT8_MAX ? facts->bootstraps : UINT8_MAX)},
        {e->joint, facts->total, facts->unused}};
}

uint32_t flags_of_facts(const struct set *set, const struct facts *facts) {
    if (facts->trust == RANGE_UNKNOWN)
        return 0;
    struct stored_facts block = facts_to_store(set, facts);
    struct facts implied = facts_from_store(set, &block, FLAG_ESTIMATE);
    struct stored_details details = facts_to_store(set, &implied).details;
    bool differs =
        memcmp((const char *)&details, (const char *)&block.details, sizeof details) != 0;
    return FLAG_ESTIMATE | (differs ? FLAG_DETAILS : 0);
}

static bool check_shape(const struct set *set, struct ciphertext_shape shape, struct fault *fault) {
    if (shape.level < set->entry_level || shape.level > set->exit_level)
        return fail(fault, FAULT_FILE, "its set has no level %u", shape.level);
    if (shape.padding > (set_has_gates(set) ? PADDING_ZERO : PADDING_MIXED))
        return fail(fault, FAULT_FILE, "its set has no padding %u", shape.padding);
    bool fits = set_has_gates(set) ? shape.count > 0 && shape.count <= MOST_BITS
                                   : shape.count <= set_values(set);
    return fits || fail(fault, FAULT_FILE, "its set cannot hold %u %s", shape.count,
                        set_has_gates(set) ? "bits" : "values");
}

static bool is_size(double x) {
    return x >= 0 && isfinite(x);
}

static bool is_estimate(struct estimate e) {
    return is_size(e.range.high - e.range.low) && is_size(e.bias) && is_size(e.deviation) &&
           is_size(e.in_ring) && is_size(e.joint);
}

static bool check_estimates(const struct set *set, const struct stored_facts *block, uint32_t flags,
                            struct fault *fault) {
    const struct stored_estimate *e = &block->estimate;
    const struct stored_details *d = &block->details;
    return (!set_has_gates(set) && flags & FLAG_ESTIMATE && e->one == 1 && e->is_binding <= 1 &&
            e->defect < DEFECT_COUNT && e->occupied <= set_values(set) &&
            is_estimate((struct estimate){e->range, e->bias, e->deviation, e->in_ring, d->joint}) &&
            is_estimate(d->unused) && is_size(d->total.high - d->total.low)) ||
           fail(fault, FAULT_FILE, "its estimate is not valid");
}

bool check_stored_facts(const struct set *set, const struct stored_facts *block, uint32_t flags,
                        struct fault *fault) {
    return check_shape(set, block->shape, fault) &&
           (!(flags & ESTIMATE_FLAGS) || check_estimates(set, block, flags, fault));
}

bool check_witness(const struct set *set, double threshold, struct fault *fault) {
    return (is_size(threshold) && threshold > 0 && set_has_real_slots(set)) ||
           fail(fault, FAULT_FILE, "its witness is not valid");
}
