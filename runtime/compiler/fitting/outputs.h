/* The units in which a normalised program gives its outputs. */
#pragma once

#include "runtime/compiler/fitting/scaled.h"

/* They get units only if one needs them, since no arithmetic can follow on a result that has any.
 */
void add_fitted_outputs(struct rewriting *r, struct scaled *const *outputs, size_t count);
