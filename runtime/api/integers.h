/* What the calls for real numbers hand over, where they meet wide integers or a forest. */
#pragma once

#include "runtime/keys/encryption.h"
#include "runtime/words/formula.h"

bool run_on_words(tutti_runtime *runtime, const tutti_keys *keys, const struct formula *f,
                  const tutti_ciphertext *const *inputs, tutti_ciphertext *const *outputs,
                  struct fault *fault);
/* On a set of small integers, whose only operators are the comparisons. */
tutti_status compare_by_tables(tutti_runtime *runtime, const tutti_keys *keys,
                               enum word_operator op, const tutti_operand *operands, size_t count,
                               tutti_ciphertext *out, tutti_error *error);
/* The forest is NULL for a program of integers, which is refused. */
bool encrypt_features(tutti_runtime *runtime, struct encrypter e, const struct forest *forest,
                      struct values features, tutti_ciphertext *out, struct fault *fault);
bool decrypt_scores(tutti_runtime *runtime, const tutti_secret *secret, const tutti_ciphertext *x,
                    double *scores, size_t count, struct fault *fault);

bool encrypt_array(tutti_runtime *runtime, struct encrypter e, struct word_facts facts,
                   const uint64_t *values, tutti_ciphertext *out, struct fault *fault);
bool decrypt_array(tutti_runtime *runtime, const tutti_secret *secret, const tutti_ciphertext *x,
                   uint64_t *values, size_t count, struct fault *fault);
