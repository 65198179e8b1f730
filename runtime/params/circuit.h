/* The scales and counts that several steps of a bootstrap share.
 * docs/bootstrap.md derives the scales, under "Scales". */
#pragma once

#include "runtime/params/set.h"

/* This is A in docs/tables.md. With spare slots, block 0 weighs harmonic k by c_k / 2A, which may
 * be up to LARGEST_TABLE_WEIGHT. */
double table_amplitude(const struct set *set);
enum { LARGEST_TABLE_WEIGHT = 8 };
/* One integer with no level is only added and bootstrapped, which reads coefficient 0 alone. That
 * is the mean of the slots, so its harmonics need no trace and no conjugation. */
bool ends_in_the_mean(const struct set *set);

/* The scale of the product at `level`. It is chosen so that twice the final product's imaginary
 * part is the message, at its level's own scale. */
double product_scale(const struct set *set, unsigned level);

/* The level and the scale at which the product takes its factors. */
unsigned first_product_level(const struct set *set);
double factor_scale(const struct set *set);
/* The level that a product at `level` is rescaled to. */
unsigned level_after_product(const struct set *set, unsigned level);
/* The primes that accumulators have beyond that level's, and are divided by. */
basis accmul_aux(const struct set *set);

/* The scales of AccMul's plaintexts and of its key rows. */
double root_scale(const struct set *set);
double key_scale(const struct set *set);
/* Whether the product's last rescaling waits until after Im2. */
bool rescales_last(const struct set *set);

/* The number of digits in the switch to the sparse key, and the variance that S2C may add unnoticed
 * beside that switch. */
unsigned sparse_digits(const struct set *set);
double s2c_spare_variance(const struct set *set);

enum { LEAST_GEOMETRIC = 64 }; /* fewer diagonals are cheaper to store */

unsigned baby_steps_for(unsigned diagonals, bool is_geometric);
