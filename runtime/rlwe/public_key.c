#include "runtime/rlwe/public_key.h"

#include "runtime/rlwe/keys.h"

#include <string.h>

basis public_key_primes(const struct set *set) {
    return chain_to(set->exit_level) | (set->aux_count ? basis_of(set->chain_count) : 0);
}

size_t public_key_bytes(const struct set *set) {
    return 2 * basis_size(public_key_primes(set)) * set_row_bytes(set);
}

static size_t row_offset(const struct set *set, unsigned half, unsigned prime) {
    basis primes = public_key_primes(set);
    return (half * basis_size(primes) + basis_rank(primes, prime)) * set_row_bytes(set);
}

static struct stream_name key_name(void) {
    return key_stream((struct key_id){.kind = KEY_PUBLIC}, 0);
}

bool public_key_make(const struct ring *ring, const struct set *set, const struct secret *secret,
                     char *key) {
    struct workbench bench;
    if (!workbench_open(&bench, ring, 0))
        return false;
    struct sample sample = {
        .seeds = &secret->seeds, .name = key_name(), .primes = public_key_primes(set)};
    sample_begin(ring, secret, &sample, &bench);
    FOR_EACH_PRIME (i, sample.primes) {
        sample_row(ring, secret, &sample, i, &bench);
        memcpy(key + row_offset(set, 0, i), bench.b, ring->row_bytes);
        memcpy(key + row_offset(set, 1, i), bench.a, ring->row_bytes);
    }
    workbench_close(&bench);
    return true;
}

void public_key_expand(const struct ring *ring, const struct set *set,
                       const uint8_t public_seed[SEED_BYTES], char *key) {
    FOR_EACH_PRIME (i, public_key_primes(set))
        uniform_row(ring, public_seed, key_name(), i, key + row_offset(set, 1, i));
}

struct encryption {
    const struct ring *ring;
    const struct set *set;
    const char *key;
    unsigned level;
    struct workbench bench;
    char *mask; /* transformed, in the layout of the key's b */
};

/* The key's half times the mask, plus the error on the bench. */
static void masked_row(const struct encryption *e, unsigned half, unsigned prime, void *row) {
    const struct modulus *m = &e->ring->moduli[prime];
    struct product terms[] = {{.x = {row, 1, 0}},
                              {{e->key + row_offset(e->set, half, prime), 1, 0},
                               {e->mask + row_offset(e->set, 0, prime), 1, 0},
                               false}};
    transform_integers(e->ring, &e->bench, prime,
                       ring_row_factor(e->ring, public_key_primes(e->set) & e->ring->aux, prime),
                       row);
    m->kernels->sum(m, row, (struct sum){terms, 2});
}

/* Rows of the chain are already divided by P, so only the centred remainder is left to take off. */
static void divide_half(const struct encryption *e, unsigned half, char *rows) {
    const struct ring *ring = e->ring;
    unsigned aux = e->set->chain_count;
    struct radix radix = radix_of_primes(ring, basis_of(aux));
    const struct modulus *m = &ring->moduli[aux];
    masked_row(e, half, aux, e->bench.a);
    m->kernels->inverse(m, e->bench.a, e->bench.a, 1, radix_offset(&radix, m->p));
    for (unsigned i = 0; i <= e->level; i++, rows += ring->row_bytes) {
        m = &ring->moduli[i];
        struct combination remainder = radix_extension(&radix, m->p, 1);
        remainder.rows[0] = e->bench.a;
        m->kernels->add_lift(
            m, e->bench.b, &remainder,
            &(struct addend){rows, 1, m->p - ring_row_factor(ring, basis_of(aux), i)});
        memcpy(rows, e->bench.b, ring->row_bytes);
    }
}

bool encrypt_zero(const struct ring *ring, const struct set *set, const char *key,
                  const struct seeds *fresh, uint32_t index, unsigned level, char *rows) {
    struct encryption e = {.ring = ring, .set = set, .key = key, .level = level};
    struct stream_name name = {.kind = STREAM_CIPHERTEXT, .index = index};
    struct gaussian error = error_distribution(set);
    if (!workbench_open(&e.bench, ring, public_key_bytes(set) / 2))
        return false;
    e.mask = e.bench.extra;
    sample_secret(set, fresh, name, e.bench.integers);
    load_integers(ring, &e.bench);
    FOR_EACH_PRIME (i, public_key_primes(set) & (chain_to(level) | ring->aux))
        transform_integers(ring, &e.bench, i, 1, e.mask + row_offset(set, 0, i));
    for (unsigned half = 0; half < 2; half++, rows += (level + 1) * ring->row_bytes) {
        name.term = 1 + half;
        private_words(fresh, name, (uint64_t *)e.bench.integers, ring->n);
        to_gaussian(&ring->backend, &error, (uint64_t *)e.bench.integers, ring->n);
        load_integers(ring, &e.bench);
        for (unsigned i = 0; i <= level; i++)
            masked_row(&e, half, i, rows + i * ring->row_bytes);
        if (set->aux_count)
            divide_half(&e, half, rows);
    }
    workbench_close(&e.bench);
    return true;
}
