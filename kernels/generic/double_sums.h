/* The sums of products of words.h, as the end of doubles.h. */
#pragma once

INLINE part v_part(item x, unsigned index) {
    (void)index;
    return x;
}

INLINE part_sum empty_sum(const struct field *f) {
    return (part_sum){f->start, reals_of(0)};
}

INLINE part_sum part_mad(part_sum total, part x, part y) {
    reals high = fused_add(x, y, total.high);
    return (part_sum){high, total.low + fused_add(x, y, total.high - high)};
}

/* Within 2^53, which tightening and settling take. The quotient reaches 2^52, too much for
 * item_tighten.
 */
INLINE item reduce_lazily(const struct field *f, wide total) {
    reals high = total.parts[0].high - f->start;
    ASSERT_BELOW(high / f->start, v_splat(1));
    ASSERT_BELOW(total.parts[0].low, (1ULL << 52) + 2 * f->p);
    return fused_remainder(nearest(high * f->inverse), f->modulus, high) + total.parts[0].low;
}

#define is_small_sum(p, products) ((void)(p), (void)(products), false)

INLINE item reduce_small_sum(const struct field *f, wide total) {
    return reduce_lazily(f, total);
}

INLINE wide folded(const struct field *f, wide total) {
    return (wide){{{f->start, item_tighten(f, reduce_lazily(f, total))}}};
}
