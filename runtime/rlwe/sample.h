/* RLWE samples (b, a) with b + a s = message + error: what ciphertexts and keys are made of. These
 * call kernels directly, so that no secret enters a runtime's shared buffers. */
#pragma once

#include "runtime/ring/radix.h"
#include "runtime/ring/slots.h"
#include "runtime/rlwe/random.h"

/* The dense secret, transformed modulo every prime. */
struct secret {
    struct seeds seeds;
    struct gaussian error;
    char *rows;
    size_t bytes;
};

/* Scratch for one sample at a time. Whoever fills it with secrets wipes it. */
struct workbench {
    int64_t *integers;
    uint64_t *noise;
    void *limbs[2], *slots;
    void *b, *a, *spare;
    void *extra; /* of one from workbench_open */
    size_t bytes;
};

size_t workbench_bytes(const struct ring *ring);
struct workbench workbench_in(const struct ring *ring, void *memory);

/* In memory of its own, with `extra_bytes` more in whole rows. Closing wipes it. */
bool workbench_open(struct workbench *bench, const struct ring *ring, size_t extra_bytes);
void workbench_close(struct workbench *bench);

struct gaussian error_distribution(const struct set *set);
/* N coefficients, from the set's distribution of secrets. */
void sample_secret(const struct set *set, const struct seeds *seeds, struct stream_name stream,
                   int64_t *coefficients);
/* Takes over the seeds. secret_free wipes it, made or not. */
bool secret_make(struct secret *secret, const struct ring *ring, const struct set *set,
                 const struct seeds *seeds);
/* The same secret with rows on the ladder of `set` too, which may be another layout's. */
bool secret_for_keys(struct secret *copy, const struct ring *ring, const struct set *set,
                     const struct secret *secret);
void secret_free(struct secret *secret);

static inline const void *secret_row(const struct secret *secret, const struct ring *ring,
                                     unsigned prime) {
    return secret->rows + prime * ring->row_bytes;
}

/* Encodes slots that lie in bench->slots as all N of bench->integers. */
void encode_integers(const struct ring *ring, struct workbench *bench, struct slots slots,
                     double scale);
/* bench->integers, below 2^61 in magnitude, in a form that transform_integers reads. */
void load_integers(const struct ring *ring, struct workbench *bench);
void transform_integers(const struct ring *ring, const struct workbench *bench, unsigned prime,
                        uint64_t factor, void *row);

struct sample {
    const struct seeds *seeds;
    struct stream_name name;
    basis primes;
    basis borrowed;    /* those that count as part of P, beside the set's own */
    bool has_integers; /* bench->integers is part of the message */
    basis cofactor; /* times these primes, for a scale that no integer holds; not with a gadget */
    /* On the primes of `gadget`, the message also has P multiple sigma(s) s, where each of the last
     * two factors is optional, and P is 1 unless `primes` includes it. */
    basis gadget;
    uint64_t multiple;      /* below each of those primes; may be secret */
    uint32_t source_galois; /* of sigma, or 0 */
    const void *source_row; /* or, on one prime, this in place of sigma(s) */
    bool times_secret;
    /* The sample is under sigma(s) for this Galois element; or, on one prime, under another row. */
    uint32_t key_galois;
    const void *other_key;
};

/* Draws the error. Then each call of sample_row leaves one prime's rows in bench->b and bench->a.
 */
void sample_begin(const struct ring *ring, const struct secret *secret, const struct sample *sample,
                  struct workbench *bench);
void sample_row(const struct ring *ring, const struct secret *secret, const struct sample *sample,
                unsigned prime, struct workbench *bench);
