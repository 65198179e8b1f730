/* The types of wide integers, and the slots in which the digits of an array lie. A *plane* is one
 * digit of all the values, and a *lane* is one value. Files have this layout. */
#pragma once

#include "runtime/params/set.h"

#include <tutti/integers.h>

static inline bool is_type(uint32_t type) {
    return type >= TUTTI_BOOL && type <= TUTTI_INT64;
}

static inline unsigned type_bits(tutti_type type) {
    return type == TUTTI_BOOL ? 1 : 4U << type / 2;
}

static inline bool is_signed(tutti_type type) {
    return type > TUTTI_BOOL && type % 2;
}

static inline tutti_type as_unsigned(tutti_type type) {
    return type - is_signed(type);
}

/* The value of the type that has those low bits. No branch depends on them. */
static inline uint64_t wrapped(tutti_type type, uint64_t x) {
    uint64_t top = (uint64_t)1 << (type_bits(type) - 1), sign = is_signed(type) ? top : 0;
    return ((x & (2 * top - 1)) ^ sign) - sign;
}

/* An array is cut into *blocks* of equally many lanes, and a block takes `depth` ciphertexts, its
 * *parts*. Plane i is in part i mod depth, in row i / depth of the slots, and the rows repeat. So a
 * move to the next plane is another part or a rotation, and a single plane is in every row. */
struct word_layout {
    size_t count; /* of the lanes that are in use */
    unsigned planes, lanes, blocks, depth;
    unsigned period; /* of a part's slots */
};

/* With at least eight rows, the noise of an adder is spread over as many slots. */
static inline unsigned most_lanes(const struct set *set) {
    return set->slots / 8;
}

/* The lanes of a block, for an array of that many. The number of planes plays no part. */
unsigned lanes_for(const struct set *set, size_t count);
struct word_layout layout_of(const struct set *set, unsigned planes, size_t count);

static inline size_t layout_parts(struct word_layout l) {
    return (size_t)l.blocks * l.depth;
}

static inline unsigned layout_rows(struct word_layout l) {
    return l.period / l.lanes;
}

struct digit_place {
    unsigned plane;
    size_t lane;
};

struct slot_place {
    size_t part;
    unsigned slot;
};

static inline struct digit_place digit_in(struct word_layout l, size_t part, unsigned slot) {
    return (struct digit_place){slot / l.lanes * l.depth + (unsigned)(part % l.depth),
                                part / l.depth * l.lanes + slot % l.lanes};
}

static inline struct slot_place slot_of(struct word_layout l, struct digit_place digit) {
    return (struct slot_place){digit.lane / l.lanes * l.depth + digit.plane % l.depth,
                               digit.plane / l.depth * l.lanes + (unsigned)(digit.lane % l.lanes)};
}
