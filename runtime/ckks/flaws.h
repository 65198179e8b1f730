/* What decrypted numbers show of an overflow. Such numbers are wrong, and say much about the
 * secret.
 */
#pragma once

#include "runtime/ckks/facts.h"

enum flaw {
    FLAW_BEYOND_RANGE = 1,
    FLAW_STRAY = 2, /* imaginary parts, or differences between copies, far beyond the error */
    FLAW_NOT_WHOLE = 4,
};

/* All that the set's `values` show; `stray` is their stray_variance. Its time shows nothing. */
unsigned find_flaws(const struct set *set, const struct facts *facts, const double *values,
                    double stray);
/* Fails, with the first of them. */
bool blame_flaws(const struct facts *facts, unsigned flaws, struct fault *fault);
