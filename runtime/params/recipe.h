/* A set as its file describes it: widths in place of primes, and every field still text. */
#pragma once

#include "runtime/base/ini.h"
#include "runtime/params/set.h"

#include <stdio.h>
#include <string.h>

enum field {
    FIELD_NAME,
    FIELD_SCHEME,
    FIELD_CIRCUIT,
    FIELD_DEGREE,
    FIELD_SLOTS,
    FIELD_COMPLEX,
    FIELD_COSETS,
    FIELD_REVISION,
    FIELD_SHARE,
    FIELD_DENSE_WEIGHT,
    FIELD_SPARSE_WEIGHT,
    FIELD_SUBRING,
    FIELD_WINDOW,
    FIELD_COLUMNS,
    FIELD_SERIES,
    FIELD_MODULUS,
    FIELD_INPUT_WEIGHT,
    FIELD_WORDS,
    FIELD_BASE,
    FIELD_S2C,
    FIELD_MULT,
    FIELD_POWERS,
    FIELD_BOOT,
    FIELD_ACCMUL,
    FIELD_LADDER,
    FIELD_DIVIDE_FACTORS,
    FIELD_SLACK,
    FIELD_C2S,
    FIELD_AUX,
    FIELD_MASK,
    FIELD_DIGIT_PRIMES,
    FIELD_SCALE,
    FIELD_GAMMA,
    FIELD_GAIN,
    FIELD_HARMONICS,
    FIELD_GROUPS,
    FIELD_DIGIT_BITS,
    FIELD_FAST_GAMMA,
    FIELD_FAST_GAIN,
    FIELD_FAST_GROUPS,
    FIELD_FAST_DIGIT_BITS,
    FIELD_SINE_GAMMA,
    FIELD_SECRET,
    FIELD_LWE_DIMENSION,
    FIELD_LWE_MODULUS,
    FIELD_SWITCH_MODULUS,
    FIELD_SWITCH_BASE,
    FIELD_GADGET_BASE,
    FIELD_AP_BASE,
    FIELD_COUNT,
};

#define SETTING(field) ((uint64_t)1 << (field))
_Static_assert(FIELD_COUNT <= 64, "a scheme's settings are one word");

struct recipe {
    char source[256];
    struct {
        char text[INI_LINE + 1]; /* empty if not given */
        unsigned line;           /* 0 if an option gave it */
    } fields[FIELD_COUNT];
};

struct builtin_set {
    const char *name, *text;
};

/* The files in configs/sets, up to an entry whose name is NULL. */
extern const struct builtin_set builtin_sets[];

/* A rival's sets are named as TUTTI's are, with its scheme after a hyphen. NULL for any other. */
const struct scheme_traits *rival_of(const struct builtin_set *set);

/* A built-in set, by name in any letter case, or else a file. */
bool recipe_load(struct recipe *recipe, const char *name_or_path, struct fault *fault);
/* The same, but for a rival scheme a built-in name means the rival's own set. `scheme` may be NULL.
 */
bool recipe_load_for(struct recipe *recipe, const char *name_or_path, const char *scheme,
                     struct fault *fault);
/* Finds whether it has the fields of the built-in set of that name, but for those of options. */
bool recipe_is_builtin(const struct recipe *recipe, const char *name, bool *is_builtin,
                       struct fault *fault);
bool recipe_parse(struct recipe *recipe, const char *source, const char *text, size_t length,
                  struct fault *fault);
/* Parses the recipe in a set or in a file's header. Without a revision it is of the first, whereas
 * a set file is of the latest. */
bool recipe_parse_stored(struct recipe *recipe, const char *source, const char *text,
                         struct fault *fault);
/* The recipe that a set was resolved from. */
bool recipe_of_set(struct recipe *recipe, const struct set *set, struct fault *fault);
/* Every field that has a value, a line each. False if they do not fit. */
bool recipe_compact(const struct recipe *recipe, char text[RECIPE_TEXT]);
/* These do nothing for NULL or 0. */
void recipe_override(struct recipe *recipe, enum field field, const char *text);
void recipe_override_count(struct recipe *recipe, enum field field, size_t count);
void recipe_override_widths(struct recipe *recipe, enum field field, double bits, unsigned count);
/* A set file with every field explained. */
void recipe_print(const struct recipe *recipe, FILE *file);

bool field_suits(enum field field, enum scheme scheme);
/* The field's text, or its default; "" if it has neither. */
const char *recipe_text(const struct recipe *recipe, enum field field);
/* Names the file, the line and the field. */
__attribute__((format(printf, 4, 5))) void recipe_blame(const struct recipe *recipe,
                                                        enum field field, struct fault *fault,
                                                        const char *format, ...);
#define recipe_fail(...) (recipe_blame(__VA_ARGS__), false)
