/* "The exponential" in docs/conventional.md: from y = t / q0 K in the slots to exp(2 pi i t / q0),
 * by a polynomial on a short arc and then by squarings. */
#pragma once

#include "runtime/boot/step.h"

enum { POLYNOMIAL_LEVELS = 4, MOST_SQUARINGS = 12 };

/* The fewest levels in which it covers every t that the sparse secret can give. */
unsigned least_exponential_levels(const struct set *set);
/* q0 K, and the mean square of y. */
double exponential_unit(const struct set *set);
double exponential_mean_square(const struct set *set);
/* Gives the levels of the boot primes their scales, of which the highest is that of y. */
bool settle_exponential_scales(const struct reading *r, struct set *set);

/* This one ends in the exponential, for a table. */
extern const struct boot_step root_by_squarings;
/* This one goes on to the sine, and joins the lanes of complex slots. */
extern const struct boot_step sine_by_squarings;
