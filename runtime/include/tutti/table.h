/* A table is a function that a bootstrap applies, on a set such as "INT13", "INT14", "BIT13",
 * "FUN13" or "FUN14". The rules of tutti.h hold. The keys do not depend on the table, and
 * tutti_bootstrap applies the identity.
 *
 * On a set with a modulus p, values are exact integers. Sums, and products by whole numbers, wrap
 * around. Each ciphertext has a weight, which measures its noise, and is at most 1 when it is fresh
 * or bootstrapped. Weights add in a sum, and a factor k multiplies a weight by the least magnitude
 * of k modulo p. A call whose result would exceed the set's input weight gives
 * TUTTI_WRONG_LEVEL. */
#ifndef TUTTI_TABLE_H
#define TUTTI_TABLE_H

#include <tutti/tutti.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The greatest weight that the set allows, and the weight that a ciphertext has. On a set without a
 * modulus, they are 0 and NaN. */
unsigned tutti_set_input_weight(const tutti_set *set);
double tutti_ciphertext_weight(const tutti_ciphertext *ciphertext);

/* Makes the table that takes m to entries[m]. There must be p entries, each a whole number below
 * p. */
tutti_status tutti_table_create(const tutti_set *set, const double *entries, size_t count,
                                tutti_table **table, tutti_error *error);
/* Makes a table for real numbers in [-1, 1] from a name: "relu", "abs", "sign", "sigmoid", "tanh",
 * "gelu" or "exp". The sign is smoothed, as tanh 20x. */
tutti_status tutti_table_of_name(const tutti_set *set, const char *name, tutti_table **table,
                                 tutti_error *error);
/* Makes a table by sampling your function, which is called only during this call. For integers it
 * is called at 0 to p - 1. For real numbers it is called at points of [-1, 1], and its results
 * should lie in [-2, 2]. */
tutti_status tutti_table_of_function(const tutti_set *set,
                                     double (*function)(double x, void *context), void *context,
                                     tutti_table **table, tutti_error *error);
/* Makes a table that applies parts[i] to value i. A set that evaluates its tables by powers, such
 * as "INT14", cannot do that; see docs/tables.md. */
tutti_status tutti_table_for_each_value(const tutti_set *set, const tutti_table *const *parts,
                                        size_t count, tutti_table **table, tutti_error *error);
/* A table never changes, and threads may share it. */
void tutti_table_free(tutti_table *table);

/* A bootstrap applies a series that approximates the table's function. This is the greatest
 * distance between the two on [-1, 1], and 0 for integers. */
double tutti_table_error(const tutti_table *table);

/* Bootstraps x and applies the table. For real numbers, the range of x must lie in [-1, 1]. */
tutti_status tutti_lookup(tutti_runtime *runtime, const tutti_keys *keys, const tutti_table *table,
                          const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error);
/* Applies tables[i] to x[i] and writes out[i], in fewer passes over the keys than single calls
 * take. Consecutive entries with the same x share work, and nearly all of it on a set that
 * evaluates by powers. The outputs must be distinct ciphertexts. */
tutti_status tutti_lookup_batch(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_table *const *tables, const tutti_ciphertext *const *x,
                                tutti_ciphertext *const *out, size_t count, tutti_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
