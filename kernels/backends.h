/* The tables that the back ends export to backend.c. */
#pragma once

#include "kernels/kernels.h"

extern const struct residue_kernels portable_bits30, portable_bits60;
extern const struct residue_kernels avx512_bits30, avx512_bits50, avx512_bits50_doubles,
    avx512_bits60;
extern const struct residue_kernels avx2_bits30, avx2_bits50, neon_bits30;
extern const struct real_kernels portable_real, avx2_real, avx512_real, neon_real;
aes_ctr_kernel portable_aes_ctr, avx2_aes_ctr, avx512_aes_ctr, neon_aes_ctr;

/* The parts of a modulus's tables, in bytes. A twiddle table is N values and N quotients, each
 * padded because a back end may load one word past the end. */
static inline size_t twiddle_array_bytes(unsigned log_n, size_t word_bytes) {
    return (word_bytes << log_n) + ROW_ALIGN;
}

enum { LANE_SELECTOR_BYTES = (TILE / 2 + 1) * TILE * ROW_ALIGN };
