/* A bootstrap takes values in [-1, 1]. A wider range is centred and divided by a whole number on
 * its way in, and put back afterwards. Only the division spends a level. */
#pragma once

#include "runtime/nodes/nodes.h"

/* A bootstrap of each of x, whatever its range. The arguments are those of add_bootstraps. */
void add_refreshes(struct nodes *list, node_id *x, size_t count, unsigned rank, unsigned ranks);
/* Fails the list unless a table, whose function ends at -1 and 1, can take x. */
bool require_table_range(struct nodes *list, node_id x);
