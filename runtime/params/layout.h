/* How a set's keys are laid out: their revision, and the blocks that share a row. */
#pragma once

#include "runtime/params/fields.h"

/* This one is for a scheme that encodes every root and shares no key row. */
bool resolve_plain_layout(const struct reading *r, struct set *set);
/* This one may rotate roots and share rows. The slots, cosets and groups must be resolved. */
bool resolve_shared_layout(const struct reading *r, struct set *set);
/* For a set with a slot count that no recipe gave it: as few keys as are fast. */
void take_smallest_layout(struct set *set);
/* Makes the recipe say just what the layout is, so that no later default changes a stored set. */
void pin_layout(struct recipe *recipe, const struct set *set);
