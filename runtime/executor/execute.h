/* The executor: it runs a list of nodes, excerpt by excerpt, from the runtime's cache. */
#pragma once

#include "runtime/executor/runtime.h"

/* Enters the runtime, and frees the list. The outputs reach their destinations only if all goes
 * well; the cause of a failure is in the list's fault. */
bool execute(tutti_runtime *runtime, const tutti_keys *keys, struct nodes *list);
/* The same for a part of a longer call, which has a progress of its own. */
bool execute_reporting(tutti_runtime *runtime, const tutti_keys *keys, struct nodes *list,
                       struct progress progress);
/* The same for a list with messages, failed or not. All ranks first agree that they are ready, and
 * that they have the same keys and `details`. */
bool execute_together(tutti_runtime *runtime, const tutti_keys *keys, struct nodes *list,
                      uint64_t details);
