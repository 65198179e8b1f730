#pragma once

#include <stdint.h>

/* Some of a set's primes, one bit each. */
typedef uint64_t basis;

#define FOR_EACH_PRIME(i, primes)                                                                  \
    for (basis i##_rest = (primes); i##_rest; i##_rest &= i##_rest - 1)                            \
        for (unsigned i = (unsigned)__builtin_ctzll(i##_rest), i##_once = 1; i##_once; i##_once = 0)

static inline basis basis_of(unsigned prime) {
    return (basis)1 << prime;
}

/* The primes of a ciphertext at `level`. */
static inline basis chain_to(unsigned level) {
    return 2 * basis_of(level) - 1; /* At level 63, this wraps around to every bit. */
}

static inline unsigned basis_size(basis primes) {
    return (unsigned)__builtin_popcountll(primes);
}

/* How many of `primes` come before `prime`. */
static inline unsigned basis_rank(basis primes, unsigned prime) {
    return basis_size(primes & (basis_of(prime) - 1));
}

static inline unsigned basis_top(basis primes) {
    return 63 - (unsigned)__builtin_clzll(primes);
}
