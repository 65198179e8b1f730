/* The operators that are one circuit, or a few other operators. */
#include "runtime/words/comparator.h"
#include "runtime/words/logic.h"
#include "runtime/words/moves.h"
#include "runtime/words/rules.h"

static struct word like(struct circuit *c, struct word x, struct digits bits) {
    return word_of(c, x.type, x.length, bits);
}

struct word bit_of(struct circuit *c, struct word x, unsigned plane) {
    if (is_plain(x))
        return resized(c, with_number(c, RIGHT_SHIFT, x, plane), TUTTI_BOOL);
    struct digits bits = bits_of(c, x);
    return word_of(c, TUTTI_BOOL, x.length, moved_bits(c, bits, plane_move(c, bits, plane)));
}

/* ---- Arithmetic ---- */

struct word add_rule(struct circuit *c, const struct word *x) {
    return word_sum(c, x[0], x[1]);
}

struct word subtract_rule(struct circuit *c, const struct word *x) {
    return word_difference(c, x[0], x[1]);
}

struct word negative_rule(struct circuit *c, const struct word *x) {
    return APPLY(c, SUBTRACT, constant_like(c, *x, 0), *x);
}

struct word absolute_rule(struct circuit *c, const struct word *x) {
    if (!is_signed(x->type))
        return *x;
    struct word negative = APPLY(c, NEGATIVE, *x);
    return APPLY(c, WHERE, sign_of(c, *x), negative, *x);
}

/* Bits that have just come from one need no other. */
struct word bootstrap_rule(struct circuit *c, const struct word *x) {
    struct digits bits = bits_of(c, *x);
    bool is_fresh = !are_plain(bits) && !has_failed(c);
    FOR_EACH_PART (i, c, bits)
        is_fresh = is_fresh && node_at(&c->list, bits.parts[i].node)->operation == OP_BOOTSTRAP;
    return like(c, *x, is_fresh ? bits : refreshed(c, bits));
}

/* ---- Logic ---- */

static struct word by_gate(struct circuit *c, enum gate gate, const struct word *x) {
    struct digits first = bits_of(c, x[0]);
    return like(c, *x, gated(c, gate, first, bits_of(c, x[1])));
}

struct word and_rule(struct circuit *c, const struct word *x) {
    return by_gate(c, GATE_AND, x);
}

struct word or_rule(struct circuit *c, const struct word *x) {
    return by_gate(c, GATE_OR, x);
}

struct word xor_rule(struct circuit *c, const struct word *x) {
    return by_gate(c, GATE_XOR, x);
}

struct word invert_rule(struct circuit *c, const struct word *x) {
    return like(c, *x, inverted(c, bits_of(c, *x)));
}

struct word where_rule(struct circuit *c, const struct word *x) {
    const struct word *taken = &x[value_at(x[0], 0) ? 1 : 2];
    if (is_plain(x[0]) && x[0].is_uniform && !is_plain(*taken))
        return *taken;
    struct digits condition = bits_of(c, x[0]), chosen = bits_of(c, x[1]);
    return like(c, x[1], selected(c, condition, chosen, bits_of(c, x[2])));
}

/* ---- Order ---- */

static struct word by_relation(struct circuit *c, enum relation relation, const struct word *x) {
    struct digits first = bits_of(c, x[0]);
    return word_of(c, TUTTI_BOOL, x->length,
                   compared(c, first, bits_of(c, x[1]), relation, is_signed(x->type)));
}

struct word equal_rule(struct circuit *c, const struct word *x) {
    return by_relation(c, IS_EQUAL, x);
}

struct word not_equal_rule(struct circuit *c, const struct word *x) {
    return APPLY(c, INVERT, applied(c, EQUAL, x));
}

struct word greater_rule(struct circuit *c, const struct word *x) {
    return by_relation(c, IS_GREATER, x);
}

struct word greater_equal_rule(struct circuit *c, const struct word *x) {
    return by_relation(c, IS_AT_LEAST, x);
}

struct word less_rule(struct circuit *c, const struct word *x) {
    return APPLY(c, GREATER, x[1], x[0]);
}

struct word less_equal_rule(struct circuit *c, const struct word *x) {
    return APPLY(c, GREATER_EQUAL, x[1], x[0]);
}

struct word minimum_rule(struct circuit *c, const struct word *x) {
    return APPLY(c, WHERE, applied(c, GREATER, x), x[1], x[0]);
}

struct word maximum_rule(struct circuit *c, const struct word *x) {
    return APPLY(c, WHERE, applied(c, GREATER, x), x[0], x[1]);
}
