/* The reductions that are tournaments. */
#include "runtime/words/rules.h"

/* The two halves of an odd length share its middle. */
static struct word winner(struct circuit *c, struct word x, enum word_operator op) {
    while (x.length > 1) {
        size_t half = x.length - x.length / 2;
        struct word first = word_slice(c, x, 0, half);
        x = APPLY(c, op, first, word_slice(c, x, x.length / 2, half));
    }
    return x;
}

struct word least_rule(struct circuit *c, const struct word *x) {
    return winner(c, *x, MINIMUM);
}

struct word greatest_rule(struct circuit *c, const struct word *x) {
    return winner(c, *x, MAXIMUM);
}

struct word any_rule(struct circuit *c, const struct word *x) {
    return winner(c, cast(c, *x, TUTTI_BOOL), BITWISE_OR);
}

struct word all_rule(struct circuit *c, const struct word *x) {
    return winner(c, cast(c, *x, TUTTI_BOOL), BITWISE_AND);
}

/* The least index at which x has that value, in the narrowest type that holds them all. */
static struct word first_place_of(struct circuit *c, struct word x, struct word wanted) {
    tutti_type type = x.length <= 1 << 8    ? TUTTI_UINT8
                      : x.length <= 1 << 16 ? TUTTI_UINT16
                                            : TUTTI_UINT32;
    uint64_t *places;
    struct word indices = new_plain(c, type, x.length, false, &places),
                is_there = APPLY(c, EQUAL, x, wanted);
    for (size_t i = 0; places && i < x.length; i++)
        places[i] = i;
    struct word candidates =
        APPLY(c, WHERE, is_there, indices, constant_like(c, indices, x.length - 1));
    return resized(c, winner(c, candidates, MINIMUM), TUTTI_INT64);
}

struct word argmin_rule(struct circuit *c, const struct word *x) {
    return first_place_of(c, *x, least_rule(c, x));
}

struct word argmax_rule(struct circuit *c, const struct word *x) {
    return first_place_of(c, *x, greatest_rule(c, x));
}
