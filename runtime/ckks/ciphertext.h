/* Ciphertexts in memory: the rows of b from the base prime up, then those of a. */
#pragma once

#include "runtime/base/units.h"
#include "runtime/rlwe/sample.h"

static inline size_t ciphertext_bytes(size_t row_bytes, unsigned level) {
    return (size_t)2 * (level + 1) * row_bytes;
}

/* Decryption reads only the lowest primes. */
static inline unsigned primes_read(unsigned level) {
    return level < MAX_LIMBS ? level + 1 : MAX_LIMBS;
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
/* The place of the first value that slots with that range do not take, or else their count. `units`
 * has one for each value, or is NULL. */
size_t first_outside(struct values values, const struct unit *units, struct range held);
/* Of a set with a modulus: what users may give; and the range in which it is encoded, near 0 for
 * less noise. */
bool check_integers(const struct set *set, struct values values, struct fault *fault);
struct range centred_integers(const struct set *set);

void fill_slots(const struct set *set, struct values values, struct slots slots);

/* Into bench->integers, at the scale of `level`. */
void encode_values(const struct ring *ring, const struct set *set, struct values values,
                   unsigned level, struct workbench *bench);

/* `fresh` must serve no other sample. With the secret, its public seed gives the rows of a. */
bool encrypt_values(const struct ring *ring, const struct set *set, const struct secret *secret,
                    const struct seeds *fresh, struct values values, unsigned level, char *rows);
bool encrypt_values_publicly(const struct ring *ring, const struct set *set, const char *key,
                             const struct seeds *fresh, struct values values, unsigned level,
                             char *rows);
/* Fills in the rows of a that encrypt_values drew from that seed. */
void expand_ciphertext(const struct ring *ring, const uint8_t public_seed[SEED_BYTES],
                       unsigned level, char *rows);
