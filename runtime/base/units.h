/* Values of different sizes share a ciphertext by each having a public unit of its own. */
#pragma once

#include "runtime/base/range.h"

#include <stdbool.h>
#include <stddef.h>

/* A value is its offset plus its scale times what its slot holds. A scale may be 0. */
struct unit {
    double offset, scale;
};

/* Without units, the slots hold the values themselves. */
static inline struct unit unit_among(const struct unit *units, size_t index) {
    return units ? units[index] : (struct unit){0, 1};
}

static inline bool is_finite_unit(struct unit unit) {
    return isfinite(unit.offset) && isfinite(unit.scale);
}

static inline double from_unit(struct unit unit, double held) {
    return unit.offset + unit.scale * held;
}

/* Only a value that is not the offset needs a scale, so 0 gives 0 for it and infinity otherwise. */
static inline double in_unit(struct unit unit, double x) {
    return (x - unit.offset) / (unit.scale + 0x1p-1000);
}

static inline struct range range_from_unit(struct unit unit, struct range held) {
    return range_sum((struct range){unit.offset, unit.offset}, range_scaled(held, unit.scale));
}

/* The values that a slot with that range takes. Roundoff is relative to them, and not to the slot.
 */
static inline struct range values_taken(struct unit unit, struct range held) {
    return range_with_roundoff(range_from_unit(unit, held));
}

/* What the slot holds for such a value, with no branch on it. */
static inline double held_within(struct unit unit, struct range held, double x) {
    x = in_unit(unit, x);
    x = x > held.low ? x : held.low;
    return x < held.high ? x : held.high;
}
