/* What the public handles hold. */
#pragma once

#include "runtime/io/ciphertext_file.h"
#include "runtime/params/identity.h"
#include "runtime/rlwe/keys.h"

#include <tutti/tutti.h>

struct tutti_set {
    struct set set;
};

/* What a secret, its keys and its ciphertexts have in common. Its set also serves as a tutti_set.
 */
struct lineage {
    struct set set;
    uint64_t key; /* a hash of the public seed */
    bool is_test;
};

static inline struct file_label label_of(const struct lineage *lineage) {
    return (struct file_label){&lineage->set, lineage->key, lineage->is_test, 0};
}

static inline struct lineage lineage_in(const struct reader *reader) {
    return (struct lineage){reader->set, reader->header.key, reader->header.flags & FLAG_TEST_KEY};
}

struct tutti_secret {
    struct lineage lineage;
    struct secret secret;
};

struct tutti_public_key {
    struct lineage lineage;
    uint8_t public_seed[SEED_BYTES];
    char *rows;
};

struct rotations {
    int64_t *steps; /* distinct, and in (0, slots) */
    size_t count;
};

struct tutti_keys {
    struct lineage lineage;
    uint8_t public_seed[SEED_BYTES];
    struct rotations rotations; /* those that have a key of their own, for every level */
    struct keyring keyring;
    bool is_shard; /* they are one rank's, and lack the other ranks' blocks */
};

struct tutti_ciphertext {
    struct lineage lineage;
    struct facts facts;
    char *rows; /* NULL while it is empty */
    size_t capacity;
};

/* Returns an empty secret in memory that core dumps leave out, or NULL. */
tutti_secret *secret_handle_create(void);

/* The bytes of a ciphertext's rows, for CKKS or for gates. */
size_t ciphertext_size(const struct set *set, struct facts facts);
/* Memory for a result, which is ROW_ALIGN-aligned. NULL on failure. */
char *rows_allocate(size_t bytes, struct fault *fault);
/* Takes over the rows, which may be the ciphertext's own. */
void ciphertext_assign(tutti_ciphertext *x, const struct lineage *lineage, struct facts facts,
                       char *rows);

/* Returns the same rotation as a number in [0, slots). */
static inline int64_t reduce_rotation(const struct set *set, int64_t steps) {
    return (int64_t)((uint64_t)steps % set->slots);
}

/* The steps must be reduced. A rotation by 0 is always at hand. */
bool has_rotation(struct rotations rotations, int64_t steps);
/* The array must have room for as many steps as the set has slots. */
void add_rotation(struct rotations *rotations, int64_t steps);
/* Collects the listed rotations, and with `sums` the powers of two. The caller frees them, even
 * after a failure. */
bool collect_rotations(struct rotations *rotations, const struct set *set, const int64_t *steps,
                       size_t count, bool sums, struct fault *fault);
