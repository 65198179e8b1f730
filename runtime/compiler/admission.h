/* Whether a compiled program gives right results for some inputs. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* A description knows only the ranges of the inputs themselves. */
bool check_inputs(const tutti_program *p, const double *inputs, struct fault *fault);
