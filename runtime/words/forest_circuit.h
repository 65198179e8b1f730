#pragma once

#include "runtime/words/groves.h"
#include "runtime/words/word.h"

/* The scores of one row, as a pile. The forest has its groves. */
struct word forest_scores(struct circuit *c, const struct forest *f, struct digits keys);
/* Whether its scores could be misread, which fewer trees may cure. */
bool is_grove_too_noisy(const struct forest *f, const struct grove *g, const struct set *set);
