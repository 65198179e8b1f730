/* What the public handles hold. */
#pragma once

#include "runtime/io/ciphertext_file.h"
#include "runtime/params/identity.h"
#include "runtime/rlwe/keys.h"

#include <tutti/tutti.h>

struct tutti_set {
    struct set set;
};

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

/* Returns an empty secret in memory that core dumps leave out, or NULL. */
tutti_secret *secret_handle_create(void);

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
