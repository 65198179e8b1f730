/* What reports say of a bootstrap that ranks share. */
#pragma once

#include "sched/forecast.h"
#include "tools/study/report.h"

/* Adds "ranks" to a result and, if there are several, each one's blocks and memory. Every rank must
 * make this call. */
bool add_rank_report(json_t *result, tutti_runtime *runtime, const tutti_keys *keys, unsigned batch,
                     struct fault *fault);

/* Simulates rank 0's path through a bootstrap, without the time of its messages. That rank has the
 * most leaves, and takes part in every level above them. The rest of its path is added to the
 * subtree's times. Returns false if there is no memory. */
bool simulate_ranks(json_t *result, const struct routine *subtree, unsigned batch,
                    double milliseconds[OUTLOOKS]);
