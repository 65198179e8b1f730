/* The forward butterfly of words.h on unsigned words, as a part of integers.h.
 *
 * A twiddle's quotient is rounded up, so its products lie in (-p, p). A value that is k p away from
 * both ends of the multiplier's range can therefore pass k levels with no correction. Bits above
 * that range hold anything, until item_clean. */
#pragma once

enum { LEAST_HEADROOM = sizeof(word) == 8 && OPERAND_BITS == 64 ? SNUG : TIGHT };

INLINE void store_twiddle(word *value, word *quotient, uint64_t w, uint64_t p) {
    store_factor(value, quotient, w, p);
    ++*quotient;
}

INLINE enum headroom headroom_of(uint64_t p, unsigned levels) {
    if (p <= OPERAND_MAX / (2 * levels + 4))
        return ROOMY;
    return p <= OPERAND_MAX / (2 * SNUG + 2) ? SNUG : TIGHT;
}

INLINE uint64_t roomy_offset(uint64_t p, unsigned levels) {
    return p * levels;
}

INLINE uint64_t roomy_input_bound(uint64_t p, unsigned levels) {
    return OPERAND_MAX - 2 * p * levels;
}

INLINE void forward_pair(const struct field *f, item *x, item *y, struct factor w) {
    item u = *x, t = v_mul_lazy(*y, w, f->p);
    ASSERT_BELOW(item_clean(u) - f->p, v_splat(OPERAND_MAX + 1) - f->two_p + 1);
    ASSERT_BELOW(item_clean(t + f->p), f->two_p);
    *x = u + t;
    *y = u - t;
}

/* Recentring takes an item into [k p, k p + 2^(OPERAND_BITS - 3) + p), or [k p, k p + 2p), for the
 * k levels that follow. With eight lanes, the item's top bits look up the multiple to subtract. */
enum { LOOKS_UP = LOG_LANES >= 3, LOOKUP_SHIFT = OPERAND_BITS - (LOOKS_UP ? LOG_LANES : 1) };

INLINE vec centring_of(uint64_t p, enum headroom headroom) {
    word multiples[LANES];
    for (uint64_t i = 0; i < LANES; i++)
        multiples[i] = (word)((LOOKS_UP ? (i << LOOKUP_SHIFT) / p * p : 0) - headroom * p);
    return v_load(multiples, 0);
}

INLINE item recentre(const struct field *f, item x, vec centring, enum headroom headroom,
                     bool is_input) {
    if (LOOKS_UP)
        return x - v_permute(centring, x >> LOOKUP_SHIFT);
    if (is_input)
        return item_times(f, x, f->one) - centring;
    return item_tighten(f, headroom == SNUG ? v_trim(x, 2 * f->two_p) : x) - centring;
}
