/* A term of the user's program, as an affine map of a term of the normalised one. Such maps cost
 * nothing until a reader needs the values in certain units, and then often fold into a matrix. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* Value i is in unit i what `node` holds there; or, with a matrix, what that makes of `node`. */
struct scaled {
    term_id node;
    uint32_t length;
    struct unit *units;
    const struct linear_map *matrix; /* which has not become a term yet */
    struct range *seen;              /* each value's range on the samples */
    bool has_channels;               /* whose values have one range, and so must get one scale */
};

struct rewriting {
    tutti_program *to; /* it fails if memory runs out */
    ARRAY(void *) owned;
    ARRAY(struct linear_map *) maps; /* among those */
};

/* Zeros that last as long as the rewriting does, or NULL. */
void *rewriting_allocate(struct rewriting *r, size_t count, size_t size);
/* A product that lasts as long, or NULL. */
const struct linear_map *rewriting_multiply(struct rewriting *r, struct map_factors factors);
void rewriting_free(struct rewriting *r);

/* A single value stands for each of a longer operand's. */
static inline struct unit unit_at(const struct scaled *x, size_t i) {
    return x->units[x->length == 1 ? 0 : i];
}

/* Whether two lists of scales differ only by a constant, which is free. NULL stands for ones. */
bool are_proportional(const struct unit *a, const struct unit *b, size_t length);
/* Whether x's values would have similar sizes in these units. */
bool are_alike_in(const struct scaled *x, const struct unit *units);
/* Keeps the offsets, and gives the scales that make x's values alike. The largest is 1. */
void grade_scales(const struct scaled *x, struct unit *units);

/* Takes values that vary only by rounding as constant, or they would be scaled up as small ones. */
void ignore_rounding(struct scaled *x);

/* A term that holds x's values in `length` such units. A matrix that x has becomes a term. */
term_id in_units(struct rewriting *r, struct scaled *x, const struct unit *units, uint32_t length);
/* Makes any matrix a term, in units that suit its values. */
void settle_matrix(struct rewriting *r, struct scaled *x);
