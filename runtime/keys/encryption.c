#include "runtime/keys/encryption.h"

#include "runtime/ckks/decryption.h"
#include "runtime/ckks/user_units.h"
#include "runtime/fhew/lwe.h"
#include "runtime/nodes/judgement.h"

#include <sodium.h>
#include <stdlib.h>

static bool fill_rows(const struct ring *ring, struct encrypter e, const struct seeds *fresh,
                      struct cleartext clear, char *rows) {
    const struct set *set = &e.lineage->set;
    size_t count = clear.values.count;
    if (clear.bits)
        return e.secret ? encrypt_bits(ring, set, e.secret, fresh, clear.bits, count, rows)
                        : encrypt_bits_publicly(ring, set, e.key, fresh, clear.bits, count, rows);
    return e.secret
               ? encrypt_values(ring, set, e.secret, fresh, clear.values, clear.level, rows)
               : encrypt_values_publicly(ring, set, e.key, fresh, clear.values, clear.level, rows);
}

static bool describe(const struct set *set, struct cleartext clear, bool is_public,
                     struct facts *facts, struct fault *fault) {
    struct range range = set_has_integers(set) ? centred_integers(set) : range_of_cleartext(clear);
    *facts = fresh_facts(set, clear.values.count, clear.level, is_public, range);
    return judge_result(set, facts, NULL, fault) && require_no_defect(facts, fault);
}

static bool encrypt(const struct ring *ring, struct encrypter e, const struct seeds *fresh,
                    struct cleartext clear, tutti_ciphertext *out, struct fault *fault) {
    const struct set *set = &e.lineage->set;
    struct facts facts = {.level = clear.level, .count = clear.values.count};
    if (!clear.bits && !describe(set, clear, !e.secret, &facts, fault))
        return false;
    char *rows = rows_allocate(ciphertext_size(set, facts), fault);
    if (!rows || !fill_rows(ring, e, fresh, clear, rows)) {
        free(rows);
        return out_of_memory(fault, "a ciphertext");
    }
    ciphertext_assign(out, e.lineage, facts, rows);
    if (e.secret && !clear.bits)
        ciphertext_keep_seed(out, fresh->public);
    return true;
}

bool encrypt_cleartext(const struct ring *ring, struct encrypter e, const struct seeds *fresh,
                       struct cleartext clear, tutti_ciphertext *out, struct fault *fault) {
    if (!clear.bits || set_has_gates(&e.lineage->set))
        return encrypt(ring, e, fresh, clear, out, fault);
    /* A set of integers modulo 2 takes its bits as values. */
    size_t count = clear.values.count;
    double *values = calloc(count, sizeof *values);
    if (!values)
        return out_of_memory(fault, "a ciphertext");
    for (size_t i = 0; i < count; i++)
        values[i] = (clear.bits[i] + 255) >> 8; /* whether it is set, with no branch */
    clear = (struct cleartext){{values, count}, .level = e.lineage->set.exit_level};
    bool done = encrypt(ring, e, fresh, clear, out, fault);
    sodium_memzero(values, count * sizeof *values);
    free(values);
    return done;
}

static struct halves halves_in(const struct ring *ring, const tutti_ciphertext *x) {
    unsigned primes = (unsigned)x->compact.primes;
    return primes ? (struct halves){x->rows, x->rows + primes * ring->row_bytes, primes,
                                    (double)x->compact.factor}
                  : halves_of(ring, x->rows, x->facts.level);
}

bool decrypt_numbers(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                     bool is_raw, double *values, size_t count, struct fault *fault) {
    const struct set *set = &secret->lineage.set;
    const struct secret *s = &secret->secret;
    struct halves halves = halves_in(ring, x);
    unsigned flaws = 0;
    if (!is_raw && !require_no_defect(&x->facts, fault))
        return false;
    if (!(is_raw ? decrypt_values(ring, set, s, halves, x->facts.level, values, count)
                 : decrypt_guarded(ring, set, s, halves, &x->facts, values, count, &flaws)))
        return out_of_memory(fault, "decryption");
    if (flaws)
        return blame_flaws(estimate_for_user(set, &x->facts, x->units).range, flaws, fault);
    if (set_has_integers(set))
        round_to_integers(set, values, count);
    for (size_t i = 0; x->units && i < count && i < x->facts.count; i++)
        values[i] = from_unit(x->units[i], values[i]);
    return true;
}

bool decrypt_rows(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                  uint32_t rows, double *values, bool *is_refused, struct fault *fault) {
    unsigned flaws = 0;
    if (!require_no_defect(&x->facts, fault))
        return false;
    if (!decrypt_guarded_rows(ring, &secret->lineage.set, &secret->secret, halves_in(ring, x),
                              &x->facts, values, (struct verdicts){rows, is_refused}, &flaws))
        return out_of_memory(fault, "decryption");
    return !flaws || blame_flaws(x->facts.values.range, flaws, fault);
}

bool decrypt_as_bits(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                     uint8_t *bits, size_t count, struct fault *fault) {
    if (set_has_gates(&secret->lineage.set))
        return decrypt_bits(ring, &secret->lineage.set, &secret->secret, x->rows, bits, count) ||
               out_of_memory(fault, "decryption");
    double *values = calloc(count + 1, sizeof *values);
    if (!values)
        return out_of_memory(fault, "decryption");
    bool done = decrypt_numbers(ring, secret, x, false, values, count, fault);
    for (size_t i = 0; done && i < count; i++) {
        bits[i] = (uint8_t)values[i];
        sodium_memzero(&values[i], sizeof *values);
    }
    free(values);
    return done;
}
