/* The bootstraps that a set may be for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
/* A CKKS scheme is one row here, and one file in runtime/boot/ that defines NAME_bootstrapper. The
 * columns are its enumerator, its name, and the fields of struct scheme_traits from `number` on. */
#define CKKS_SCHEMES(ROW)                                                                          \
    ROW(SCHEME_TUTTI, tutti, 0, "S13",  false, TABLE_SETTINGS)                                     \
    ROW(SCHEME_SPRU,  spru,  1, "S13",  false, 0)                                                  \
    ROW(SCHEME_SHIP,  ship,  2, "LL13", true,  SETTING(FIELD_WINDOW) | SETTING(FIELD_COLUMNS))     \
    ROW(SCHEME_PACO,  paco,  3, "HT14", true,  SETTING(FIELD_C2S))                                 \
    ROW(SCHEME_CONVENTIONAL, conventional, 9, "CV15", false, SETTING(FIELD_C2S) | SERIES_SETTINGS, \
        .has_unstructured_secret = true)

#define SCHEME_ENUMERATOR(id, ...) id,

enum scheme {
    CKKS_SCHEMES(SCHEME_ENUMERATOR)
    SCHEME_LEVELED, /* CKKS without a bootstrap */
    SCHEME_AP,
    SCHEME_GINX,
    SCHEME_LMKCDEY,
    SCHEME_SIGNED,
    SCHEME_COUNT
};
// clang-format on

#define DEFAULT_GATE_SET "STD128_LMKCDEY"

struct scheme_traits {
    bool has_gates;
    /* Its blind rotation takes odd exponents modulo 2N, where others take multiples of 2N / q. */
    bool rotates_by_automorphisms;
    const char *name;
    unsigned number; /* A set's digest holds it, and files hold that, so it may never change. */
    const char *default_set;
    bool is_rival;     /* A rival has a sparse secret of its own, and so sets of its own. */
    uint64_t settings; /* The fields that it has beyond those of its kind, a bit each. */
    bool has_unstructured_secret; /* Its sparse secret is ternary, and has no blocks. */
};

extern const struct scheme_traits schemes[SCHEME_COUNT];

/* Ignores letter case. Returns NULL if no scheme has that name, or if `name` is NULL. */
const struct scheme_traits *scheme_named(const char *name);
