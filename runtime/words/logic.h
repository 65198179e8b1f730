/* Gates on bits, plane by plane. Either operand may be plain. All but the first spend a level. */
#pragma once

#include "runtime/words/digits.h"

/* Each is x + y, or 0, plus a multiple of x y. */
enum gate { GATE_AND = 1, GATE_OR = -1, GATE_XOR = -2 };

struct digits inverted(struct circuit *c, struct digits x);
struct digits gated(struct circuit *c, enum gate gate, struct digits x, struct digits y);
/* x where the condition, which has one plane, is 1, and else y. */
struct digits selected(struct circuit *c, struct digits condition, struct digits x,
                       struct digits y);
/* The OR of bits that are never both 1, which spends no level. Where one is 0 by its masks, it has
 * only their noise. */
struct digits joined(struct circuit *c, struct digits x, struct digits y);
