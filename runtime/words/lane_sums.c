/* The sum of an array. Up to 64 lanes at a time become one pile, which needs no bootstrap, and only
 * those piles are split. */
#include "kernels/scalar.h"
#include "runtime/words/moves.h"
#include "runtime/words/piles.h"
#include "runtime/words/rules.h"

enum { MOST_TERMS = 64 };

/* Adds block b to block b mod `blocks`. */
static struct digits fold_blocks(struct circuit *c, struct digits x, unsigned blocks) {
    struct word_layout layout = x.layout;
    layout.blocks = blocks;
    struct digits y = new_digits(c, layout);
    size_t parts = layout_parts(layout);
    FOR_EACH_PART (i, c, x)
        y.parts[i % parts] = i < parts ? x.parts[i] : plus(c, y.parts[i % parts], x.parts[i]);
    return y;
}

/* Gives piles of up to `most` lanes each, with that many planes. It spends two levels. */
static struct digits fold_lanes(struct circuit *c, struct digits x, unsigned most,
                                unsigned planes) {
    struct word_layout l = x.layout;
    if (l.count < (size_t)l.blocks * l.lanes) /* the idle lanes hold anything */
        x = moved_digits(c, x, (struct move){l, .source = shift_source});
    unsigned blocks = (l.blocks + most - 1) / most, stacked = (l.blocks + blocks - 1) / blocks,
             room = blocks > 1 ? 1 : 1U << floor_log2(most / stacked),
             folds = room < l.lanes / c->pitch ? room : l.lanes / c->pitch, terms = stacked * folds;
    struct digits y = fold_blocks(c, x, blocks);
    FOR_EACH_PART (i, c, y)
        y.parts[i] = sum_of_turns(c, y.parts[i], l.lanes / folds, l.lanes);
    struct level_noise noise = noise_at(c, digits_level(c, x));
    y.top = x.top * terms;
    y.error = with_new_noise(c, error_along(x.error, ALONG_LANES, terms),
                             (folds - 1) * noise.rotation + terms * noise.arrival, 1, l.period);
    y.layout.count = (size_t)blocks * l.lanes / folds;
    return moved_digits(
        c, y,
        (struct move){layout_of(c->list.set, planes, y.layout.count), .source = shift_source});
}

/* For bits that are one of `rows` in the piles. */
static struct digits ready_to_fold(struct circuit *c, struct digits bits, unsigned rows) {
    size_t length = bits.layout.count / c->pitch;
    unsigned terms = length < MOST_TERMS / rows ? (unsigned)length : MOST_TERMS / rows;
    return prepared(c, bits,
                    (struct demand_on_bits){3, 0.8 * PILE_TOLERANCE / rows, ALONG_LANES, terms});
}

static unsigned planes_for(unsigned bits) {
    return bits <= 8 ? 8 : bits > 32 ? 64 : 1U << bit_length(bits - 1);
}

/* Piles that are split again get only the planes that their sums can fill. Both of their rows are
 * at most the sum, so neither wraps around. */
static struct word unsigned_sum(struct circuit *c, struct word x, tutti_type type) {
    unsigned bits = type_bits(x.type);
    struct digits pile = ready_to_fold(c, bits_of(c, x), 1);
    for (unsigned rows = 1;; rows = 2) {
        unsigned most = MOST_TERMS / rows;
        bool is_last = (size_t)pile.layout.blocks * pile.layout.lanes / c->pitch <= most;
        bits += floor_log2(most);
        pile = fold_lanes(c, pile, most, is_last ? 64 : planes_for(bits));
        if (is_last || has_failed(c))
            return word_of(c, type, 1, pile);
        struct two_rows split = split_pile(c, pile);
        struct digits parities = ready_to_fold(c, split.parities, 2);
        pile = digit_sum(c, parities, ready_to_fold(c, split.carries, 2));
    }
}

static struct word plain_sum(struct circuit *c, struct word x, tutti_type type) {
    uint64_t sum = 0;
    for (size_t i = 0; i < x.length; i++)
        sum += value_at(x, i);
    return constant_like(c, (struct word){type, .length = 1}, sum);
}

/* A signed value with its top bit inverted is the unsigned one that is larger by that bit's weight.
 */
struct word sum_rule(struct circuit *c, const struct word *x) {
    tutti_type type = result_type(SUM, x->type);
    if (is_plain(*x) || x->length == 1)
        return is_plain(*x) ? plain_sum(c, *x, type) : resized(c, *x, type);
    if (!is_signed(x->type) || x->type == TUTTI_INT64)
        return unsigned_sum(c, *x, type);
    uint64_t top = (uint64_t)1 << (type_bits(x->type) - 1);
    return with_number(c, ADD, unsigned_sum(c, with_number(c, BITWISE_XOR, *x, top), type),
                       -top * x->length);
}
