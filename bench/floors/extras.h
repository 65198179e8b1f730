/* What is timed on some sets beside a single bootstrap. */
#pragma once

#include "runtime/params/set.h"

struct extras {
    const char *set;
    enum circuit_kind circuit;
    unsigned batch; /* of this size, or 0 */
    bool every_isa;
};

/* All zero for a set that is not listed. */
struct extras extras_of(const struct set *set);
