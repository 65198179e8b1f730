/* What keeps integers exact: the error that the input of a table may have, and the chance that a
 * value is wrong all the same. Deviations are those of the worst slot. */
#pragma once

#include "runtime/params/set.h"

/* No model of the noise holds further out than this, so no smaller chance is stated. */
enum { LEAST_LOG2_FAILURE = -1024 };

/* The deviation of the worst table's result. */
double unit_deviation(const struct set *set);
/* The errors of a ciphertext at `level`, in results of the worst table. */
double error_weight(const struct set *set, unsigned level, double bias, double deviation);
/* Whether a ciphertext at `level` with those errors and values of that magnitude may enter a table.
 */
bool may_enter_table(const struct set *set, unsigned level, double bias, double deviation,
                     double magnitude);
/* How many deviations of such an input lie before the threshold. */
double failure_deviations(const struct set *set);
/* log2 of the chance that one value is wrong after one bootstrap. */
double table_log2_failure(const struct set *set);
/* The first gives log2 of the chance that a Gaussian exceeds that many deviations, on either side.
 * The second is its inverse. */
double log2_beyond(double deviations);
double deviations_for(double log2_chance);
