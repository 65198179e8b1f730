/* Changes of basis: to coefficients and back, and rounded division. */
#pragma once

#include "runtime/ring/recorder.h"

/* The centred residue of x modulo the product of `primes`, at most MAX_LIMBS of them. Any pending
 * automorphism stays pending: it commutes with taking a centred residue. */
struct coeffs poly_decompose(struct recorder *r, struct poly x, basis primes);
/* The same of x y, whose rows are made by the tasks that transform them. */
struct coeffs poly_decompose_product(struct recorder *r, struct poly x, struct poly y,
                                     basis primes);
/* Makes x known on all of `primes`, as one of `alike` that share the current portion. */
struct poly coeffs_transform_among(struct recorder *r, const struct coeffs *x, basis primes,
                                   unsigned alike);

static inline struct poly coeffs_transform(struct recorder *r, const struct coeffs *x,
                                           basis primes) {
    return coeffs_transform_among(r, x, primes, 1);
}

/* x divided by the product of `dropped`, to nearest. `dropped` must include x.aux. */
struct poly poly_divide(struct recorder *r, struct poly x, basis dropped);
/* x times the modulus of `target` over its own, to nearest: it gains any primes that it lacks. */
struct poly poly_rescale(struct recorder *r, struct poly x, basis target);

/* The coefficients modulo one prime, in [0, p). */
value poly_coefficients(struct recorder *r, struct poly x, unsigned prime);
/* Digit `index` in balanced base 2^bits of such coefficients. */
struct coeffs coefficients_digit(struct recorder *r, value coefficients, unsigned prime,
                                 unsigned bits, unsigned index, unsigned count);
