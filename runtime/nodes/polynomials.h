/* The sum of coefficients[k] T_k(t), where t maps an interval onto [-1, 1], as nodes. */
#pragma once

#include "runtime/nodes/nodes.h"

/* For a caller who knows that the interval holds x. It refuses a coefficient that is too large for
 * the result's level. */
node_id nodes_polynomial(struct nodes *list, node_id x, struct values coefficients,
                         struct range interval);
/* Refuses a range of x that leaves the interval, and takes coefficients of any size. */
node_id nodes_checked_polynomial(struct nodes *list, node_id x, struct values coefficients,
                                 struct range interval);

/* The most that can be encoded for a series of that depth, between those two levels. */
double largest_coefficient(const struct set *set, unsigned depth, unsigned from, unsigned to);
