#include "runtime/nodes/remarks.h"

#include "runtime/nodes/matrix.h"
#include "runtime/params/grouping.h"
#include "runtime/params/noise.h"

#include <stdlib.h>

/* ---- What the builder of a list knows ---- */

void as_stated(const struct set *set, struct node *node, const struct facts *origin) {
    (void)origin;
    struct facts *facts = &node->facts;
    struct estimate e = facts->values;
    facts->count = node->remark.count;
    facts->padding = node->remark.padding;
    e.range = node->remark.range;
    e.bias += node->remark.bias;
    assume_estimate(set, facts, e);
    if (facts->trust != RANGE_UNKNOWN)
        facts->trust = RANGE_BINDING;
}

/* The trials had fresh inputs. Whatever noisier ones add by the rules comes on top. */
void as_tried(const struct set *set, struct node *node, const struct facts *origin) {
    (void)origin;
    struct facts *facts = &node->facts;
    if (facts->trust == RANGE_UNKNOWN)
        return;
    double ruled = worst_error(set, &facts->values, facts->count),
           error = node->remark.tried + fmax(ruled - node->remark.ruled, 0);
    if (error < ruled)
        assume_estimate(set, facts, with_worst_error(set, facts->values, facts->count, error));
    if (node->remark.is_typical)
        facts->trust = RANGE_ASSUMED;
}

void as_recounted(const struct set *set, struct node *node, const struct facts *origin) {
    (void)origin;
    struct estimate e = all_slots(set, &node->facts);
    node->facts.count = node->remark.count;
    node->facts.padding = node->remark.padding;
    assume_estimate(set, &node->facts, e);
}

/* The witness's own imaginary noise turns real. The witness itself counts as noise in the ring,
 * which is how the rules go on once it has been dropped. */
void as_witnessed(const struct set *set, struct node *node, const struct facts *origin) {
    (void)set, (void)origin;
    struct facts *facts = &node->facts;
    facts->witness = node->remark.range.high;
    if (facts->trust == RANGE_UNKNOWN)
        return;
    struct estimate added = {.bias = facts->witness / 4, .in_ring = facts->witness};
    facts->values = with_error_of(facts->values, added);
    facts->unused = with_error_of(facts->unused, added);
}

/* ---- Operations of several nodes ---- */

/* With another deviation, to which that in the ring keeps its proportion. */
static struct estimate with_deviation(struct estimate e, double deviation) {
    e.in_ring *= deviation / e.deviation;
    e.deviation = deviation;
    return e;
}

/* The noise of a step's key switch is added up by the steps that follow: n times in all. */
void as_summed(const struct set *set, struct node *node, const struct facts *origin) {
    struct facts *sum = &node->facts;
    sum->padding = origin->count < set_values(set) ? PADDING_COPIES : PADDING_ZERO;
    if (origin->trust == RANGE_UNKNOWN || set->slots == 1 || set_has_integers(set))
        return;
    const struct estimate *values = &origin->values, *unused = &origin->unused;
    double n = set->slots, used = (double)used_slots(set, origin), rest = n - used;
    double deviation = fmin(hypot(sqrt(used) * values->joint, sqrt(rest) * unused->joint),
                            used * values->deviation + rest * unused->deviation);
    struct estimate e = with_deviation(all_slots(set, origin), deviation);
    e = with_noise(set, e,
                   n * set->noise.rotation[origin->level] * (double)node->switches / log2(n),
                   origin->level);
    e.range = origin->total;
    e.bias = used * values->bias + rest * unused->bias;
    e.joint = sqrt(n) * e.deviation;
    assume_estimate(set, sum, e);
    tidy_facts(set, sum);
}

/* The two parts' estimates have each counted the origin's error, which a slot gets only once. */
void as_reordered(const struct set *set, struct node *node, const struct facts *origin) {
    struct facts *rotated = &node->facts;
    if (origin->trust == RANGE_UNKNOWN)
        return;
    rotated->values = with_error_of(rotated->values, amplified(origin->values, -1));
    rotated->values.range = origin->values.range;
    rotated->total = origin->padding == PADDING_ZERO ? origin->total : ANY_RANGE;
    tidy_facts(set, rotated);
}

/* The cubics' slopes near 0 multiply to a huge one, but there abs and relu multiply by nearly 0. So
 * they pass on their input's error as it is, and a share of their range for their own noise. That
 * does not hold for an input whose error may take it far out of their interval. */
void as_signed(const struct set *set, struct node *node, const struct facts *origin) {
    struct estimate *e = &node->facts.values,
                    passed = amplified(origin->values, node->remark.factor);
    if (origin->trust == RANGE_UNKNOWN ||
        worst_error(set, &origin->values, origin->count) > magnitude_of(origin->values.range))
        return;
    double magnitude = magnitude_of(node->remark.range),
           size = magnitude * sqrt((double)node->cubics) * 2;
    struct estimate own =
        with_noise(set,
                   (struct estimate){.deviation = sqrt(set->noise.bootstrap),
                                     .in_ring = sqrt(set->noise.bootstrap_in_ring)},
                   set->noise.product[set->exit_level], set->entry_level);
    assume_estimate(set, &node->facts,
                    (struct estimate){e->range, passed.bias + 2 * magnitude * sine_error(set, 1),
                                      hypot(passed.deviation, size * own.deviation),
                                      hypot(passed.in_ring, size * own.in_ring),
                                      hypot(passed.joint, size * own.deviation)});
}

/* ---- Matrices ---- */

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
                                       unsigned diagonals) {
    double scale = set->scales[x->level], lost = 0,
           *fingerprints = calloc(diagonals + 1, sizeof *fingerprints);
    size_t count = 0;
    for (size_t d = 0; d < set->slots; d++) {
        struct diagonal diagonal = diagonal_of(matrix, set->slots, d);
        if (diagonal.largest == 0)
            continue;
        if (fingerprints && count < diagonals)
            fingerprints[count++] = factor * fabs(diagonal.fingerprint);
        lost += lost_in_encoding(set, scale, factor * diagonal.largest,
                                 factor * sqrt(diagonal.squares));
    }
    struct estimate all = all_slots(set, x);
    /* Without memory to compare them, all the diagonals count as equal. */
    struct estimate e = amplified(
        encoding_error(set, scale, 0, 1),
        fingerprints ? sqrt(close_pairs(fingerprints, count, set->slots / scale / 4)) : diagonals);
    free(fingerprints);
    e = with_error_of(e, (struct estimate){.deviation = lost / 5, lost / 5, lost / 5});
    return amplified(e, (magnitude_of(all.range) + worst_error(set, &all, set->slots)) *
                            (set->complex_slots ? M_SQRT2 : 1));
}

/* A bias may have the signs of a row, and so meets the sum of its magnitudes. Noise meets the row's
 * norm, unless the slots share it. The input passes a few rotations on its way to a diagonal. */
void as_transformed(const struct set *set, struct node *node, const struct facts *x) {
    struct facts *product = &node->facts;
    const tutti_matrix *matrix = node->matrix;
    double factor = node->matrix_use.factor;
    unsigned diagonals = (unsigned)node->diagonals;
    product->count = matrix->rows * (set->complex_slots ? 2 : 1);
    if (x->trust == RANGE_UNKNOWN)
        return;
    double rotations = set->noise.rotation[x->level] * (1 + log2(diagonals + 1) / 2),
           row_sum = magnitude_of(matrix_range(matrix, (struct range){-1, 1})),
           rescalings = diagonals * diagonals <= set->slots ? diagonals + 1 : 1;
    struct estimate in = with_noise(set, x->values, rotations, x->level);
    struct estimate e = with_deviation(in, fmin(matrix->norm * in.joint, row_sum * in.deviation));
    e.bias = row_sum * in.bias;
    e.joint = fmin(matrix->stretch * in.joint, sqrt((double)matrix->rows) * e.deviation);
    struct estimate own = with_noise(set, diagonals_error(set, x, matrix, fabs(factor), diagonals),
                                     rescalings * rounding_variance(set), x->level - 1);
    e = amplified(e, fabs(factor));
    product->values = (struct estimate){range_scaled(matrix_range(matrix, in.range), factor),
                                        e.bias + own.bias, hypot(e.deviation, own.deviation),
                                        hypot(e.in_ring, own.in_ring), hypot(e.joint, own.joint)};
    product->unused = own;
    product->total = ANY_RANGE;
    tidy_facts(set, product);
}
