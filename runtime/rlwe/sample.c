#include "runtime/rlwe/sample.h"

#include "kernels/scalar.h"
#include "runtime/params/gates.h"
#include "runtime/rlwe/secret_memory.h"

#include <sodium.h>
#include <string.h>

size_t workbench_bytes(const struct ring *ring) {
    return 2 * ring->n * sizeof(int64_t) + 5 * ring->row_bytes + slots_bytes(ring->n / 2);
}

struct workbench workbench_in(const struct ring *ring, void *memory) {
    uint64_t *words = memory;
    char *rows = (char *)(words + 2 * ring->n);
    size_t row = ring->row_bytes;
    return (struct workbench){.integers = memory,
                              .noise = words + ring->n,
                              .limbs = {rows, rows + row},
                              .b = rows + 2 * row,
                              .a = rows + 3 * row,
                              .spare = rows + 4 * row,
                              .slots = rows + 5 * row};
}

bool workbench_open(struct workbench *bench, const struct ring *ring, size_t extra_bytes) {
    size_t bytes = workbench_bytes(ring) + extra_bytes;
    char *memory = secret_allocate(bytes);
    if (!memory)
        return false;
    *bench = workbench_in(ring, memory);
    bench->extra = memory + workbench_bytes(ring);
    bench->bytes = bytes;
    return true;
}

void workbench_close(struct workbench *bench) {
    secret_release(bench->integers, bench->bytes);
}

void encode_integers(const struct ring *ring, struct workbench *bench, struct slots slots,
                     double scale) {
    size_t stride = ring->n >> slots.log_n;
    slots_encode(ring, slots, scale, bench->integers, sizeof *bench->integers, 0);
    for (size_t k = 2 * slots.count; stride > 1 && k-- > 0;) {
        int64_t coefficient = bench->integers[k];
        memset(bench->integers + k * stride, 0, stride * sizeof coefficient);
        bench->integers[k * stride] = coefficient;
    }
}

void load_integers(const struct ring *ring, struct workbench *bench) {
    struct radix radix = radix_of_bits(ring, MAX_INTEGER_BITS);
    radix_split(ring, &radix, bench->limbs, bench->integers, ring->n);
}

void transform_integers(const struct ring *ring, const struct workbench *bench, unsigned prime,
                        uint64_t factor, void *row) {
    const struct modulus *m = &ring->moduli[prime];
    struct radix radix = radix_of_bits(ring, MAX_INTEGER_BITS);
    struct combination c = radix_extension(&radix, m->p, factor);
    c.rows[0] = bench->limbs[0];
    c.rows[1] = bench->limbs[1];
    m->kernels->lift(m, row, &c, ring->log_n);
}

struct gaussian error_distribution(const struct set *set) {
    return gaussian_of(set_has_gates(set) ? GATE_SIGMA : ERROR_SIGMA);
}

void sample_secret(const struct set *set, const struct seeds *seeds, struct stream_name stream,
                   int64_t *coefficients) {
    uint64_t *words = (uint64_t *)coefficients;
    private_words(seeds, stream, words, set_degree(set));
    if (set->gates.gaussian) {
        struct backend backend = backend_for(ISA_PORTABLE);
        struct gaussian gaussian = error_distribution(set);
        to_gaussian(&backend, &gaussian, words, set_degree(set));
    } else {
        to_ternary(words, set_degree(set), set->dense_weight);
    }
}

static bool make_secret_rows(struct secret *secret, const struct ring *ring, const struct set *set,
                             const struct seeds *seeds, unsigned primes) {
    *secret = (struct secret){*seeds, error_distribution(set), NULL, primes * ring->row_bytes};
    secret->rows = secret_allocate(secret->bytes);
    struct workbench bench;
    if (!secret->rows || !workbench_open(&bench, ring, 0))
        return false;
    sample_secret(set, seeds, (struct stream_name){.kind = STREAM_DENSE_SECRET}, bench.integers);
    load_integers(ring, &bench);
    for (unsigned i = 0; i < primes; i++)
        transform_integers(ring, &bench, i, 1, secret->rows + i * ring->row_bytes);
    workbench_close(&bench);
    return true;
}

bool secret_make(struct secret *secret, const struct ring *ring, const struct set *set,
                 const struct seeds *seeds) {
    return make_secret_rows(secret, ring, set, seeds, set_prime_count(set));
}

bool secret_for_keys(struct secret *copy, const struct ring *ring, const struct set *set,
                     const struct secret *secret) {
    return make_secret_rows(copy, ring, set, &secret->seeds, set_all_primes(set));
}

void secret_free(struct secret *secret) {
    secret_release(secret->rows, secret->bytes);
    sodium_memzero(secret, sizeof *secret);
}

/* Where a cofactor keeps the error apart, its limbs take the place of the integers. */
static struct workbench error_bench(const struct ring *ring, const struct workbench *bench) {
    char *limbs = (char *)bench->integers;
    return (struct workbench){.integers = (int64_t *)bench->noise,
                              .limbs = {limbs, limbs + ring->row_bytes}};
}

void sample_begin(const struct ring *ring, const struct secret *secret, const struct sample *sample,
                  struct workbench *bench) {
    private_words(sample->seeds, sample->name, bench->noise, ring->n);
    to_gaussian(&ring->backend, &secret->error, bench->noise, ring->n);
    if (sample->cofactor) {
        struct workbench error = error_bench(ring, bench);
        load_integers(ring, bench);
        load_integers(ring, &error);
        return;
    }
    for (size_t i = 0; i < ring->n; i++)
        bench->integers[i] =
            (sample->has_integers ? bench->integers[i] : 0) + (int64_t)bench->noise[i];
    load_integers(ring, bench);
}

static struct operand plain(const void *row) {
    return (struct operand){row, 1, 0};
}

/* sigma(s) s, with whichever factors the sample has; no row stands for 1. */
static struct operand gadget_source(const struct modulus *m, const void *s,
                                    const struct sample *sample, void *spare) {
    struct operand image = sample->source_row ? plain(sample->source_row)
                                              : (struct operand){s, sample->source_galois, 0};
    if (!image.galois)
        return plain(sample->times_secret ? s : NULL);
    if (!sample->times_secret)
        return image;
    m->kernels->sum(m, spare, (struct sum){&(struct product){image, plain(s), false}, 1});
    return plain(spare);
}

void sample_row(const struct ring *ring, const struct secret *secret, const struct sample *sample,
                unsigned prime, struct workbench *bench) {
    const struct modulus *m = &ring->moduli[prime];
    const void *s = secret_row(secret, ring, prime);
    uniform_row(ring, sample->seeds->public, sample->name, prime, bench->a);
    uint64_t factor = ring_row_factor(ring, (sample->primes & ring->aux) | sample->borrowed, prime);
    transform_integers(ring, bench, prime,
                       mul_mod(factor, ring_product(ring, sample->cofactor, prime), m->p),
                       bench->b);
    struct operand key = {sample->other_key ? sample->other_key : s,
                          sample->key_galois ? sample->key_galois : 1, 0};
    struct product terms[3] = {{.x = plain(bench->b)}, {plain(bench->a), key, true}};
    unsigned count = 2;
    if (sample->cofactor) {
        struct workbench error = error_bench(ring, bench);
        transform_integers(ring, &error, prime, factor, bench->spare);
        terms[count++] = (struct product){.x = plain(bench->spare)};
    } else if (sample->gadget & basis_of(prime)) {
        /* Rows of the chain hold X / P, so the factor P needs no arithmetic. */
        set_word(bench->noise, ring->word_bytes, 0, sample->multiple);
        terms[count++] = (struct product){
            {bench->noise, 1, ring->log_n}, gadget_source(m, s, sample, bench->spare), false};
    }
    m->kernels->sum(m, bench->b, (struct sum){terms, count});
}
