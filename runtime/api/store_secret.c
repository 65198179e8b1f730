#include "runtime/api/store.h"
#include "runtime/executor/runtime.h"
#include "runtime/io/secret_file.h"

#include <sodium.h>

tutti_status tutti_secret_save(const tutti_secret *secret, const char *path,
                               const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    struct destination to = destination_of(path, options);
    bool saved = REQUIRE(&fault, secret, path) &&
                 write_secret_file(to, label_of(&secret->lineage), &secret->secret.seeds, &fault);
    return status_of(saved, &fault, error);
}

static bool expand_secret(tutti_runtime *runtime, const struct reader *reader,
                          const struct seeds *seeds, tutti_secret **out, struct fault *fault) {
    const struct ring *ring = borrow_ring(runtime, &reader->set, fault);
    if (!ring)
        return false;
    tutti_secret *secret = secret_handle_create();
    if (!secret || !secret_make(&secret->secret, ring, &reader->set, seeds)) {
        tutti_secret_free(secret);
        return return_ring(ring, out_of_memory(fault, "the secret"));
    }
    secret->lineage = lineage_in(reader);
    *out = secret;
    return return_ring(ring, true);
}

static bool load(tutti_runtime *runtime, const char *path, const tutti_load_options *options,
                 tutti_secret **out, struct fault *fault) {
    struct reader reader;
    struct seeds seeds;
    bool loaded = open_key_material(&reader, path, FILE_SECRET, options, fault) &&
                  read_secret_file(&reader, &seeds, fault) &&
                  expand_secret(runtime, &reader, &seeds, out, fault);
    sodium_memzero(&seeds, sizeof seeds);
    reader_close(&reader);
    return loaded;
}

tutti_status tutti_secret_load(tutti_runtime *runtime, const char *path,
                               const tutti_load_options *options, tutti_secret **secret,
                               tutti_error *error) {
    struct fault fault;
    bool loaded =
        REQUIRE(&fault, runtime, path, secret) && load(runtime, path, options, secret, &fault);
    return status_of(loaded, &fault, error);
}
