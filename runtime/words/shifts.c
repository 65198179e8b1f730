/* Shifts. An amount beyond the type's bits, or below 0, leaves only the sign. */
#include "kernels/scalar.h"
#include "runtime/words/moves.h"
#include "runtime/words/rules.h"

struct plain_shift {
    struct word amounts;
    unsigned pitch;
    bool goes_right;
};

static bool amount_source(const struct move *move, struct digit_place *place) {
    const struct plain_shift *s = move->context;
    uint64_t amount = value_at(s->amounts, place->lane / s->pitch);
    struct move own = *move;
    own.planes =
        (int64_t)(amount < move->from.planes ? amount : move->from.planes - (move->shares != 0));
    own.planes *= s->goes_right ? -1 : 1;
    return (move->shares ? signed_shift_source : shift_source)(&own, place);
}

static struct word by_plain(struct circuit *c, const struct word *x, bool goes_right) {
    struct digits bits = bits_of(c, x[0]);
    struct move move = {bits.layout, amount_source,
                        .context = &(struct plain_shift){x[1], c->pitch, goes_right},
                        .shares = goes_right && is_signed(x->type) ? ALONG_PLANES : 0};
    return word_of(c, x->type, x->length, moved_bits(c, bits, move));
}

/* A barrel shifter: each bit of the amount shifts by its weight, or does not. */
static struct word by_encrypted(struct circuit *c, enum word_operator op, const struct word *x) {
    unsigned bits = type_bits(x->type);
    struct word y = x[0], amount = resized(c, x[1], as_unsigned(x->type));
    for (unsigned k = 0; k < floor_log2(bits); k++) {
        struct word bit = bit_of(c, amount, k);
        y = APPLY(c, WHERE, bit, with_number(c, op, y, 1U << k), y);
    }
    struct word is_beyond = with_number(c, GREATER_EQUAL, amount, bits);
    return APPLY(c, WHERE, is_beyond, with_number(c, op, x[0], bits), y);
}

struct word left_shift_rule(struct circuit *c, const struct word *x) {
    return is_plain(x[1]) ? by_plain(c, x, false) : by_encrypted(c, LEFT_SHIFT, x);
}

struct word right_shift_rule(struct circuit *c, const struct word *x) {
    return is_plain(x[1]) ? by_plain(c, x, true) : by_encrypted(c, RIGHT_SHIFT, x);
}
