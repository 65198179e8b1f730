/* How each operation changes the estimates. docs/precision.md has the rules.
 *
 * A rule is applied twice: to the values, and to the unused slots. It has the node, whose other
 * facts are derived already, and the estimates of its inputs over the slots in question. With one
 * input, y is x. */
#pragma once

#include "runtime/nodes/nodes.h"

/* A node's plain values or constant, which are public. */
struct plain {
    struct range range;    /* in the slots in question */
    struct range sums;     /* of the negative values, and of the positive ones */
    struct estimate error; /* of their encoding */
};

struct inputs {
    const struct set *set;
    const struct node *node;
    struct facts x_facts, y_facts;
    struct estimate x, y;
    struct plain plain;
    bool are_unused; /* whether the slots in question are the unused ones */
};

typedef struct estimate estimate_rule(const struct inputs *in);
/* For the sum of all slots, where it is known more closely than the sum of their ranges. */
typedef struct range total_rule(const struct inputs *in);

estimate_rule unchanged, after_lowering, after_addition, after_subtraction, after_product,
    after_plain_addition, after_plain_product, after_series, after_rotation, after_added_rotation,
    after_conjugation, after_combination, after_diagonals, after_bootstrap;
total_rule same_total, added_totals, subtracted_totals, weighted_total;

/* Applies the rules of the node's operation to its facts. */
void derive_estimates(const struct set *set, struct node *node, struct facts x, struct facts y);
