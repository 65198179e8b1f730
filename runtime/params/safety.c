#include "runtime/params/safety.h"

#include "runtime/params/exactness.h"
#include "runtime/params/gates.h"
#include "runtime/params/security.h"

#include <math.h>
#include <stdio.h>

enum { MOST_LOG2_FAILURE = -60 };

double set_log2_failure(const struct set *set) {
    if (set_has_integers(set))
        return table_log2_failure(set);
    return set_has_gates(set)
               ? fmax(log2_failure(set, predicted_noise(set).total), LEAST_LOG2_FAILURE)
               : -INFINITY;
}

bool is_safe(const struct set *set) {
    return set->verdict == SECURE && set_log2_failure(set) <= MOST_LOG2_FAILURE;
}

struct safety_note safety_note(const struct set *set) {
    struct safety_note note = {""};
    if (set->verdict != SECURE)
        snprintf(note.text, sizeof note.text, "%s%s is %s: %s",
                 set->scheme == SCHEME_SHIP ? "SHIP's " : "", set->name,
                 verdict_names[set->verdict], assess_security(set).reason);
    else if (!is_safe(set))
        snprintf(note.text, sizeof note.text,
                 "%s of %s fails with probability 2^%.0f, and failures can leak the secret; for "
                 "real use, take %s",
                 set_has_gates(set) ? "a gate" : "an integer", set->name, set_log2_failure(set),
                 set_has_gates(set) ? DEFAULT_GATE_SET : "a set that fails less than once in 2^60");
    else if (is_disputed(set))
        snprintf(note.text, sizeof note.text,
                 "the security of %s is disputed, and a stricter table puts it a little under 128 "
                 "bits; LL13s and the sets of tutti choose are within both",
                 set->name);
    return note;
}

bool require_allowed(const struct set *set, struct fault *fault) {
    return set->is_allowed ||
           fail(fault, FAULT_INSECURE,
                "%s; for experiments only, give --insecure, or allow_insecure in C",
                safety_note(set).text);
}

bool admit_stored_set(struct set *set, bool allow_insecure, struct fault *fault) {
    set->is_allowed |= allow_insecure;
    return set->verdict != INSECURE || require_allowed(set, fault);
}
