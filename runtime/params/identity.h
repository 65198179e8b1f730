/* What makes two sets the same. Anyone can craft a set with another's digest, so sets are compared
 * field by field, and random streams are named by a cryptographic hash. */
#pragma once

#include "runtime/params/set.h"

enum { COMMON_FIELDS = 18 };

/* Every field that decides a ciphertext. It has no padding, because its bytes are hashed to name
 * streams. */
struct ciphertext_identity {
    uint64_t common[COMMON_FIELDS];
    uint32_t window, columns;
    struct table_set tables;
    struct gate_set gates;
    uint32_t prime_count;
    uint64_t primes[MAX_PRIMES];
};

/* Every field that decides a key. The set's name is not among them. */
struct set_identity {
    struct ciphertext_identity ciphertexts;
    uint64_t revision, share, sine_gamma;
    struct ladder_shape ladder;
};

struct set_identity identity_of(const struct set *set);
bool has_identity(const struct set *set, const struct set_identity *identity);
/* Whether the set takes the ciphertexts of the identity's, whatever the layout of their keys. */
bool takes_ciphertexts_of(const struct set *set, const struct set_identity *identity);

bool sets_are_equal(const struct set *a, const struct set *b);
bool sets_share_ciphertexts(const struct set *a, const struct set *b);

/* BLAKE2b-256 of the set's identity. */
void hash_identity(const struct set *set, uint64_t hash[SET_HASH_WORDS]);

/* XXH3 of the same fields, with and without the layout. A digest detects only accidents. */
uint64_t set_digest(const struct set *set);
uint64_t set_ciphertext_digest(const struct set *set);
/* Revision 2 names its streams by the digest, which must therefore differ for every share. */
bool digests_tell_shares_apart(const struct set *set);
