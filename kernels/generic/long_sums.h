/* Sums of many products, for the kernels that are tuned like a matrix product. Folding every 15
 * products would nearly halve their speed on a full-width prime, so they make room more cheaply:
 *
 * - A narrow sum loses `ceiling`, a multiple of p 2^32 near 2^63, whenever it has reached that.
 * - Where the multiplier is narrower than a word, a sum's halves have bits to spare, and one more
 *   product at its end brings those back. Such a back end defines HAS_SPARE_BITS, and its part_sum
 *   has a `low` and a `high`. */
#pragma once

#include "kernels/generic/sum.h"

enum { LONGEST_RUN = 1023 };

/* A long sum takes `run` products at a time, and then needs room for more. */
struct long_sums {
    struct reducer reducer;
    unsigned run;
    bool overflows; /* into the spare bits */
    part_sum ceiling;
    vec spare_weight;
};

INLINE struct long_sums long_sums_for(const struct modulus *m, size_t products) {
    struct long_sums s = {.reducer = reducer_within(m, products)};
    s.run = s.reducer.capacity;
    if (WORD_BITS == 32 && products > s.run) {
        uint64_t high = INT32_MAX / m->p * m->p, run = (high << 32) / m->p / m->p;
        s.run = run < LONGEST_RUN ? (unsigned)run : LONGEST_RUN;
        s.ceiling = part_mad(empty_sum(&s.reducer.field), v_part(item_of(v_splat(2 * high)), 0),
                             v_part(item_of(v_splat(1U << 31)), 0));
    }
#ifdef HAS_SPARE_BITS
    s.overflows = products > s.run;
    s.run = LONGEST_RUN;
    s.spare_weight = v_splat((uint64_t)(((uint128)1 << (2 * OPERAND_BITS - 1)) % m->p));
#endif
    return s;
}

/* The same sum, as the reducer takes it. */
INLINE wide shortened(const struct long_sums *s, wide total) {
#ifdef HAS_SPARE_BITS
    part_sum sum = total.parts[0], rest = {sum.low, sum.high & OPERAND_MAX / 2};
    if (s->overflows)
        total.parts[0] = part_mad(rest, sum.high >> (OPERAND_BITS - 1), s->spare_weight);
#endif
    (void)s;
    return total;
}

INLINE wide with_room(const struct long_sums *s, wide total) {
    if (WORD_BITS != 32)
        return folded(&s->reducer.field, shortened(s, total));
    UNROLLED_FOR (p, PARTS)
        UNROLLED_FOR (v, sizeof(part_sum) / sizeof(vec))
            v_store(&total.parts[p], v, v_trim(v_load(&total.parts[p], v), v_load(&s->ceiling, v)));
    return total;
}

/* out: [0, p) */
INLINE vec reduce_long(const struct long_sums *s, wide total) {
    return reduce(&s->reducer, shortened(s, total));
}
