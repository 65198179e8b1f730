#include "runtime/batch/envelope.h"

#include "kernels/scalar.h"
#include "runtime/rlwe/public_key.h"

#include <sodium.h>
#include <string.h>

enum { KEY_BITS = 8 * SEED_BYTES, HALF_TURN = 1 << 15, TURN = 2 * HALF_TURN };

/* The smallest toy ring has too few coefficients for a whole key, whose rest is then 0. */
static size_t key_bits(const struct ring *ring) {
    return ring->n < KEY_BITS ? ring->n : KEY_BITS;
}

/* The coefficients of a sample of zero on the base prime, rounded to the modulus 2^16. Each bit of
 * the key adds half of that to a coefficient of b. At N = 2^16 the rounding's noise has a deviation
 * of 60, and a bit would turn at 16384. */
struct capsule {
    uint16_t b[KEY_BITS], a[];
};

size_t envelope_bytes(const struct set *set, bool is_public) {
    return is_public ? sizeof(struct capsule) + set_degree(set) * sizeof(uint16_t) : SEED_BYTES;
}

/* Transforms a row of the base prime back in place, and rounds its first coefficients. */
static void round_row(const struct ring *ring, void *row, uint16_t *rounded, size_t count) {
    const struct modulus *m = &ring->moduli[0];
    double factor = TURN / (double)m->p;
    m->kernels->inverse(m, row, row, 1, 0);
    for (size_t i = 0; i < count; i++) {
        double scaled = (double)(int64_t)word_at(row, ring->word_bytes, i) * factor;
        rounded[i] = (uint16_t)(int32_t)(scaled + 0.5);
    }
}

static bool encapsulate(const struct ring *ring, struct encrypter e, const struct seeds *fresh,
                        struct seeds *key, struct capsule *capsule) {
    const struct set *set = &e.lineage->set;
    size_t bytes = ciphertext_bytes(ring->row_bytes, 0);
    struct workbench bench;
    if (!workbench_open(&bench, ring, bytes))
        return false;
    bool done = encrypt_zero(ring, set, e.key, fresh, 0, 0, bench.extra);
    if (done) {
        memset(key->private + key_bits(ring) / 8, 0, SEED_BYTES - key_bits(ring) / 8);
        round_row(ring, bench.extra, capsule->b, key_bits(ring));
        round_row(ring, (char *)bench.extra + bytes / 2, capsule->a, ring->n);
        for (size_t i = 0; i < key_bits(ring); i++)
            capsule->b[i] += (uint16_t)(HALF_TURN * (key->private[i / 8] >> i % 8 & 1));
    }
    workbench_close(&bench);
    return done;
}

static bool decapsulate(const struct ring *ring, const struct secret *secret,
                        const struct capsule *capsule, struct seeds *key) {
    const struct modulus *m = &ring->moduli[0];
    struct workbench bench;
    if (!workbench_open(&bench, ring, 0))
        return false;
    for (size_t i = 0; i < ring->n; i++)
        set_word(bench.a, ring->word_bytes, i, (uint64_t)((uint128)capsule->a[i] * m->p / TURN));
    m->kernels->forward(m, bench.a, bench.a, ring->log_n);
    struct product product = {{bench.a, 1, 0}, {secret_row(secret, ring, 0), 1, 0}, false};
    m->kernels->sum(m, bench.b, (struct sum){&product, 1});
    uint16_t *rounded = (uint16_t *)bench.noise;
    round_row(ring, bench.b, rounded, key_bits(ring));
    *key = (struct seeds){0};
    for (size_t i = 0; i < key_bits(ring); i++) {
        uint16_t phase = (uint16_t)(capsule->b[i] + rounded[i] + HALF_TURN / 2);
        key->private[i / 8] |= (uint8_t)(phase / HALF_TURN << i % 8);
    }
    workbench_close(&bench);
    return true;
}

static void derive_key(const struct secret *secret, const void *nonce, struct seeds *key) {
    struct stream_name name = {STREAM_ENVELOPE, .context_words = SEED_BYTES / sizeof(uint64_t)};
    uint64_t words[SEED_BYTES / sizeof(uint64_t)];
    memcpy(name.context, nonce, SEED_BYTES);
    private_words(&secret->seeds, name, words, name.context_words);
    memcpy(key->private, words, SEED_BYTES);
    sodium_memzero(words, sizeof words);
}

bool seal_envelope(const struct ring *ring, struct encrypter e, void *envelope, struct seeds *key,
                   struct fault *fault) {
    struct seeds fresh;
    if (!seeds_from_system(key, fault))
        return false;
    if (e.secret) {
        memcpy(envelope, key->public, SEED_BYTES);
        derive_key(e.secret, envelope, key);
        return true;
    }
    bool sealed = seeds_from_system(&fresh, fault) &&
                  (encapsulate(ring, e, &fresh, key, envelope) || out_of_memory(fault, "a batch"));
    sodium_memzero(&fresh, sizeof fresh);
    return sealed;
}

bool open_envelope(const struct ring *ring, const struct secret *secret, bool is_public,
                   const void *envelope, struct seeds *key, struct fault *fault) {
    if (is_public)
        return decapsulate(ring, secret, envelope, key) || out_of_memory(fault, "decryption");
    derive_key(secret, envelope, key);
    return true;
}
