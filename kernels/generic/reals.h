/* Makes a table of floating-point kernels, named TABLE. A back end defines LOG_LANES, `vec`,
 * v_repeat, v_zip and v_unzip as in words.h, with doubles for words. The loops
 * here have no branches, and are left to the compiler to vectorise. */
#pragma once

#include "kernels/backends.h"
#include "kernels/generic/fft.h"

#include <math.h>

/* To nearest, for |x| < 2^51: at 1.5 * 2^52, doubles are one apart. */
INLINE double nearest_integer(double x) {
    return x + 0x1.8p52 - 0x1.8p52;
}

/* 1 - x^2 / (k (k + 1)) (1 - x^2 / ((k + 2) (k + 3)) (...)): cos x for k = 1, sin x / x for k = 2.
 * Eight terms leave an error below 2^-58 for |x| <= pi / 4. */
INLINE double taylor(double square, unsigned k) {
    double total = 1;
    UNROLLED_FOR (i, 8) {
        double j = k + 2 * (7 - i);
        total = 1 - square * (1 / (j * (j + 1))) * total;
    }
    return total;
}

static void unit_roots(struct complex_row dst, const double *turns, size_t n) {
    for (size_t i = 0; i < n; i++) {
        double turn = turns[i] - nearest_integer(turns[i]);
        double quarters = nearest_integer(4 * turn); /* -2 to 2 */
        double angle = (turn - quarters / 4) * (2 * M_PI);
        double cosine = taylor(angle * angle, 1), sine = angle * taylor(angle * angle, 2);
        double re = 1 - fabs(quarters), im = quarters * (2 - fabs(quarters)); /* i^quarters */
        dst.re[i] = cosine * re - sine * im;
        dst.im[i] = cosine * im + sine * re;
    }
}

static void round_scaled(void *dst, size_t word_bytes, const double *src, double scale,
                         uint64_t offset, size_t n) {
    if (word_bytes == 4)
        for (size_t i = 0; i < n; i++)
            ((uint32_t *)dst)[i] =
                (uint32_t)(int32_t)nearest_integer(scale * src[i]) + (uint32_t)offset;
    else
        for (size_t i = 0; i < n; i++)
            ((uint64_t *)dst)[i] = (uint64_t)(int64_t)rint(scale * src[i]) + offset;
}

static void sample_symmetric(uint64_t *words, const uint64_t *tails, unsigned tail_count,
                             size_t n) {
    enum { SAMPLES = 128 };
    for (uint64_t *block = words; block < words + n; block += SAMPLES) {
        uint64_t magnitude[SAMPLES] = {0};
        for (unsigned k = 0; k < tail_count; k++)
            for (unsigned i = 0; i < SAMPLES; i++)
                magnitude[i] += ((block[i] >> 1) - tails[k]) >> 63;
        for (unsigned i = 0; i < SAMPLES; i++)
            block[i] = (magnitude[i] ^ -(block[i] & 1)) + (block[i] & 1);
    }
}

const struct real_kernels TABLE = {
    .fft_forward = fft_forward,
    .fft_inverse = fft_inverse,
    .unit_roots = unit_roots,
    .round = round_scaled,
    .sample_symmetric = sample_symmetric,
};
