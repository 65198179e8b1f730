/* Public-key encryption. The key is a sample of zero modulo Q and one prime of P. Encrypting under
 * both and dividing by that prime leaves only the rounding as noise, which is far below what the
 * product of the key's error and a mask would leave. */
#pragma once

#include "runtime/rlwe/sample.h"

/* Those of a fresh ciphertext, and the first of P if there is one. */
basis public_key_primes(const struct set *set);
/* In memory: the rows of b from the lowest prime up, and then those of a. */
size_t public_key_bytes(const struct set *set);

/* These return false if there is no memory. */
bool public_key_make(const struct ring *ring, const struct set *set, const struct secret *secret,
                     char *key);
/* Fills the rows of a. */
void public_key_expand(const struct ring *ring, const struct set *set,
                       const uint8_t public_seed[SEED_BYTES], char *key);

/* A fresh ciphertext of zero at any level up to the top, from stream `index` of `fresh`, which must
 * serve nothing else. */
bool encrypt_zero(const struct ring *ring, const struct set *set, const char *key,
                  const struct seeds *fresh, uint32_t index, unsigned level, char *rows);
