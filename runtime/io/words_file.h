/* Files of arrays of wide integers: their facts, any seed, and the rows of each part. */
#pragma once

#include "runtime/io/ciphertext.h"

uint64_t words_file_bytes(const tutti_ciphertext *x);
bool write_words_file(struct destination to, const tutti_ciphertext *x, struct fault *fault);
/* After a failure, `x` is as it was. */
bool read_words_file(struct reader *reader, tutti_ciphertext *x, struct fault *fault);
