/* The encoding's FFT as a few sparse matrices, its *factors*. "The factors" in docs/conventional.md
 * derives them. Nothing undoes the FFT's bit reversal, since S2C and C2S both have it. */
#pragma once

#include "runtime/boot/step.h"
#include "runtime/ckks/linear.h"

enum { MOST_FACTORS = 5 };

/* It merges blocks of `low` slots into blocks of `high`; backwards, it splits them. Its entries
 * have magnitude 1. The scales of its input and output are those that they would have if it were
 * unitary, so that noise counts alike at every point of the FFT. */
struct fft_factor {
    unsigned low, high, level;
    double divisor; /* by which its result is rescaled, or 1 */
    double scale;   /* of its entries */
    double input_scale, output_scale;
};

struct fft {
    bool is_backwards;
    unsigned count;
    struct fft_factor at[MOST_FACTORS];
};

static inline unsigned factor_radix(const struct fft_factor *f) {
    return f->high / f->low;
}

/* The variance that rounding its entries gives a slot, over that slot's own, at scale 1. */
double factor_rounding(const struct set *set, const struct fft_factor *f);
/* Chooses the entries' scales, so that all the factors have the same relative error and lead from
 * one scale to the other. Factor i has the error variances[i] at scale 1. */
void balance_factors(struct fft *fft, const double *variances, double from, double to);
/* Refuses scales that no integer holds. */
bool check_factors(const struct reading *r, enum field field, const struct fft *fft);

struct matrix factor_matrix(const struct set *set, const struct fft *fft, unsigned index);

/* `p` is the path of a slot's complex error at scale 1, and `power` the slot's mean square. This
 * leaves out the rounding of the rescaling. */
void add_factor_noise(struct path p, const struct fft *fft, unsigned index, double power,
                      enum noise_cause cause);

/* S2C. With b for the bit reversal of j, the parts of slot j become coefficients b N / 2n and that
 * plus N/2, modulo q0. */
extern const struct boot_step factored_s2c;
