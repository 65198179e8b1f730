/* "Comparing" in docs/integers.md: the highest plane in which two values differ decides. */
#pragma once

#include "runtime/words/digits.h"

enum relation { IS_EQUAL, IS_GREATER, IS_AT_LEAST };

/* Whether x has that relation to y, as one plane. Either may be plain. */
struct digits compared(struct circuit *c, struct digits x, struct digits y, enum relation relation,
                       bool has_sign);

/* The same before it is repeated through the rows, for a caller that packs several. Each block has
 * one part, with the answers in its last row and zeros in the others. The layout is that of the
 * answer, and the error holds for a sum over all the rows. */
struct digits compared_in_last_row(struct circuit *c, struct digits x, struct digits y,
                                   enum relation relation, bool has_sign);
