#include "bench/floors/extras.h"

#include "bench/common/setup.h"

#include <string.h>

static const struct extras extras[] = {
    {"S13", CIRCUIT_PAPER, .every_isa = true},
    {"S13", CIRCUIT_FAST, .every_isa = true},
    {"LL13", CIRCUIT_FAST, .batch = 8},
    {"tiny", CIRCUIT_FAST, .batch = 8, .every_isa = true},
};

struct extras extras_of(const struct set *set) {
    for (size_t i = 0; i < LENGTH(extras); i++)
        if (set->scheme == SCHEME_TUTTI && strcmp(extras[i].set, set->name) == 0 &&
            extras[i].circuit == set->circuit)
            return extras[i];
    return (struct extras){0};
}
