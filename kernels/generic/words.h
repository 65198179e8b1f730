/* What a back end defines for one class of primes, and what follows from it.
 *
 * First, how it moves words:
 *   word, vec         a residue, and LANES of them with C's operators; plain words in portable C
 *   LOG_LANES
 *   OPERAND_BITS      the multiplier takes values below 2^OPERAND_BITS
 *   v_trim(x, m)      x - m where that is not negative, else x; x < 2m
 *   v_repeat(w, n)    the n words at w, repeated to fill the lanes
 *   v_widen(h)        the LANES half-words at h
 *   v_zip, v_unzip    the perfect shuffle of two vectors, and its inverse
 *   v_permute(x, s)   lane i of the result is the lane j of x for which s[i] = lane_selector(j)
 *   KEEP_IN_REGISTER  optional, where a load can be part of a multiplication
 *   v_store_below     optional, with HAS_STORE_BELOW; digits.h has the default
 *
 * Then an arithmetic, for which it includes integers.h or doubles.h. That computes on
 * items: vectors of residues in any form, unreduced. An item is "small" if it is a residue, a
 * product or tightened; any function takes the sum or the difference of two small ones.
 *   item, item_of(x)           an item, and that of a vec
 *   item_zip, item_unzip       as for vec
 *   struct field, field_of(p)  the modulus's constants; `p` is a vec among them
 *   struct factor              a constant multiplier
 *   store_factor, factor_at    its two words in a table, and the factor that they make
 *   item_times(f, x, factor)   a product, of any x within the multiplier's range
 *   item_minus, item_tighten   x - y, and x made small
 *   item_lessen                x with room for one more product
 *   settle, settle_any         the words in [0, p), of a sum of two small items or of any item
 *   lazy_words(f, x)           words that only a lazy dot need read
 *   forward_pair               a butterfly, whose factor is from store_twiddle
 *   headroom_of, recentre      how often its first input needs care, and that care, by centring_of
 *   item_clean                 its output, as the other functions take it
 *   ABREAST                    the leaves of a transform that run side by side
 *   PARTS, part, v_part(x, i)  the multiplier takes an item in parts of this type
 *   part_sum, empty_sum(f)     an accumulator of one part
 *   part_mad                   the addition of x y to it
 *   capacity_of                the products that a sum holds
 *   reduce_lazily, folded      its value, and the same sum with room for more
 *   settle_sum                 the words in [0, p) of such a value
 *   reduce_small_sum           a shorter way to the value, where is_small_sum
 *   WINDOWS_TOGETHER           the pairs of part_sum that fit the registers
 *
 * quads.h and long_sums.h say what it may add for faster matrix products. */
#pragma once

#include "kernels/kernels.h"
#include "kernels/scalar.h"

#include <string.h>

#ifndef KEEP_IN_REGISTER
#define KEEP_IN_REGISTER(x) (void)0
#endif

enum { LANES = 1 << LOG_LANES, WORD_BITS = 8 * sizeof(word) };

#define OPERAND_MAX (UINT64_MAX >> (64 - OPERAND_BITS))

/* The accumulator of a whole vector. */
typedef struct {
    part_sum parts[PARTS];
} wide;

/* How many levels of forward butterflies may follow each recentring. The smaller the prime, the
 * more; a roomy transform only adds roomy_offset to inputs within roomy_input_bound. */
enum headroom { ROOMY = 0, TIGHT = 1, SNUG = 3 };

INLINE void store_factor(word *value, word *quotient, uint64_t w, uint64_t p);
INLINE struct factor factor_at(const word *values, const word *quotients, unsigned period);

INLINE struct factor factor_of(uint64_t w, uint64_t p) {
    word value, quotient;
    store_factor(&value, &quotient, w, p);
    return factor_at(&value, &quotient, 1);
}

INLINE vec v_splat(uint64_t x) {
    return (vec){0} + (word)x;
}

INLINE vec v_load(const void *row, size_t vector) {
    vec x;
    memcpy(&x, (const char *)row + vector * sizeof x, sizeof x);
    return x;
}

INLINE void v_store(void *row, size_t vector, vec x) {
    memcpy((char *)row + vector * sizeof x, &x, sizeof x);
}

INLINE size_t vector_count(const struct modulus *m) {
    return (size_t)1 << (m->log_n - LOG_LANES);
}

/* With -Dcheck_bounds, each lane of the vec or item x must be nearer to zero than the vec `bound`,
 * in which 0 stands for 2^WORD_BITS. Other builds evaluate nothing. */
#ifdef KERNELS_CHECK_BOUNDS
#undef NDEBUG
#include <assert.h>
APART bool is_below(vec x, bool is_real, vec bound) {
    word words[LANES], bounds[LANES];
    double real[LANES];
    v_store(words, 0, x), v_store(real, 0, x), v_store(bounds, 0, bound);
    bool below = true;
    for (size_t i = 0; i < LANES; i++)
        below &= is_real ? __builtin_fabs(real[i]) < (double)bounds[i] : words[i] <= bounds[i] - 1;
    return below;
}
#define ASSERT_BELOW(x, bound) assert(is_below((vec)(x), _Generic(x, vec : 0, default : 1), bound))
#define ASSERT_EACH_BELOW(i, count, x, bound)                                                      \
    for (size_t i = 0; (i) < (count); (i)++)                                                       \
    ASSERT_BELOW(x, bound)
#else
#define ASSERT_BELOW(x, bound) (void)0
#define ASSERT_EACH_BELOW(i, count, x, bound) (void)0
#endif
