/* How every class of 64-bit residues moves its eight lanes. */
#pragma once

#include "kernels/avx512/lanes.h"

#include <stdint.h>

typedef uint64_t word;
typedef word vec __attribute__((vector_size(64)));
enum { LOG_LANES = 3 };

#include "kernels/generic/word_lanes.h"

INLINE vec v_trim(vec x, vec m) {
    return (vec)_mm512_min_epu64((raw)x, (raw)(x - m));
}

INLINE vec v_widen(const void *halves) {
    return (vec)_mm512_cvtepu32_epi64(_mm256_loadu_si256(halves));
}

#define HAS_STORE_BELOW
INLINE size_t v_store_below(word *dst, vec x, word p) {
    __mmask8 below = _mm512_cmplt_epu64_mask((raw)x, (raw)((vec){0} + p));
    _mm512_storeu_si512(dst, _mm512_maskz_compress_epi64(below, (raw)x));
    return (size_t)__builtin_popcount(below);
}

INLINE word lane_selector(unsigned lane) {
    return lane;
}

INLINE vec v_permute(vec x, vec selector) {
    return (vec)_mm512_permutexvar_epi64((raw)selector, (raw)x);
}
