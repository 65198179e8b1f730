/* The arithmetic of words.h in double precision, for residues below 2^50 on a vector unit that has
 * no wide integer multiplier. Items are integers of either sign, and products are within 5p/8 of
 * zero. Every step is exact: a fused multiply-add gives the part of a product that rounding drops.
 * The back end defines ABREAST, WINDOWS_TOGETHER, and:
 *   reals, reals_of(x)       LANES doubles, and x in each of them
 *   fused_add(x, y, z)       x y + z, rounded once
 *   fused_subtract           x y - z, likewise
 *   fused_remainder          z - x y, likewise
 *   nearest(x)               the nearest integer
 *   where_negative(x, y)     y in the lanes where x < 0, and 0 in the others */
#pragma once

enum { PARTS = 1 };
typedef reals item, part;

/* Products are added to `high`, which starts at a large power of two, and what that drops to `low`.
 */
typedef struct {
    reals high, low;
} part_sum;

/* w is centred, and `quotient` is w / p. */
struct factor {
    reals value, quotient;
};

#include "kernels/generic/words.h"

/* From 2^52 to 2^53 doubles are the integers, and their low 52 bits say which. */
#define BITS_OF_2_52 ((word)0x433 << 52)

INLINE item item_of(vec x) {
    return (reals)(x | BITS_OF_2_52) - 0x1p52;
}

INLINE void item_zip(item *x, item *y) {
    vec a = (vec)*x, b = (vec)*y;
    v_zip(&a, &b);
    *x = (item)a;
    *y = (item)b;
}

INLINE void item_unzip(item *x, item *y) {
    vec a = (vec)*x, b = (vec)*y;
    v_unzip(&a, &b);
    *x = (item)a;
    *y = (item)b;
}

/* ---- Constants ---- */

INLINE void store_factor(word *value, word *quotient, uint64_t w, uint64_t p) {
    double centred = (double)(int64_t)(w > p / 2 ? w - p : w), ratio = centred / (double)(int64_t)p;
    memcpy(value, &centred, sizeof centred);
    memcpy(quotient, &ratio, sizeof ratio);
}

INLINE struct factor factor_at(const word *values, const word *quotients, unsigned period) {
    return (struct factor){(reals)v_repeat(values, period), (reals)v_repeat(quotients, period)};
}

/* T products of b-bit residues move a sum by less than its start, T 2^2b. Each then drops at most
 * T 2^(2b - 53), and with T <= 2^(52 - b) all of them stay within 2^51. */
INLINE unsigned capacity_of(uint64_t p, bool lazy) {
    (void)lazy;
    return bit_length(p) < 42 ? 1024 : 1U << (52 - bit_length(p));
}

struct field {
    vec p;
    reals modulus, inverse, start;
};

INLINE struct field field_of(uint64_t p) {
    double range = (double)(int64_t)((uint64_t)1 << bit_length(p)), modulus = (double)(int64_t)p;
    return (struct field){v_splat(p), reals_of(modulus), reals_of(1 / modulus),
                          reals_of(capacity_of(p, false) * range * range)};
}

/* ---- Items ---- */

/* x y to the nearest integer, if it is within 2^51. */
INLINE reals rounded_product(reals x, reals y) {
    ASSERT_BELOW(x * y, v_splat((1ULL << 51) + 1));
    return fused_add(x, y, reals_of(0x1.8p52)) - 0x1.8p52;
}

INLINE item item_tighten(const struct field *f, item x) {
    return fused_remainder(rounded_product(x, f->inverse), f->modulus, x);
}

/* The quotient is off by at most 1/2 + 2^52 2^-55. */
INLINE item item_times(const struct field *f, item x, struct factor w) {
    reals quotient = rounded_product(x, w.quotient), high = x * w.value;
    item product = fused_remainder(quotient, f->modulus, high) + fused_subtract(x, w.value, high);
    ASSERT_BELOW(x, v_splat(OPERAND_MAX + 1));
    ASSERT_BELOW(product, 5 * f->p / 8 + 1);
    return product;
}

INLINE item item_minus(const struct field *f, item x, item y) {
    (void)f;
    return x - y;
}

INLINE vec settle(const struct field *f, item x) {
    x = item_tighten(f, x);
    return (vec)(x + 0x1p52 + where_negative(x, f->modulus)) ^ BITS_OF_2_52;
}

#define item_lessen item_tighten
#define item_clean(x) (x)
#define settle_any settle
#define settle_sum settle
#define lazy_words settle

/* ---- The forward butterfly ---- */

/* A level adds 5p/8 at most, so every prime has room for three. Items are centred on zero. */
enum { LEAST_HEADROOM = SNUG };

#define store_twiddle store_factor
#define roomy_offset(p, levels) 0
#define centring_of(p, headroom) v_splat(0)
#define recentre(f, x, centring, headroom, is_input) ((void)(is_input), item_tighten(f, x))

/* In multiples of p. */
INLINE unsigned growth_of(unsigned levels) {
    return (5 * levels + 7) / 8;
}

INLINE enum headroom headroom_of(uint64_t p, unsigned levels) {
    return p <= OPERAND_MAX / (growth_of(levels) + 4) ? ROOMY : SNUG;
}

INLINE uint64_t roomy_input_bound(uint64_t p, unsigned levels) {
    return OPERAND_MAX - p * growth_of(levels);
}

INLINE void forward_pair(const struct field *f, item *x, item *y, struct factor w) {
    item u = *x, t = item_times(f, *y, w);
    *x = u + t;
    *y = u - t;
}

#include "kernels/generic/double_sums.h"
