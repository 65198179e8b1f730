#include "runtime/nodes/judgement.h"

#include "runtime/ckks/ciphertext.h"

bool require_no_defect(const struct facts *facts, struct fault *fault) {
    return !defect_text(facts->defect) ||
           fail(fault, FAULT_UNRELIABLE, "the ciphertext may be wrong: %s",
                defect_text(facts->defect));
}

static bool check_room(const struct set *set, const struct facts *facts, double error,
                       struct fault *fault) {
    struct range values = facts->values.range;
    double room = level_capacity(set, facts->level);
    unsigned left = facts->level - set->entry_level;
    if (magnitude_of(values) + error < room)
        return true;
    return fail(fault, FAULT_UNRELIABLE,
                "the values may lie anywhere in [%g, %g], and with %u level%s left %s holds only "
                "%.3g; scale them down, %s, or state narrower ranges",
                values.low, values.high, left, plural(left), set->name, room,
                set_has_bootstrap(set) ? "bootstrap sooner" : "widen the set's base");
}

static bool check_unused_slots(const struct set *set, const struct facts *facts,
                               struct fault *fault) {
    struct estimate all = all_slots(set, facts);
    double reach = magnitude_of(all.range) + worst_error(set, &all, set->slots);
    return reach < level_capacity(set, facts->level) ||
           fail(fault, FAULT_UNRELIABLE,
                "the slots beyond the values may reach %.3g, which this level cannot hold; clear "
                "them sooner, by a product with plain ones",
                reach);
}

bool judge_result(const struct set *set, struct facts *facts, const char *remedy,
                  struct fault *fault) {
    if (facts->trust == RANGE_UNKNOWN || set_has_integers(set))
        return true;
    struct range range = facts->values.range;
    double error = worst_error(set, &facts->values, facts->count), magnitude = magnitude_of(range);
    if (facts->defect == DEFECT_TOO_SMALL)
        facts->defect = DEFECT_NONE;
    if (!require_no_defect(facts, fault) || !check_room(set, facts, 0, fault))
        return false;
    if (2 * error > fmax(magnitude, 1))
        return fail(fault, FAULT_UNRELIABLE,
                    "the result would have no bit left: it may err by %.2g, on values in [%g, %g]; "
                    "%s, or take a set with more bits from tutti choose",
                    error, range.low, range.high,
                    remedy
                        ? remedy
                        : "state narrower ranges, scale small values up sooner, compile a program");
    if (2 * error > magnitude && magnitude > 0)
        facts->defect = DEFECT_TOO_SMALL;
    return check_room(set, facts, error, fault) && check_unused_slots(set, facts, fault);
}

/* Values that a rotation has moved are values too, and so have the range. */
bool state_range(const struct set *set, struct facts *facts, struct range range,
                 struct fault *fault) {
    struct facts stated = *facts;
    if (facts->trust == RANGE_UNKNOWN)
        return true;
    stated.values.range = range;
    if (facts->padding == PADDING_MOVED)
        stated.unused.range = range_union(range, (struct range){0, 0});
    if (facts->trust == RANGE_ASSUMED || range.low < facts->values.range.low ||
        range.high > facts->values.range.high)
        stated.total = ANY_RANGE;
    stated.trust = RANGE_BINDING;
    tidy_facts(set, &stated);
    if (!judge_result(set, &stated, NULL, fault))
        return false;
    *facts = stated;
    return true;
}

bool state_error(const struct set *set, struct facts *facts, double error, struct fault *fault) {
    struct facts stated = *facts;
    if (facts->trust == RANGE_UNKNOWN)
        return true;
    stated.values = with_worst_error(set, facts->values, facts->count, error);
    if (worst_error(set, &facts->unused, facts->count) > error)
        stated.unused = with_worst_error(set, facts->unused, facts->count, error);
    stated.defect = DEFECT_NONE;
    tidy_facts(set, &stated);
    if (!judge_result(set, &stated, NULL, fault))
        return false;
    *facts = stated;
    return true;
}
