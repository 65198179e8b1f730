#include "runtime/rlwe/random.h"

#include "kernels/scalar.h"
#include "runtime/base/exact.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "streams are read as little-endian words");

static bool start_sodium(struct fault *fault) {
    return sodium_init() >= 0 ||
           fail(fault, FAULT_SYSTEM, "libsodium cannot reach the system's random generator");
}

bool seeds_from_system(struct seeds *seeds, struct fault *fault) {
    if (!start_sodium(fault))
        return false;
    randombytes_buf(seeds, sizeof *seeds);
    return true;
}

bool seeds_from_number(struct seeds *seeds, uint64_t number, uint64_t context,
                       struct fault *fault) {
    const uint64_t input[2] = {number, context};
    if (!start_sodium(fault))
        return false;
    crypto_generichash((uint8_t *)seeds, sizeof *seeds, (const uint8_t *)input, sizeof input, NULL,
                       0);
    return true;
}

static void derive_key(uint8_t key[SEED_BYTES], const uint8_t seed[SEED_BYTES],
                       struct stream_name name) {
    size_t bytes =
        offsetof(struct stream_name, context) + name.context_words * sizeof *name.context;
    crypto_generichash(key, SEED_BYTES, (const uint8_t *)&name, bytes, seed, SEED_BYTES);
}

void private_words(const struct seeds *seeds, struct stream_name name, uint64_t *words,
                   size_t count) {
    static const uint8_t nonce[crypto_stream_chacha20_NONCEBYTES] = {0}; /* each key is used once */
    uint8_t key[SEED_BYTES];
    derive_key(key, seeds->private, name);
    crypto_stream_chacha20((uint8_t *)words, count * sizeof *words, nonce, key);
    sodium_memzero(key, sizeof key);
}

enum { CHUNK_BLOCKS = 8 * AES_BATCH, CHUNK_BYTES = CHUNK_BLOCKS * AES_BLOCK };

struct public_stream {
    struct aes_key key;
    uint32_t counter[4]; /* 64 more bits of the hash, the prime, the block */
    uint32_t block;
};

static struct public_stream open_stream(const uint8_t seed[SEED_BYTES], struct stream_name name,
                                        unsigned prime) {
    struct public_stream stream = {.counter[2] = prime};
    uint8_t hash[SEED_BYTES];
    derive_key(hash, seed, name);
    aes_expand_key(&stream.key, hash);
    memcpy(stream.counter, hash + AES_BLOCK, 8);
    return stream;
}

static void next_chunk(const struct ring *ring, struct public_stream *stream, uint8_t *chunk) {
    stream->counter[3] = __builtin_bswap32(stream->block);
    ring->backend.aes_ctr(chunk, &stream->key, (const uint8_t *)stream->counter, CHUNK_BLOCKS);
    stream->block += CHUNK_BLOCKS;
}

void public_bytes(const struct ring *ring, const uint8_t public_seed[SEED_BYTES],
                  struct stream_name name, void *bytes, size_t count) {
    _Alignas(ROW_ALIGN) uint8_t chunk[CHUNK_BYTES];
    struct public_stream stream = open_stream(public_seed, name, 0);
    for (size_t done = 0; done < count; done += CHUNK_BYTES) {
        next_chunk(ring, &stream, chunk);
        memcpy((char *)bytes + done, chunk,
               count - done < CHUNK_BYTES ? count - done : CHUNK_BYTES);
    }
}

void uniform_row(const struct ring *ring, const uint8_t public_seed[SEED_BYTES],
                 struct stream_name name, unsigned prime, void *row) {
    _Alignas(ROW_ALIGN) uint8_t chunk[CHUNK_BYTES];
    const struct modulus *m = &ring->moduli[prime];
    struct public_stream stream = open_stream(public_seed, name, prime);
    size_t chunk_words = CHUNK_BYTES / ring->word_bytes;
    for (size_t filled = 0, kept; filled < ring->row_bytes; filled += kept) {
        size_t room = ring->row_bytes - filled;
        uint8_t *end = (uint8_t *)row + filled, *sifted = room < CHUNK_BYTES ? chunk : end;
        next_chunk(ring, &stream, chunk);
        kept = m->kernels->sift(m, sifted, chunk, chunk_words) * ring->word_bytes;
        if (sifted == chunk)
            memcpy(end, chunk, kept < room ? kept : room);
    }
}

struct gaussian gaussian_of(double sigma) {
    double tails[GAUSSIAN_TAILS], total = 0;
    /* From the outside in, so that every tail keeps its relative precision. */
    for (int k = 2 * GAUSSIAN_TAILS; k > 0; k--) {
        total += 2 * exact_exp2(-k * k / (2 * sigma * sigma) * M_LOG2E);
        if (k <= GAUSSIAN_TAILS)
            tails[k - 1] = total;
    }
    struct gaussian gaussian;
    for (int k = 0; k < GAUSSIAN_TAILS; k++)
        gaussian.tails[k] = (uint64_t)(tails[k] / (total + 1) * 0x1p63);
    return gaussian;
}

void to_gaussian(const struct backend *backend, const struct gaussian *gaussian, uint64_t *words,
                 size_t n) {
    backend->real->sample_symmetric(words, gaussian->tails, GAUSSIAN_TAILS, n);
}

uint64_t word_below(uint64_t word, uint64_t bound) {
    return (uint64_t)((uint128)word * bound >> 64);
}

void to_ternary(uint64_t *words, size_t n, unsigned weight) {
    uint64_t plus_left = weight / 2, left = weight;
    for (size_t i = 0; i < n; i++) {
        if (weight == 0) {
            words[i] = word_below(words[i], 3) - 1;
            continue;
        }
        /* Deals the coefficients that are left evenly among the places that are left. */
        uint64_t draw = word_below(words[i], n - i);
        uint64_t plus = is_less(draw, plus_left), non_zero = is_less(draw, left);
        words[i] = 2 * plus - non_zero;
        plus_left -= plus;
        left -= non_zero;
    }
}
