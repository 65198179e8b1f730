/* All that can be said of a set without making its keys. */
#pragma once

#include "tools/study/report.h"

/* The report of `tutti params`, or NULL. Memory is predicted for `plan`. The key file is predicted
 * for the rotations of sums and those in `more`, whose steps may have any size. */
json_t *describe_set(const struct set *set, const struct plan *plan, struct rotations more,
                     struct fault *fault);
