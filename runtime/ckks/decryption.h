/* From a ciphertext to its values. No branch or address depends on the secret or on the values. */
#pragma once

#include "runtime/ckks/ciphertext.h"
#include "runtime/ckks/flaws.h"

/* The rows that decryption reads. b + a s is the message times the factor, modulo those primes. */
struct halves {
    const char *b, *a;
    unsigned primes;
    double factor;
};

static inline struct halves halves_of(const struct ring *ring, const char *rows, unsigned level) {
    return (struct halves){rows, rows + (level + 1) * ring->row_bytes, primes_read(level), 1};
}

/* The first `count` values, at most set_values(set), with all their noise. False if out of memory.
 */
bool decrypt_values(const struct ring *ring, const struct set *set, const struct secret *secret,
                    struct halves x, unsigned level, double *values, size_t count);
/* The same, but real numbers are masked, and `values` is written only if no flaw shows. */
bool decrypt_guarded(const struct ring *ring, const struct set *set, const struct secret *secret,
                     struct halves x, const struct facts *facts, double *values, size_t count,
                     unsigned *flaws);

/* The same for all the slots of a set of real numbers, as find_flaws_by_row judges them. */
bool decrypt_guarded_rows(const struct ring *ring, const struct set *set,
                          const struct secret *secret, struct halves x, const struct facts *facts,
                          double *values, struct verdicts verdicts, unsigned *flaws);

/* At 1.5 * 2^52, doubles are one apart, so the low bits are the nearest integer in two's
 * complement. llrint would do, but libm does not promise to take the same time for all values. */
static inline uint32_t nearest_whole(double x) {
    union {
        double real;
        uint64_t bits;
    } shifted = {x + 0x1.8p52};
    return (uint32_t)shifted.bits;
}

/* From the decrypted values of a set with a modulus to what its users give. */
void round_to_integers(const struct set *set, double *values, size_t count);
