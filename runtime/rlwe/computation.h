/* A computation while it is recorded: ciphertexts as graph values, and the keys that it reads. */
#pragma once

#include "runtime/params/ladder.h"
#include "runtime/ring/accumulate.h"
#include "runtime/rlwe/keys.h"

enum { MAX_LANES = 2 * MAX_COSETS };

/* b + a s. With an automorphism pending, it is under that image of s. Without `a`, it is public. */
struct cipher {
    struct poly b, a;
};

/* Independent ciphertexts that go through a stage together, in one pass over its keys. */
struct lanes {
    unsigned count;
    struct cipher at[MAX_LANES];
};

struct computation {
    struct recorder r;
    const struct set *set;
    unsigned rank, ranks; /* that share a bootstrap; 0 or 1 rank for one process */
    ARRAY(struct key_spec) key_specs;
    ARRAY(struct key) keys; /* in the same order */
    /* Rows that a file of its bootstrap's keys has at least. Recording fails beyond the most. */
    size_t key_rows, most_key_rows;
};

/* `r` has its ring, crew, grain and rates. They and the set must outlive the computation. */
void computation_init(struct computation *c, const struct set *set, struct recorder r);
/* What follows is recorded for that tier of the set, until the caller puts c->set back. */
void enter_tier(struct computation *c, unsigned tier);
void computation_free(struct computation *c);
bool computation_failed(const struct computation *c);
/* False if it has, with the cause. */
bool computation_check(const struct computation *c, struct fault *fault);

/* In the caller's memory, `offset` bytes after a port. The second returns the offset after it. */
struct cipher computation_input(struct computation *c, uint32_t port, size_t offset, basis primes);
size_t computation_output(struct computation *c, uint32_t port, size_t offset, struct cipher x);
/* A key that is asked for twice grows to serve both uses, and each use sees the shape that it asked
 * for. `details` is copied. */
struct key computation_key(struct computation *c, struct key_spec spec, size_t detail_bytes);

/* Bytes in memory of the keys of one kind, or of all for KEY_KINDS. */
size_t computation_key_bytes(const struct computation *c, enum key_kind kind);

static inline unsigned cipher_level(const struct computation *c, struct cipher x) {
    return level_of(c->set, x.b.primes & ~x.b.aux);
}

static inline struct cipher cipher_of(const struct accumulation *sum) {
    return (struct cipher){sum->out[0], sum->out[1]};
}

/* Gives the tasks recorded next part `index` of `whole`. */
static inline void take_portion(struct computation *c, struct portion whole, unsigned index,
                                unsigned parts) {
    c->r.graph.portion = portion_part(whole, index, 1, parts);
}

/* Zeroed memory for the caller to free; NULL fails the computation. */
void *computation_scratch(struct computation *c, size_t count, size_t size);
