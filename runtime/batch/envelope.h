/* A new symmetric key, and the bytes from which only the holder of the secret gets it again. With
 * the secret, they are a nonce. With the public key, they are an RLWE sample that encrypts the key.
 */
#pragma once

#include "runtime/keys/encryption.h"

size_t envelope_bytes(const struct set *set, bool is_public);
/* The key is key->private, and the caller wipes it. */
bool seal_envelope(const struct ring *ring, struct encrypter e, void *envelope, struct seeds *key,
                   struct fault *fault);
bool open_envelope(const struct ring *ring, const struct secret *secret, bool is_public,
                   const void *envelope, struct seeds *key, struct fault *fault);
