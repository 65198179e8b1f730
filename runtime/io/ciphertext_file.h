/* Files of ciphertexts, of values or of bits: the facts, any witness and units, and the rows. Those
 * are whole, or half of them are a seed, or they are the bits that a rounded result has kept. */
#pragma once

#include "runtime/io/ciphertext.h"

uint64_t ciphertext_file_bytes(const tutti_ciphertext *x);
bool write_ciphertext_file(struct destination to, const tutti_ciphertext *x, struct fault *fault);
/* After a failure, `x` is as it was. */
bool read_ciphertext_file(struct reader *reader, tutti_ciphertext *x, struct fault *fault);
