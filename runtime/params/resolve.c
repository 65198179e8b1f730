/* From a recipe to a set. */
#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/params/chain.h"
#include "runtime/params/gates.h"
#include "runtime/params/identity.h"
#include "runtime/params/layout.h"
#include "runtime/params/noise.h"
#include "runtime/params/safety.h"
#include "runtime/params/security.h"
#include "runtime/params/tables.h"

#include <string.h>
#include <strings.h>

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* A built-in set's name vouches for its fields, so other fields under that name get a suffix. */
static bool take_builtin_name(const struct reading *r, struct set *set, const char *name) {
    bool is_builtin;
    if (!recipe_is_builtin(r->recipe, name, &is_builtin, r->fault))
        return false;
    snprintf(set->name, sizeof set->name, "%s%s", name, is_builtin ? "" : "-edited");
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

static bool resolve_kind(const struct reading *r, struct set *set) {
    static const char *const answers[] = {"no", "yes", "false", "true", "0", "1"};
    const char *names[SCHEME_COUNT];
    unsigned scheme, circuit, answer;
    for (scheme = 0; scheme < SCHEME_COUNT; scheme++)
        names[scheme] = schemes[scheme].name;
    if (!read_choice(r, FIELD_SCHEME, names, SCHEME_COUNT, &scheme) ||
        !read_choice(r, FIELD_CIRCUIT, circuit_names, CIRCUIT_COUNT, &circuit) ||
        !read_choice(r, FIELD_COMPLEX, answers, sizeof answers / sizeof *answers, &answer))
        return false;
    set->scheme = scheme;
    set->circuit = schemes[scheme].has_gates ? CIRCUIT_PAPER : circuit;
    set->complex_slots = answer % 2;
    return true;
}

static bool resolve_windows(const struct reading *r, struct set *set) {
    unsigned n = set_degree(set);
    if (!read_count(r, FIELD_SPARSE_WEIGHT, 3, least(n / 4, MAX_WEIGHT) - 1, &set->weight))
        return false;
    if (!is_power_of_two(set->weight + 1))
        return refuse(r, FIELD_SPARSE_WEIGHT,
                      "ship takes one less than a power of two, such as 31");
    return read_count(r, FIELD_WINDOW, 2, n / 2, &set->window) &&
           read_count(r, FIELD_COLUMNS, 1, least(set->window, 256), &set->columns);
}

static bool refuse_foreign_fields(const struct reading *r, const struct set *set) {
    if (field_given(r, set_has_gates(set) ? FIELD_SPARSE_WEIGHT : FIELD_LWE_DIMENSION))
        return refuse(r, FIELD_SCHEME, "this set is for %s",
                      set_has_gates(set) ? "CKKS; gates take one such as " DEFAULT_GATE_SET
                                         : "gates; give ap, ginx, lmkcdey or signed");
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (*r->recipe->fields[field].text && !field_suits(field, set->scheme))
            return refuse(r, field, "the %s scheme has no such setting", schemes[set->scheme].name);
    return true;
}

static bool resolve_secrets(const struct reading *r, struct set *set) {
    unsigned n;
    if (!read_power_of_two(r, FIELD_DEGREE, 2 << MIN_LOG_N, 1 << MAX_LOG_N, &n))
        return false;
    set->log_n = floor_log2(n);
    if (!read_count(r, FIELD_DENSE_WEIGHT, 0, n, &set->dense_weight))
        return false;
    if (set->dense_weight % 2)
        return refuse(r, FIELD_DENSE_WEIGHT, "give an even number: half are +1 and half -1");
    if (!(set->scheme == SCHEME_SHIP
              ? resolve_windows(r, set)
              : read_power_of_two(r, FIELD_SPARSE_WEIGHT, 4,
                                  least(n / (set->scheme == SCHEME_PACO ? 8 : 4), MAX_WEIGHT),
                                  &set->weight)))
        return false;
    return read_power_of_two(r, FIELD_SUBRING, 1, set_is_rival(set) ? 1 : set_block(set) / 2,
                             &set->subring);
}

static bool resolve_slots(const struct reading *r, struct set *set) {
    /* One run of SPRU refreshes B/2 coefficients. */
    unsigned most = set->scheme == SCHEME_SPRU ? set_block(set) / (set->complex_slots ? 4 : 2)
                                               : set_degree(set) / 2;
    unsigned instance = least(set_block(set) / 4, MAX_COEFFICIENTS); /* PaCo's largest */
    set->slots = set->scheme == SCHEME_PACO ? instance / 2 : most;
    if (field_given(r, FIELD_SLOTS) && !read_power_of_two(r, FIELD_SLOTS, 1, most, &set->slots))
        return false;
    set->coefficients = set->scheme == SCHEME_PACO ? least(instance, 2 * set->slots) : 0;
    if (!read_power_of_two(r, FIELD_COSETS, 1, MAX_COSETS, &set->cosets))
        return false;
    if (set->cosets > 1 && set->scheme != SCHEME_TUTTI)
        return refuse(r, FIELD_COSETS, "only the tutti scheme has cosets");
    /* Cosets divide the accumulators, of which B/2 slots fill one. */
    unsigned accumulators = set->slots / (set_block(set) / 2);
    if (set->cosets > 1 && set->cosets > accumulators)
        return refuse(r, FIELD_COSETS, "with %u slots, more than %u would not shrink the key",
                      set->slots, accumulators ? accumulators : 1);
    return true;
}

/* The fast circuit's own value of a field, if it has one. Both must be valid. */
static bool read_by_circuit(const struct reading *r, const struct set *set, enum field field,
                            enum field fast_field, bool power_of_two, unsigned most,
                            unsigned *out) {
    __typeof__(read_count) *read = power_of_two ? read_power_of_two : read_count;
    unsigned fast;
    if (!read(r, field, 1, most, out) ||
        !read(r, field_given(r, fast_field) ? fast_field : field, 1, most, &fast))
        return false;
    *out = set->circuit == CIRCUIT_FAST ? fast : *out;
    return true;
}

/* A second harmonic and groups use the slots that the h factors of each message leave over. */
static void fit_to_spare_slots(struct set *set) {
    unsigned spare = set_block(set) / 2 * set->cosets / set->slots;
    if (set_is_rival(set)) {
        set->harmonics = set->groups = 1;
        return;
    }
    if (set->scheme == SCHEME_SPRU) {
        set->harmonics = 1;
        set->groups = set_block(set) / 2 / set_values(set);
        /* The gain suits values that fill [-1, 1]; the coefficients of several slots are smaller.
         */
        set->gain = set->slots > 1 ? 1 : set->gain;
        return;
    }
    /* The sine's harmonics are summed from neighbouring slots, which would mix several messages. */
    if (!set_has_tables(set) && (spare < 2 || set->slots > 1))
        set->harmonics = 1;
    spare = spare > set->harmonics ? spare / set->harmonics : 1;
    set->groups = least(least(set->groups, spare), set_block(set) / set->subring);
}

static bool resolve_circuit(const struct reading *r, struct set *set) {
    if (!read_count(r, FIELD_DIGIT_PRIMES, 1, MAX_LIMBS, &set->digit_primes) ||
        !read_real_by_circuit(r, set->circuit, FIELD_GAIN, FIELD_FAST_GAIN, 0.5, 2, &set->gain) ||
        !read_count(r, FIELD_HARMONICS, 1, 2, &set->harmonics) ||
        !read_by_circuit(r, set, FIELD_GROUPS, FIELD_FAST_GROUPS, true, set_block(set),
                         &set->groups) ||
        !read_by_circuit(r, set, FIELD_DIGIT_BITS, FIELD_FAST_DIGIT_BITS, false, 8,
                         &set->digit_bits) ||
        !resolve_tables(r, set))
        return false;
    fit_to_spare_slots(set);
    return true;
}

static bool resolve_ckks(const struct reading *r, struct set *set) {
    if (!resolve_secrets(r, set) || !resolve_slots(r, set) || !resolve_circuit(r, set) ||
        !resolve_layout(r, set) || !resolve_chain(r, set))
        return false;
    set->noise = summarise_noise(set);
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
    set->verdict = assess_security(set).verdict;
    set->is_allowed = is_safe(set);
    hash_identity(set, set->hash);
    struct recipe stored = *recipe;
    pin_layout(&stored, set);
    return recipe_compact(&stored, set->recipe) ||
           fail(fault, FAULT_INVALID,
                "%s: the values exceed %d characters in all; write repeated widths as 20 x 3",
                recipe->source, RECIPE_TEXT);
}
