#include "runtime/nodes/remarks.h"

#include "runtime/nodes/block_layout.h"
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
    struct estimate e =
        with_worst_error(set, facts->values, facts->count, error - node->remark.bias);
    e.bias += node->remark.bias;
    if (error < ruled || node->remark.bias > 0)
        assume_estimate(set, facts, e);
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

/* A key switch has made the witness real, and that switch's imaginary noise turns real here. The
 * witness itself counts as noise in the ring, which is how the rules go on once it is dropped. */
static struct estimate with_witness(const struct set *set, const struct facts *facts,
                                    struct estimate e) {
    e = with_noise(set, e, set->noise.rotation[facts->level], facts->level);
    e.in_ring += facts->witness;
    return e;
}

void as_witnessed(const struct set *set, struct node *node, const struct facts *origin) {
    (void)origin;
    struct facts *facts = &node->facts;
    facts->witness = node->remark.range.high;
    if (facts->trust == RANGE_UNKNOWN)
        return;
    facts->values = with_witness(set, facts, facts->values);
    facts->unused = with_witness(set, facts, facts->unused);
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
    assume_estimate(
        set, &node->facts,
        (struct estimate){
            e->range, passed.bias + node->remark.bias + 2 * magnitude * sine_error(set, 1),
            hypot(passed.deviation, size * own.deviation),
            hypot(passed.in_ring, size * own.in_ring), hypot(passed.joint, size * own.deviation)});
}

/* ---- Matrices ---- */

/* A product by a matrix, as its rule sees it. */
struct matrix_steps {
    struct estimate in;        /* of the values as the diagonals meet them */
    struct estimate own;       /* the error that the product adds */
    size_t first_row, end_row; /* of the matrix */
    double count;              /* of the result's slots */
};

/* A bias may have the signs of a row, and so meets the sum of its magnitudes. Noise meets the row's
 * norm, unless the slots share it. */
static void estimate_product(struct node *node, struct matrix_steps steps) {
    const tutti_matrix *matrix = node->matrix;
    struct estimate in = steps.in, own = steps.own;
    struct range range = {INFINITY, -INFINITY};
    double factor = node->matrix_use.factor, row_sum = 0;
    for (size_t row = steps.first_row; row < steps.end_row; row++) {
        range = range_union(range, range_weighted(in.range, matrix->row_sums[row]));
        row_sum = fmax(row_sum, matrix->row_sums[row].high - matrix->row_sums[row].low);
    }
    struct estimate e = with_deviation(in, fmin(matrix->norm * in.joint, row_sum * in.deviation));
    e.bias = row_sum * in.bias;
    e.joint = fmin(matrix->stretch * in.joint, sqrt(steps.count) * e.deviation);
    e = amplified(e, fabs(factor));
    node->facts.values = (struct estimate){
        range_scaled(range, factor), e.bias + own.bias, hypot(e.deviation, own.deviation),
        hypot(e.in_ring, own.in_ring), hypot(e.joint, own.joint)};
    node->facts.unused = own;
    node->facts.total = ANY_RANGE;
}

/* The weights' rounding meets every slot of x. */
static struct estimate rounding_error(const struct set *set, struct estimate x, double rounding) {
    double deviation = rounding * (magnitude_of(x.range) + worst_error(set, &x, set->slots)) *
                       (set->complex_slots ? M_SQRT2 : 1);
    return (struct estimate){.deviation = deviation, deviation, deviation};
}

/* A rule cannot fail, so it sorts the diagonals in room that the matrix keeps for that. */
static double rounding_of_matrix(const struct set *set, const struct node *node, double scale) {
    tutti_matrix *m = node->matrix;
    size_t count = 0;
    pthread_mutex_lock(&m->lock);
    for (size_t d = 0; d < set->slots && count < (size_t)node->diagonals; d++) {
        m->scratch[count] = diagonal_of(m, set->slots, d);
        count += m->scratch[count].largest > 0;
    }
    double rounding =
        rounding_of_diagonals(set, scale, fabs(node->matrix_use.factor), m->scratch, count);
    pthread_mutex_unlock(&m->lock);
    return rounding;
}

/* The input passes a few rotations on its way to a diagonal. */
void as_transformed(const struct set *set, struct node *node, const struct facts *x) {
    size_t rows = node->matrix->rows;
    unsigned diagonals = (unsigned)node->diagonals;
    node->facts.count = rows * (set->complex_slots ? 2 : 1);
    if (x->trust == RANGE_UNKNOWN)
        return;
    double rotations = set->noise.rotation[x->level] * (1 + log2(diagonals + 1) / 2),
           rescalings = diagonals * diagonals <= set->slots ? diagonals + 1 : 1;
    struct estimate own = rounding_error(set, all_slots(set, x),
                                         rounding_of_matrix(set, node, set->scales[x->level]));
    own = with_noise(set, own, rescalings * rounding_variance(set), x->level - 1);
    estimate_product(node, (struct matrix_steps){with_noise(set, x->values, rotations, x->level),
                                                 own, 0, rows, (double)rows});
    tidy_facts(set, &node->facts);
}

/* The error of a sum of that many different slots. */
static struct estimate over_slots(struct estimate e, double count) {
    e = with_deviation(e, fmin(sqrt(count) * e.joint, count * e.deviation));
    e.bias *= count;
    e.joint *= sqrt(count);
    return e;
}

/* Copying adds up unused slots, and the noise of one key switch for each. The parts of x may share
 * their noise. */
static struct estimate at_diagonals(const struct set *set, const struct node *node,
                                    const struct facts *x) {
    struct block_layout layout = node->layout;
    double copies = 1 << layout.log_copies,
           switches = (copies - 1 + layout.log_babies) * (1 + layout.detours);
    struct estimate e = over_slots(x->values, copies);
    e.joint *= sqrt((double)block_shape_in(set, node).inputs);
    return with_noise(set, e, switches * set->noise.rotation[x->level], x->level);
}

/* The remark's count is the nodes of the giant steps, which is at least the sums but one and their
 * rotations. Its factor is the weights' rounding. Folding adds up all those errors, and makes
 * copies that share them. */
void as_assembled(const struct set *set, struct node *node, const struct facts *x) {
    struct facts *product = &node->facts;
    struct block_shape shape = block_shape_in(set, node);
    size_t first = node->matrix_use.part * shape.width, left = node->matrix->rows - first,
           length = left < shape.width ? left : shape.width, folds = shape.width / shape.fold;
    product->count = length * shape.rows;
    product->padding = folds == 1 || product->count == set->slots ? PADDING_ZERO
                       : shape.fold * shape.rows == 1             ? PADDING_COPIES
                                                                  : PADDING_ANY;
    if (x->trust == RANGE_UNKNOWN)
        return;
    struct estimate in = at_diagonals(set, node, x);
    double step = fmax(rounding_variance(set),
                       set->noise.rotation[x->level - 1] * (1 + node->layout.detours));
    struct estimate own = with_noise(set, rounding_error(set, in, node->remark.factor),
                                     (node->remark.count + 1 + (folds > 1)) * step, x->level - 1);
    estimate_product(node, (struct matrix_steps){in, over_slots(own, (double)folds), first,
                                                 first + length, (double)product->count});
    product->values.joint *= sqrt((double)folds);
    if (folds > 1)
        product->unused = estimate_union(product->values, product->unused);
    tidy_facts(set, product);
}
