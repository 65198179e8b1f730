#include "runtime/words/word.h"

#include "runtime/words/adder.h"
#include "runtime/words/logic.h"
#include "runtime/words/moves.h"
#include "runtime/words/piles.h"

struct word_layout layout_for_word(const struct circuit *c, tutti_type type, size_t length) {
    return layout_of(c->list.set, type_bits(type), length * c->pitch);
}

struct word word_of(struct circuit *c, tutti_type type, size_t length, struct digits digits) {
    struct digits *kept = nodes_allocate(&c->list, 1, sizeof *kept);
    if (kept)
        *kept = digits;
    return (struct word){type, length, .addends = kept, .count = kept ? 1 : 0};
}

struct word new_plain(struct circuit *c, tutti_type type, size_t length, bool is_uniform,
                      uint64_t **values) {
    *values = nodes_allocate(&c->list, is_uniform ? 1 : length, sizeof **values);
    return (struct word){type, length, *values, .is_uniform = is_uniform};
}

struct word constant_like(struct circuit *c, struct word x, uint64_t number) {
    uint64_t *values;
    struct word y = new_plain(c, x.type, x.length, true, &values);
    if (values)
        *values = wrapped(x.type, number);
    return y;
}

/* ---- Bits ---- */

static struct digits plain_bits(struct circuit *c, struct word x) {
    struct word_layout layout = layout_for_word(c, x.type, x.length);
    struct digits bits = new_digits(c, layout);
    FOR_EACH_PART (i, c, bits) {
        for (unsigned slot = 0; slot < layout.period; slot++) {
            struct digit_place place = digit_in(layout, i, slot);
            bool is_used = x.is_uniform || place.lane < layout.count;
            c->scratch[slot] = is_used && value_at(x, place.lane / c->pitch) >> place.plane & 1;
        }
        bits.parts[i] = plain_from_scratch(c, layout.period);
    }
    return bits;
}

/* By the bootstraps of each way. */
static bool is_better_piled(const struct circuit *c, struct word x) {
    unsigned in_turn = x.count - 1, as_pile = rounds_to_split(x.count + (x.ones > 1)) + 2;
    for (const struct digits *addend = x.addends; addend < x.addends + x.count; addend++) {
        if (addend->top > 1)
            return true;
        in_turn += !meets_demand(c, *addend, demand_of_adder(addend->layout));
        as_pile += levels_left(c, *addend) == 0;
    }
    return x.count > 2 && as_pile < in_turn;
}

static struct digits sum_as_pile(struct circuit *c, struct word x) {
    struct digits pile = *x.addends;
    for (unsigned i = 1; i < x.count; i++)
        pile = piled(c, pile, x.addends[i]);
    if (x.ones > 1)
        pile = piled(c, pile, plain_bits(c, constant_like(c, x, x.ones - 1)));
    struct two_rows rows = split_pile(c, pile);
    return added(c, rows.parities, rows.carries, x.ones > 0);
}

static struct digits sum_in_turn(struct circuit *c, struct word x) {
    struct digits sum = *x.addends;
    for (unsigned i = 1; i < x.count; i++)
        sum = added(c, sum, x.addends[i], i <= x.ones);
    return sum;
}

struct digits bits_of(struct circuit *c, struct word x) {
    return is_plain(x)             ? plain_bits(c, x)
           : is_better_piled(c, x) ? sum_as_pile(c, x)
                                   : sum_in_turn(c, x);
}

/* ---- Sums ---- */

/* The same number as addends, of which there are few enough to copy. */
static struct word with_few_addends(struct circuit *c, struct word x) {
    enum { MOST_ADDENDS = 62 };
    return is_plain(x) || x.count > MOST_ADDENDS ? word_of(c, x.type, x.length, bits_of(c, x)) : x;
}

struct word word_sum(struct circuit *c, struct word x, struct word y) {
    struct word first = with_few_addends(c, is_plain(x) ? y : x),
                second = with_few_addends(c, is_plain(x) ? x : y);
    unsigned count = first.count + second.count;
    struct digits *addends = nodes_allocate(&c->list, count + 1, sizeof *addends);
    for (unsigned i = 0; addends && i < count; i++)
        addends[i] = i < first.count ? first.addends[i] : second.addends[i - first.count];
    return (struct word){x.type, x.length, .addends = addends, addends ? count : 0,
                         first.ones + second.ones};
}

/* -y is its inverse plus 1, and every addition has a carry to spare for that. */
struct word word_difference(struct circuit *c, struct word x, struct word y) {
    struct word inverse = word_of(c, y.type, y.length, inverted(c, bits_of(c, y))),
                z = word_sum(c, x, inverse);
    z.ones++;
    return z;
}

/* ---- Other shapes ---- */

static struct word moved_word(struct circuit *c, struct word x, tutti_type type, size_t length,
                              struct move move) {
    move.to = layout_for_word(c, type, length);
    return word_of(c, type, length, moved_bits(c, bits_of(c, x), move));
}

static struct word plain_copy(struct circuit *c, struct word x, tutti_type type) {
    uint64_t *values;
    struct word y = new_plain(c, type, x.length, x.is_uniform, &values);
    for (size_t i = 0; values && i < (x.is_uniform ? 1 : x.length); i++)
        values[i] = wrapped(type, value_at(x, i));
    return y;
}

struct word resized(struct circuit *c, struct word x, tutti_type type) {
    if (is_plain(x))
        return x.type == type ? x : plain_copy(c, x, type);
    if (type_bits(type) == type_bits(x.type)) {
        x.type = type;
        return x;
    }
    bool extends = is_signed(x.type) && type_bits(type) > type_bits(x.type);
    return moved_word(c, x, type, x.length,
                      (struct move){.source = extends ? signed_shift_source : shift_source,
                                    .shares = extends ? ALONG_PLANES : 0});
}

struct word word_broadcast(struct circuit *c, struct word x, size_t length) {
    if (!is_plain(x) && x.length != length)
        return moved_word(c, x, x.type, length,
                          (struct move){.source = shift_source, .repeats = true});
    x.is_uniform |= x.length == 1;
    x.length = length;
    return x;
}

struct word word_slice(struct circuit *c, struct word x, size_t first, size_t length) {
    if (!is_plain(x) && x.length != length)
        return moved_word(
            c, x, x.type, length,
            (struct move){.source = shift_source, .lanes = -(int64_t)(first * c->pitch)});
    if (x.values && !x.is_uniform)
        x.values += first;
    x.length = length;
    return x;
}
