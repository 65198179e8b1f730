/* From a formula and its inputs to a list of nodes, and to results. */
#pragma once

#include "runtime/nodes/nodes.h"
#include "runtime/words/formula.h"

/* Each array has all the inputs, or all the outputs, one after the other. Not for a forest. */
bool evaluate_formula(const struct formula *f, const uint64_t *inputs, uint64_t *outputs,
                      struct fault *fault);
/* The nodes for one row of fresh inputs, which can be priced but not run. The caller frees them. */
bool typical_run(const struct formula *f, const struct set *set, struct nodes *list,
                 struct fault *fault);
/* The caller has checked that the inputs are under the keys. */
bool run_formula(tutti_runtime *runtime, const tutti_keys *keys, const struct formula *f,
                 const tutti_ciphertext *const *inputs, tutti_ciphertext *const *outputs,
                 struct fault *fault);
