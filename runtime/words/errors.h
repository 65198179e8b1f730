/* Bounds on the errors of digits. "The failure probability" in docs/integers.md derives them. */
#pragma once

#include "runtime/params/word_layout.h"
#include "runtime/words/circuit.h"

/* A Gaussian passes them once in 2^145, and no operator rounds 2^17 digits for one value. */
#define DEVIATIONS 14.0
/* A digit is read, or bootstrapped, only if its error is sure to be below this. */
#define READABLE 0.35

enum axis { ALONG_PLANES = 1, ALONG_LANES = 2 };

/* Noise, plus a bias that comes from squares of earlier noise. */
struct digit_error {
    double deviation;
    double bias;     /* if that earlier noise lay at the circuit's full deviations */
    unsigned shared; /* the axes along which digits may have the same noise */
};

/* What the error exceeds as rarely as a Gaussian exceeds the circuit's deviations. */
double error_reach(const struct circuit *c, struct digit_error e);

/* The two may be the same error. */
struct digit_error error_sum(struct digit_error a, struct digit_error b);
/* Of a digit that has one of them. */
struct digit_error error_of_either(struct digit_error a, struct digit_error b);
struct digit_error error_times(struct digit_error e, double gain);
/* Of a sum of that many digits. */
struct digit_error error_along(struct digit_error e, enum axis axis, unsigned terms);
/* What the sum of the squares of so many errors keeps within, as a bias does. */
double squares_along(const struct circuit *c, struct digit_error e, enum axis axis, double terms);

/* The variances that operations on ciphertexts at one level give a slot where the secret has its
 * mean strength. `arrival` is that of the lowering to the level. */
struct level_noise {
    double arrival, rotation, rescaling, product;
};

struct level_noise noise_at(const struct circuit *c, unsigned level);

/* With new noise of that variance, which lies evenly in `spread` slots of each period. */
struct digit_error with_new_noise(const struct circuit *c, struct digit_error e, double variance,
                                  unsigned spread, unsigned period);
/* In a layout with a longer period, and so with fewer copies to even out the secret's strength. */
struct digit_error with_period(const struct circuit *c, struct digit_error e, unsigned from,
                               unsigned to);

/* The error of a digit of that magnitude as a bootstrap sees it, and that of the bit it becomes. */
struct digit_error error_at_bootstrap(const struct circuit *c, struct digit_error e,
                                      double magnitude, unsigned period);
struct digit_error error_after_bootstrap(const struct circuit *c, struct digit_error seen,
                                         unsigned period);
/* What an error of that size becomes in (1 - cos(pi x)) / 2. */
static inline double flattened(double error) {
    return M_PI_2 * M_PI_2 * error * error;
}

struct digit_error error_of_encryption(const struct set *set, bool is_public);
