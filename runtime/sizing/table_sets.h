/* The sets on which a compiled program applies real tables to many slots. */
#pragma once

#include "runtime/params/set.h"

enum { LEAST_TABLE_SLOTS = 256, CONVENTIONAL_TABLE_SLOTS = 16384 };

/* The secure sets on which a real table refreshes that many slots, from 256 to 16384, with two
 * levels left. The fastest and least precise comes first. Returns false past the last. */
bool table_set(struct set *set, unsigned slots, unsigned index);
