/* Operations that are several nodes, or that must mind the slots beyond a ciphertext's values:
 * zeros stay zeros, and anything else is cleared where it could reach a value. */
#pragma once

#include "runtime/nodes/nodes.h"

enum { MOST_ROTATIONS_COMPOSED = 16 };

static inline bool is_whole(double x) {
    return x == floor(x);
}

/* An operation with a constant: `live` in the slots of x's values, and `beyond` in the others. */
node_id apply_constant(struct nodes *list, enum operation operation, node_id x, double live,
                       double beyond);
/* Spends a level, and makes the unused slots zero. */
node_id multiply_and_clear(struct nodes *list, node_id x, double constant);
/* A fraction is rounded at the level's scale. This is the least that errs by at most 1/64 of
 * itself. */
double least_factor(const struct nodes *list, node_id x);

node_id nodes_add_constant(struct nodes *list, node_id x, double constant);
/* Spends a level, unless the constant is whole. The second refuses one that rounding would spoil.
 */
node_id nodes_scale(struct nodes *list, node_id x, double constant);
node_id nodes_multiply_constant(struct nodes *list, node_id x, double constant);

/* These take the fewest of the rotations at hand that add up to each one needed. With NULL,
 * every rotation is at hand. */
node_id nodes_rotate(struct nodes *list, node_id x, int64_t steps, const struct rotations *at_hand);
/* x plus its rotation. */
node_id nodes_add_rotated(struct nodes *list, node_id x, int64_t steps,
                          const struct rotations *at_hand);
/* Rotates the values among themselves. That spends a level, unless they fill the slots. */
node_id nodes_rotate_values(struct nodes *list, node_id x, int64_t steps,
                            const struct rotations *at_hand);
node_id nodes_sum(struct nodes *list, node_id x, const struct rotations *at_hand);
/* Gives the sum as one value, with copies of it in the other slots. */
node_id nodes_total(struct nodes *list, node_id x, const struct rotations *at_hand);

/* x + y, where 0 stands for a term that is absent. */
static inline node_id nodes_plus(struct nodes *list, node_id x, node_id y) {
    return x && y ? nodes_add(list, (struct node){OP_ADD, .inputs = {x, y}}) : x ? x : y;
}
