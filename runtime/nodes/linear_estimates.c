/* The estimates of sums and matrices, whose results mix the errors of many slots. */
#include "runtime/nodes/estimates.h"
#include "runtime/nodes/matrix.h"
#include "runtime/params/grouping.h"

#include <stdlib.h>

/* With another deviation, to which that in the ring keeps its proportion. */
static struct estimate with_deviation(struct estimate e, double deviation) {
    e.in_ring *= deviation / e.deviation;
    e.deviation = deviation;
    return e;
}

/* The noise of a step's key switch is added up by the steps that follow: n times in all. */
void estimate_sum(const struct set *set, struct facts *sum, const struct facts *x,
                  unsigned switches) {
    if (x->trust == RANGE_UNKNOWN || set->slots == 1)
        return;
    const struct estimate *values = &x->values, *unused = &x->unused;
    double n = set->slots, used = (double)used_slots(set, x), rest = n - used;
    double deviation = fmin(hypot(sqrt(used) * values->joint, sqrt(rest) * unused->joint),
                            used * values->deviation + rest * unused->deviation);
    struct estimate e = with_deviation(all_slots(set, x), deviation);
    e = with_noise(set, e, n * set->noise.rotation[x->level] * switches / log2(n), x->level);
    e.range = x->total;
    e.bias = used * values->bias + rest * unused->bias;
    e.joint = sqrt(n) * e.deviation;
    assume_estimate(set, sum, e);
    tidy_facts(set, sum);
}

/* The two parts' estimates have each counted the error of x, which a slot gets only once. */
void estimate_rotated_values(const struct set *set, struct facts *rotated, const struct facts *x) {
    rotated->values = with_error_of(rotated->values, amplified(x->values, -1));
    rotated->values.range = x->values.range;
    rotated->total = x->padding == PADDING_ZERO ? x->total : ANY_RANGE;
    tidy_facts(set, rotated);
}

struct range matrix_range(const tutti_matrix *matrix, struct range x) {
    struct range range = {INFINITY, -INFINITY};
    for (size_t row = 0; row < matrix->rows; row++)
        range = range_union(range, range_weighted(x, matrix->row_sums[row]));
    return range;
}

static int compare_numbers(const void *left, const void *right) {
    double x = *(const double *)left, y = *(const double *)right;
    return (x > y) - (x < y);
}

/* The ordered pairs of numbers that lie within `distance`, each with itself too. Sorts them. */
static double close_pairs(double *numbers, size_t count, double distance) {
    double pairs = 0;
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    for (size_t i = 0, first = 0; i < count; i++) {
        while (numbers[i] - numbers[first] > distance)
            first++;
        pairs += 2 * (double)(i - first) + 1;
    }
    return pairs;
}

/* Each diagonal is a plain vector, whose rounding meets every slot of x. Roundings add as noise
 * does, except that diagonals which are nearly equal, but for their sign, have the same one. What
 * the encoding loses of small entries may add up along a row too. */
static struct estimate diagonals_error(const struct set *set, const struct facts *x,
                                       const tutti_matrix *matrix, double factor,
                                       double *fingerprints) {
    double scale = set->scales[x->level], lost = 0;
    size_t count = 0;
    for (size_t d = 0; d < set->slots; d++) {
        struct diagonal diagonal = diagonal_of(matrix, set->slots, d);
        if (diagonal.largest == 0)
            continue;
        fingerprints[count++] = factor * fabs(diagonal.fingerprint);
        lost += lost_in_encoding(set, scale, factor * diagonal.largest,
                                 factor * sqrt(diagonal.squares));
    }
    struct estimate all = all_slots(set, x);
    struct estimate e = amplified(encoding_error(set, scale, 0, 1),
                                  sqrt(close_pairs(fingerprints, count, set->slots / scale / 4)));
    e = with_error_of(e, (struct estimate){.deviation = lost / 5, lost / 5, lost / 5});
    return amplified(e, (magnitude_of(all.range) + worst_error(set, &all, set->slots)) *
                            (set->complex_slots ? M_SQRT2 : 1));
}

/* A bias may have the signs of a row, and so meets the sum of its magnitudes. Noise meets the row's
 * norm, unless the slots share it. The input passes a few rotations on its way to a diagonal. */
void estimate_matrix(const struct set *set, struct facts *product, const struct facts *x,
                     const tutti_matrix *matrix, double factor, unsigned diagonals,
                     double *scratch) {
    if (x->trust == RANGE_UNKNOWN)
        return;
    double rotations = set->noise.rotation[x->level] * (1 + log2(diagonals + 1) / 2),
           row_sum = magnitude_of(matrix_range(matrix, (struct range){-1, 1})),
           rescalings = diagonals * diagonals <= set->slots ? diagonals + 1 : 1;
    struct estimate in = with_noise(set, x->values, rotations, x->level);
    struct estimate e = with_deviation(in, fmin(matrix->norm * in.joint, row_sum * in.deviation));
    e.bias = row_sum * in.bias;
    e.joint = fmin(matrix->stretch * in.joint, sqrt((double)matrix->rows) * e.deviation);
    struct estimate own = with_noise(set, diagonals_error(set, x, matrix, fabs(factor), scratch),
                                     rescalings * rounding_variance(set), x->level - 1);
    e = amplified(e, fabs(factor));
    product->values = (struct estimate){range_scaled(matrix_range(matrix, in.range), factor),
                                        e.bias + own.bias, hypot(e.deviation, own.deviation),
                                        hypot(e.in_ring, own.in_ring), hypot(e.joint, own.joint)};
    product->unused = own;
    product->total = ANY_RANGE;
    tidy_facts(set, product);
}
