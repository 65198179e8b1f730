/* From integers to the parts of an array, and back. No branch or address depends on the values,
 * except on whether all of them are valid. */
#pragma once

#include "runtime/keys/encryption.h"

/* Of the facts, this reads the type, the length, the rows, the pitch and the purpose. */
bool encrypt_words(const struct ring *ring, struct encrypter e, struct word_facts facts,
                   const uint64_t *values, tutti_ciphertext *out, struct fault *fault);
/* Row after row. A failure leaves the values as they were. */
bool decrypt_words(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                   uint64_t *values, struct fault *fault);
