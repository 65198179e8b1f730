/* The weights of nodes of OP_DIAGONALS, which are encoded once and kept with their matrix. */
#pragma once

#include "runtime/nodes/matrix.h"

size_t diagonals_bytes(const struct ring *ring, const struct nodes *list, const struct node *node);
/* Returns the node's weights in the order of its links, as poly_weighted_sums reads them, or NULL.
 */
const char *encoded_diagonals(const struct nodes *list, const struct node *node,
                              const struct ring *ring, struct team *team);
void free_encoded_blocks(struct encoded_blocks *blocks);
