/* Ciphertexts in memory: the rows of b from the base prime up, then those of a. */
#pragma once

#include "runtime/base/range.h"
#include "runtime/rlwe/sample.h"

static inline size_t ciphertext_bytes(size_t row_bytes, unsigned level) {
    return (size_t)2 * (level + 1) * row_bytes;
}

/* Real numbers; in a set with complex slots, real and imaginary parts in turn. The rest are zero.
 */
struct values {
    const double *at;
    size_t count;
};

/* The magnitude that may be encoded at a level; and that at which a result's slots wrap around. */
double largest_value(const struct set *set, unsigned level);
double level_capacity(const struct set *set, unsigned level);
/* Refuses too many values, and any that is not finite or that `level` cannot hold. */
bool check_values(const struct set *set, struct values values, unsigned level, struct fault *fault);
/* Refuses a value outside the range, and says how to state one unless that was done. */
bool check_within(struct values values, struct range range, bool is_stated, struct fault *fault);
/* Of a set with a modulus: what users may give; and the range in which it is encoded, near 0 for
 * less noise. */
bool check_integers(const struct set *set, struct values values, struct fault *fault);
struct range centred_integers(const struct set *set);

void fill_slots(const struct set *set, struct values values, struct slots slots);

/* Into bench->integers, at the scale of `level`. */
void encode_values(const struct ring *ring, const struct set *set, struct values values,
                   unsigned level, struct workbench *bench);

/* `fresh` must serve no other sample. */
bool encrypt_values(const struct ring *ring, const struct set *set, const struct secret *secret,
                    const struct seeds *fresh, struct values values, unsigned level, char *rows);
bool encrypt_values_publicly(const struct ring *ring, const struct set *set, const char *key,
                             const struct seeds *fresh, struct values values, char *rows);
