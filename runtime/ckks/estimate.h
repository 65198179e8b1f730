/* What is public about some slots of a ciphertext: a range for their values, and a bound on their
 * error. It follows from the set, from the operations and from what the user states, and never from
 * the values or the secret. */
#pragma once

#include "runtime/base/range.h"
#include "runtime/params/set.h"

/* It holds for each real number, and so for both parts of a complex one. An error is a bias, which
 * may be anything within its bound, plus random noise. */
struct estimate {
    struct range range;
    double bias;
    double deviation; /* of the noise in one slot, as it is decrypted */
    double in_ring;   /* of that in one slot of the ring, before the mean over the copies */
    /* Slots may share noise, as they do after a sum. A weighted sum of slots has no more noise than
     * it would if each had independent noise of this deviation. */
    double joint;
};

/* With noise of that variance in each coefficient, at the scale of `level`. */
struct estimate with_noise(const struct set *set, struct estimate e, double variance,
                           unsigned level);
/* With its error multiplied by `gain`. */
struct estimate amplified(struct estimate e, double gain);
/* With the error of `other` too. Two errors may be the same one, so their deviations add. */
struct estimate with_error_of(struct estimate e, struct estimate other);
/* One that holds for the slots of both. */
struct estimate estimate_union(struct estimate a, struct estimate b);

/* What the worst of `count` decrypted values exceeds less than once in 100,000 ciphertexts. It
 * includes decryption's mask. */
double worst_error(const struct set *set, const struct estimate *e, size_t count);
/* With a worst error that is known by other means. */
struct estimate with_worst_error(const struct set *set, struct estimate e, size_t count,
                                 double error);
/* How far below the range's magnitude an error lies; and the worst error. */
double bits_left(struct range range, double error);
double estimated_bits(const struct set *set, const struct estimate *e, size_t count);

/* The error of plain values that are encoded at `scale`. `largest` is the largest magnitude among
 * them, and `norm` the root of the sum of their squares. */
struct estimate encoding_error(const struct set *set, double scale, double largest, double norm);
/* The part of that error which does not act as noise. */
double lost_in_encoding(const struct set *set, double scale, double largest, double norm);
