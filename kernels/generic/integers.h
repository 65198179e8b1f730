/* The arithmetic of words.h on unsigned words: Shoup's products and Harvey's lazy butterflies. A
 * small item is in [0, 2p). The back end includes factor.h, and defines:
 *   v_mul_lazy(x, f, p)           x w modulo p, in [0, 2p)
 *   PARTS, part, v_part, part_sum, part_mad, WINDOWS_TOGETHER; a part_sum is zero when its bits are
 *   split_sums(sums, low, high)   the value of a vector's PARTS sums, as low + high 2^OPERAND_BITS
 */
#pragma once

#include "kernels/generic/words.h"

/* Four butterflies at a time leave a wide core waiting for their latency, so leaves go in pairs
 * where there are registers for that. */
enum { ABREAST = sizeof(vec) == 64 ? 2 : 1 };

typedef vec item;
#define item_zip v_zip
#define item_unzip v_unzip

INLINE item item_of(vec x) {
    return x;
}

/* ---- Constants ---- */

INLINE void store_factor(word *value, word *quotient, uint64_t w, uint64_t p) {
    *value = (word)w;
    *quotient = (word)(((uint128)w << OPERAND_BITS) / p);
}

INLINE struct factor factor_at(const word *values, const word *quotients, unsigned period) {
    return (struct factor){v_repeat(values, period), v_repeat(quotients, period),
                           v_repeat(quotients + (period > 1), period)};
}

struct field {
    vec p, two_p;
    struct factor one, high_weight;
    unsigned log_p;
    struct factor top_weight; /* 2^log_p */
};

INLINE struct field field_of(uint64_t p) {
    return (struct field){v_splat(p),      v_splat(2 * p),
                          factor_of(1, p), factor_of((OPERAND_MAX % p + 1) % p, p),
                          floor_log2(p),   factor_of((uint64_t)1 << floor_log2(p), p)};
}

/* ---- Items ---- */

INLINE item item_times(const struct field *f, item x, struct factor w) {
    ASSERT_BELOW(x, v_splat(OPERAND_MAX + 1));
    ASSERT_BELOW(v_mul_lazy(x, w, f->p), f->two_p);
    return v_mul_lazy(x, w, f->p);
}

INLINE item item_minus(const struct field *f, item x, item y) {
    return x + f->two_p - y;
}

INLINE item item_tighten(const struct field *f, item x) {
    ASSERT_BELOW(x, 2 * f->two_p);
    return v_trim(x, f->two_p);
}

INLINE vec settle(const struct field *f, item x) {
    return v_trim(item_tighten(f, x), f->p);
}

INLINE vec settle_any(const struct field *f, item x) {
    return v_trim(item_times(f, x, f->one), f->p);
}

INLINE vec lazy_words(const struct field *f, item x) {
    (void)f;
    return x;
}

/* ---- The forward butterfly ---- */

INLINE enum headroom headroom_of(uint64_t p, unsigned log_n) {
    if (p <= OPERAND_MAX / (4 * log_n + 4))
        return SPACIOUS;
    return p <= OPERAND_MAX / (2 * log_n + 4) ? ROOMY : TIGHT;
}

/* At least 4p. */
INLINE uint64_t forward_input_bound(uint64_t p, unsigned log_n) {
    enum headroom headroom = headroom_of(p, log_n);
    return headroom == TIGHT ? 4 * p : OPERAND_MAX - (headroom == ROOMY ? 2 : 4) * p * log_n;
}

/* Tight, it takes and gives [0, 4p). Otherwise each level adds up to 2p. */
INLINE void forward_pair(const struct field *f, item *x, item *y, struct factor w,
                         enum headroom headroom) {
    item u = headroom == TIGHT ? item_tighten(f, *x) : *x, t = item_times(f, *y, w);
    ASSERT_BELOW(u, v_splat(OPERAND_MAX + 1) - f->two_p);
    ASSERT_BELOW(t, headroom == SPACIOUS ? u + 1 : f->two_p);
    *x = u + t;
    *y = headroom == SPACIOUS ? u - t : item_minus(f, u, t);
}

#include "kernels/generic/integer_sums.h"
