#pragma once

#include "runtime/words/forest.h"
#include "runtime/words/word.h"

/* The scores of one row, as a pile. The forest has its groves. */
struct word forest_scores(struct circuit *c, const struct forest *f, struct digits keys);
