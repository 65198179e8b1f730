/* Values of different sizes share a ciphertext by each having a public unit of its own. */
#pragma once

/* A value is its offset plus its scale times what its slot holds. A scale may be 0. */
struct unit {
    double offset, scale;
};

static inline double from_unit(struct unit unit, double held) {
    return unit.offset + unit.scale * held;
}

/* Only a value that is not the offset needs a scale, so 0 gives 0 for it and infinity otherwise. */
static inline double in_unit(struct unit unit, double x) {
    return (x - unit.offset) / (unit.scale + 0x1p-1000);
}
