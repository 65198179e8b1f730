/* Measuring what the simulator needs to know of this machine. */
#pragma once

#include "runtime/executor/runtime.h"
#include "runtime/params/recipe.h"

/* Fills in the bandwidths and both widths' task rates, in about a second. Latencies, waking, and
 * links beyond one L3 keep their typical values. */
bool calibrate(struct topology *topology, enum isa isa, struct fault *fault);
