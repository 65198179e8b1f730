/* A remark is a node that computes nothing. Its result is the ciphertext of its first input, of
 * which it knows more than that input's own rule could. Some remarks end an operation of several
 * nodes; their second input, the origin, is that operation's operand. */
#pragma once

#include "runtime/nodes/nodes.h"

/* The node's facts start as those of its first input. */
typedef void remark_rule(const struct set *set, struct node *node, const struct facts *origin);

/* It has that many values, in that range and with that padding, and `bias` more error. */
remark_rule as_stated;
/* Trials in the clear have found a smaller error than the rules do. */
remark_rule as_tried;
/* It has that many values and that padding. */
remark_rule as_recounted;
/* Every slot holds the sum of the origin's slots. */
remark_rule as_summed;
/* It is the node's matrix times the origin. */
remark_rule as_transformed;
/* It is one part of such a product, and the origin is the chain of all the operand's parts. */
remark_rule as_assembled;
/* It holds the origin's values in another order, which two masks have put together. */
remark_rule as_reordered;
/* It is the origin's sign, magnitude or positive part, by way of cubics. The origin's error reaches
 * it times `factor`. */
remark_rule as_signed;
/* Its imaginary parts have gained a witness. This alone is the rule of a node that computes. */
remark_rule as_witnessed;

static inline node_id nodes_recount(struct nodes *list, node_id x, size_t count,
                                    enum padding padding) {
    return nodes_add(
        list, (struct node){OP_RECOUNTED, {x}, .remark = {.count = (uint32_t)count, padding}});
}
