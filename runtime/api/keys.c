/* Secrets and evaluation keys. */
#include "runtime/keys/keys.h"

#include "runtime/api/checks.h"
#include "runtime/compiler/graph/terms.h"
#include "runtime/executor/cluster.h"
#include "runtime/keys/placement.h"
#include "runtime/rlwe/secret_memory.h"

#include <sodium.h>
#include <stdlib.h>

/* Revisions from the second on differ only in their random streams and within the product. So keys
 * that are added to existing ones can take the revision of the existing ones. */
static bool has_layout_of(const struct set *set, const struct set *other) {
    return set->share == other->share &&
           (set->revision == REVISION_FIRST) == (other->revision == REVISION_FIRST);
}

/* Takes the set that the options name, which may differ from the secret's only in its layout. */
static bool choose_layout(const struct set **layout, const struct set *own,
                          const tutti_keys_options *options, struct fault *fault) {
    const tutti_program *program = options->program;
    const struct set *named = options->set ? &options->set->set
                              : program    ? &program->set
                                           : NULL,
                     *existing = options->existing ? &options->existing->lineage.set : NULL;
    if (program && !(program->is_compiled && sets_share_ciphertexts(&program->set, own)))
        return fail(fault, FAULT_MISMATCH,
                    "the program is not compiled for the secret's set; make a secret for "
                    "tutti_program_set");
    if (named && !sets_share_ciphertexts(named, own))
        return fail(fault, FAULT_MISMATCH,
                    "the secret is for %s, and cannot make keys for %s; only the share, the "
                    "revision, the ladder and sine_gamma may differ",
                    set_title(own).text, set_title(named).text);
    bool extends = existing && sets_share_ciphertexts(existing, own) &&
                   (!named || has_layout_of(named, existing));
    *layout = extends ? existing : named ? named : own;
    return (*layout)->revision != REVISION_SHARED || digests_tell_shares_apart(*layout) ||
           fail(fault, FAULT_INSECURE,
                "keys of revision 2 for %s could repeat the randomness of another share's; make "
                "them with revision = %d",
                own->name, REVISION_LATEST);
}

/* The lineage of new keys for the secret. */
static bool choose_lineage(struct lineage *lineage, const tutti_secret *secret,
                           const tutti_keys_options *options, struct fault *fault) {
    const tutti_keys *existing = options->existing;
    const struct set *layout;
    if (existing && existing->is_shard)
        return fail(fault, FAULT_INVALID,
                    "the existing keys are one rank's share; load them in one process");
    if (!require_allowed(&secret->lineage.set, fault) ||
        !choose_layout(&layout, &secret->lineage.set, options, fault))
        return false;
    *lineage = secret->lineage;
    lineage->set = *layout;
    lineage->set.is_allowed = true;
    return !existing ||
           check_mergeable(&existing->lineage, "the existing key", lineage, "the new one", fault);
}

/* The caller must free *keys, even after a failure. */
static bool make_keys(tutti_runtime *runtime, const tutti_secret *secret,
                      const tutti_keys_options *options, tutti_keys **keys, struct fault *fault) {
    struct lineage lineage;
    const tutti_program *program = options->program;
    struct key_needs needs = program ? program->needs : usual_needs(&secret->lineage.set);
    needs.rotations = (struct rotations){0};
    bool made = choose_lineage(&lineage, secret, options, fault) &&
                collect_rotations(&needs.rotations, &lineage.set, options->rotations,
                                  options->rotation_count, options->sums, fault);
    for (size_t i = 0; made && program && i < program->needs.rotations.count; i++)
        add_rotation(&needs.rotations, program->needs.rotations.steps[i]);
    made = made && (*keys = keys_create(&lineage, secret->secret.seeds.public, fault)) &&
           keys_generate(runtime, *keys, &secret->secret, needs, options->existing, fault);
    free(needs.rotations.steps);
    return made;
}

static bool hand_over(bool made, tutti_keys *keys, tutti_keys **out) {
    if (made)
        *out = keys;
    else
        keys_destroy(keys);
    return made;
}

tutti_status tutti_keys_create(tutti_runtime *runtime, const tutti_secret *secret,
                               const tutti_keys_options *options, tutti_keys **keys,
                               tutti_error *error) {
    struct fault fault;
    tutti_keys *fresh = NULL;
    bool made =
        REQUIRE(&fault, runtime, secret, keys) &&

        runtime_enter(runtime, &fault) &&
        runtime_leave(runtime, make_keys(runtime, secret, OR_DEFAULTS(options), &fresh, &fault));
    return status_of(hand_over(made, fresh, keys), &fault, error);
}

/* Each rank makes its share of the keys from the same seeds. The seeds of a real secret would have
 * to cross the network in the clear, so ranks make only test keys. */
static bool choose_seeds(tutti_runtime *runtime, bool ready, const struct set *set,
                         const uint64_t *test_seed, struct seeds *seeds, struct fault *fault) {
    struct claim claim = {set->hash[0], .key = test_seed ? *test_seed : 0};
    if (test_seed)
        ready = ready && seeds_from_number(seeds, *test_seed, set_ciphertext_digest(set), fault);
    else if (is_clustered(runtime))
        ready = fail(fault, FAULT_INSECURE,
                     "ranks make only test keys, since a secret must not cross the network; give a "
                     "test_seed, or make the keys in one process and load them on the ranks");
    else
        ready = ready && seeds_from_system(seeds, fault);
    return ranks_agree(runtime, ready, claim, fault) && ready;
}

static bool keygen(tutti_runtime *runtime, const struct set *set,
                   const tutti_keygen_options *options, tutti_secret **secret_out,
                   tutti_keys **keys_out, struct fault *fault) {
    tutti_secret *secret = secret_handle_create();
    tutti_keys *keys = NULL;
    tutti_keys_options wanted = {.rotations = options->rotations,
                                 .rotation_count = options->rotation_count,
                                 .sums = options->sums,
                                 .program = options->program};
    struct seeds seeds;
    bool made = choose_seeds(runtime, secret || out_of_memory(fault, "keys"), set,
                             options->test_seed, &seeds, fault) &&
                ranks_agree(runtime,
                            secret_generate(runtime, secret, set, &seeds,
                                            options->test_seed != NULL, fault) &&
                                make_keys(runtime, secret, &wanted, &keys, fault),
                            (struct claim){0}, fault);
    sodium_memzero(&seeds, sizeof seeds);
    if (made)
        *secret_out = secret;
    else
        tutti_secret_free(secret);
    return hand_over(made, keys, keys_out);
}

tutti_status tutti_keygen(tutti_runtime *runtime, const tutti_set *set,
                          const tutti_keygen_options *options, tutti_secret **secret,
                          tutti_keys **keys, tutti_error *error) {
    struct fault fault;
    bool valid = REQUIRE(&fault, runtime, set, secret, keys);
    bool made = (valid || refuse_on_all_ranks(runtime, &fault)) && runtime_enter(runtime, &fault) &&
                runtime_leave(runtime, keygen(runtime, &set->set, OR_DEFAULTS(options), secret,
                                              keys, &fault));
    return status_of(made, &fault, error);
}

tutti_status tutti_secret_create(tutti_runtime *runtime, const tutti_set *set,
                                 tutti_secret **secret, tutti_error *error) {
    struct fault fault;
    struct seeds seeds;
    tutti_secret *fresh = secret_handle_create();
    bool made =
        REQUIRE(&fault, runtime, set, secret) && (fresh || out_of_memory(&fault, "the secret")) &&
        seeds_from_system(&seeds, &fault) && runtime_enter(runtime, &fault) &&
        runtime_leave(runtime, secret_generate(runtime, fresh, &set->set, &seeds, false, &fault));
    sodium_memzero(&seeds, sizeof seeds);
    if (made)
        *secret = fresh;
    else
        tutti_secret_free(fresh);
    return status_of(made, &fault, error);
}

void tutti_secret_free(tutti_secret *secret) {
    if (secret)
        secret_free(&secret->secret);
    secret_release(secret, sizeof *secret);
}

static bool check_parts(const tutti_keys *const *parts, size_t count, struct fault *fault) {
    if (count == 0 || count > MOST_MERGED)
        return fail(fault, FAULT_INVALID, "1 to %d keys can be merged, not %zu", MOST_MERGED,
                    count);
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "parts[%zu]", i);
        if (!parts[i] || parts[i]->is_shard)
            return fail(fault, FAULT_INVALID, "tutti_keys_merge: %s is %s", name,
                        parts[i] ? "one rank's share; load the files together" : "NULL");
        if (!check_mergeable(&parts[i]->lineage, name, &parts[0]->lineage, "parts[0]", fault))
            return false;
    }
    return true;
}

tutti_status tutti_keys_merge(tutti_runtime *runtime, const tutti_keys *const *parts, size_t count,
                              tutti_keys **keys, tutti_error *error) {
    struct fault fault;
    tutti_keys *all = NULL;
    bool made = REQUIRE(&fault, runtime, parts, keys) &&
                (!is_clustered(runtime) ||
                 fail(&fault, FAULT_INVALID,
                      "ranks merge keys as they load them; use tutti_keys_load_merged")) &&
                check_parts(parts, count, &fault) &&
                (all = keys_create(&parts[0]->lineage, parts[0]->public_seed, &fault)) &&
                runtime_enter(runtime, &fault) &&
                runtime_leave(runtime, keys_merge(runtime, all, parts, count, &fault));
    return status_of(hand_over(made, all, keys), &fault, error);
}

static bool place_for(tutti_runtime *runtime, const tutti_keys *keys, struct fault *fault) {
    const struct routine *bootstrap = runtime_bootstrap(runtime, &keys->lineage.set, fault);
    if (bootstrap)
        place_keys(&keys->keyring, bootstrap);
    return bootstrap != NULL;
}

tutti_status tutti_keys_place(tutti_runtime *runtime, const tutti_keys *keys, tutti_error *error) {
    struct fault fault;
    bool placed = REQUIRE(&fault, runtime, keys) && runtime_enter(runtime, &fault) &&
                  runtime_leave(runtime, place_for(runtime, keys, &fault));
    return status_of(placed, &fault, error);
}

void tutti_keys_free(tutti_keys *keys) {
    keys_destroy(keys);
}

bool tutti_secret_is_for_tests(const tutti_secret *secret) {
    return secret->lineage.is_test;
}

bool tutti_keys_are_for_tests(const tutti_keys *keys) {
    return keys->lineage.is_test;
}

size_t tutti_keys_memory(const tutti_keys *keys) {
    return keys->keyring.bytes;
}
