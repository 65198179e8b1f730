/* The sums of products of words.h, as the end of integers.h. */
#pragma once

#ifdef KERNELS_CHECK_BOUNDS /* a sum's high half only grows, unless it wraps */
INLINE part_sum checked_mad(part_sum total, part x, part y) {
    part_sum next = part_mad(total, x, y);
    vec low, high, next_high;
    split_sums((part_sum[]){total, total}, &low, &high);
    split_sums((part_sum[]){next, next}, &low, &next_high);
    ASSERT_BELOW(high, next_high + 1);
    return next;
}
#define part_mad checked_mad
#endif

INLINE part_sum empty_sum(const struct field *f) {
    (void)f;
    return (part_sum){0};
}

/* The high half must stay below 2^OPERAND_BITS. With 52-bit halves, 1024 terms leave the low one
 * room for its carries. A lazy operand is anything up to OPERAND_MAX, unless every transform
 * modulo this prime is tight. */
INLINE unsigned capacity_of(uint64_t p, bool lazy) {
    uint64_t ratio = OPERAND_MAX / p;
    if (lazy && headroom_of(p, MIN_LOG_N) != TIGHT)
        return ratio > 1023 ? 1023 : (unsigned)ratio;
    return ratio >= 32 ? 1023 : (unsigned)(ratio * ratio - 1);
}

INLINE item reduce_lazily(const struct field *f, wide total) {
    vec low, high;
    split_sums(total.parts, &low, &high);
#ifdef HAS_QUOTIENT_BELOW
    return low - quotient_below(total.parts, f->inverse) * f->p;
#else
    return item_times(f, low, f->one) + item_times(f, high, f->high_weight);
#endif
}

#ifdef HAS_QUOTIENT_BELOW
enum { SUMS_COME_SMALL = true };
#else
enum { SUMS_COME_SMALL = false };
#endif

INLINE vec settle_sum(const struct field *f, item x) {
    ASSERT_BELOW(x, (SUMS_COME_SMALL ? 2 : 4) * f->p);
    return SUMS_COME_SMALL ? v_trim(x, f->p) : settle(f, x);
}

/* Products of residues whose sum, less its last log p bits, fits a word. */
INLINE bool is_small_sum(uint64_t p, size_t products) {
    return !SUMS_COME_SMALL && (int)OPERAND_BITS == (int)WORD_BITS &&
           products <= OPERAND_MAX >> bit_length(p) >> 1;
}

/* Barrett's reduction, to [0, 3p). Those top bits give the quotient, and a factor with no value
 * subtracts only its multiple of p. */
INLINE item reduce_small_sum(const struct field *f, wide total) {
    vec low, high;
    struct factor quotient = f->top_weight;
    quotient.value = (vec){0};
    split_sums(total.parts, &low, &high);
    item x = low + v_mul_lazy(high << (WORD_BITS - f->log_p) | low >> f->log_p, quotient, f->p);
    ASSERT_BELOW(x, 3 * f->p);
    return x;
}

INLINE wide folded(const struct field *f, wide total) {
    vec residue = settle_sum(f, reduce_lazily(f, total));
    UNROLLED_FOR (p, PARTS)
        total.parts[p] = part_mad(empty_sum(f), v_part(residue, p), v_part(v_splat(1), p));
    return total;
}
