/* Every constant here decides what keys hold, and so belongs to a revision. */
#include "runtime/params/circuit.h"

#include "kernels/scalar.h"
#include "runtime/params/ladder.h"

#include <math.h>

/* So that a table's largest coefficients weigh about as much as the other factors do. */
double table_amplitude(const struct set *set) {
    return fmax(set->tables.modulus / 16.0, 0.25);
}

bool ends_in_the_mean(const struct set *set) {
    return set->slots == 1 && set_levels(set) == 0 && !set->tables.depth;
}

static double last_product_scale(const struct set *set, unsigned level) {
    if (!set_has_tables(set))
        return set->scales[level] * set_sine_gain(set) * set_sine_gamma(set) / (4 * M_PI);
    return set->scales[level] *
           (set->tables.depth
                ? 1
                : table_amplitude(set) * (ends_in_the_mean(set) ? 2 * set->harmonics : 1));
}

double product_scale(const struct set *set, unsigned level) {
    unsigned last = product_end(set);
    double scale = last_product_scale(set, last);
    while (++last <= level)
        scale = sqrt(scale * level_ratio(set, last));
    return scale;
}

static bool spends_accmul_prime(const struct set *set) {
    return set->has_accmul_prime && !set_has_ladder(set);
}

unsigned first_product_level(const struct set *set) {
    return set->factor_level + spends_accmul_prime(set);
}

unsigned level_after_product(const struct set *set, unsigned level) {
    return level - 1 - (spends_accmul_prime(set) && level > set->factor_level);
}

double factor_scale(const struct set *set) {
    double scale = product_scale(set, set->factor_level);
    return spends_accmul_prime(set) ? scale * sqrt((double)set->primes[set->factor_level + 1])
                                    : scale;
}

basis accmul_aux(const struct set *set) {
    if (set_has_ladder(set))
        return set->ladder.accmul_aux;
    return set->has_accmul_prime ? 0 : set_aux_primes(set);
}

static double accumulator_scale(const struct set *set) {
    return factor_scale(set) * basis_modulus(set, accmul_aux(set));
}

/* The scales of key rows and of roots multiply to the accumulator's. The paper gives the roots P.
 * The fast circuit moves scale to the key until the key's noise, sigma sqrt(rows) a coefficient,
 * counts as little as the roots' rounding, sqrt(1 / 12). Neither may exceed what an integer holds.
 */
double root_scale(const struct set *set) {
    double scale = set_aux_modulus(set), product = accumulator_scale(set);
    if (set->circuit == CIRCUIT_FAST)
        scale = sqrt(product / (ERROR_SIGMA * sqrt(12.0 * set_block(set) / set->subring)));
    return fmin(fmax(scale, product / 0x1p60), 0x1p60);
}

double key_scale(const struct set *set) {
    return accumulator_scale(set) / root_scale(set);
}

/* Switching keys at a product's scale adds no noise to speak of. So the fast circuit leaves the
 * last rescaling to twice_imaginary, except for one slot, where that noise averages out. */
bool rescales_last(const struct set *set) {
    if (set_has_tables(set))
        return !set->tables.depth && !ends_in_the_mean(set);
    return set->circuit == CIRCUIT_FAST && set->opens_with_s2c;
}

unsigned sparse_digits(const struct set *set) {
    return (bit_length(set->primes[0]) + set->digit_bits - 1) / set->digit_bits;
}

double s2c_spare_variance(const struct set *set) {
    double digit_variance = (1U << 2 * set->digit_bits) / 12.0;
    return sparse_digits(set) * digit_variance * set_degree(set) * ERROR_SIGMA * ERROR_SIGMA / 4;
}

/* A baby step costs about twice a giant step that has one digit, and a geometric matrix has work
 * that grows with the square of the babies. */
unsigned baby_steps_for(unsigned diagonals, bool is_geometric) {
    return 1U << bit_length((diagonals - 1) / (is_geometric ? 2 : 1)) / 2;
}
