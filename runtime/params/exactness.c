#include "runtime/params/exactness.h"

#include "runtime/params/noise.h"
#include "runtime/params/tables.h"

#include <math.h>

/* Room for what estimates add to a weight: roundings of constants, and the product of two errors.
 */
#define SLACK 1.05

double unit_deviation(const struct set *set) {
    return sqrt(set->noise.table.fixed + set->noise.table.growing);
}

/* The variance that a product or a lowering adds when it takes a ciphertext to the last level. */
static double descent_variance(const struct set *set, unsigned level) {
    double scale = set->scales[set->entry_level];
    return level == set->entry_level
               ? 0
               : (double)set->noise.product[set->entry_level + 1] * set->slots / (scale * scale) *
                     strength_bound(set, set_copies(set));
}

static double input_variance(const struct set *set, unsigned level, double deviation,
                             double magnitude) {
    return deviation * deviation + descent_variance(set, level) + set->noise.opening.fixed +
           set->noise.opening.growing * magnitude * magnitude;
}

/* W results, and a constant. Errors may be the same in all of them, so their deviations add. */
static double allowed_variance(const struct set *set) {
    double weight = set->tables.weight;
    return input_variance(set, set->exit_level, SLACK * weight * unit_deviation(set),
                          (weight + 1) * set->tables.modulus / 2);
}

/* The noise of the way down to the last level is allowed for apart, so it does not count here. */
double error_weight(const struct set *set, unsigned level, double bias, double deviation) {
    double descended = descent_variance(set, set->exit_level) - descent_variance(set, level);
    return fmax(bias, sqrt(fmax(deviation * deviation - descended, 0))) / unit_deviation(set);
}

bool may_enter_table(const struct set *set, unsigned level, double bias, double deviation,
                     double magnitude) {
    return bias <= SLACK * set->tables.weight * unit_deviation(set) &&
           input_variance(set, level, deviation, magnitude) <= allowed_variance(set);
}

double failure_deviations(const struct set *set) {
    return error_threshold(set, SLACK * set->tables.weight) * threshold_share(set) /
           sqrt(allowed_variance(set));
}

/* Far out, erfc underflows, and its first term is as good. */
double log2_beyond(double deviations) {
    double x = deviations / M_SQRT2;
    return x < 20 ? log2(erfc(x)) : -(x * x + log(x * sqrt(M_PI))) / M_LN2;
}

double table_log2_failure(const struct set *set) {
    return fmax(log2_beyond(failure_deviations(set)), LEAST_LOG2_FAILURE);
}

double deviations_for(double log2_chance) {
    double low = 0, high = 64;
    for (unsigned step = 0; step < 32; step++)
        *(log2_beyond((low + high) / 2) > log2_chance ? &low : &high) = (low + high) / 2;
    return high;
}
