#include "kernels/avx512/limits.h"

#include "kernels/generic/inline.h"

#include <immintrin.h>

/* A value that the compiler cannot fold into the arithmetic. */
static inline __m512i opaque(long long word) {
    __m512i v = _mm512_set1_epi64(word);
    __asm__ volatile("" : "+v"(v));
    return v;
}

static inline uint64_t checksum(__m512i v) {
    return (uint64_t)_mm512_reduce_or_epi64(v);
}

uint64_t avx512_aes_rounds(size_t steps) {
    __m512i key = opaque(1), all = _mm512_setzero_si512(), chains[LIMIT_CHAINS];
    UNROLLED_FOR (k, LIMIT_CHAINS)
        chains[k] = opaque(k);
    while (steps--)
        UNROLLED_FOR (k, LIMIT_CHAINS)
            chains[k] = _mm512_aesenc_epi128(chains[k], key);
    UNROLLED_FOR (k, LIMIT_CHAINS)
        all ^= chains[k];
    return checksum(all);
}

uint64_t avx512_read(const void *memory, size_t bytes) {
    size_t quarter = bytes / 4 / sizeof(__m512i);
    __m512i all = _mm512_setzero_si512();
    for (const __m512i *at = memory, *end = at + quarter; at < end; at++)
        all ^= at[0] ^ at[quarter] ^ at[2 * quarter] ^ at[3 * quarter];
    return checksum(all);
}
