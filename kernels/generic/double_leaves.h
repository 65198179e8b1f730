/* The arithmetic of quads.h in double precision. With centred keys no product of leaves is larger
 * than one of residues, so a sum holds as many. */
#pragma once

#include "kernels/generic/sum.h"

#define HAS_LEAVES
#define leaf_mad part_mad
#define leaf_capacity(l) ((l)->capacity)

struct leaf_field {
    struct field field;
    size_t capacity;
};

/* With eight lanes the leaves outgrow L1, and gain only by the folds that they save. */
INLINE bool leaves_suit(uint64_t p, unsigned terms) {
    return LANES < 8 || terms > capacity_of(p, false);
}

/* Products have either sign. From three times the usual start a sum still keeps its exponent, and
 * what they drop is twice as large. */
INLINE struct leaf_field leaf_field_of(uint64_t p) {
    struct leaf_field l = {field_of(p), capacity_of(p, false)};
    l.field.start *= 3;
    return l;
}

INLINE item leaf_key(const struct leaf_field *l, item x) {
    return item_tighten(&l->field, x);
}

#define leaf_operand leaf_key

INLINE wide leaf_carry(const struct leaf_field *l, wide total) {
    return folded(&l->field, total);
}

INLINE wide leaf_plus(wide x, wide y) {
    x.parts[0].low += y.parts[0].low;
    return x;
}

INLINE wide leaf_start(const struct leaf_field *l, const item *keys, size_t count, size_t stride) {
    (void)keys, (void)count, (void)stride;
    return empty_wide(&l->field);
}
