/* A polynomial is right only on its interval. Where its operand is not proved to stay there, a
 * guard goes into the witness: a Chebyshev polynomial T_n of the operand's fitted range. Within
 * that range it is scaled down to the noise, so it shows nothing of the values. Beyond, it grows
 * so fast that it stands out before the operand has left the function's own, wider interval. */
#pragma once

#include "runtime/compiler/graph/steps.h"

/* For an approximation that has been found, and a set that allows that degree. */
unsigned guard_degree_for(const struct approximation *a, unsigned most_degree);
/* The range with the room in which a guard outgrows the noise of `guards` in one slot. */
struct range with_guard_zone(struct range range, enum function_name name, unsigned degree,
                             double guards);
/* A table has no guard of its own: the identity's table parts from its input beyond [-1, 1]. This
 * is how far the function's must hold until that shows. */
double reach_of_guarded_table(struct range range, enum function_name name, const struct set *set);
/* x is mapped so that the wider interval is [-1, 1], and the fitted range is `inner`. */
void add_guard(struct scaled_steps *steps, step_id x, unsigned degree, struct range inner);
