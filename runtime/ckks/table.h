/* A table, as the series Re sum c_k z^k in the root of unity z that a bootstrap makes of a value.
 */
#pragma once

#include "runtime/base/range.h"
#include "runtime/params/identity.h"
#include "runtime/ring/slots.h"

/* One allocation, for free. A failure gives NULL. */
struct tutti_table {
    struct set_identity set;
    unsigned terms;
    size_t count; /* of its series: 1 for all values, or one for each */
    bool is_identity;
    struct range range;  /* of its results, unreduced */
    double error, slope; /* of a function: the largest of its series on [-1, 1] */
    double load;         /* see struct set_noise */
    struct complex coefficients[];
};

/* What a replay gives its tasks. The slots from `live` on are zero, and stay so. */
struct table_use {
    const struct tutti_table *table;
    uint32_t live;
};

/* p whole numbers below the modulus. */
struct tutti_table *table_of_entries(const struct set *set, const double *entries, size_t count,
                                     struct fault *fault);
/* Takes the function at 0 to p - 1, or fits a series to it on [-1, 1]. */
struct tutti_table *table_of_function(const struct set *set,
                                      double (*function)(double x, void *context), void *context,
                                      struct fault *fault);
/* Fits a series of real numbers on [-reach, reach], which must leave a part of the period. */
struct tutti_table *table_reaching(const struct set *set,
                                   double (*function)(double x, void *context), void *context,
                                   double reach, struct fault *fault);
/* `factor` times a series of real numbers that was fitted before. */
struct tutti_table *table_of_series(const struct set *set, const struct complex *coefficients,
                                    double factor, struct fault *fault);
struct tutti_table *table_identity(const struct set *set, struct fault *fault);
/* Value i gets table i. */
struct tutti_table *table_for_each_value(const struct set *set,
                                         const struct tutti_table *const *tables, size_t count,
                                         struct fault *fault);

/* Coefficient k for a value; 0 beyond the series or the live slots. */
struct complex table_coefficient(const struct table_use *use, uint32_t value, unsigned k);
/* At a real x, with the period of the set's gamma. */
double series_at(const struct complex *coefficients, unsigned terms, double period, double x);
