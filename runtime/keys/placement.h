/* Keeping key rows on the node of the worker that is planned to read them. */
#pragma once

#include "runtime/routines/routine.h"

/* Moves pages, never addresses. Keys that many workers read are striped over their nodes. False if
 * the system refused: pages then stay where they were first touched, and work all the same. */
bool place_keys(const struct keyring *keyring, const struct routine *bootstrap);
/* Whether the kernel says that all keys are where place_keys wants them. Empty if the readers roam
 * over several nodes, since no page is local then. */
struct census census_of_keys(const struct keyring *keyring, const struct routine *bootstrap);

/* Bytes of anchored rows that the plan puts on each of the topology's nodes. */
void planned_node_bytes(const struct routine *bootstrap, double bytes[MAX_NODES]);
