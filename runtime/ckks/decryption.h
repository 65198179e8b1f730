/* From a ciphertext to its values. No branch or address depends on the secret or on the values. */
#pragma once

#include "runtime/ckks/ciphertext.h"
#include "runtime/ckks/flaws.h"

/* The first `count` values, at most set_values(set), with all their noise. False if out of memory.
 */
bool decrypt_values(const struct ring *ring, const struct set *set, const struct secret *secret,
                    const char *rows, unsigned level, double *values, size_t count);
/* The same, but real numbers are masked, and `values` is written only if no flaw shows. */
bool decrypt_guarded(const struct ring *ring, const struct set *set, const struct secret *secret,
                     const char *rows, const struct facts *facts, double *values, size_t count,
                     unsigned *flaws);

/* The same for all the slots of a set of real numbers, as find_flaws_by_row judges them. */
bool decrypt_guarded_rows(const struct ring *ring, const struct set *set,
                          const struct secret *secret, const char *rows, const struct facts *facts,
                          double *values, struct verdicts verdicts, unsigned *flaws);

/* From the decrypted values of a set with a modulus to what its users give. */
void round_to_integers(const struct set *set, double *values, size_t count);
