#include "runtime/words/rules.h"

#include <string.h>

/* ---- In the clear. Operands are sign-extended, so most rules need no type. ---- */

#define IN_CLEAR(name, expression)                                                                 \
    static uint64_t name(tutti_type type, const uint64_t *x) {                                     \
        (void)type;                                                                                \
        return expression;                                                                         \
    }

static bool is_negative(tutti_type type, uint64_t x) {
    return is_signed(type) && x >> 63;
}

static bool is_below(tutti_type type, uint64_t x, uint64_t y) {
    return is_signed(type) ? (int64_t)x < (int64_t)y : x < y;
}

static uint64_t magnitude(tutti_type type, uint64_t x) {
    return is_negative(type, x) ? -x : x;
}

/* Where the signs differ, -(|x| / |y| rounded up) is the inverse of (|x| - 1) / |y|. */
static uint64_t floor_quotient(tutti_type type, const uint64_t *x) {
    uint64_t a = magnitude(type, x[0]), b = magnitude(type, x[1]);
    if (!a || !b)
        return 0;
    return is_negative(type, x[0]) == is_negative(type, x[1]) ? a / b : ~((a - 1) / b);
}

static uint64_t shifted_right(tutti_type type, const uint64_t *x) {
    uint64_t fill = -(uint64_t)is_negative(type, x[0]);
    return x[1] < 64 ? ((x[0] ^ fill) >> x[1]) ^ fill : fill;
}

IN_CLEAR(sum, x[0] + x[1])
IN_CLEAR(difference, x[0] - x[1])
IN_CLEAR(product, x[0] * x[1])
IN_CLEAR(floor_remainder, x[1] ? x[0] - floor_quotient(type, x) * x[1] : 0)
IN_CLEAR(both, x[0] & x[1])
IN_CLEAR(either, x[0] | x[1])
IN_CLEAR(differing, x[0] ^ x[1])
IN_CLEAR(inverse, ~x[0])
IN_CLEAR(shifted_left, x[1] < 64 ? x[0] << x[1] : 0)
IN_CLEAR(equal, x[0] == x[1])
IN_CLEAR(greater, is_below(type, x[1], x[0]))
IN_CLEAR(at_least, !is_below(type, x[0], x[1]))
IN_CLEAR(chosen, x[0] ? x[1] : x[2])
IN_CLEAR(same, x[0])

/* ---- The table ---- */

#define CAST(type, name) [OPERATOR_CAST + (type)] = {name, .operands = 1}

static const struct operator_row rows[OPERATOR_COUNT] = {
    CAST(TUTTI_BOOL, "bool"),
    CAST(TUTTI_UINT8, "uint8"),
    CAST(TUTTI_INT8, "int8"),
    CAST(TUTTI_UINT16, "uint16"),
    CAST(TUTTI_INT16, "int16"),
    CAST(TUTTI_UINT32, "uint32"),
    CAST(TUTTI_INT32, "int32"),
    CAST(TUTTI_UINT64, "uint64"),
    CAST(TUTTI_INT64, "int64"),
    [ADD] = {"add", 2, add_rule, sum, .for_bools = BITWISE_OR},
    [SUBTRACT] = {"subtract", 2, subtract_rule, difference, .bools = BOOLS_REFUSED},
    [MULTIPLY] = {"multiply", 2, product_rule, product, .for_bools = BITWISE_AND},
    [FLOOR_DIVIDE] = {"floor_divide", 2, quotient_rule, floor_quotient, .bools = BOOLS_AS_INT8},
    [REMAINDER] = {"remainder", 2, remainder_rule, floor_remainder, .bools = BOOLS_AS_INT8},
    [NEGATIVE] = {"negative", 1, negative_rule, .bools = BOOLS_REFUSED},
    [ABSOLUTE] = {"absolute", 1, .circuit = absolute_rule},
    [BITWISE_AND] = {"bitwise_and", 2, and_rule, .in_clear = both},
    [BITWISE_OR] = {"bitwise_or", 2, or_rule, .in_clear = either},
    [BITWISE_XOR] = {"bitwise_xor", 2, xor_rule, .in_clear = differing},
    [INVERT] = {"invert", 1, invert_rule, .in_clear = inverse},
    [LEFT_SHIFT] = {"left_shift", 2, left_shift_rule, shifted_left, .bools = BOOLS_AS_INT8},
    [RIGHT_SHIFT] = {"right_shift", 2, right_shift_rule, shifted_right, .bools = BOOLS_AS_INT8},
    [EQUAL] = {"equal", 2, equal_rule, equal, .result = TO_BOOL},
    [NOT_EQUAL] = {"not_equal", 2, not_equal_rule, .result = TO_BOOL},
    [LESS] = {"less", 2, less_rule, .result = TO_BOOL},
    [LESS_EQUAL] = {"less_equal", 2, less_equal_rule, .result = TO_BOOL},
    [GREATER] = {"greater", 2, greater_rule, greater, .result = TO_BOOL},
    [GREATER_EQUAL] = {"greater_equal", 2, greater_equal_rule, at_least, .result = TO_BOOL},
    [MINIMUM] = {"minimum", 2, minimum_rule, .for_bools = BITWISE_AND},
    [MAXIMUM] = {"maximum", 2, maximum_rule, .for_bools = BITWISE_OR},
    [WHERE] = {"where", 3, where_rule, .in_clear = chosen},
    [SUM] = {"sum", 1, sum_rule, .result = TO_WIDEST, .reduces = true},
    [LEAST] = {"min", 1, least_rule, .reduces = true},
    [GREATEST] = {"max", 1, greatest_rule, .reduces = true},
    [ARGMIN] = {"argmin", 1, argmin_rule, .result = TO_INDEX, .reduces = true},
    [ARGMAX] = {"argmax", 1, argmax_rule, .result = TO_INDEX, .reduces = true},
    [ANY] = {"any", 1, any_rule, .result = TO_BOOL, .reduces = true},
    [ALL] = {"all", 1, all_rule, .result = TO_BOOL, .reduces = true},
    [BOOTSTRAP] = {"bootstrap", 1, bootstrap_rule, .in_clear = same},
};

const struct operator_row *operator_row(enum word_operator op) {
    return &rows[op];
}

enum word_operator operator_named(const char *name) {
    for (enum word_operator op = 1; name && op < OPERATOR_COUNT; op++)
        if (strcmp(name, rows[op].name) == 0)
            return op;
    return 0;
}

/* ---- Types ---- */

tutti_type promoted(tutti_type a, tutti_type b) {
    tutti_type low = a < b ? a : b, high = a < b ? b : a;
    if (!is_signed(low) && type_bits(low) == type_bits(high) && is_signed(high))
        return high < TUTTI_INT64 ? high + 2 : TUTTI_NO_TYPE;
    if (is_signed(low) && !is_signed(high))
        return high < TUTTI_UINT64 ? high + 3 : TUTTI_NO_TYPE;
    return high;
}

tutti_type working_type(enum word_operator op, tutti_type common) {
    return common == TUTTI_BOOL && rows[op].bools == BOOLS_AS_INT8 ? TUTTI_INT8 : common;
}

tutti_type result_type(enum word_operator op, tutti_type working) {
    bool is_unsigned = working != TUTTI_BOOL && !is_signed(working);
    const tutti_type types[] = {[OWN_TYPE] = working,
                                [TO_BOOL] = TUTTI_BOOL,
                                [TO_WIDEST] = is_unsigned ? TUTTI_UINT64 : TUTTI_INT64,
                                [TO_INDEX] = TUTTI_INT64};
    return op < ADD ? (tutti_type)(op - OPERATOR_CAST) : types[rows[op].result];
}

/* ---- Applying one ---- */

struct word cast(struct circuit *c, struct word x, tutti_type type) {
    return type == TUTTI_BOOL && x.type != type ? with_number(c, NOT_EQUAL, x, 0)
                                                : resized(c, x, type);
}

static struct word folded(struct circuit *c, enum word_operator op, const struct word *x) {
    tutti_type working = x[rows[op].operands - 1].type, type = result_type(op, working);
    bool is_uniform = true;
    for (unsigned k = 0; k < rows[op].operands; k++)
        is_uniform &= x[k].is_uniform;
    uint64_t *values, operands[MOST_OPERANDS] = {0};
    struct word y = new_plain(c, type, x->length, is_uniform, &values);
    for (size_t i = 0; values && i < (is_uniform ? 1 : y.length); i++) {
        for (unsigned k = 0; k < rows[op].operands; k++)
            operands[k] = value_at(x[k], i);
        values[i] = wrapped(type, rows[op].in_clear(working, operands));
    }
    return y;
}

struct word applied(struct circuit *c, enum word_operator op, const struct word *operands) {
    const struct operator_row *row = &rows[op];
    if (op < ADD)
        return cast(c, *operands, result_type(op, operands->type));
    if (operands->type == TUTTI_BOOL && row->for_bools)
        return applied(c, row->for_bools, operands);
    struct word x[MOST_OPERANDS] = {0};
    size_t length = 1;
    bool are_all_plain = true;
    for (unsigned k = 0; k < row->operands; k++)
        length = operands[k].length > length ? operands[k].length : length;
    for (unsigned k = 0; k < row->operands; k++) {
        x[k] = word_broadcast(c, operands[k], length);
        are_all_plain &= is_plain(x[k]);
    }
    return are_all_plain && row->in_clear ? folded(c, op, x) : row->circuit(c, x);
}
