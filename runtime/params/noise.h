/* What estimates need to know of errors in general: the sine's bias, and how far noise strays.
 * runtime/boot/prediction.h predicts the noise of a bootstrap. */
#pragma once

#include "runtime/params/set.h"

/* The most that the secret's squared magnitude may be, as the mean of `slots` neighbouring or
 * evenly spaced slots, and over its mean in all. Keys of integers are drawn again until it holds.
 */
double strength_bound(const struct set *set, double slots);

/* The deviations that a decrypted value's noise and mask exceed at those odds, if the secret
 * multiplies all the noise in as many slots as `spread`. */
double masked_deviations(double odds, double spread);

/* The largest error that the sine alone makes on values of at most that magnitude. */
double sine_error(const struct set *set, double magnitude);
/* The sine's signed error on one value. */
double sine_bias(const struct set *set, double x);

/* Whether a bootstrap's sine works on the values, or else on the coefficients of their encoding. */
static inline bool refreshes_values(const struct set *set) {
    return !set->closes_with_s2c;
}

/* How many times the set's slots are repeated over the N/2 slots of the ring. */
static inline double set_copies(const struct set *set) {
    return set_degree(set) / 2.0 / set->slots;
}
