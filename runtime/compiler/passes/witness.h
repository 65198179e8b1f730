/* What steps give the witness while they are emitted. The pass in witness.c adds it all up. */
#pragma once

#include "runtime/compiler/passes/emitters.h"

/* The results of a guard, which has that series. */
void testify_by_guard(const struct emitting *e, struct values series);
/* x less its bootstrap by the identity is that bootstrap's own error: noise if x was within
 * [-1, 1], and large if it was not. x is proved to keep within `reach`. */
void testify_by_bootstrap(struct compilation *c, struct parts x, const node_id *bootstraps,
                          double reach, bool squares);

/* The most that a witness shows while no range is left. */
double quiet_bound(const struct set *set, struct testimony t);
