/* Sets whose bootstrap applies a table. docs/tables.md derives what is here. */
#pragma once

#include "runtime/params/fields.h"

/* Reads the settings of tables, once the slots are known, and decides between spare slots and
 * powers. */
bool resolve_tables(const struct reading *r, struct set *set);

/* The part that harmonic k has, in the flattest series of the set's degree, of what it has in a
 * table's discrete Fourier transform. */
double flattening(const struct set *set, unsigned k);

/* These describe the worst table of the set's modulus. The first is the sum of its squared
 * coefficients. The second is the factor by which it multiplies an error in the magnitude of its
 * root of unity. */
double worst_series_power(const struct set *set);
double worst_radial_gain(const struct set *set);

/* The input error at which a chain of the worst tables, with that weight between them, stops
 * shrinking. */
double error_threshold(const struct set *set, double weight);
/* The share of it that counts against the noise, which can also get there in several steps. */
double threshold_share(const struct set *set);
