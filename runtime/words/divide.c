/* "Dividing" in docs/integers.md. Both results are built, and the one that nothing reads is pruned.
 */
#include "kernels/scalar.h"
#include "runtime/words/logic.h"
#include "runtime/words/rules.h"

struct division {
    struct word quotient, remainder;
};

/* ---- The long division of unsigned words ---- */

/* 2x + bit, where x lacks its top bit. */
static struct word appended(struct circuit *c, struct word x, struct word bit) {
    struct word high = with_number(c, LEFT_SHIFT, x, 1), low = resized(c, bit, x.type);
    if (is_plain(high) && is_plain(low))
        return APPLY(c, BITWISE_OR, high, low);
    struct digits bits = bits_of(c, high);
    return word_of(c, x.type, x.length, joined(c, bits, bits_of(c, low)));
}

/* After k steps the rest is below 2^k, so it never outgrows the type. */
static struct division long_division(struct circuit *c, struct word x, struct word y) {
    struct division d = {constant_like(c, x, 0), constant_like(c, x, 0)};
    for (unsigned plane = type_bits(x.type); plane-- > 0 && !has_failed(c);) {
        struct word rest = appended(c, d.remainder, bit_of(c, x, plane)),
                    fits = APPLY(c, GREATER_EQUAL, rest, y);
        d.remainder = APPLY(c, WHERE, fits, APPLY(c, SUBTRACT, rest, y), rest);
        d.quotient = appended(c, d.quotient, fits);
    }
    return d;
}

/* ---- By one plain number ---- */

/* The upper half of the product of x and a number of as many bits. */
static struct word high_product(struct circuit *c, struct word x, uint64_t factor) {
    unsigned bits = type_bits(x.type);
    if (bits < 64)
        return resized(c,
                       with_number(c, RIGHT_SHIFT,
                                   with_number(c, MULTIPLY, resized(c, x, x.type + 2), factor),
                                   bits),
                       x.type);
    struct word low = with_number(c, BITWISE_AND, x, UINT32_MAX),
                high = with_number(c, RIGHT_SHIFT, x, 32),
                carry = with_number(c, RIGHT_SHIFT,
                                    with_number(c, MULTIPLY, low, factor & UINT32_MAX), 32),
                first = APPLY(c, ADD, with_number(c, MULTIPLY, high, factor & UINT32_MAX), carry);
    carry = with_number(c, BITWISE_AND, first, UINT32_MAX);
    struct word second = APPLY(c, ADD, with_number(c, MULTIPLY, low, factor >> 32), carry);
    carry = with_number(c, RIGHT_SHIFT, first, 32);
    carry = APPLY(c, ADD, carry, with_number(c, RIGHT_SHIFT, second, 32));
    return APPLY(c, ADD, with_number(c, MULTIPLY, high, factor >> 32), carry);
}

/* Granlund and Montgomery's: with l = ceil(log2 d), the factor is 2^(bits + l) / d rounded up,
 * whose top bit is left to an addition. */
static struct division by_number(struct circuit *c, struct word x, uint64_t divisor) {
    if (is_power_of_two(divisor)) {
        struct word quotient = with_number(c, RIGHT_SHIFT, x, floor_log2(divisor));
        return (struct division){quotient, with_number(c, BITWISE_AND, x, divisor - 1)};
    }
    unsigned log = bit_length(divisor);
    uint64_t factor =
        (uint64_t)(((((uint128)1 << log) - divisor) << type_bits(x.type)) / divisor) + 1;
    struct word high = high_product(c, x, factor),
                half = with_number(c, RIGHT_SHIFT, APPLY(c, SUBTRACT, x, high), 1),
                quotient = with_number(c, RIGHT_SHIFT, APPLY(c, ADD, high, half), log - 1);
    return (struct division){quotient,
                             APPLY(c, ADD, x, with_number(c, MULTIPLY, quotient, -divisor))};
}

static struct division of_unsigned(struct circuit *c, struct word x, struct word y) {
    return is_plain(y) && y.is_uniform && value_at(y, 0) ? by_number(c, x, value_at(y, 0))
                                                         : long_division(c, x, y);
}

/* ---- Signs, and zero ---- */

static struct word size_of(struct circuit *c, struct word x) {
    return resized(c, APPLY(c, ABSOLUTE, x), as_unsigned(x.type));
}

/* Rounding down differs from rounding towards 0 where the signs differ and something remains. */
static struct division of_signed(struct circuit *c, struct word x, struct word y) {
    struct word dividend = size_of(c, x);
    struct division d = of_unsigned(c, dividend, size_of(c, y));
    struct word q = resized(c, d.quotient, x.type), r = resized(c, d.remainder, x.type),
                is_negative = sign_of(c, x),
                differ = APPLY(c, BITWISE_XOR, is_negative, sign_of(c, y)),
                steps_down = APPLY(c, BITWISE_AND, differ, with_number(c, NOT_EQUAL, r, 0));
    q = APPLY(c, WHERE, differ, APPLY(c, NEGATIVE, q), q);
    r = APPLY(c, WHERE, is_negative, APPLY(c, NEGATIVE, r), r);
    q = APPLY(c, SUBTRACT, q, resized(c, steps_down, x.type));
    return (struct division){q, APPLY(c, WHERE, steps_down, APPLY(c, ADD, r, y), r)};
}

static struct word result_of(struct circuit *c, const struct word *x, bool is_quotient) {
    struct division d = (is_signed(x->type) ? of_signed : of_unsigned)(c, x[0], x[1]);
    struct word zero = constant_like(c, *x, 0), by_zero = APPLY(c, EQUAL, x[1], zero);
    return APPLY(c, WHERE, by_zero, zero, is_quotient ? d.quotient : d.remainder);
}

struct word quotient_rule(struct circuit *c, const struct word *x) {
    return result_of(c, x, true);
}

struct word remainder_rule(struct circuit *c, const struct word *x) {
    return result_of(c, x, false);
}
