/* Keeping key rows on the node of the worker that is planned to read them. */
#pragma once

#include "runtime/routines/routine.h"

/* Moves the keys' pages to their readers' nodes; addresses stay the same. Keys that many workers
 * read are striped over those workers' nodes. Returns false if the system refused. Pages then stay
 * where they were first touched, and work all the same. */
bool place_keys(const struct keyring *keyring, const struct routine *bootstrap);
/* Asks the kernel how many bytes of the keys are where place_keys wants them. The census is empty
 * if the readers roam over several nodes, since no page is local then. */
struct census census_of_keys(const struct keyring *keyring, const struct routine *bootstrap);

/* Bytes of anchored rows that the plan puts on each of the topology's nodes. */
void planned_node_bytes(const struct routine *bootstrap, double bytes[MAX_NODES]);
