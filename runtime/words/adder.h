/* "Adding" in docs/integers.md: a prefix network finds the carries, and a bootstrap the sum. */
#pragma once

#include "runtime/words/digits.h"

/* The planes of a block that are one part each. */
enum { MOST_DEPTH = 8 };

struct demand_on_bits demand_of_adder(struct word_layout layout);
/* x + y + carry, as fresh bits. One of them may be plain. */
struct digits added(struct circuit *c, struct digits x, struct digits y, bool carry);
