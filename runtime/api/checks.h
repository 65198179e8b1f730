/* Checks of the caller's objects. */
#pragma once

#include "runtime/api/status.h"
#include "runtime/ckks/ciphertext.h"
#include "runtime/nodes/objects.h"
#include "runtime/params/safety.h"

bool require_ckks(const struct set *set, struct fault *fault);
bool require_reals(const struct set *set, struct fault *fault);
bool require_gates(const struct set *set, struct fault *fault);
/* Refuses a ciphertext that is empty, or not under the secret that `owner` belongs to. */
bool check_owner_of(const tutti_ciphertext *x, const struct lineage *owner, const char *owner_name,
                    struct fault *fault);
/* Also refuses an array of wide integers. */
bool check_lineage(const tutti_ciphertext *x, const struct lineage *owner, const char *owner_name,
                   struct fault *fault);
bool check_range(struct range range, struct fault *fault);
/* Refuses a NULL among a function's inputs and outputs, and an output that comes twice. */
bool check_ciphertexts(const char *function, const tutti_ciphertext *const *x, size_t x_count,
                       tutti_ciphertext *const *out, size_t out_count, struct fault *fault);
