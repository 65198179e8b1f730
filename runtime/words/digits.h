/* The digits of an array, as real numbers in slots. Digit i of a value weighs 2^i. They are *bits*
 * if none exceeds 1, and otherwise a *pile*, whose carries have yet to move. */
#pragma once

#include "runtime/words/errors.h"

struct digits {
    struct word_layout layout;
    struct signal *parts; /* the circuit's; all plain or all nodes, and NULL after a failure */
    unsigned top;         /* no digit is larger */
    struct digit_error error;
};

/* Bits without an error, whose parts the caller fills in. */
struct digits new_digits(struct circuit *c, struct word_layout layout);

#define FOR_EACH_PART(i, c, x)                                                                     \
    for (size_t i = 0; !has_failed(c) && (i) < layout_parts((x).layout); (i)++)

static inline bool are_plain(struct digits x) {
    return !x.parts || !x.parts->node;
}

/* The lowest of its parts; and the levels that this leaves. */
unsigned digits_level(const struct circuit *c, struct digits x);

static inline unsigned levels_left(const struct circuit *c, struct digits x) {
    return digits_level(c, x) - c->list.set->entry_level;
}

static inline unsigned common_level(const struct circuit *c, struct digits x, struct digits y) {
    return digits_level(c, x) < digits_level(c, y) ? digits_level(c, x) : digits_level(c, y);
}

/* Plain slots for one part of a block: `inside` in that plane, and `outside` in the others. */
struct signal plane_mask(struct circuit *c, struct word_layout layout, size_t part, unsigned plane,
                         double inside, double outside);

/* ---- Digit by digit, and with no carry ---- */

struct digits digit_sum(struct circuit *c, struct digits x, struct digits y);
/* The caller sets the result's top. */
struct digits digit_difference(struct circuit *c, struct digits x, struct digits y);
/* The same. It spends a level, unless the factor is whole. */
struct digits digits_times(struct circuit *c, struct digits x, double factor);
struct digits digits_at_level(struct circuit *c, struct digits x, unsigned level);

/* ---- Bootstraps ---- */

/* Fails the circuit if an error of that reach could change a digit. */
bool require_readable(struct circuit *c, struct digit_error error);
/* The parity of each digit, with all the levels. */
struct digits refreshed(struct circuit *c, struct digits x);

/* What a circuit wants of an operand: levels, and an error within `tolerance` in a sum of `terms`
 * digits along the axis. A larger error is still tracked, so this decides only where bootstraps go.
 */
struct demand_on_bits {
    unsigned levels;
    double tolerance;
    enum axis axis;
    unsigned terms; /* 0 for 1 */
};

bool meets_demand(const struct circuit *c, struct digits x, struct demand_on_bits demand);
/* The same bits, bootstrapped as often as that helps to meet the demand, or costs nothing. */
struct digits prepared(struct circuit *c, struct digits x, struct demand_on_bits demand);
