/* Which sets may protect data. A safe set is shown to have 128 bits of security, and its exact
 * results hardly ever fail, since a failure can reveal the secret. Only the caller can allow any
 * other set, and never a file. */
#pragma once

#include "runtime/params/set.h"

/* log2 of the chance that one gate fails, or one integer in a bootstrap. It is minus infinity if
 * the set has neither. */
double set_log2_failure(const struct set *set);
bool is_safe(const struct set *set);

/* One line on why it is not safe, or on why its security is disputed. Otherwise it is empty. */
struct safety_note {
    char text[320];
};
struct safety_note safety_note(const struct set *set);

/* Refuses a set on which no keys or ciphertexts may be made. */
bool require_allowed(const struct set *set, struct fault *fault);
/* For the set of a file. It refuses one that is known to be insecure. One that is only unsafe
 * opens, so that stored keys still compute and decrypt, but nothing new is made on it. */
bool admit_stored_set(struct set *set, bool allow_insecure, struct fault *fault);
