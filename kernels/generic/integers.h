/* The arithmetic of words.h on unsigned words, with Shoup's products. A
 * small item is in [0, 2p). The back end includes factor.h, and defines:
 *   v_mul_lazy(x, f, p)           x w less the quotient's multiple of p, in its low OPERAND_BITS
 *   PARTS, part, v_part, part_sum, part_mad, WINDOWS_TOGETHER; a part_sum is zero when its bits are
 *   split_sums(sums, low, high)   the value of a vector's PARTS sums, as low + high 2^OPERAND_BITS
 *   quotient_below(sums, 1 / p)   optional: about one less than the nearest quotient of that by p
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
    double inverse;
};

INLINE struct field field_of(uint64_t p) {
    return (struct field){v_splat(p),      v_splat(2 * p),
                          factor_of(1, p), factor_of((OPERAND_MAX % p + 1) % p, p),
                          floor_log2(p),   factor_of((uint64_t)1 << floor_log2(p), p),
                          1 / (double)p};
}

/* ---- Items ---- */

INLINE item item_clean(item x) {
    return x & (word)OPERAND_MAX;
}

INLINE item item_times(const struct field *f, item x, struct factor w) {
    item product = item_clean(v_mul_lazy(x, w, f->p));
    ASSERT_BELOW(x, v_splat(OPERAND_MAX + 1));
    ASSERT_BELOW(product, f->two_p);
    return product;
}

INLINE item item_minus(const struct field *f, item x, item y) {
    return x + f->two_p - y;
}

INLINE item item_tighten(const struct field *f, item x) {
    ASSERT_BELOW(x, 2 * f->two_p);
    return v_trim(x, f->two_p);
}

INLINE item item_lessen(const struct field *f, item x) {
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

#include "kernels/generic/integer_butterfly.h"
#include "kernels/generic/integer_sums.h"
