/* What decrypted numbers show of an overflow. Such numbers are wrong, and say much about the
 * secret.
 */
#pragma once

#include "runtime/ckks/facts.h"

enum flaw {
    FLAW_BEYOND_RANGE = 1,
    FLAW_STRAY = 2, /* imaginary parts, or differences between copies, far beyond the error */
    FLAW_NOT_WHOLE = 4,
    FLAW_WITNESS = 8,
};

/* All that decryption has found. */
struct decoded {
    double *values;    /* as many as the set holds */
    double *imaginary; /* of each real slot */
    double stray;      /* their stray_variance */
};

/* Of the rows of a batch. Slot s belongs to row s % rows. */
struct verdicts {
    uint32_t rows;
    bool *is_refused;
};

/* These take the same time whatever they find. */
unsigned find_flaws(const struct set *set, const struct facts *facts, struct decoded found);
/* For real slots. Also refuses each row that shows a flaw, and makes the values of all refused rows
 * NaN. Returns only the flaws of the whole. Uses up the imaginary parts. */
unsigned find_flaws_by_row(const struct set *set, const struct facts *facts, struct decoded found,
                           struct verdicts verdicts);
/* Fails, with the most telling of them. The range is that of the values, as their user has it. */
bool blame_flaws(struct range range, unsigned flaws, struct fault *fault);
