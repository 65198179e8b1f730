/* Which ladder a set gets: the one that its recipe gives, or else the fastest that is precise
 * enough. Stored recipes give theirs, so the search may change with any release. */
#pragma once

#include "runtime/params/fields.h"

/* The chain must be resolved. */
bool resolve_ladder(const struct reading *r, struct set *set);
/* Makes the recipe say just what the ladder is. */
void pin_ladder(struct recipe *recipe, const struct set *set);
/* So that a changed recipe gets a ladder of its own. */
void unpin_ladder(struct recipe *recipe);
/* A table takes a sum of so many results, and must still take those that earlier keys made. So on a
 * ladder that is quieter than the chain, a result counts with the chain's noise. */
void allow_for_earlier_results(struct set *set);
