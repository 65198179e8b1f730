#include "runtime/params/recipe.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* A field is for all schemes of a kind, and for those whose rows name it. */
enum {
    NAMED_ONLY = 0,
    BOOTSTRAPPED = 1,
    LEVELED = 2,
    GATES = 4,
    CKKS = BOOTSTRAPPED | LEVELED,
    ALL = CKKS | GATES,
};

#define LISTED(id, name, ...) #name ", "

static const struct {
    const char *key, *fallback, *meaning;
    unsigned kinds;
} fields[FIELD_COUNT] = {
    [FIELD_NAME] = {"name", "custom", "a label for reports", ALL},
    [FIELD_SCHEME] = {"scheme", "tutti",
                      CKKS_SCHEMES(LISTED) "leveled, or ap, ginx, lmkcdey, signed", ALL},
    [FIELD_CIRCUIT] = {"circuit", "fast", "fast or paper", CKKS},
    [FIELD_DEGREE] = {"degree", "", "N, a power of two", ALL},
    [FIELD_SLOTS] = {"slots", "",
                     "a power of two; if absent, the most that one pass of the scheme takes", CKKS},
    [FIELD_COMPLEX] = {"complex", "no", "yes for complex slots", CKKS},
    [FIELD_COSETS] = {"cosets", "1", "parts that share one key, as many times smaller",
                      BOOTSTRAPPED},
    [FIELD_REVISION] = {"revision", "", "of the fast circuit's keys, 1 to 4; if absent, the latest",
                        CKKS},
    [FIELD_SHARE] = {"share", "", "K, the blocks that share a key row; if absent, the fastest",
                     BOOTSTRAPPED},
    [FIELD_DENSE_WEIGHT] = {"dense_weight", "0",
                            "non-zero coefficients of the secret; 0 is uniform ternary", CKKS},
    [FIELD_SPARSE_WEIGHT] = {"sparse_weight", "",
                             "h, the non-zero coefficients of the sparse secret", BOOTSTRAPPED},
    [FIELD_SUBRING] = {"subring", "1", "R: the sparse secret is a polynomial in X^R", BOOTSTRAPPED},
    [FIELD_WINDOW] = {"window", "",
                      "w: of ship's windows, half the width; of lmkcdey, the keys 5^1 to 5^w",
                      GATES},
    [FIELD_COLUMNS] = {"columns", "", "ship: theta, the shifts that need no key switch",
                       NAMED_ONLY},
    [FIELD_SERIES] = {"series", "",
                      "the highest harmonic of a table; if absent, a bootstrap has none",
                      NAMED_ONLY},
    [FIELD_MODULUS] = {"modulus", "",
                       "p, for exact integers in place of real numbers: 2, 4, 8 or 16", NAMED_ONLY},
    [FIELD_INPUT_WEIGHT] = {"input_weight", "",
                            "W, the results that may be added before a table; 2 if absent",
                            NAMED_ONLY},
    [FIELD_WORDS] = {"words", "", "yes for keys that also serve integers of 8 to 64 bits",
                     NAMED_ONLY},
    [FIELD_POWERS] = {"powers", "",
                      "log2 series primes for a table's powers; if absent, it takes spare slots",
                      NAMED_ONLY},
    [FIELD_BASE] = {"base", "",
                    "q0, in bits: the largest unused prime below 2^bits; leveled may have several",
                    ALL},
    [FIELD_S2C] = {"s2c", "",
                   "the prime that S2C spends; if absent, it spends a level; conventional: 1 to 4",
                   BOOTSTRAPPED},
    [FIELD_MULT] = {"mult", "", "one prime per level, bottom up; 20 x 3 repeats a width", CKKS},
    [FIELD_BOOT] =
        {"boot", "",
         "log2 h primes for the product, bottom up; conventional: 4, and one for each squaring",
         BOOTSTRAPPED},
    [FIELD_ACCMUL] = {"accmul", "",
                      "with tables, a prime that AccMul takes in place of P; faster, and noisier",
                      NAMED_ONLY},
    [FIELD_LADDER] = {"ladder", "",
                      "replaces boot in tutti's keys, with one more width for P; none keeps boot; "
                      "if absent, the fastest",
                      BOOTSTRAPPED},
    [FIELD_DIVIDE_FACTORS] = {"divide_factors", "", "no, if AccMul on the given ladder has no P",
                              BOOTSTRAPPED},
    [FIELD_SLACK] = {"slack", "", "the bits that the search for a ladder may give up; 0 if absent",
                     BOOTSTRAPPED},
    [FIELD_C2S] = {"c2s", "", "paco: two primes for its interpolation; conventional: 1 to 4",
                   NAMED_ONLY},
    [FIELD_AUX] = {"aux", "", "P, for key switching and AccMul", CKKS},
    [FIELD_MASK] = {"mask", "",
                    "the cosets' prime; as the last of mult if absent; none spends a level",
                    BOOTSTRAPPED},
    [FIELD_DIGIT_PRIMES] =
        {"digit_primes", "1",
         "primes per digit of a key switch; from revision 2, only ship's multiplexers use it",
         BOOTSTRAPPED},
    [FIELD_SCALE] = {"scale", "", "of the last level, in bits; the rest of base is room for values",
                     LEVELED},
    [FIELD_GAMMA] = {"gamma", "",
                     "q0 over the input's scale: more means a better sine, and more noise",
                     BOOTSTRAPPED},
    [FIELD_GAIN] = {"gain", "1", "multiplies the output, to centre the sine's error", BOOTSTRAPPED},
    [FIELD_HARMONICS] = {"harmonics", "1",
                         "2 cancels the sine's cubic term, on one slot or in conventional",
                         BOOTSTRAPPED},
    [FIELD_GROUPS] = {"groups", "1", "G, the offsets in one key row, where slots are spare",
                      BOOTSTRAPPED},
    [FIELD_DIGIT_BITS] = {"digit_bits", "1", "omega, per digit of the switch to the sparse key",
                          BOOTSTRAPPED},
    [FIELD_FAST_GAMMA] = {"fast_gamma", "", "replaces gamma in the fast circuit", BOOTSTRAPPED},
    [FIELD_FAST_GAIN] = {"fast_gain", "", "replaces gain in the fast circuit", BOOTSTRAPPED},
    [FIELD_FAST_GROUPS] = {"fast_groups", "", "replaces groups in the fast circuit", BOOTSTRAPPED},
    [FIELD_FAST_DIGIT_BITS] = {"fast_digit_bits", "", "replaces digit_bits in the fast circuit",
                               BOOTSTRAPPED},
    [FIELD_SINE_GAMMA] =
        {"sine_gamma", "",
         "a smaller gamma that S2C gives the sine, with a centred gain; tutti needs all slots",
         BOOTSTRAPPED},
    [FIELD_SECRET] = {"secret", "ternary", "ternary or gaussian, for both secrets", GATES},
    [FIELD_LWE_DIMENSION] = {"lwe_dimension", "", "n, of the short secret", GATES},
    [FIELD_LWE_MODULUS] = {"lwe_modulus", "", "q, to which ap and ginx round before they rotate",
                           GATES},
    [FIELD_SWITCH_MODULUS] = {"switch_modulus", "", "Q_ks, of the switch to the short secret",
                              GATES},
    [FIELD_SWITCH_BASE] = {"switch_base", "32", "B_ks, of that switch's digits", GATES},
    [FIELD_GADGET_BASE] = {"gadget_base", "", "B_g, any whole number; the lowest digit is dropped",
                           GATES},
    [FIELD_AP_BASE] = {"ap_base", "32", "B_r, of the digits of ap", GATES},
};

bool field_suits(enum field field, enum scheme scheme) {
    unsigned kind = schemes[scheme].has_gates  ? GATES
                    : scheme == SCHEME_LEVELED ? LEVELED
                                               : BOOTSTRAPPED;
    return fields[field].kinds & kind || schemes[scheme].settings & SETTING(field);
}

/* An unknown scheme has every field, and is refused when the recipe is resolved. */
static bool is_own_field(const struct recipe *recipe, enum field field) {
    const struct scheme_traits *scheme = scheme_named(recipe_text(recipe, FIELD_SCHEME));
    return !scheme || field_suits(field, (enum scheme)(scheme - schemes));
}

static bool take_field(void *context, const struct ini_entry *entry, struct fault *fault) {
    struct recipe *recipe = context;
    if (*entry->section && strcmp(entry->section, "set") != 0)
        return fail(fault, FAULT_INVALID, "%s:%u: %s is under [%s], but a set file has only [set]",
                    entry->source, entry->line, entry->key, entry->section);
    enum field field = 0;
    while (field < FIELD_COUNT && strcmp(entry->key, fields[field].key) != 0)
        field++;
    if (field == FIELD_COUNT)
        return fail(fault, FAULT_INVALID,
                    "%s:%u: unknown key '%s'; tutti params --ini shows every key", entry->source,
                    entry->line, entry->key);
    if (recipe->fields[field].line)
        return fail(fault, FAULT_INVALID, "%s:%u: %s is repeated; line %u already gives it",
                    entry->source, entry->line, entry->key, recipe->fields[field].line);
    if (!*entry->value)
        return fail(fault, FAULT_INVALID, "%s:%u: %s has no value", entry->source, entry->line,
                    entry->key);
    recipe_override(recipe, field, entry->value);
    recipe->fields[field].line = entry->line;
    return true;
}

static void start_recipe(struct recipe *recipe, const char *source) {
    *recipe = (struct recipe){0};
    snprintf(recipe->source, sizeof recipe->source, "%s", source);
}

bool recipe_parse(struct recipe *recipe, const char *source, const char *text, size_t length,
                  struct fault *fault) {
    start_recipe(recipe, source);
    return ini_read_text(source, text, length, take_field, recipe, fault);
}

const struct scheme_traits *rival_of(const struct builtin_set *set) {
    const char *hyphen = strrchr(set->name, '-');
    const struct scheme_traits *scheme = hyphen ? scheme_named(hyphen + 1) : NULL;
    return scheme && scheme->is_rival ? scheme : NULL;
}

/* Without a rival's suffix. */
static int short_length(const struct builtin_set *set) {
    return (int)(strlen(set->name) - (rival_of(set) ? 1 + strlen(rival_of(set)->name) : 0));
}

static bool unknown_set(const char *name, const struct scheme_traits *rival, struct fault *fault) {
    char known[200] = "";
    for (const struct builtin_set *set = builtin_sets; set->name; set++)
        if (rival_of(set) == rival && strncmp(set->name, "tiny", 4) != 0) /* those are for tests */
            snprintf(known + strlen(known), sizeof known - strlen(known), "%.*s, ",
                     short_length(set), set->name);
    return fail(fault, FAULT_INVALID,
                "no %s%sset or file is named '%.200s'; give one of %sor a set file",
                rival ? rival->name : "", rival ? " " : "", name, known);
}

static const struct builtin_set *builtin_named(const char *name,
                                               const struct scheme_traits *rival) {
    char full[SET_NAME];
    snprintf(full, sizeof full, "%s%s%s", name, rival ? "-" : "", rival ? rival->name : "");
    for (const struct builtin_set *set = builtin_sets; set->name; set++)
        if (strcasecmp(set->name, full) == 0)
            return set;
    return NULL;
}

/* The fields that a caller's options may override without making it another set. */
static bool is_option(enum field field) {
    static const bool options[FIELD_COUNT] = {
        [FIELD_NAME] = true,     [FIELD_SCHEME] = true,  [FIELD_CIRCUIT] = true,
        [FIELD_SLOTS] = true,    [FIELD_COMPLEX] = true, [FIELD_COSETS] = true,
        [FIELD_SHARE] = true,    [FIELD_WINDOW] = true,  [FIELD_GADGET_BASE] = true,
        [FIELD_REVISION] = true, [FIELD_LADDER] = true,  [FIELD_DIVIDE_FACTORS] = true};
    return options[field];
}

/* Stored recipes leave these out where their keys make no use of them. */
static bool is_left_out(const struct recipe *recipe, enum field field) {
    return (field == FIELD_SLACK || field == FIELD_SINE_GAMMA) && !*recipe_text(recipe, field);
}

bool recipe_is_builtin(const struct recipe *recipe, const char *name, bool *is_builtin,
                       struct fault *fault) {
    const struct scheme_traits *scheme = scheme_named(recipe_text(recipe, FIELD_SCHEME));
    const struct builtin_set *set = builtin_named(name, scheme && scheme->is_rival ? scheme : NULL);
    struct recipe original;
    if (set && !recipe_parse(&original, set->name, set->text, strlen(set->text), fault))
        return false;
    *is_builtin = set != NULL;
    for (enum field field = 0; *is_builtin && field < FIELD_COUNT; field++)
        *is_builtin = is_option(field) || is_left_out(recipe, field) ||
                      strcmp(recipe_text(recipe, field), recipe_text(&original, field)) == 0;
    return true;
}

bool recipe_load_for(struct recipe *recipe, const char *name_or_path, const char *scheme,
                     struct fault *fault) {
    const struct scheme_traits *named = scheme_named(scheme);
    const struct scheme_traits *rival = named && named->is_rival ? named : NULL;
    const struct builtin_set *set = builtin_named(name_or_path, rival);
    if (set)
        return recipe_parse(recipe, set->name, set->text, strlen(set->text), fault);
    if (!strchr(name_or_path, '/') && access(name_or_path, F_OK) != 0)
        return unknown_set(name_or_path, rival, fault);
    start_recipe(recipe, name_or_path);
    return ini_read_file(name_or_path, take_field, recipe, fault);
}

bool recipe_load(struct recipe *recipe, const char *name_or_path, struct fault *fault) {
    return recipe_load_for(recipe, name_or_path, NULL, fault);
}

void recipe_override(struct recipe *recipe, enum field field, const char *text) {
    if (!text)
        return;
    snprintf(recipe->fields[field].text, sizeof recipe->fields[field].text, "%s", text);
    recipe->fields[field].line = 0;
}

void recipe_override_widths(struct recipe *recipe, enum field field, double bits, unsigned count) {
    char text[32];
    snprintf(text, sizeof text, count > 1 ? "%.2f x %u" : "%.2f", bits, count);
    recipe_override(recipe, field, count ? text : NULL);
}

void recipe_override_count(struct recipe *recipe, enum field field, size_t count) {
    char text[24];
    snprintf(text, sizeof text, "%zu", count);
    recipe_override(recipe, field, count ? text : NULL);
}

const char *recipe_text(const struct recipe *recipe, enum field field) {
    return *recipe->fields[field].text ? recipe->fields[field].text : fields[field].fallback;
}

bool recipe_compact(const struct recipe *recipe, char text[RECIPE_TEXT]) {
    size_t length = 0;
    for (enum field field = 0; field < FIELD_COUNT && length < RECIPE_TEXT; field++)
        if (is_own_field(recipe, field) && *recipe_text(recipe, field))
            length += (size_t)snprintf(text + length, RECIPE_TEXT - length, "%s=%s\n",
                                       fields[field].key, recipe_text(recipe, field));
    return length < RECIPE_TEXT;
}

bool recipe_parse_stored(struct recipe *recipe, const char *source, const char *text,
                         struct fault *fault) {
    if (!recipe_parse(recipe, source, text, strlen(text), fault))
        return false;
    bool has_revisions =
        is_own_field(recipe, FIELD_REVISION) &&
        strcasecmp(recipe_text(recipe, FIELD_CIRCUIT), circuit_names[CIRCUIT_PAPER]) != 0;
    if (has_revisions && !*recipe_text(recipe, FIELD_REVISION))
        recipe_override_count(recipe, FIELD_REVISION, REVISION_FIRST);
    return true;
}

bool recipe_of_set(struct recipe *recipe, const struct set *set, struct fault *fault) {
    return recipe_parse_stored(recipe, set->name, set->recipe, fault);
}

void recipe_print(const struct recipe *recipe, FILE *file) {
    fputs("[set]\n", file);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        const char *text = recipe_text(recipe, field);
        if (!is_own_field(recipe, field))
            continue;
        int width = fprintf(file, "%s%s = %s", *text ? "" : "# ", fields[field].key, text);
        fprintf(file, "%*s # %s\n", width < 30 ? 30 - width : 0, "", fields[field].meaning);
    }
}

void recipe_blame(const struct recipe *recipe, enum field field, struct fault *fault,
                  const char *format, ...) {
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *key = fields[field].key, *text = recipe_text(recipe, field);
    if (!*text)
        fault_set(fault, FAULT_INVALID, "%s: %s is missing: %s", recipe->source, key, cause);
    else if (recipe->fields[field].line)
        fault_set(fault, FAULT_INVALID, "%s:%u: %s = %s: %s", recipe->source,
                  recipe->fields[field].line, key, text, cause);
    else
        fault_set(fault, FAULT_INVALID, "%s with %s %s: %s", recipe->source, key, text, cause);
}
