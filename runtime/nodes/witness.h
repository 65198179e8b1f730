/* A witness rides in the imaginary parts of a program's result. It stays within a public threshold
 * while the inputs keep the program within its fitted ranges, and decryption refuses the result if
 * it does not. */
#pragma once

#include "runtime/nodes/estimates.h"

/* x + i witness, on a set of real slots, at the lower of their levels. The result has the facts of
 * x and that threshold, and those of the witness are not read. So the caller must see to it that,
 * for inputs in range, the witness plus the imaginary noise of x is within the threshold. The
 * witness must be real but for the noise of one key switch, which joins the result's error. */
node_id nodes_witnessed(struct nodes *list, node_id x, node_id witness, double threshold);

/* Fails the list if the node's operation would lose or blur an operand's witness. */
bool require_witness_kept(struct nodes *list, const struct node *node);
/* The threshold of a result that keeps its operands' witnesses, by its operation's rule. */
double following_threshold(estimate_rule *rule, struct inputs in);
