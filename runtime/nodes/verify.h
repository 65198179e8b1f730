/* The verifier: the one statement of what a program's list of nodes may be. A list that passes can
 * be recorded and run without harm, whoever wrote it. It is valid if:
 * - each node has an operation that programs use, and reads only earlier nodes;
 * - each reads a chain of links just where its operation takes one;
 * - each has the parts that its operation needs, within their limits, and no others;
 * - operands are at one level, and have the levels that the operation spends;
 * - the facts of each are those that its operation's rule gives. */
#pragma once

#include "runtime/nodes/nodes.h"

/* Adds the node as nodes_add does, if it is valid there as it stands. */
node_id nodes_add_verified(struct nodes *list, struct node node);
/* A failure names the first node that is not valid. */
bool verify_nodes(const struct nodes *list, struct fault *fault);

/* ---- For the table of operations ---- */

enum { HAS_VALUES = 1, HAS_CONSTANT = 2, HAS_MATRIX = 4, HAS_TABLE = 8, HAS_REMARK = 16 };

/* The node's inputs are in the list. */
typedef bool form_check(const struct nodes *list, const struct node *node);

form_check is_input, is_copy, is_lowering, has_level_operands, has_plain_values, has_constant,
    is_series, is_rotation, is_conjugation, is_matrix_product, is_bootstrap, is_statement, is_trial,
    is_sum, is_transform, is_link, is_combination, is_diagonal_sum, is_assembly, is_sign,
    is_witnessing;
