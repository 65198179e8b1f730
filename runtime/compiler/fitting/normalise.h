/* Rewrites a program so that the values of each term are alike in size. A ciphertext has one noise
 * for all its slots, so each value then keeps as many bits as the others. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* `to` has the inputs, with their units, and gets the other terms and the outputs. `seen` has the
 * range of each value of each term of `from`. */
bool normalise_terms(tutti_program *to, const tutti_program *from, struct range *const *seen,
                     struct fault *fault);
