/* The nodes of a set with tables, and the rules that keep its integers exact. */
#pragma once

#include "runtime/nodes/nodes.h"

/* A bootstrap of x through the table, or through the identity for NULL. */
node_id nodes_lookup(struct nodes *list, node_id x, const tutti_table *table);

/* Takes a node's constant or plain values to the least of their classes modulo p. Both fail the
 * list: this for a fraction, and the next for a ciphertext that a table could get wrong. */
bool reduce_plain(struct nodes *list, struct node *node);
bool require_exactness(struct nodes *list, const struct node *node);
/* Its error, in results of the worst table. */
double weight_of(const struct set *set, const struct facts *facts);
