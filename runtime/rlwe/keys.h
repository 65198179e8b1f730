/* Evaluation keys, and the public tables that are stored like them. Nobody lists them: recording a
 * computation collects a specification of every key that it reads, and that says how to make it. */
#pragma once

#include "runtime/ring/panel.h"
#include "runtime/rlwe/sample.h"

/* The numbers name random streams, so they may never change. */
enum key_kind {
    KEY_AUTOMORPHISM = 0, /* from sigma(s) to s */
    KEY_PRODUCT = 1,      /* from sigma(s) s to s */
    KEY_TO_SPARSE = 2,
    KEY_ACCUMULATOR = 3,
    KEY_DIAGONALS = 4, /* a public table */
    KEY_MUX = 5,
    KEY_LWE = 6,
    KEY_PUBLIC = 7,
    KEY_KINDS,
};

struct key_id {
    uint32_t kind, index, variant;
};

/* What makers work from. A table's maker uses neither secret. */
struct keygen {
    const struct ring *ring;
    const struct set *set;
    struct complex_row roots;       /* exp(2 pi i k / 2N), for k < 2N */
    const uint32_t *slot_exponents; /* 5^j mod 2N, for j < N/2 */
    const struct secret *secret;
    const int64_t *sparse;  /* the sparse secret's coefficients */
    const void *sparse_row; /* and its transform modulo q0 */
};

/* Slot j of X^exponent. */
static inline struct complex monomial_slot(const struct keygen *k, int64_t j, size_t exponent) {
    size_t turn = k->slot_exponents[j] * exponent & (2 * k->ring->n - 1);
    return (struct complex){k->roots.re[turn], k->roots.im[turn]};
}

struct key_spec;
struct key_job {
    const struct keygen *keygen;
    const struct key_spec *spec;
    const struct key_rows *rows;
    unsigned term;
    struct workbench bench;
};

typedef void key_maker(struct key_job *job);

struct key_spec {
    struct key_id id;
    struct key_shape shape;
    bool anchored;
    key_maker *make;
    const void *details;    /* for the maker; lives as long as the computation */
    const struct set *tier; /* the same; if not NULL, the maker gets it for the set */
};

static inline bool key_is_table(struct key_id id) {
    return id.kind == KEY_DIAGONALS;
}

/* A key of a rotation or a product. Its record in a file says all that a reader needs of it. */
static inline bool key_is_switching(const struct set *set, struct key_id id) {
    return !set_has_gates(set) && (id.kind == KEY_AUTOMORPHISM || id.kind == KEY_PRODUCT);
}

static inline bool key_ids_equal(struct key_id a, struct key_id b) {
    return a.kind == b.kind && a.index == b.index && a.variant == b.variant;
}

/* For a key that no layout changes: the public key, and the LWE key of gates. */
struct stream_name key_stream(struct key_id id, unsigned term);
/* For a term of any other key. */
struct stream_name sample_stream(const struct set *set, struct key_id id, basis primes,
                                 unsigned term);
/* Makes the job's term a sample. The seeds, name and primes of `sample` are filled in here. */
void key_job_encrypt(struct key_job *job, struct sample sample);

/* All keys of a set, in one block. */
struct keyring {
    struct stored_key {
        struct key_id id;
        struct key_rows rows;
    } * keys;
    size_t count, bytes;
    struct arena arena;
    struct block block;
};

/* Reserves the memory and touches none of it. keyring_free frees it, allocated or not. */
bool keyring_allocate(struct keyring *keyring, const struct ring *ring,
                      const struct key_spec *specs, size_t count);
void keyring_free(struct keyring *keyring);
/* NULL unless it has that key with at least those primes and terms. */
const struct key_rows *keyring_find(const struct keyring *keyring, struct key_id id,
                                    struct key_shape shape);
/* With just those: on other primes, a key is other samples. */
const struct key_rows *keyring_find_exactly(const struct keyring *keyring, struct key_id id,
                                            struct key_shape shape);
