#pragma once

#include "runtime/keys/encryption.h"

/* Encrypts as the public calls do, but at any level and with randomness from the caller. */
bool encrypt_with_seeds(tutti_runtime *runtime, const tutti_secret *secret,
                        const struct seeds *fresh, struct cleartext clear, tutti_ciphertext *out,
                        struct fault *fault);
/* At any level, with randomness from the system. */
bool encrypt_afresh(tutti_runtime *runtime, struct encrypter e, struct cleartext clear,
                    tutti_ciphertext *out, struct fault *fault);
