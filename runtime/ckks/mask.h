/* The noise that decryption adds. Without it, a decrypted value is an exact linear equation in the
 * secret for whoever has the ciphertext. docs/security.md says how far it protects. */
#pragma once

#include "runtime/ckks/facts.h"
#include "runtime/rlwe/sample.h"

/* The variance of one coefficient of b + a s, measured where no value is: in the imaginary parts of
 * real slots, and in the differences between copies. 0 if the values leave no such place. */
double stray_variance(const struct set *set, const double *coefficients);

/* In one coefficient: a little below the noise that is there, so that it costs under half a bit. It
 * is never below a fresh error, whatever the facts claim, and never beyond their estimate. */
double mask_deviation(const struct set *set, const struct facts *facts, double stray);

/* The mask follows from the secret and from the rows of a. So neither repeating a decryption nor
 * adding plain values gives another mask to average with. */
struct mask_source {
    const struct secret *secret;
    const char *a;
    size_t bytes;
};

/* `scratch` has a word for each coefficient. */
void add_mask(const struct ring *ring, const struct set *set, struct mask_source source,
              double deviation, double *coefficients, uint64_t *scratch);
