/* Sixteen residues below 2^30. A 32 x 32 -> 64 multiplication takes the even lanes only. */
#include "kernels/avx512/lanes.h"

#include <stdint.h>

typedef uint32_t word;
typedef word vec __attribute__((vector_size(64)));
enum { LOG_LANES = 4, OPERAND_BITS = 32, EVEN_LANES = 0x5555, ODD_LANES = 0xaaaa };

#include "kernels/generic/factor.h"
#include "kernels/generic/word_lanes.h"

/* The even lanes, and the odd ones. */
enum { PARTS = 2, WINDOWS_TOGETHER = 8 };
typedef raw part, part_sum;

INLINE vec v_trim(vec x, vec m) {
    return (vec)_mm512_min_epu32((raw)x, (raw)(x - m));
}

INLINE vec v_widen(const void *halves) {
    return (vec)_mm512_cvtepu16_epi32(_mm256_loadu_si256(halves));
}

#define HAS_STORE_BELOW
INLINE size_t v_store_below(word *dst, vec x, word p) {
    __mmask16 below = _mm512_cmplt_epu32_mask((raw)x, (raw)((vec){0} + p));
    _mm512_storeu_si512(dst, _mm512_maskz_compress_epi32(below, (raw)x));
    return (size_t)__builtin_popcount(below);
}

INLINE word lane_selector(unsigned lane) {
    return lane;
}

INLINE vec v_permute(vec x, vec selector) {
    return (vec)_mm512_permutexvar_epi32((raw)selector, (raw)x);
}

INLINE raw odd_lanes(vec x) {
    return _mm512_shuffle_epi32((raw)x, _MM_PERM_DDBB);
}

INLINE vec low_halves(raw even, raw odd) {
    return (vec)_mm512_mask_shuffle_epi32(even, ODD_LANES, odd, _MM_PERM_CCAA);
}

INLINE vec high_halves(raw even, raw odd) {
    return (vec)_mm512_mask_shuffle_epi32(odd, EVEN_LANES, even, _MM_PERM_DDBB);
}

INLINE vec v_mul_lazy(vec x, struct factor f, vec p) {
    vec estimate = high_halves(_mm512_mul_epu32((raw)x, (raw)f.quotient),
                               _mm512_mul_epu32(odd_lanes(x), (raw)f.next_quotient));
    vec product = x * f.value - estimate * p;
    KEEP_IN_REGISTER(product);
    return product;
}

INLINE part v_part(vec x, unsigned odd) {
    return odd ? odd_lanes(x) : (raw)x;
}

INLINE part_sum part_mad(part_sum total, part x, part y) {
    return _mm512_add_epi64(total, _mm512_mul_epu32(x, y));
}

INLINE part_sum part_plus(part_sum x, part_sum y) {
    return _mm512_add_epi64(x, y);
}

INLINE part_sum signed_mad(part_sum total, part x, part y) {
    return part_plus(total, _mm512_mul_epi32(x, y));
}

INLINE void split_sums(const part_sum *sums, vec *low, vec *high) {
    *low = low_halves(sums[0], sums[1]);
    *high = high_halves(sums[0], sums[1]);
}

/* A sum is below 2^42 p, so a double has its quotient to well within a half. Adding 1.5 2^52
 * leaves the nearest integer in the low bits. */
#define HAS_QUOTIENT_BELOW
INLINE vec quotient_below(const part_sum *sums, double inverse) {
    raw q[PARTS];
    UNROLLED_FOR (i, PARTS)
        q[i] = (raw)_mm512_fmadd_pd(_mm512_cvtepu64_pd(sums[i]), _mm512_set1_pd(inverse),
                                    _mm512_set1_pd(0x1.8p52 - 1));
    return low_halves(q[0], q[1]);
}

#include "kernels/generic/integers.h"

#include "kernels/generic/signed_leaves.h"

#define TABLE avx512_bits30
#include "kernels/generic/residues.h"
