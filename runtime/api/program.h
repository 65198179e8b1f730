#pragma once

#include "runtime/compiler/graph/terms.h"

enum demand { BUILT = 0, OPEN = 1, COMPILED = 2, WHOLE = 4, OF_REALS = 8 };

/* Refuses a program that has failed, or that does not meet all the demands. */
bool check_state(const tutti_program *p, unsigned demands, struct fault *fault);
/* Refuses keys that are not for the compiled program, and a runtime that is one of several ranks.
 */
bool check_runnable(const tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
                    struct fault *fault);
/* Refuses a program whose ciphertexts each hold several rows. */
bool require_one_row(const tutti_program *p, struct fault *fault);
