#include "runtime/words/encryption.h"

#include "runtime/ckks/decryption.h"
#include "runtime/words/codec.h"
#include "runtime/words/errors.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static void wipe_and_free(void *memory, size_t bytes) {
    if (memory)
        sodium_memzero(memory, bytes);
    free(memory);
}

/* ---- Encrypting ---- */

struct encryption {
    const struct ring *ring;
    struct encrypter encrypter;
    struct word_facts facts;
    const uint64_t *values;
    struct seeds seeds;
    double *slots;
};

static bool encrypt_part(const struct encryption *e, size_t part, char *rows) {
    const struct set *set = &e->encrypter.lineage->set;
    place_bits(set, &e->facts, part, e->values, e->slots);
    struct seeds own;
    struct values bits = {e->slots, set->slots};
    seed_of_part(own.private, e->seeds.private, part);
    seed_of_part(own.public, e->seeds.public, part);
    bool done = e->encrypter.secret ? encrypt_values(e->ring, set, e->encrypter.secret, &own, bits,
                                                     e->facts.level, rows)
                                    : encrypt_values_publicly(e->ring, set, e->encrypter.key, &own,
                                                              bits, e->facts.level, rows);
    sodium_memzero(&own, sizeof own);
    return done;
}

bool encrypt_words(const struct ring *ring, struct encrypter encrypter, struct word_facts facts,
                   const uint64_t *values, tutti_ciphertext *out, struct fault *fault) {
    const struct set *set = &encrypter.lineage->set;
    facts.level = set->exit_level;
    facts.top = 1;
    facts.deviation = error_of_encryption(set, !encrypter.secret).deviation;
    struct encryption e = {ring, encrypter, facts, values,
                           .slots = malloc(set->slots * sizeof(double))};
    size_t parts = word_parts(set, &facts), bytes = word_part_bytes(set, &facts);
    char *rows = e.slots || out_of_memory(fault, "a ciphertext")
                     ? rows_allocate(parts * bytes, fault)
                     : NULL;
    bool done = rows && seeds_from_system(&e.seeds, fault);
    for (size_t i = 0; done && i < parts; i++)
        done = encrypt_part(&e, i, rows + i * bytes) || out_of_memory(fault, "a ciphertext");
    if (done)
        words_assign(out, encrypter.lineage, facts, rows);
    else
        free(rows);
    if (done && encrypter.secret)
        ciphertext_keep_seed(out, e.seeds.public);
    sodium_memzero(&e.seeds, sizeof e.seeds);
    wipe_and_free(e.slots, set->slots * sizeof *e.slots);
    return done;
}

/* ---- Decrypting ---- */

bool decrypt_words(const struct ring *ring, const tutti_secret *secret, const tutti_ciphertext *x,
                   uint64_t *values, struct fault *fault) {
    const struct set *set = &secret->lineage.set;
    const struct word_facts *f = &x->words;
    size_t count = (size_t)f->length * f->rows;
    uint64_t *sums = calloc(count, sizeof *sums);
    double *slots = malloc(set->slots * sizeof *slots);
    bool opened = sums && slots, has_strays = false;
    for (size_t i = 0; opened && i < word_parts(set, f); i++) {
        struct halves halves = halves_of(ring, x->rows + i * word_part_bytes(set, f), f->level);
        opened = decrypt_values(ring, set, &secret->secret, halves, f->level, slots, set->slots);
        has_strays |= opened && read_digits(set, f, i, slots, sums);
    }
    bool done = (opened || out_of_memory(fault, "decryption")) &&
                (!has_strays || fail(fault, FAULT_UNRELIABLE,
                                     "the ciphertext does not hold whole digits, so it was damaged "
                                     "or made by other means; compute it again"));
    for (size_t i = 0; done && i < count; i++)
        values[i] = wrapped(f->type, sums[i]);
    wipe_and_free(sums, count * sizeof *sums);
    wipe_and_free(slots, set->slots * sizeof *slots);
    return done;
}
