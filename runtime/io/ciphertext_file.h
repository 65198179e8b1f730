/* Files of ciphertexts, of values or of bits: a block with the facts, and then the rows. */
#pragma once

#include "runtime/ckks/facts.h"
#include "runtime/io/container.h"

uint64_t ciphertext_file_bytes(const struct set *set, struct facts facts);
bool write_ciphertext_file(struct destination to, struct file_label label, struct facts facts,
                           const char *rows, struct fault *fault);
/* On success, the caller frees *rows. */
bool read_ciphertext_file(struct reader *reader, struct facts *facts, char **rows,
                          struct fault *fault);
