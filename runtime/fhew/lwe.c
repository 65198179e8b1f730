#include "runtime/fhew/lwe.h"

#include "kernels/scalar.h"
#include "runtime/fhew/switching_key.h"
#include "runtime/params/gates.h"
#include "runtime/rlwe/public_key.h"
#include "sched/aligned.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* ---- With the secret. No branch or address depends on it, or on a bit. ---- */

void extracted_secret(const struct ring *ring, const struct set *set, const struct secret *secret,
                      int64_t *integers) {
    sample_secret(set, &secret->seeds, (struct stream_name){.kind = STREAM_DENSE_SECRET}, integers);
    for (size_t i = 1; i <= ring->n / 2; i++) {
        int64_t low = integers[i], high = integers[ring->n - i];
        integers[i] = -high;
        integers[ring->n - i] = -low;
    }
}

void sample_lwe_secret(const struct set *set, const struct seeds *seeds, int64_t *coefficients) {
    sample_secret(set, seeds, (struct stream_name){.kind = STREAM_SPARSE_SECRET}, coefficients);
    memset(coefficients + set->gates.dimension, 0,
           (set_degree(set) - set->gates.dimension) * sizeof *coefficients);
}

/* x modulo q, for |x| < 2^20 q. A division would take a time that depends on x. */
static uint32_t reduce(int64_t x, uint64_t q) {
    uint64_t positive = (uint64_t)x + (q << 20);
    uint64_t rest = positive - q * word_below(positive, UINT64_MAX / q);
    return (uint32_t)(rest - (q & (is_less(rest, q) - 1)));
}

static int64_t dot_with(const int64_t *secret, const uint32_t *a, size_t n) {
    int64_t total = 0;
    for (size_t i = 0; i < n; i++)
        total += secret[i] * a[i];
    return total;
}

static int64_t message_of(const struct set *set, uint8_t bit) {
    return eighth_of(set->primes[0]) * (1 - 2 * (int64_t)is_equal(bit, 0));
}

bool encrypt_bits(const struct ring *ring, const struct set *set, const struct secret *secret,
                  const struct seeds *fresh, const uint8_t *bits, size_t count, char *samples) {
    size_t n = ring->n, bytes = 2 * n * sizeof(int64_t);
    int64_t *z = allocate_aligned(ROW_ALIGN, bytes);
    if (!z)
        return false;
    int64_t *errors = z + n;
    extracted_secret(ring, set, secret, z);
    for (size_t i = 0; i < count; i++) {
        struct stream_name name = {.kind = STREAM_CIPHERTEXT, .index = (uint32_t)i};
        uint32_t *a = (void *)(samples + i * bit_bytes(n));
        if (i % n == 0) {
            private_words(fresh, name, (uint64_t *)errors, n);
            to_gaussian(&ring->backend, &secret->error, (uint64_t *)errors, n);
        }
        uniform_row(ring, fresh->public, name, 0, a);

        memset(a + n, 0, ROW_ALIGN);
        a[n] = reduce(message_of(set, bits[i]) + errors[i % n] - dot_with(z, a, n), set->primes[0]);
    }
    sodium_memzero(z, bytes);
    free(z);
    return true;
}

bool encrypt_bits_publicly(const struct ring *ring, const struct set *set, const char *key,
                           const struct seeds *fresh, const uint8_t *bits, size_t count,
                           char *samples) {
    struct workbench bench;
    if (!workbench_open(&bench, ring, 2 * ring->row_bytes))
        return false;
    char *zero = bench.extra;
    size_t done = 0;
    for (; done < count && encrypt_zero(ring, set, key, fresh, (uint32_t)done, 0, zero); done++) {
        uint32_t *sample = (void *)(samples + done * bit_bytes(ring->n));
        extract_sample(ring, zero, zero + ring->row_bytes, sample);
        sample[ring->n] = reduce(sample[ring->n] + message_of(set, bits[done]), set->primes[0]);
    }
    workbench_close(&bench);
    return done == count;
}

bool decrypt_bits(const struct ring *ring, const struct set *set, const struct secret *secret,
                  const char *samples, uint8_t *bits, size_t count) {
    size_t n = ring->n;
    int64_t *z = allocate_aligned(ROW_ALIGN, n * sizeof *z);
    if (!z)
        return false;
    extracted_secret(ring, set, secret, z);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *a = (const void *)(samples + i * bit_bytes(n));
        bits[i] =
            (uint8_t)is_less(reduce(a[n] + dot_with(z, a, n), set->primes[0]), set->primes[0] / 2);
    }
    sodium_memzero(z, n * sizeof *z);
    free(z);
    return true;
}

/* ---- Evaluation ---- */

void extract_sample(const struct ring *ring, void *b, const void *a, uint32_t *sample) {
    const struct modulus *m = &ring->moduli[0];
    m->kernels->inverse(m, sample, a, 1, 0);
    m->kernels->inverse(m, b, b, 1, 0);
    memset(sample + ring->n, 0, ROW_ALIGN);
    sample[ring->n] = *(const uint32_t *)b;
}

void mix_bits(const struct ring *ring, struct mixture mixture, const uint32_t *const inputs[2],
              uint32_t *out) {
    const struct modulus *m = &ring->moduli[0];
    struct combination sum = {0};
    for (unsigned i = 0; i < 2; i++)
        if (mixture.weights[i]) {
            sum.rows[sum.count] = inputs[i];
            sum.bounds[sum.count] = m->p;
            sum.weights[sum.count++] = (m->p + (uint64_t)mixture.weights[i]) % m->p;
        }
    m->kernels->combine(m, out, &sum, bit_bytes(ring->n) / sizeof *out);
    out[ring->n] =
        (uint32_t)((out[ring->n] + m->p + (uint64_t)((int64_t)mixture.eighths * eighth_of(m->p))) %
                   m->p);
}

/* x / 2^shift, with ties to even: rounding them up would add a multiple of the secret's sum. */
static uint32_t round_shift(uint32_t x, unsigned shift) {
    return (x + (1U << (shift - 1)) - 1 + (x >> shift & 1)) >> shift;
}

unsigned phase_step(const struct set *set) {
    return rotates_by_automorphisms(set) ? 1 : 2 * set_degree(set) / set->gates.modulus;
}

size_t switch_scratch_bytes(const struct set *set) {
    return (lwe_pitch(switching_shape(set).lwe) + set_degree(set) + ROW_ALIGN) * sizeof(uint16_t) +
           lwe_switch_scratch_bytes(set);
}

/* To nearest, by a reciprocal with 47 bits below the point: Q_ks takes 16 of the rest. */
static void switch_from_prime(const struct set *set, const uint32_t *sample, uint16_t *out) {
    enum { POINT = 47 };
    uint64_t ratio = ((uint64_t)set->gates.switch_modulus << POINT) / set->primes[0];
    for (size_t i = 0; i <= set_degree(set); i++)
        out[i] = (uint16_t)((sample[i] * ratio + ((uint64_t)1 << (POINT - 1))) >> POINT);
}

/* Between powers of two, a switch is shifts and a mask. */
static void switch_to_ring_order(const struct set *set, const uint16_t *sample, uint16_t *out) {
    unsigned n = set->gates.dimension, mask = 2 * set_degree(set) - 1;
    unsigned down = floor_log2(set->gates.switch_modulus) - (set->log_n + 1),
             step = floor_log2(phase_step(set));
    for (unsigned i = 0; i < n; i++) {
        unsigned nearest_odd = 2 * round_shift(sample[i] - (1U << down), down + 1) + 1;
        unsigned nearest = round_shift(sample[i], down + step) << step;
        out[i] = (uint16_t)((rotates_by_automorphisms(set) ? nearest_odd : nearest) & mask);
    }
    out[n] = (uint16_t)((unsigned)sample[n] >> (down + step) << step & mask);
}

void switch_to_exponents(const struct ring *ring, const struct set *set, const struct key_rows *key,
                         const uint32_t *sample, uint16_t *exponents, void *scratch) {
    uint16_t *narrow = scratch, *wide = narrow + lwe_pitch(key->shape.lwe);
    switch_from_prime(set, sample, wide);
    lwe_switch(ring, set, key, wide, narrow, wide + ring->n + ROW_ALIGN);
    switch_to_ring_order(set, narrow, exponents);
}
