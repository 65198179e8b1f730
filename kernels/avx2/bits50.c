/* Four residues below 2^50, multiplied as doubles. */
#include "kernels/avx2/lanes.h"

#include <stdint.h>

typedef uint64_t word;
typedef word vec __attribute__((vector_size(32)));
typedef __m256d reals;
enum { LOG_LANES = 2, OPERAND_BITS = 52 };

#include "kernels/generic/word_lanes.h"

/* The blend goes by the sign bit. */
INLINE vec v_trim(vec x, vec m) {
    reals difference = (reals)(x - m);
    return (vec)_mm256_blendv_pd(difference, (reals)x, difference);
}

INLINE vec v_widen(const void *halves) {
    return (vec)_mm256_cvtepu32_epi64(_mm_loadu_si128(halves));
}

/* As two lanes of 32 bits. */
INLINE word lane_selector(unsigned lane) {
    return (word)lane * 0x200000002 + 0x100000000;
}

INLINE vec v_permute(vec x, vec selector) {
    return (vec)_mm256_permutevar8x32_epi32((raw)x, (raw)selector);
}

#define HAS_STORE_BELOW
INLINE size_t v_store_below(word *dst, vec x, word p) {
    unsigned below = (unsigned)_mm256_movemask_pd((reals)(x - p));
    vec lanes = (vec)_mm256_cvtepu8_epi64(_mm_cvtsi32_si128((int)places_of(below)));
    vec selector = (lanes << 1 | lanes << 33) + lane_selector(0);
    _mm256_storeu_si256((raw *)dst, (raw)v_permute(x, selector));
    return (size_t)__builtin_popcount(below);
}

/* A butterfly's latency is six times its throughput: leaves go in pairs, though registers spill. */
enum { ABREAST = 2, WINDOWS_TOGETHER = 2 };

#define reals_of _mm256_set1_pd
#define fused_add _mm256_fmadd_pd
#define fused_subtract _mm256_fmsub_pd
#define fused_remainder _mm256_fnmadd_pd

INLINE reals nearest(reals x) {
    return _mm256_round_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

INLINE reals where_negative(reals x, reals y) {
    return _mm256_and_pd(_mm256_cmp_pd(x, reals_of(0), _CMP_LT_OQ), y);
}

#include "kernels/generic/doubles.h"

#include "kernels/generic/double_leaves.h"

#define TABLE avx2_bits50
#include "kernels/generic/residues.h"
