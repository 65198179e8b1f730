/* Eight residues below 2^30. A 32 x 32 -> 64 multiplication takes the even lanes only. */
#include "kernels/avx2/lanes.h"

#include <stdint.h>

typedef uint32_t word;
typedef word vec __attribute__((vector_size(32)));
enum { LOG_LANES = 3, OPERAND_BITS = 32, ODD_LANES = 0xaa };

#include "kernels/generic/factor.h"
#include "kernels/generic/word_lanes.h"

/* The even lanes, and the odd ones. */
enum { PARTS = 2, WINDOWS_TOGETHER = 4 };
typedef raw part, part_sum;

INLINE vec v_trim(vec x, vec m) {
    return (vec)_mm256_min_epu32((raw)x, (raw)(x - m));
}

INLINE vec v_widen(const void *halves) {
    return (vec)_mm256_cvtepu16_epi32(_mm_loadu_si128(halves));
}

INLINE word lane_selector(unsigned lane) {
    return lane;
}

INLINE vec v_permute(vec x, vec selector) {
    return (vec)_mm256_permutevar8x32_epi32((raw)x, (raw)selector);
}

#define HAS_STORE_BELOW
INLINE size_t v_store_below(word *dst, vec x, word p) {
    unsigned below = (unsigned)_mm256_movemask_ps((__m256)(x - p)), low = below & 15;
    uint64_t high_places = places_of(below >> 4) + 0x04040404;
    uint64_t places = places_of(low) | high_places << 8 * __builtin_popcount(low);
    vec selector = (vec)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)places));
    _mm256_storeu_si256((raw *)dst, (raw)v_permute(x, selector));
    return (size_t)__builtin_popcount(below);
}

INLINE raw odd_lanes(vec x) {
    return _mm256_shuffle_epi32((raw)x, 0xf5);
}

INLINE vec high_halves(raw even, raw odd) {
    return (vec)_mm256_blend_epi32(odd_lanes((vec)even), odd, ODD_LANES);
}

INLINE vec v_mul_lazy(vec x, struct factor f, vec p) {
    vec estimate = high_halves(_mm256_mul_epu32((raw)x, (raw)f.quotient),
                               _mm256_mul_epu32(odd_lanes(x), (raw)f.next_quotient));
    vec product = x * f.value - estimate * p;
    KEEP_IN_REGISTER(product);
    return product;
}

INLINE part v_part(vec x, unsigned odd) {
    return odd ? odd_lanes(x) : (raw)x;
}

INLINE part_sum part_mad(part_sum total, part x, part y) {
    return _mm256_add_epi64(total, _mm256_mul_epu32(x, y));
}

INLINE part_sum part_plus(part_sum x, part_sum y) {
    return _mm256_add_epi64(x, y);
}

INLINE part_sum signed_mad(part_sum total, part x, part y) {
    return part_plus(total, _mm256_mul_epi32(x, y));
}

INLINE void split_sums(const part_sum *sums, vec *low, vec *high) {
    *low = (vec)_mm256_blend_epi32(sums[0], _mm256_slli_epi64(sums[1], 32), ODD_LANES);
    *high = high_halves(sums[0], sums[1]);
}

#include "kernels/generic/integers.h"

#include "kernels/generic/signed_leaves.h"

#define TABLE avx2_bits30
#include "kernels/generic/residues.h"
