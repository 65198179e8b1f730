/* A bootstrap costs by the slot. So a set with words has keys for several slot counts, its *tiers*,
 * and a ciphertext whose slots repeat takes the smallest that holds one period. Tier 0 is the set's
 * own. All have the same secrets, primes and scales. */
#pragma once

#include "runtime/params/fields.h"

/* An adder of 64 bits spends them all. */
enum { WORD_LEVELS = 8 };

/* Refuses a set whose chain or slots do not suit the words that it asks for. */
bool check_words(const struct reading *r, struct set *set);

bool require_words(const struct set *set, struct fault *fault);

/* The tiers from 1 on ascend, and a small ring lacks the last ones. */
unsigned tier_count(const struct set *set);
unsigned tier_slots(const struct set *set, unsigned tier);
unsigned tier_for_period(const struct set *set, size_t period);
/* A copy that records, and predicts, that tier's bootstrap. */
struct set set_at_tier(const struct set *set, unsigned tier);

/* Keeps the names of one tier's keys and tables apart from those of the others. */
static inline uint32_t name_in_tier(const struct set *set, uint32_t name) {
    return set->tier << 8 | name;
}
