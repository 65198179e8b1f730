/* An operation with any number of operands reads a chain of links. A link is a node that computes
 * nothing. It names one operand, that operand's place among the operation's weights, and the link
 * before it. A chain has the name of its last link, whose facts hold for each slot of each operand.
 */
#pragma once

#include "runtime/nodes/remarks.h"

/* Extends a chain, or starts one from 0. Places ascend, and all operands are at one level. */
static inline node_id nodes_link(struct nodes *list, node_id chain, node_id x, size_t place) {
    return nodes_add(list, (struct node){OP_LINK, {x, chain}, .place = (int64_t)place});
}

static inline node_id link_before(const struct nodes *list, node_id link) {
    return node_at(list, link)->inputs[1];
}

#define ALONG_CHAIN(link, list, chain)                                                             \
    for (node_id link = (chain); link; (link) = link_before(list, link))

size_t chain_length(const struct nodes *list, node_id chain);

/* Whoever reads a chain reads its operands. Their last readers say so only after this, which takes
 * one pass where telling them of each reader would take a pass for each. */
void settle_last_readers(struct nodes *list);

remark_rule as_linked;
