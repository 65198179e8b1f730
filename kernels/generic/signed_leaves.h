/* The arithmetic of quads.h on 32-bit words, which have no bits to spare. Leaves are signed, and
 * their sums may wrap: only a window's total must fit. With centred keys, and operands less p / 2,
 * that is a quarter as large and has two signs, so 32 terms of 30 bits need no fold.
 * The back end defines:
 *   signed_mad(total, x, y)   part_mad on signed words
 *   part_plus(x, y)           the sum of two part_sums */
#pragma once

#include "kernels/generic/sum.h"

#define HAS_LEAVES
#define leaf_mad signed_mad
#define leaf_capacity(l) ((void)(l), SIZE_MAX)

struct leaf_field {
    struct field field;
    vec half;
    wide bias; /* a multiple of p within 2^31 below 2^63, which makes totals positive */
};

INLINE bool leaves_suit(uint64_t p, unsigned terms) {
    return (uint128)terms * (p / 2) * (p / 2) + ((uint64_t)1 << 32) <= (uint64_t)1 << 63;
}

INLINE struct leaf_field leaf_field_of(uint64_t p) {
    struct leaf_field l = {field_of(p), .half = v_splat(p / 2)};
    uint64_t high = (uint64_t)1 << 31, rest = p - UINT32_MAX * high % p;
    l.bias = wide_mad(wide_mad(empty_wide(&l.field), v_splat(UINT32_MAX), v_splat(high)),
                      v_splat(rest), v_splat(1));
    return l;
}

INLINE item leaf_key(const struct leaf_field *l, item x) {
    return v_trim(x + l->half, l->field.p) - l->half;
}

INLINE item leaf_operand(const struct leaf_field *l, item x) {
    return x - l->half;
}

INLINE wide leaf_carry(const struct leaf_field *l, wide total) {
    (void)l;
    return total;
}

INLINE wide leaf_plus(wide x, wide y) {
    UNROLLED_FOR (p, PARTS)
        x.parts[p] = part_plus(x.parts[p], y.parts[p]);
    return x;
}

/* The bias, and the residue of what leaf_operand takes from the products with these keys. */
INLINE wide leaf_start(const struct leaf_field *l, const item *keys, size_t count, size_t stride) {
    wide taken = l->bias;
    for (size_t i = 0; i < count; i++)
        UNROLLED_FOR (p, PARTS)
            taken.parts[p] =
                signed_mad(taken.parts[p], v_part(l->half, p), v_part(keys[i * stride], p));
    return wide_mad(l->bias, settle(&l->field, reduce_lazily(&l->field, taken)), v_splat(1));
}
