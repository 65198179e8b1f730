#include "runtime/params/tiers.h"

#include "runtime/params/layout.h"

bool check_words(const struct reading *r, struct set *set) {
    enum { LEAST_SLOTS = 256 };
    if (!set->has_words)
        return true;
    if (set->tables.modulus != 2 || set->tables.degree != 1)
        return refuse(r, FIELD_WORDS, "give modulus = 2 and series = 1 too");
    if (set->slots != set_degree(set) / 2 || set->slots < LEAST_SLOTS)
        return refuse(r, FIELD_SLOTS, "words take all the slots of a ring, and at least %d",
                      LEAST_SLOTS);
    return set_levels(set) >= WORD_LEVELS ||
           refuse(r, FIELD_MULT, "words need %d levels", WORD_LEVELS);
}

bool require_words(const struct set *set, struct fault *fault) {
    return set->has_words ||
           fail(fault, FAULT_MISMATCH, "%s has no integers of 8 to 64 bits; use the set WORDS",
                set->name);
}

unsigned tier_slots(const struct set *set, unsigned tier) {
    return tier ? 16U << 2 * tier : set->slots;
}

unsigned tier_count(const struct set *set) {
    unsigned count = 1;
    while (set->has_words && count < TIERS && tier_slots(set, count) < set->slots)
        count++;
    return count;
}

unsigned tier_for_period(const struct set *set, size_t period) {
    for (unsigned tier = 1; tier < tier_count(set); tier++)
        if (period <= tier_slots(set, tier))
            return tier;
    return 0;
}

struct set set_at_tier(const struct set *set, unsigned tier) {
    struct set copy = *set;
    copy.tier = tier;
    copy.slots = tier_slots(set, tier);
    if (tier)
        take_smallest_layout(&copy);
    return copy;
}
