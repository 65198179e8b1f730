#include "runtime/params/identity.h"

#include <sodium.h>
#include <string.h>
#include <xxhash.h>

enum {
    SLOTTED_BYTES = offsetof(struct ciphertext_identity, primes) + PRIME_SLOTS * sizeof(uint64_t)
};

_Static_assert(SLOTTED_BYTES + 2 * sizeof(uint64_t) == 600, "other bytes need another revision");

static uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

struct set_identity identity_of(const struct set *set) {
    struct set_identity identity = {
        {{schemes[set->scheme].number, set->circuit, set->log_n, set->slots, set->cosets,
          set->complex_slots | set->has_words << 1, set->dense_weight, set->weight, set->subring,
          set->aux_count, set->digit_primes, bits_of(set->gamma), bits_of(set->gain), set->groups,
          set->harmonics, set->digit_bits, set->entry_level, set->exit_level},
         set->window,
         set->columns | set->spends.c2s << 16,
         set->tables,
         set->gates,
         .prime_count = set_prime_count(set)},
        set->revision,
        set->share,
        bits_of(set->sine_gamma),
        set->ladder.shape};
    memcpy(identity.ciphertexts.primes, set->primes, set_prime_count(set) * sizeof *set->primes);
    return identity;
}

bool has_identity(const struct set *set, const struct set_identity *identity) {
    struct set_identity own = identity_of(set);
    return memcmp(&own, identity, sizeof own) == 0;
}

bool takes_ciphertexts_of(const struct set *set, const struct set_identity *identity) {
    struct set_identity own = identity_of(set);
    return memcmp(&own.ciphertexts, &identity->ciphertexts, sizeof own.ciphertexts) == 0;
}

bool sets_are_equal(const struct set *a, const struct set *b) {
    struct set_identity identity = identity_of(b);
    return has_identity(a, &identity);
}

bool sets_share_ciphertexts(const struct set *a, const struct set *b) {
    struct set_identity identity = identity_of(b);
    return takes_ciphertexts_of(a, &identity);
}

/* Primes beyond the slots come last, so that a set without any hashes just 600 bytes. */
void hash_identity(const struct set *set, uint64_t hash[SET_HASH_WORDS]) {
    struct set_identity identity = identity_of(set);
    const uint64_t layout[] = {identity.revision, identity.share};
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, SET_HASH_WORDS * sizeof *hash);
    crypto_generichash_update(&state, (const uint8_t *)&identity.ciphertexts, SLOTTED_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)layout, sizeof layout);
    for (unsigned i = PRIME_SLOTS; i < set_prime_count(set); i++)
        crypto_generichash_update(&state, (const uint8_t *)&set->primes[i], sizeof *set->primes);
    if (set->revision >= REVISION_LADDER)
        crypto_generichash_update(&state, (const uint8_t *)&identity.sine_gamma,
                                  sizeof identity - offsetof(struct set_identity, sine_gamma));
    crypto_generichash_final(&state, (uint8_t *)hash, SET_HASH_WORDS * sizeof *hash);
}

/* ---- Digests ---- */

uint64_t set_ciphertext_digest(const struct set *set) {
    struct ciphertext_identity c = identity_of(set).ciphertexts;
    uint64_t own = (uint64_t)c.window << 32 | c.columns; /* what only some schemes have */
    if (set_has_gates(set))
        own = XXH3_64bits_withSeed(&c.gates, sizeof c.gates, own);
    if (set_has_tables(set))
        own = XXH3_64bits_withSeed(&c.tables, sizeof c.tables, own);
    return XXH3_64bits_withSeed(c.primes, c.prime_count * sizeof *c.primes,
                                XXH3_64bits_withSeed(c.common, sizeof c.common, own));
}

static uint64_t digest_with_share(const struct set *set, unsigned share) {
    const uint64_t layout[] = {set->revision, share};
    return XXH3_64bits_withSeed(layout, sizeof layout, set_ciphertext_digest(set));
}

uint64_t set_digest(const struct set *set) {
    if (set->revision == REVISION_FIRST)
        return set_ciphertext_digest(set);
    uint64_t digest = digest_with_share(set, set->share);
    if (set->revision < REVISION_LADDER)
        return digest;
    return XXH3_64bits_withSeed(set->primes + set_prime_count(set),
                                set->ladder.prime_count * sizeof *set->primes,
                                digest ^ bits_of(set->sine_gamma));
}

bool digests_tell_shares_apart(const struct set *set) {
    for (unsigned share = 1; share <= MAX_SHARE; share *= 2)
        if (share != set->share && digest_with_share(set, share) == set_digest(set))
            return false;
    return true;
}
