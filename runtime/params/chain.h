/* The modulus chain of a set whose other fields are resolved: primes, levels and scales. */
#pragma once

#include "runtime/params/fields.h"

/* The primes that a bootstrap spends, in the order that it spends them, with each role at most
 * once. Those up to the base lie below the application's levels, and the others above. */
struct demands {
    unsigned count;
    struct demand {
        enum role role;
        unsigned primes;
    } at[ROLE_COUNT];
};

bool resolve_chain(const struct reading *r, struct set *set, const struct demands *demands);
/* For a set without a bootstrap, whose base may be several primes. */
bool resolve_leveled_chain(const struct reading *r, struct set *set);
/* Makes a chain of the base prime alone. */
bool resolve_base(const struct reading *r, struct set *set);
/* Derives the scale of each level from the set's primes and its gamma. */
void derive_scales(struct set *set);
