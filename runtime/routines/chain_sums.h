/* Recording the weighted sums of one chain as one matrix product. */
#pragma once

#include "runtime/nodes/nodes.h"
#include "runtime/rlwe/computation.h"

/* The excerpt has the chain and its operands, and then the sums, which are of one operation. Each
 * replay gives their weights and places, so one routine serves all matrices of a shape. */
void record_chain_sums(struct computation *c, const struct nodes *excerpt);
