#include "runtime/api/store.h"
#include "runtime/executor/cluster.h"
#include "runtime/io/key_file.h"
#include "runtime/keys/keys.h"
#include "runtime/keys/loading.h"

static bool save(tutti_runtime *runtime, const tutti_keys *keys, struct destination to,
                 struct fault *fault) {
    if (keys->is_shard)
        return fail(fault, FAULT_INVALID,
                    "these keys are one rank's share; make and save the whole in one process");
    struct key_source source = {.label = label_of(&keys->lineage),
                                .public_seed = keys->public_seed,
                                .rotations = keys->rotations.steps,
                                .rotation_count = keys->rotations.count,
                                .ring = runtime_ring(runtime, &keys->lineage.set, fault),
                                .keyring = &keys->keyring,
                                .progress = runtime->progress};
    return source.ring && write_key_file(to, &source, fault);
}

tutti_status tutti_keys_save(tutti_runtime *runtime, const tutti_keys *keys, const char *path,
                             const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    struct destination to = destination_of(path, options);
    bool saved = REQUIRE(&fault, runtime, keys, path) && runtime_enter(runtime, &fault) &&
                 runtime_leave(runtime, save(runtime, keys, to, &fault));
    return status_of(saved, &fault, error);
}

static bool check_paths(const char *const *paths, size_t count, struct fault *fault) {
    if (count == 0 || count > MOST_MERGED)
        return fail(fault, FAULT_INVALID, "1 to %d key files can be merged, not %zu", MOST_MERGED,
                    count);
    for (size_t i = 0; i < count; i++)
        if (!paths[i])
            return fail(fault, FAULT_INVALID, "tutti_keys_load_merged: paths[%zu] is NULL", i);
    return true;
}

/* `valid` says whether the caller's pointers have passed their check for NULL. */
static bool load(tutti_runtime *runtime, bool valid, const char *const *paths, size_t count,
                 const tutti_load_options *options, tutti_keys **out, struct fault *fault) {
    if (!valid || !check_paths(paths, count, fault))
        return refuse_on_all_ranks(runtime, fault);
    if (!runtime_enter(runtime, fault))
        return false;
    tutti_keys *keys =
        keys_load(runtime, paths, count, OR_DEFAULTS(options)->allow_insecure, fault);
    if (keys)
        *out = keys;
    return runtime_leave(runtime, keys != NULL);
}

tutti_status tutti_keys_load(tutti_runtime *runtime, const char *path,
                             const tutti_load_options *options, tutti_keys **keys,
                             tutti_error *error) {
    struct fault fault;
    bool valid = REQUIRE(&fault, runtime, path, keys);
    return status_of(load(runtime, valid, &path, 1, options, keys, &fault), &fault, error);
}

tutti_status tutti_keys_load_merged(tutti_runtime *runtime, const char *const *paths, size_t count,
                                    const tutti_load_options *options, tutti_keys **keys,
                                    tutti_error *error) {
    struct fault fault;
    bool valid = REQUIRE(&fault, runtime, paths, keys);
    return status_of(load(runtime, valid, paths, count, options, keys, &fault), &fault, error);
}
