/* Encryption and decryption, of values and of bits. */
#include "runtime/api/encrypt.h"

#include "runtime/api/checks.h"
#include "runtime/api/integers.h"
#include "runtime/executor/runtime.h"
#include "runtime/fhew/lwe.h"

#include <sodium.h>

static bool check_numbers(const struct set *set, struct cleartext clear, struct fault *fault) {
    struct range range = range_of_cleartext(clear);
    bool has_range = clear.range || !set_has_integers(set);
    return require_ckks(set, fault) &&
           (!set_has_integers(set) || check_integers(set, clear.values, fault)) &&
           (!has_range ||
            (check_range(range, fault) && check_within(clear.values, range, clear.range, fault))) &&
           check_values(set, clear.values, clear.level, fault);
}

static bool check_cleartext(const struct set *set, struct cleartext clear, struct fault *fault) {
    if (!clear.bits)
        return check_numbers(set, clear, fault);
    size_t count = clear.values.count, most = set_has_gates(set) ? MOST_BITS : set->slots;
    return require_gates(set, fault) &&
           ((count > 0 && count <= most) ||
            fail(fault, FAULT_INVALID, "a ciphertext holds 1 to %zu bits, not %zu", most, count));
}

static bool encrypt(tutti_runtime *runtime, struct encrypter e, const struct seeds *fresh,
                    struct cleartext clear, tutti_ciphertext *out, struct fault *fault) {
    const struct set *set = &e.lineage->set;
    const struct ring *ring = require_allowed(set, fault) && check_cleartext(set, clear, fault)
                                  ? borrow_ring(runtime, set, fault)
                                  : NULL;
    return ring && return_ring(ring, encrypt_cleartext(ring, e, fresh, clear, out, fault));
}

bool encrypt_with_seeds(tutti_runtime *runtime, const tutti_secret *secret,
                        const struct seeds *fresh, struct cleartext clear, tutti_ciphertext *out,
                        struct fault *fault) {
    return encrypt(runtime, by_secret(secret), fresh, clear, out, fault);
}

bool encrypt_afresh(tutti_runtime *runtime, struct encrypter e, struct cleartext clear,
                    tutti_ciphertext *out, struct fault *fault) {
    struct seeds fresh;
    bool done = seeds_from_system(&fresh, fault) && encrypt(runtime, e, &fresh, clear, out, fault);
    sodium_memzero(&fresh, sizeof fresh);
    return done;
}

static bool encrypt_at_top(tutti_runtime *runtime, struct encrypter e, struct cleartext clear,
                           tutti_ciphertext *out, struct fault *fault) {
    clear.level = e.lineage->set.exit_level;
    return encrypt_afresh(runtime, e, clear, out, fault);
}

tutti_status tutti_encrypt(tutti_runtime *runtime, const tutti_secret *secret, const double *values,
                           size_t count, tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    struct cleartext clear = {.values = {values, count}};
    return status_of(REQUIRE(&fault, runtime, secret, values, out) &&
                         encrypt_at_top(runtime, by_secret(secret), clear, out, &fault),
                     &fault, error);
}

tutti_status tutti_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                  const double *values, size_t count, tutti_ciphertext *out,
                                  tutti_error *error) {
    struct fault fault;
    struct cleartext clear = {.values = {values, count}};
    return status_of(REQUIRE(&fault, runtime, key, values, out) &&
                         encrypt_at_top(runtime, by_key(key), clear, out, &fault),
                     &fault, error);
}

tutti_status tutti_encrypt_within(tutti_runtime *runtime, const tutti_secret *secret,
                                  const double *values, size_t count, double low, double high,
                                  tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    struct cleartext clear = {.values = {values, count}, .range = &(struct range){low, high}};
    return status_of(REQUIRE(&fault, runtime, secret, values, out) &&
                         encrypt_at_top(runtime, by_secret(secret), clear, out, &fault),
                     &fault, error);
}

tutti_status tutti_public_encrypt_within(tutti_runtime *runtime, const tutti_public_key *key,
                                         const double *values, size_t count, double low,
                                         double high, tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    struct cleartext clear = {.values = {values, count}, .range = &(struct range){low, high}};
    return status_of(REQUIRE(&fault, runtime, key, values, out) &&
                         encrypt_at_top(runtime, by_key(key), clear, out, &fault),
                     &fault, error);
}

tutti_status tutti_encrypt_bits(tutti_runtime *runtime, const tutti_secret *secret,
                                const uint8_t *bits, size_t count, tutti_ciphertext *out,
                                tutti_error *error) {
    struct fault fault;
    struct cleartext clear = {.values.count = count, .bits = bits};
    return status_of(REQUIRE(&fault, runtime, secret, bits, out) &&
                         encrypt_at_top(runtime, by_secret(secret), clear, out, &fault),
                     &fault, error);
}

tutti_status tutti_public_encrypt_bits(tutti_runtime *runtime, const tutti_public_key *key,
                                       const uint8_t *bits, size_t count, tutti_ciphertext *out,
                                       tutti_error *error) {
    struct fault fault;
    struct cleartext clear = {.values.count = count, .bits = bits};
    return status_of(REQUIRE(&fault, runtime, key, bits, out) &&
                         encrypt_at_top(runtime, by_key(key), clear, out, &fault),
                     &fault, error);
}

/* Decrypts into `bits`, or into `values` if `bits` is NULL. */
static bool decrypt(tutti_runtime *runtime, const tutti_secret *secret, const tutti_ciphertext *x,
                    double *values, uint8_t *bits, size_t count, bool is_raw, struct fault *fault) {
    const struct set *set = &secret->lineage.set;
    if (x->words.unit != 0 && values)
        return decrypt_scores(runtime, secret, x, values, count, fault);
    if (!check_lineage(x, &secret->lineage, "secret is", fault) ||
        !(bits ? require_gates : require_ckks)(set, fault))
        return false;
    if (bits && count > x->facts.count)
        return fail(fault, FAULT_INVALID, "%zu bits were asked for, but the ciphertext has %zu",
                    count, x->facts.count);
    if (!bits && count > set_values(set))
        return fail(fault, FAULT_INVALID, "%zu values were asked for, but %s holds %u", count,
                    set->name, set_values(set));
    const struct ring *ring = borrow_ring(runtime, set, fault);
    return ring &&
           return_ring(ring, bits ? decrypt_as_bits(ring, secret, x, bits, count, fault)
                                  : decrypt_numbers(ring, secret, x, is_raw, values, count, fault));
}

tutti_status tutti_decrypt(tutti_runtime *runtime, const tutti_secret *secret,
                           const tutti_ciphertext *x, double *values, size_t count,
                           tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, x, values) &&
                         decrypt(runtime, secret, x, values, NULL, count, false, &fault),
                     &fault, error);
}

tutti_status tutti_decrypt_raw(tutti_runtime *runtime, const tutti_secret *secret,
                               const tutti_ciphertext *x, double *values, size_t count,
                               tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, x, values) &&
                         decrypt(runtime, secret, x, values, NULL, count, true, &fault),
                     &fault, error);
}

tutti_status tutti_decrypt_bits(tutti_runtime *runtime, const tutti_secret *secret,
                                const tutti_ciphertext *x, uint8_t *bits, size_t count,
                                tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, x, bits) &&
                         decrypt(runtime, secret, x, NULL, bits, count, false, &fault),
                     &fault, error);
}
