#include "runtime/rlwe/public_key.h"

#include "runtime/api/store.h"
#include "runtime/executor/runtime.h"
#include "runtime/io/public_key_file.h"
#include "sched/aligned.h"

#include <stdlib.h>
#include <string.h>

/* Allocates a public key whose rows are not filled yet. Returns NULL if there is no memory. */
static tutti_public_key *public_key_allocate(const struct lineage *lineage,
                                             const uint8_t public_seed[SEED_BYTES]) {
    tutti_public_key *key = calloc(1, sizeof *key);
    if (!key || !(key->rows = allocate_aligned(ROW_ALIGN, public_key_bytes(&lineage->set)))) {
        free(key);
        return NULL;
    }
    key->lineage = *lineage;
    memcpy(key->public_seed, public_seed, SEED_BYTES);
    return key;
}

bool tutti_public_key_is_for_tests(const tutti_public_key *key) {
    return key->lineage.is_test;
}

void tutti_public_key_free(tutti_public_key *key) {
    if (key)
        free(key->rows);
    free(key);
}

/* Makes the key from the secret or, without one, from the rows of b that a file holds. */
static bool create(tutti_runtime *runtime, const struct lineage *lineage,
                   const uint8_t *public_seed, const struct secret *secret, const char *b,
                   tutti_public_key **out, struct fault *fault) {
    const struct set *set = &lineage->set;
    const struct ring *ring = borrow_ring(runtime, set, fault);
    if (!ring)
        return false;
    tutti_public_key *key = public_key_allocate(lineage, public_seed);
    if (!key || (secret && !public_key_make(ring, set, secret, key->rows))) {
        tutti_public_key_free(key);
        return return_ring(ring, out_of_memory(fault, "a public key"));
    }
    if (b) {
        memcpy(key->rows, b, public_key_bytes(set) / 2);
        public_key_expand(ring, set, public_seed, key->rows);
    }
    *out = key;
    return return_ring(ring, true);
}

tutti_status tutti_public_key_create(tutti_runtime *runtime, const tutti_secret *secret,
                                     tutti_public_key **key, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, key) &&
                         require_allowed(&secret->lineage.set, &fault) &&
                         create(runtime, &secret->lineage, secret->secret.seeds.public,
                                &secret->secret, NULL, key, &fault),
                     &fault, error);
}

tutti_status tutti_public_key_save(const tutti_public_key *key, const char *path,
                                   const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    struct destination to = destination_of(path, options);
    bool saved =
        REQUIRE(&fault, key, path) &&
        write_public_key_file(to, label_of(&key->lineage), key->public_seed, key->rows, &fault);
    return status_of(saved, &fault, error);
}

static bool load(tutti_runtime *runtime, const char *path, const tutti_load_options *options,
                 tutti_public_key **out, struct fault *fault) {
    struct reader reader;
    uint8_t public_seed[SEED_BYTES];
    char *b = NULL;
    bool loaded = open_key_material(&reader, path, FILE_PUBLIC_KEY, options, fault) &&
                  read_public_key_file(&reader, public_seed, &b, fault);
    struct lineage lineage = lineage_in(&reader);
    loaded = loaded && create(runtime, &lineage, public_seed, NULL, b, out, fault);
    free(b);
    reader_close(&reader);
    return loaded;
}

tutti_status tutti_public_key_load(tutti_runtime *runtime, const char *path,
                                   const tutti_load_options *options, tutti_public_key **key,
                                   tutti_error *error) {
    struct fault fault;
    bool loaded = REQUIRE(&fault, runtime, path, key) && load(runtime, path, options, key, &fault);
    return status_of(loaded, &fault, error);
}
