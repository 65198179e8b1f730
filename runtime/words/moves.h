/* Moving digits to other planes and lanes, by rotations and masks. */
#pragma once

#include "runtime/words/digits.h"

struct move {
    struct word_layout to;
    /* Turns a place of the result into that of its digit in the operand. False stands for a 0. */
    bool (*source)(const struct move *move, struct digit_place *place);
    struct word_layout from; /* moved_digits fills it in */
    int64_t planes, lanes;   /* by which `shift_source` takes the digits up */
    const void *context;
    double weight; /* of every digit, at most 1; 0 for 1 */
    bool repeats;  /* the first `pitch` lanes are moved, and then repeated through all the others */
    unsigned shares; /* the axes along which the source gives one digit many places */
};

/* Takes what lies within the operand. The second repeats the top plane beyond it. */
bool shift_source(const struct move *move, struct digit_place *place);
bool signed_shift_source(const struct move *move, struct digit_place *place);

/* x is encrypted, and has a level. */
struct digits moved_digits(struct circuit *c, struct digits x, struct move move);
/* For bits at any level. */
struct digits moved_bits(struct circuit *c, struct digits x, struct move move);

/* One plane, as an array of its own. */
static inline struct move plane_move(const struct circuit *c, struct digits x, unsigned plane) {
    return (struct move){layout_of(c->list.set, 1, x.layout.count), shift_source,
                         .planes = -(int64_t)plane};
}

/* An array of one plane, in every plane of another layout with its lanes. That costs nothing. */
struct digits in_all_planes(struct circuit *c, struct digits bit, struct word_layout layout);
/* Part `part` of a block whose planes have gone up by `distance`, with the top ones wrapped around.
 */
struct signal cycled(struct circuit *c, struct word_layout layout, const struct signal *block,
                     unsigned part, unsigned distance);
