/* A file holds any switching keys, and either all of a bootstrap's other keys or none of them. */
#include "runtime/keys/loading.h"

#include "runtime/executor/cluster.h"
#include "runtime/io/key_file.h"
#include "runtime/keys/keys.h"
#include "runtime/params/safety.h"

#include <stdlib.h>

struct key_input {
    struct reader reader;
    struct key_index index;
};

struct loading {
    tutti_runtime *runtime;
    struct key_input *files;
    size_t count; /* of those that were opened */
    tutti_keys *keys;
    /* `bootstrap` lists a bootstrap's keys, which say how to lay out rows and make tables.
     * `catalogue` lists the keys that are to be loaded. */
    struct computation bootstrap, catalogue;
    struct fault *fault;
};

static bool open_file(struct loading *l, const char *path, bool allow_insecure) {
    struct key_input *file = &l->files[l->count++];
    struct reader *reader = &file->reader;
    if (!reader_open(reader, path, FILE_KEYS, l->fault) ||
        !admit_stored_set(&reader->set, allow_insecure, l->fault) ||
        !read_key_index(reader, &file->index, l->fault))
        return false;
    struct lineage lineage = lineage_in(reader);
    /* Computing with keys of an unsafe set does not allow encrypting on that set. */
    lineage.set.is_allowed = is_safe(&lineage.set);
    if (!l->keys && !(l->keys = keys_create(&lineage, file->index.summary.public_seed, l->fault)))
        return false;
    if (!check_mergeable(&lineage, reader->input.name, &l->keys->lineage,
                         l->files->reader.input.name, l->fault))
        return false;
    for (size_t i = 0; i < file->index.summary.rotation_count; i++)
        add_rotation(&l->keys->rotations, file->index.rotations[i]);
    return true;
}

/* The limit on rows keeps a short file from making us record the bootstrap of a large set. */
static bool list_bootstrap_keys(struct loading *l, const struct key_input *file) {
    struct key_needs needs = {.bootstrap = true, .most_rows = file->index.row_count + 1};
    const struct computation *c = &l->bootstrap;
    if (!c->set && !list_keys(&l->bootstrap, l->catalogue.set, l->catalogue.r.ring,
                              &l->runtime->plan, needs, l->fault))
        return l->fault->kind == FAULT_FILE && has_other_keys(&file->reader, l->fault);
    return expect_keys(&file->reader, &file->index, c->key_specs.at, c->key_specs.count, l->fault);
}

static struct key_spec spec_of(const struct loading *l, struct key_record record) {
    for (size_t i = 0; i < l->bootstrap.key_specs.count; i++)
        if (key_ids_equal(l->bootstrap.key_specs.at[i].id, record.id) &&
            !key_is_switching(l->catalogue.set, record.id))
            return l->bootstrap.key_specs.at[i];
    return (struct key_spec){record.id, .shape = {.primes = record.primes, .terms = record.terms}};
}

static bool list_keys_of_files(struct loading *l) {
    const struct set *set = &l->keys->lineage.set;
    const struct ring *ring = runtime_ring(l->runtime, set, l->fault);
    computation_start(&l->catalogue, set, ring, &l->runtime->plan);
    for (const struct key_input *file = l->files; ring && file < l->files + l->count; file++) {
        if (bootstrap_records(&file->index, set) && !list_bootstrap_keys(l, file))
            return false;
        for (size_t i = 0; i < file->index.summary.key_count; i++)
            catalogue_add(&l->catalogue, spec_of(l, file->index.records[i]));
    }
    for (size_t i = 0; i < l->bootstrap.key_specs.count; i++)
        if (key_is_table(l->bootstrap.key_specs.at[i].id))
            catalogue_add(&l->catalogue, l->bootstrap.key_specs.at[i]);
    return ring != NULL;
}

static bool read_rows_of_files(const struct loading *l) {
    for (const struct key_input *file = l->files; file < l->files + l->count; file++)
        if (!read_keys(&file->reader, &file->index, l->catalogue.r.ring, &l->keys->keyring,
                       l->runtime->team, l->runtime->progress, l->fault))
            return false;
    return keys_fill(l->runtime, l->keys, &l->catalogue, NULL, l->fault);
}

/* Ranks also agree on success before they read the rows, since that may take minutes. */
tutti_keys *keys_load(tutti_runtime *runtime, const char *const *paths, size_t count,
                      bool allow_insecure, struct fault *fault) {
    struct loading l = {runtime, calloc(count, sizeof *l.files), .fault = fault};
    bool ready = l.files || out_of_memory(fault, "keys");
    for (size_t i = 0; ready && i < count; i++)
        ready = open_file(&l, paths[i], allow_insecure);
    ready = ready && l.keys && list_keys_of_files(&l) &&
            keys_allocate(runtime, l.keys, &l.catalogue, fault);
    struct claim claim = ready ? claim_of(&l.keys->lineage, 0) : (struct claim){0};
    bool loaded = ranks_agree(runtime, ready, claim, fault) && ready &&
                  ranks_agree(runtime, read_rows_of_files(&l), claim, fault);
    for (size_t i = 0; i < l.count; i++) {
        key_index_free(&l.files[i].index);
        reader_close(&l.files[i].reader);
    }
    free(l.files);
    computation_free(&l.bootstrap);
    computation_free(&l.catalogue);
    if (!loaded)
        keys_destroy(l.keys);
    return loaded ? l.keys : NULL;
}
