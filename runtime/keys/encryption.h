/* Turns a caller's values or bits into a ciphertext and back, on any kind of set. */
#pragma once

#include "runtime/ckks/ciphertext.h"
#include "runtime/nodes/objects.h"

/* What is to be encrypted: bits, or real values if `bits` is NULL. */
struct cleartext {
    struct values values; /* for bits, only its count is used */
    const uint8_t *bits;
    unsigned level;
    const struct range *range; /* or NULL for [-1, 1] */
};

static inline struct range range_of_cleartext(struct cleartext clear) {
    return clear.range ? *clear.range : (struct range){-1, 1};
}

/* Encryption uses the secret if there is one, and otherwise the public key. */
struct encrypter {
    const struct lineage *lineage;
    const struct secret *secret;
    const char *key;
};

static inline struct encrypter by_secret(const tutti_secret *secret) {
    return (struct encrypter){&secret->lineage, &secret->secret, NULL};
}

static inline struct encrypter by_key(const tutti_public_key *key) {
    return (struct encrypter){&key->lineage, NULL, key->rows};
}

/* The cleartext must suit the set, and `fresh` must serve nothing else: its public seed may be
 * stored with the ciphertext. */
bool encrypt_cleartext(const struct ring *ring, struct encrypter e, const struct seeds *fresh,
                       struct cleartext clear, tutti_ciphertext *out, struct fault *fault);

/* Integers come out as whole numbers, and any units are applied. Unless `is_raw` is set, real
 * numbers are masked, and a result that is evidently wrong is refused. */
bool decrypt_numbers(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                     bool is_raw, double *values, size_t count, struct fault *fault);
/* For a batch, on a set of real slots: the masked values of all the slots, before any units. Slot s
 * belongs to row s % rows, and `rows` divides the slots. A row is refused if it was already, or if
 * its witness or a binding range says so; its values are then NaN. Fails only if the whole
 * ciphertext is unsound. */
bool decrypt_rows(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                  uint32_t rows, double *values, bool *is_refused, struct fault *fault);
bool decrypt_as_bits(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                     uint8_t *bits, size_t count, struct fault *fault);
