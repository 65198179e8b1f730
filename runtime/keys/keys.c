#include "runtime/keys/keys.h"

#include "runtime/ckks/strength.h"
#include "runtime/executor/cluster.h"
#include "runtime/fhew/lwe.h"
#include "runtime/keys/placement.h"
#include "runtime/nodes/shard.h"
#include "runtime/params/safety.h"
#include "runtime/sizing/budget.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

tutti_keys *keys_create(const struct lineage *lineage, const uint8_t *public_seed,
                        struct fault *fault) {
    tutti_keys *keys = calloc(1, sizeof *keys);
    if (!keys || !(keys->rotations.steps = calloc(lineage->set.slots, sizeof(int64_t)))) {
        free(keys);
        (void)out_of_memory(fault, "keys");
        return NULL;
    }
    keys->lineage = *lineage;
    memcpy(keys->public_seed, public_seed, SEED_BYTES);
    return keys;
}

void keys_destroy(tutti_keys *keys) {
    if (!keys)
        return;
    keyring_free(&keys->keyring);
    free(keys->rotations.steps);
    free(keys);
}

bool keys_allocate(tutti_runtime *runtime, tutti_keys *keys, struct computation *catalogue,
                   struct fault *fault) {
    const struct set *set = &keys->lineage.set;
    const struct routine *bootstrap = NULL;
    if (!computation_check(catalogue, fault) ||
        (has_bootstrap_keys(catalogue) && !(bootstrap = runtime_bootstrap(runtime, set, fault))))
        return false;
    keys->is_shard = bootstrap && is_clustered(runtime);
    if (keys->is_shard)
        keep_own_keys(catalogue, &bootstrap->computation);
    struct footprint footprint = footprint_of(catalogue, bootstrap);
    struct memory_limit limit = memory_budget(&runtime->topology);
    if (bootstrap && !check_footprint(&footprint, set, &runtime->plan, limit, fault))
        return false;
    if (footprint_bytes(&footprint) > limit.bytes ||
        !keyring_allocate(&keys->keyring, catalogue->r.ring, catalogue->key_specs.at,
                          catalogue->key_specs.count))
        return out_of_memory(fault, "keys");
    if (bootstrap)
        place_keys(&keys->keyring, bootstrap);
    return true;
}

bool keys_fill(tutti_runtime *runtime, tutti_keys *keys, const struct computation *catalogue,
               const struct secret *secret, struct fault *fault) {
    const struct set *set = catalogue->set;
    sparse_sampler *sample =
        set_has_gates(set) ? sample_lwe_secret : bootstrapper_for(set)->sample_sparse;
    struct keygen_order order = {catalogue->r.ring, set,  catalogue->key_specs.at, secret, sample,
                                 runtime->progress, fault};
    return keyring_generate(&keys->keyring, &order, runtime->team);
}

static void keep_missing(struct computation *catalogue, const struct keyring *existing) {
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->key_specs.count; i++) {
        struct key_spec spec = catalogue->key_specs.at[i];
        if (!keyring_find(existing, spec.id, spec.shape))
            catalogue->key_specs.at[kept++] = spec;
    }
    catalogue->key_specs.count = kept;
}

bool keys_generate(tutti_runtime *runtime, tutti_keys *keys, const struct secret *secret,
                   struct key_needs needs, const tutti_keys *existing, struct fault *fault) {
    const struct set *set = &keys->lineage.set;
    const struct ring *ring = runtime_ring(runtime, set, fault);
    struct computation catalogue = {0};
    struct secret widened = {0};
    for (size_t i = 0; i < needs.rotations.count; i++)
        if (!existing || !has_rotation(existing->rotations, needs.rotations.steps[i]))
            add_rotation(&keys->rotations, needs.rotations.steps[i]);
    bool listed = ring && list_keys(&catalogue, set, ring, &runtime->plan, needs, fault);
    if (listed && existing)
        keep_missing(&catalogue, &existing->keyring);
    bool made = listed && keys_allocate(runtime, keys, &catalogue, fault) &&
                (secret_for_keys(&widened, ring, set, secret) || out_of_memory(fault, "keys")) &&
                keys_fill(runtime, keys, &catalogue, &widened, fault);
    secret_free(&widened);
    computation_free(&catalogue);
    return made;
}

bool check_mergeable(const struct lineage *lineage, const char *name, const struct lineage *first,
                     const char *first_name, struct fault *fault) {
    const struct set *set = &lineage->set, *wanted = &first->set;
    if (!sets_share_ciphertexts(set, wanted))
        return fail(fault, FAULT_MISMATCH, "%s is for %s, but %s for %s; give keys of one set",
                    name, set_title(set).text, first_name, set_title(wanted).text);
    if (lineage->key != first->key)
        return fail(fault, FAULT_MISMATCH,
                    "%s is for key %016" PRIx64 ", but %s for key %016" PRIx64
                    "; give keys of one secret",
                    name, lineage->key, first_name, first->key);
    if (set->revision == wanted->revision && set->share == wanted->share)
        return sets_are_equal(set, wanted) ||
               fail(fault, FAULT_MISMATCH,
                    "%s and %s differ in their ladder or sine_gamma; give keys of one layout", name,
                    first_name);
    return fail(fault, FAULT_MISMATCH,
                "%s has revision %u and share %u, but %s has %u and %u; give keys of one layout",
                name, set->revision, set->share, first_name, wanted->revision, wanted->share);
}

static void copy_keys(const struct ring *ring, const struct keyring *to,
                      const struct keyring *from) {
    for (const struct stored_key *key = from->keys; key < from->keys + from->count; key++) {
        const struct key_rows *rows = keyring_find_exactly(to, key->id, key->rows.shape);
        if (rows)
            memcpy(rows->base, key->rows.base, key_bytes(ring, rows->shape));
    }
}

bool keys_merge(tutti_runtime *runtime, tutti_keys *keys, const tutti_keys *const *parts,
                size_t count, struct fault *fault) {
    const struct ring *ring = runtime_ring(runtime, &keys->lineage.set, fault);
    struct computation catalogue;
    computation_start(&catalogue, &keys->lineage.set, ring, &runtime->plan);
    for (const tutti_keys *const *part = parts; part < parts + count; part++) {
        const struct keyring *keyring = &(*part)->keyring;
        for (const struct stored_key *key = keyring->keys; key < keyring->keys + keyring->count;
             key++)
            catalogue_add(&catalogue, (struct key_spec){.id = key->id, .shape = key->rows.shape});
        for (size_t i = 0; i < (*part)->rotations.count; i++)
            add_rotation(&keys->rotations, (*part)->rotations.steps[i]);
    }
    bool merged = ring && keys_allocate(runtime, keys, &catalogue, fault);
    for (size_t i = 0; merged && i < count; i++)
        copy_keys(ring, &keys->keyring, &parts[i]->keyring);
    computation_free(&catalogue);
    return merged;
}

/* Fewer than one secret in five is redrawn, which takes under a third of a bit from the entropy. */
static bool redraw_until_even(const struct ring *ring, const struct set *set, struct seeds *seeds) {
    struct workbench bench;
    if (!workbench_open(&bench, ring, ring->n * sizeof(double)))
        return false;
    while (!secret_is_even(ring, set, seeds, &bench))
        crypto_generichash(seeds->private, sizeof seeds->private, NULL, 0, seeds->private,
                           sizeof seeds->private);
    workbench_close(&bench);
    return true;
}

bool secret_generate(tutti_runtime *runtime, tutti_secret *secret, const struct set *set,
                     struct seeds *seeds, bool is_test, struct fault *fault) {
    const struct ring *ring =
        require_allowed(set, fault) ? runtime_ring(runtime, set, fault) : NULL;
    secret->lineage = (struct lineage){*set, key_fingerprint(seeds->public), is_test};
    return ring && (((!set_has_integers(set) || redraw_until_even(ring, set, seeds)) &&
                     secret_make(&secret->secret, ring, set, seeds)) ||
                    out_of_memory(fault, "the secret"));
}
