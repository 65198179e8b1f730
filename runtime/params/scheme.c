#include "runtime/params/scheme.h"

#include "runtime/params/recipe.h"

#include <stddef.h>
#include <strings.h>

#define SERIES_SETTINGS                                                                            \
    (SETTING(FIELD_SERIES) | SETTING(FIELD_MODULUS) | SETTING(FIELD_INPUT_WEIGHT) |                \
     SETTING(FIELD_POWERS))
#define TABLE_SETTINGS (SERIES_SETTINGS | SETTING(FIELD_WORDS) | SETTING(FIELD_ACCMUL))
#define TRAITS(id, own_name, ...) [id] = {.name = #own_name, __VA_ARGS__},

const struct scheme_traits schemes[SCHEME_COUNT] = {
    [SCHEME_AP] = {.name = "ap", 4, DEFAULT_GATE_SET, .has_gates = true},
    [SCHEME_GINX] = {.name = "ginx", 5, DEFAULT_GATE_SET, .has_gates = true},
    [SCHEME_LMKCDEY] = {.name = "lmkcdey",
                        6,
                        DEFAULT_GATE_SET,
                        .has_gates = true,
                        .rotates_by_automorphisms = true},
    [SCHEME_SIGNED] = {.name = "signed",
                       7,
                       DEFAULT_GATE_SET,
                       .has_gates = true,
                       .rotates_by_automorphisms = true},
    [SCHEME_LEVELED] = {.name = "leveled", 8, "LEV13"},
    CKKS_SCHEMES(TRAITS)};

const struct scheme_traits *scheme_named(const char *name) {
    for (enum scheme scheme = 0; name && scheme < SCHEME_COUNT; scheme++)
        if (strcasecmp(name, schemes[scheme].name) == 0)
            return &schemes[scheme];
    return NULL;
}
