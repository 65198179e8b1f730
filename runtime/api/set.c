#include "runtime/api/checks.h"
#include "runtime/params/safety.h"
#include "runtime/params/security.h"
#include "runtime/params/set_file.h"
#include "runtime/sets/precision.h"
#include "runtime/sets/resolve.h"

#include <math.h>
#include <stdlib.h>

static bool hand_over(const struct set *set, tutti_set **out, struct fault *fault) {
    tutti_set *handle = malloc(sizeof *handle);
    if (handle)
        (*out = handle)->set = *set;
    return handle || out_of_memory(fault, "a set");
}

static bool open_set(const char *name, const tutti_set_options *given, tutti_set **out,
                     struct fault *fault) {
    tutti_set_options options = *OR_DEFAULTS(given);
    struct recipe recipe;
    struct set set;
    if (!recipe_with_options(&recipe, name, &options, fault) ||
        !recipe_resolve(&recipe, &set, fault))
        return false;
    set.is_allowed |= options.allow_insecure != 0;
    return require_allowed(&set, fault) && hand_over(&set, out, fault);
}

tutti_status tutti_set_open(const char *name, const tutti_set_options *options, tutti_set **set,
                            tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, name, set) && open_set(name, options, set, &fault), &fault,
                     error);
}

tutti_status tutti_set_copy(const tutti_set *set, tutti_set **copy, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, set, copy) && hand_over(&set->set, copy, &fault), &fault,
                     error);
}

tutti_status tutti_set_copy_allowing_insecure(const tutti_set *set, tutti_set **copy,
                                              tutti_error *error) {
    struct fault fault;
    bool copied = REQUIRE(&fault, set, copy) && hand_over(&set->set, copy, &fault);
    if (copied)
        (*copy)->set.is_allowed = true;
    return status_of(copied, &fault, error);
}

bool tutti_set_is_allowed(const tutti_set *set) {
    return set->set.is_allowed;
}

bool tutti_set_security_note(const tutti_set *set, char *note, size_t capacity) {
    return snprintf(note, capacity, "%s", safety_note(&set->set).text) > 0;
}

const char *tutti_default_set(const char *scheme) {
    const struct scheme_traits *named = scheme ? scheme_named(scheme) : &schemes[SCHEME_TUTTI];
    return named ? named->default_set : NULL;
}

void tutti_set_free(tutti_set *set) {
    free(set);
}

const char *tutti_set_scheme(const tutti_set *set) {
    return set ? schemes[set->set.scheme].name : "";
}

const char *tutti_set_name(const tutti_set *set) {
    return set->set.name;
}

size_t tutti_set_degree(const tutti_set *set) {
    return set_degree(&set->set);
}

size_t tutti_set_slots(const tutti_set *set) {
    return set->set.slots;
}

size_t tutti_set_values(const tutti_set *set) {
    return set_values(&set->set);
}

unsigned tutti_set_levels(const tutti_set *set) {
    return set_levels(&set->set);
}

double tutti_set_largest_value(const tutti_set *set, unsigned levels) {
    bool exists = !set_has_gates(&set->set) && levels <= set_levels(&set->set);
    return exists ? largest_value(&set->set, set->set.entry_level + levels) : 0;
}

double tutti_set_log2_failure(const tutti_set *set) {
    return set_log2_failure(&set->set);
}

double tutti_set_predicted_bits(const tutti_set *set) {
    return set_has_gates(&set->set) || set_has_integers(&set->set) ? NAN
                                                                   : predicted_bits(&set->set);
}

const char *tutti_set_warning(const tutti_set *set) {
    return tutti_set_predicted_bits(set) < LEAST_USEFUL_BITS ? weakest_setting(&set->set) : NULL;
}

bool tutti_set_is_disputed(const tutti_set *set) {
    return is_disputed(&set->set);
}

const char *tutti_set_security(const tutti_set *set) {
    return verdict_names[set->set.verdict];
}

bool tutti_set_has_gates(const tutti_set *set) {
    return set_has_gates(&set->set);
}

bool tutti_set_has_bootstrap(const tutti_set *set) {
    return set_has_bootstrap(&set->set);
}

bool tutti_set_has_tables(const tutti_set *set) {
    return set_has_tables(&set->set);
}

unsigned tutti_set_modulus(const tutti_set *set) {
    return set->set.tables.modulus;
}

static const tutti_set *set_of(const struct lineage *lineage) {
    return (const tutti_set *)&lineage->set;
}

const tutti_set *tutti_secret_set(const tutti_secret *secret) {
    return set_of(&secret->lineage);
}

const tutti_set *tutti_keys_set(const tutti_keys *keys) {
    return set_of(&keys->lineage);
}

const tutti_set *tutti_public_key_set(const tutti_public_key *key) {
    return set_of(&key->lineage);
}

const tutti_set *tutti_ciphertext_set(const tutti_ciphertext *ciphertext) {
    return ciphertext->rows ? set_of(&ciphertext->lineage) : NULL;
}
