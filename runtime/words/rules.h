/* Applying an operator, and the circuits that their table names. */
#pragma once

#include "runtime/words/operators.h"
#include "runtime/words/word.h"

/* Any lengths that broadcast, but the types must be the working ones. */
struct word applied(struct circuit *c, enum word_operator op, const struct word *operands);

#define APPLY(c, op, ...) applied(c, op, (const struct word[MOST_OPERANDS]){__VA_ARGS__})

struct word cast(struct circuit *c, struct word x, tutti_type type);

word_rule product_rule;                                                            /* multiply.c */
word_rule quotient_rule, remainder_rule;                                           /* divide.c */
word_rule left_shift_rule, right_shift_rule;                                       /* shifts.c */
word_rule sum_rule;                                                                /* lane_sums.c */
word_rule least_rule, greatest_rule, argmin_rule, argmax_rule, any_rule, all_rule; /* extremes.c */
/* simple_rules.c */
word_rule add_rule, subtract_rule, negative_rule, absolute_rule, and_rule, or_rule, xor_rule,
    invert_rule, equal_rule, not_equal_rule, less_rule, less_equal_rule, greater_rule,
    greater_equal_rule, minimum_rule, maximum_rule, where_rule, bootstrap_rule;

/* One bit of each value, as a bool. */
struct word bit_of(struct circuit *c, struct word x, unsigned plane);

static inline struct word sign_of(struct circuit *c, struct word x) {
    return bit_of(c, x, type_bits(x.type) - 1);
}

/* x and a number, in that order. */
static inline struct word with_number(struct circuit *c, enum word_operator op, struct word x,
                                      uint64_t number) {
    return APPLY(c, op, x, constant_like(c, x, number));
}
