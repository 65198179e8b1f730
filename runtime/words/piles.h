/* "Piles" in docs/integers.md: sums of many, whose carries move one plane in each bootstrap. */
#pragma once

#include "runtime/words/digits.h"

/* A pile of this height takes seven rounds, which is as many as a fresh bit has levels for. */
enum { HIGHEST_PILE = 126 };
/* A round takes the error e to about e / 2 + 3.7 e^2, which shrinks only below 0.135. */
#define PILE_TOLERANCE 0.1

struct two_rows {
    struct digits parities, carries;
};

/* Bits that add up to the pile, which has a level. */
struct two_rows split_pile(struct circuit *c, struct digits pile);
/* The bootstraps that this takes. */
unsigned rounds_to_split(unsigned top);
/* A pile with a level, for x + y. Either may be bits or such a pile, and y may be plain. */
struct digits piled(struct circuit *c, struct digits x, struct digits y);
