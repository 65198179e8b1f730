/* Bootstraps as nodes, in one process or shared by ranks. Rank 0 runs the head and sends every rank
 * its small result. Each rank multiplies its own leaves, joins the products of its children, and
 * sends one up. Rank 0 runs the tail, and sends every rank the results. */
#pragma once

#include "runtime/boot/tree.h"
#include "runtime/nodes/nodes.h"

/* Replaces each of x by its bootstrap. Only rank 0 reads x and has the results, and 0 ranks are one
 * process. */
void add_bootstraps(struct nodes *list, node_id *x, size_t count, unsigned rank, unsigned ranks);
/* Gives every rank what rank 0 has in x, at the top level. */
void share_results(struct nodes *list, node_id *x, size_t count, unsigned rank, unsigned ranks);
/* Does both for a batch that has no ciphertexts, so that it can be recorded and priced. */
void add_typical_bootstraps(struct nodes *list, unsigned batch, unsigned rank, unsigned ranks);

/* The facts and lanes of the head's result, and of a product of `leaves` leaves. */
struct node head_result(const struct set *set);
struct node product_result(const struct set *set, unsigned leaves);

/* For the table of operations. */
void record_head(struct computation *c, struct subtree *inputs);
void record_subtree(struct computation *c, struct subtree *inputs);
void record_join(struct computation *c, struct subtree *inputs);
void record_tail(struct computation *c, struct subtree *inputs);

bool check_ranks(const struct set *set, unsigned ranks, struct fault *fault);
/* Drops the large keys that only other ranks read. */
void keep_own_keys(struct computation *catalogue, const struct computation *subtree);
