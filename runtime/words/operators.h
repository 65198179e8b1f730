/* The table of operators on words, with NumPy's rules for their types. */
#pragma once

#include "runtime/params/word_layout.h"

/* Files hold these numbers. A cast is OPERATOR_CAST plus its type. */
enum word_operator {
    OPERATOR_CAST,
    ADD = OPERATOR_CAST + TUTTI_INT64 + 1,
    SUBTRACT,
    MULTIPLY,
    FLOOR_DIVIDE,
    REMAINDER,
    NEGATIVE,
    ABSOLUTE,
    BITWISE_AND,
    BITWISE_OR,
    BITWISE_XOR,
    INVERT,
    LEFT_SHIFT,
    RIGHT_SHIFT,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    MINIMUM,
    MAXIMUM,
    WHERE,
    SUM,
    LEAST,
    GREATEST,
    ARGMIN,
    ARGMAX,
    ANY,
    ALL,
    BOOTSTRAP,
    OPERATOR_COUNT,
};

enum { MOST_OPERANDS = 3 };

struct circuit;
struct word;

/* The operands have one length, and one type unless the first is a condition. */
typedef struct word word_rule(struct circuit *c, const struct word *operands);

enum result_type { OWN_TYPE, TO_BOOL, TO_WIDEST, TO_INDEX };
enum on_bools { BOOLS_STAY, BOOLS_AS_INT8, BOOLS_REFUSED };

struct operator_row {
    const char *name;
    unsigned operands;
    word_rule *circuit;
    /* Gives one value, which the caller wraps. Without it, the circuit takes plain operands too. */
    uint64_t (*in_clear)(tutti_type type, const uint64_t *operands);
    enum result_type result;
    enum on_bools bools;
    enum word_operator for_bools; /* another operator that it is on bools, or 0 */
    bool reduces;
};

static inline bool is_comparison(enum word_operator op) {
    return op >= EQUAL && op <= GREATER_EQUAL;
}

const struct operator_row *operator_row(enum word_operator op);
/* 0 if there is none. */
enum word_operator operator_named(const char *name);

static inline const char *type_name(tutti_type type) {
    return operator_row(OPERATOR_CAST + type)->name;
}

/* The type in which NumPy computes on those two; TUTTI_NO_TYPE where that is a float. */
tutti_type promoted(tutti_type a, tutti_type b);
/* For operands that have been promoted to `common`: the type that they then take, and the result's.
 */
tutti_type working_type(enum word_operator op, tutti_type common);
tutti_type result_type(enum word_operator op, tutti_type working);
