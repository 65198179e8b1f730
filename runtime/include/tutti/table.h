/* Tables that a bootstrap applies, on a set such as "INT13", "INT14", "BIT13" or "FUN13". The rules
 * of tutti.h hold. The keys do not depend on the table, and tutti_bootstrap applies the identity.
 *
 * On a set with a modulus p, values are exact integers. Sums, and products by whole numbers, wrap
 * around. Each ciphertext has a weight, which is at most 1 when it is fresh or bootstrapped.
 * Weights add in a sum, and a factor k multiplies one by the least magnitude of k modulo p. A call
 * whose result would exceed the set's weight gives TUTTI_WRONG_LEVEL. */
#ifndef TUTTI_TABLE_H
#define TUTTI_TABLE_H

#include <tutti/tutti.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* 0 and NaN without a modulus. */
unsigned tutti_set_input_weight(const tutti_set *set);
double tutti_ciphertext_weight(const tutti_ciphertext *ciphertext);

/* It takes m to entries[m]. There are p of them, each a whole number below p. */
tutti_status tutti_table_create(const tutti_set *set, const double *entries, size_t count,
                                tutti_table **table, tutti_error *error);
/* For real numbers in [-1, 1]: "relu", "abs", "sign", "sigmoid", "tanh", "gelu" or "exp". The
 * sign is smoothed, as tanh 20x. */
tutti_status tutti_table_of_name(const tutti_set *set, const char *name, tutti_table **table,
                                 tutti_error *error);
/* Calls your function now: at 0 to p - 1, or at points of [-1, 1], where it should keep within 2.
 */
tutti_status tutti_table_of_function(const tutti_set *set,
                                     double (*function)(double x, void *context), void *context,
                                     tutti_table **table, tutti_error *error);
/* It gives value i the table parts[i]. A set that evaluates powers, such as "INT14", cannot. */
tutti_status tutti_table_for_each_value(const tutti_set *set, const tutti_table *const *parts,
                                        size_t count, tutti_table **table, tutti_error *error);
/* A table never changes, and threads may share it. */
void tutti_table_free(tutti_table *table);

/* How far its series is from its function on [-1, 1], at most; 0 for integers. */
double tutti_table_error(const tutti_table *table);

/* A bootstrap whose result is the table's. The range of real numbers must lie in [-1, 1]. */
tutti_status tutti_lookup(tutti_runtime *runtime, const tutti_keys *keys, const tutti_table *table,
                          const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error);
/* out[i] gets tables[i] of x[i], in fewer passes over the keys. Neighbours that have the same x
 * share work, and by powers nearly all of it. Outputs must differ. */
tutti_status tutti_lookup_batch(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_table *const *tables, const tutti_ciphertext *const *x,
                                tutti_ciphertext *const *out, size_t count, tutti_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
