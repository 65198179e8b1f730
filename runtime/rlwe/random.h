/* Randomness in named streams, so that samples can be drawn in any order with one result. */
#pragma once

#include "runtime/ring/ring.h"

enum { SEED_BYTES = 32, GAUSSIAN_TAILS = 32 };

/* Independent. The public seed gives the uniform halves of samples, and may be published. */
struct seeds {
    uint8_t private[SEED_BYTES], public[SEED_BYTES];
};

enum stream_kind {
    STREAM_DENSE_SECRET = 1,
    STREAM_SPARSE_SECRET,
    STREAM_CIPHERTEXT,
    STREAM_TEST_VALUES,
    STREAM_KEYS, /* plus the kind of key */
    STREAM_MASK = 256,
    STREAM_ENVELOPE = 512, /* this and the next are a batch's */
    STREAM_MARKS,
};

/* The key of a stream is a hash of these four numbers, and of the words of its context. */
struct stream_name {
    uint32_t kind, index, variant, term;
    uint64_t context[1 + SET_HASH_WORDS];
    unsigned context_words;
};

bool seeds_from_system(struct seeds *seeds, struct fault *fault);
/* For test keys only: whoever knows the number knows the secret. */
bool seeds_from_number(struct seeds *seeds, uint64_t number, uint64_t context, struct fault *fault);

void private_words(const struct seeds *seeds, struct stream_name name, uint64_t *words,
                   size_t count);
void public_bytes(const struct ring *ring, const uint8_t public_seed[SEED_BYTES],
                  struct stream_name name, void *bytes, size_t count);
/* A row of exactly uniform residues, by rejection from AES-CTR. */
void uniform_row(const struct ring *ring, const uint8_t public_seed[SEED_BYTES],
                 struct stream_name name, unsigned prime, void *row);

/* tails[k] = 2^63 Pr(|x| > k) for the discrete Gaussian; the last is zero for sigma <= 3.4. */
struct gaussian {
    uint64_t tails[GAUSSIAN_TAILS];
};

struct gaussian gaussian_of(double sigma);

/* These turn uniform words into samples in place, with no branch or address that depends on them.
 */
void to_gaussian(const struct backend *backend, const struct gaussian *gaussian, uint64_t *words,
                 size_t n);
/* Uniform ternary for weight 0; otherwise uniform among those with weight / 2 of each sign. */
void to_ternary(uint64_t *words, size_t n, unsigned weight);

/* In [0, bound), within bound / 2^64 of uniform. */
uint64_t word_below(uint64_t word, uint64_t bound);

/* 1 or 0, without a branch, for x and y below 2^63. */
static inline uint64_t is_less(uint64_t x, uint64_t y) {
    uint64_t less = (x - y) >> 63;
    __asm__("" : "+r"(less)); /* or the compiler may see a condition, and branch on it */
    return less;
}

static inline uint64_t is_equal(uint64_t x, uint64_t y) {
    return is_less(x ^ y, 1);
}
