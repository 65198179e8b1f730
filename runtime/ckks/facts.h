/* All that is known of a ciphertext without the secret. */
#pragma once

#include "runtime/ckks/estimate.h"

/* What the slots beyond a ciphertext's values hold. */
enum padding {
    PADDING_ZERO = 0,   /* also where there are none */
    PADDING_COPIES = 1, /* every slot is the same, as after a sum */
    PADDING_ANY = 2,
    PADDING_MOVED = 3, /* zeros, and values that a rotation has moved there */
    PADDING_MIXED = 4, /* such values, and anything else */
};

/* Why decryption would refuse a ciphertext. Files hold these numbers. Only stored ones have those
 * before DEFECT_TOO_SMALL, since an operation fails where its result would get one. */
enum defect {
    DEFECT_NONE = 0,
    DEFECT_NO_BITS = 1,
    DEFECT_POLYNOMIAL = 2,
    DEFECT_INTERVAL = 3,
    DEFECT_LEVEL = 4,
    DEFECT_BOOTSTRAP = 5,
    DEFECT_DRIFT = 6, /* this and the next are within the estimate, and so do no harm */
    DEFECT_UNUSED_NOISE = 7,
    DEFECT_LEFT_OUT = 8,
    DEFECT_EARLIER_LEVEL = 9,
    DEFECT_TOO_SMALL = 10, /* for its error, though it may still be a term of something larger */
    DEFECT_COUNT,
};

/* How far the estimates can be trusted. A result has the least of its operands'. */
enum trust {
    RANGE_UNKNOWN, /* bits, and what comes of a file without an estimate */
    RANGE_ASSUMED, /* nobody has checked or stated it, so the values may exceed it */
    RANGE_BINDING,
};

struct facts {
    unsigned level;
    enum padding padding;
    size_t count; /* of the values or bits that were put in */
    enum trust trust;
    enum defect defect;
    unsigned bootstraps;    /* on the longest way to it */
    struct estimate values; /* of the first `count` */
    struct estimate unused; /* of the other slots */
    struct range total;     /* of the sum of all slots */
    /* The imaginary part of a slot is beyond this if the result is wrong; or 0. See witness.h. */
    double witness;
};

/* Of a new ciphertext of `count` values in that range. */
struct facts fresh_facts(const struct set *set, size_t count, unsigned level, bool is_public,
                         struct range range);

/* The slots that the values take. */
size_t used_slots(const struct set *set, const struct facts *facts);
/* The estimate that holds for every slot. */
struct estimate all_slots(const struct set *set, const struct facts *facts);

/* Gives a result the trust, the defect and the bootstraps that follow from its operands'. */
void inherit_facts(struct facts *result, struct facts x, struct facts y);
/* Gives the values that estimate, and forgets what was known of the rest beyond the padding. */
void assume_estimate(const struct set *set, struct facts *facts, struct estimate e);
/* Makes the estimates finite, and as narrow as the padding and the count allow. */
void tidy_facts(const struct set *set, struct facts *facts);

/* Whether they agree in their shape and their estimates. */
bool are_facts_equal(const struct facts *a, const struct facts *b);

/* The cause and the remedy, or NULL for a defect that does no harm. */
const char *defect_text(enum defect defect);
/* Fails: `job` cannot carry a ciphertext's witness. */
bool blame_lost_witness(const char *job, struct fault *fault);
