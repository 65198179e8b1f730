#include "runtime/sets/resolve.h"

#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/boot/boot.h"
#include "runtime/boot/prediction.h"
#include "runtime/params/chain.h"
#include "runtime/params/gates.h"
#include "runtime/params/identity.h"
#include "runtime/params/ladder.h"
#include "runtime/params/layout.h"
#include "runtime/params/safety.h"
#include "runtime/params/security.h"
#include "runtime/params/shape.h"
#include "runtime/params/tiers.h"
#include "runtime/sets/ladders.h"

#include <string.h>
#include <strings.h>

#define EDITED "-edited"

/* A built-in set's name vouches for its fields, so other fields under that name get a suffix. */
static bool take_builtin_name(const struct reading *r, struct set *set, const char *name) {
    bool is_builtin;
    if (!recipe_is_builtin(r->recipe, name, &is_builtin, r->fault))
        return false;
    snprintf(set->name, sizeof set->name, "%s%s", name, is_builtin ? "" : EDITED);
    return true;
}

static bool resolve_name(const struct reading *r, struct set *set) {
    const char *name = recipe_text(r->recipe, FIELD_NAME);
    for (const struct builtin_set *builtin = builtin_sets; builtin->name; builtin++)
        if (strcasecmp(name, builtin->name) == 0)
            return take_builtin_name(r, set, builtin->name);
    if (strchr(name, '?')) /* what text_decode makes of any other character */
        return refuse(r, FIELD_NAME, "give a name in ASCII, without '?'");
    if (strlen(name) >= sizeof set->name)
        return refuse(r, FIELD_NAME, "give at most %d characters", SET_NAME - 1);
    memcpy(set->name, name, strlen(name));
    return true;
}

/* Stored recipes all have a ladder, so only one that changes the security counts as an edit. */
static void mark_wider_ladder(struct set *set) {
    for (const struct builtin_set *builtin = builtin_sets; builtin->name; builtin++)
        if (strcmp(set->name, builtin->name) == 0 && ladder_log_modulus(set) > ladder_cap(set))
            snprintf(set->name, sizeof set->name, "%s" EDITED, builtin->name);
}

static bool resolve_kind(const struct reading *r, struct set *set) {
    const char *names[SCHEME_COUNT];
    unsigned scheme, circuit;
    for (scheme = 0; scheme < SCHEME_COUNT; scheme++)
        names[scheme] = schemes[scheme].name;
    if (!read_choice(r, FIELD_SCHEME, names, SCHEME_COUNT, &scheme) ||
        !read_choice(r, FIELD_CIRCUIT, circuit_names, CIRCUIT_COUNT, &circuit) ||
        !read_answer(r, FIELD_COMPLEX, &set->complex_slots))
        return false;
    set->scheme = scheme;
    set->circuit = schemes[scheme].has_gates ? CIRCUIT_PAPER : circuit;
    return true;
}

static bool refuse_foreign_fields(const struct reading *r, const struct set *set) {
    if (field_given(r, set_has_gates(set) ? FIELD_SPARSE_WEIGHT : FIELD_LWE_DIMENSION))
        return refuse(r, FIELD_SCHEME, "this set is for %s",
                      set_has_gates(set) ? "CKKS; gates take one such as " DEFAULT_GATE_SET
                                         : "gates; give ap, ginx, lmkcdey or signed");
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (*r->recipe->fields[field].text && !field_suits(field, set->scheme))
            return refuse(r, field, "the %s scheme has no such setting; it takes a set such as %s",
                          schemes[set->scheme].name, schemes[set->scheme].default_set);
    return true;
}

static bool resolve_ring(const struct reading *r, struct set *set) {
    unsigned n;
    if (!read_power_of_two(r, FIELD_DEGREE, 2 << MIN_LOG_N, 1 << MAX_LOG_N, &n))
        return false;
    set->log_n = floor_log2(n);
    if (!read_count(r, FIELD_DENSE_WEIGHT, 0, n, &set->dense_weight))
        return false;
    return set->dense_weight % 2 == 0 ||
           refuse(r, FIELD_DENSE_WEIGHT, "give an even number: half are +1 and half -1");
}

static bool resolve_bootstrapped(const struct reading *r, struct set *set) {
    return bootstrapper_for(set)->resolve(r, set) && compose_chain(r, set) && check_words(r, set) &&
           resolve_ladder(r, set);
}

static bool resolve_leveled(const struct reading *r, struct set *set) {
    unsigned most = set_degree(set) / 2;
    set->digit_primes = 1;
    return read_slots(r, set, most, most) && resolve_plain_layout(r, set) &&
           resolve_leveled_chain(r, set);
}

static bool resolve_ckks(const struct reading *r, struct set *set) {
    if (!resolve_ring(r, set) ||
        !(set_has_bootstrap(set) ? resolve_bootstrapped : resolve_leveled)(r, set))
        return false;
    set->noise = summarise_noise(set);
    summarise_tiers(set);
    allow_for_earlier_results(set);
    return true;
}

bool recipe_resolve(const struct recipe *recipe, struct set *set, struct fault *fault) {
    struct reading r = {recipe, fault};
    memset(set, 0, sizeof *set);
    set->revision = REVISION_FIRST;
    set->share = 1;
    if (!resolve_name(&r, set) || !resolve_kind(&r, set) || !refuse_foreign_fields(&r, set) ||
        !(set_has_gates(set) ? resolve_gates : resolve_ckks)(&r, set))
        return false;
    mark_wider_ladder(set);
    set->verdict = assess_security(set).verdict;
    set->is_allowed = is_safe(set);
    hash_identity(set, set->hash);
    struct recipe stored = *recipe;
    pin_layout(&stored, set);
    pin_ladder(&stored, set);
    return recipe_compact(&stored, set->recipe) ||
           fail(fault, FAULT_INVALID,
                "%s: the values exceed %d characters in all; write repeated widths as 20 x 3",
                recipe->source, RECIPE_TEXT);
}
