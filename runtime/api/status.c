#include "runtime/api/status.h"

#include "runtime/ckks/polynomial.h"
#include "runtime/fhew/lwe.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)FAULT_INVALID == TUTTI_INVALID && (int)FAULT_MEMORY == TUTTI_NO_MEMORY &&
                   (int)FAULT_UNSUPPORTED == TUTTI_UNSUPPORTED &&
                   (int)FAULT_INSECURE == TUTTI_INSECURE && (int)FAULT_LEVEL == TUTTI_WRONG_LEVEL &&
                   (int)FAULT_MISMATCH == TUTTI_MISMATCH && (int)FAULT_FILE == TUTTI_BAD_FILE &&
                   (int)FAULT_SYSTEM == TUTTI_SYSTEM && (int)FAULT_STOPPED == TUTTI_STOPPED &&
                   (int)FAULT_UNRELIABLE == TUTTI_UNRELIABLE,
               "a fault's kind is its status");

_Static_assert((int)MAX_WORKERS == TUTTI_MAX_THREADS && (int)MAX_SERIES == TUTTI_MAX_COEFFICIENTS &&
                   (int)MOST_BITS == TUTTI_MAX_BITS,
               "the header states the limits");

const char *tutti_version(void) {
    return TUTTI_VERSION;
}

tutti_status status_of(bool succeeded, const struct fault *fault, tutti_error *error) {
    if (succeeded)
        return TUTTI_OK;
    if (error) {
        error->status = (tutti_status)fault->kind;
        snprintf(error->message, sizeof error->message, "%s", fault->message);
    }
    return (tutti_status)fault->kind;
}

bool require_all(struct fault *fault, const char *function, const char *names,
                 const void *const *pointers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(names, ",");
        if (!pointers[i])
            return fail(fault, FAULT_INVALID, "%s: %.*s is NULL", function, (int)length, names);
        names += length + strspn(names + length, ", ");
    }
    return true;
}
