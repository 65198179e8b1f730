#pragma once

#include "runtime/nodes/nodes.h"

/* Reorders the list so that bootstraps which are ready together are neighbours, and so share a pass
 * over the key. */
bool gather_bootstraps(struct nodes *list);
/* Removes the nodes that no output needs. */
bool drop_unread(struct nodes *list);
