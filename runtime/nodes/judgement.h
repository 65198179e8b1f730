/* Whether a ciphertext of real numbers is sure to be right within its error, and what a user may
 * state about it. The compiler judges its own nodes, so this is for single calls. */
#pragma once

#include "runtime/ckks/facts.h"

/* Refuses the facts of a result that its level cannot hold, or that has no bit left. `remedy` is
 * for the second, or NULL. Values that are merely small get DEFECT_TOO_SMALL instead. */
bool judge_result(const struct set *set, struct facts *facts, const char *remedy,
                  struct fault *fault);
/* Refuses a ciphertext that has a defect. */
bool require_no_defect(const struct facts *facts, struct fault *fault);

/* These leave the facts as they were if they fail. */
bool state_range(const struct set *set, struct facts *facts, struct range range,
                 struct fault *fault);
bool state_error(const struct set *set, struct facts *facts, double error, struct fault *fault);
