/* Files of ciphertexts, of values or of bits: the facts; any witness, units and seed; the rows. */
#pragma once

#include "runtime/io/ciphertext.h"

uint64_t ciphertext_file_bytes(const tutti_ciphertext *x);
bool write_ciphertext_file(struct destination to, const tutti_ciphertext *x, struct fault *fault);
/* After a failure, `x` is as it was. */
bool read_ciphertext_file(struct reader *reader, tutti_ciphertext *x, struct fault *fault);
