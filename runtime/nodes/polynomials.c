#include "runtime/nodes/polynomials.h"

#include "runtime/ckks/polynomial.h"
#include "runtime/nodes/compose.h"

/* A series, after the map t = slope x + shift that takes its interval to [-1, 1]. */
struct polynomial {
    struct series series;
    double slope, shift;
};

static bool read_polynomial(struct polynomial *p, struct values coefficients, struct range interval,
                            struct fault *fault) {
    double low = interval.low, high = interval.high;
    *p = (struct polynomial){{coefficients.at, 0}, 2 / (high - low), -(high + low) / (high - low)};
    if (coefficients.count == 0 || coefficients.count > MAX_SERIES)
        return fail(fault, FAULT_INVALID, "a polynomial has 1 to %d coefficients, not %zu",
                    MAX_SERIES, coefficients.count);
    if (!(low < high) || !isfinite(p->slope) || !isfinite(p->shift))
        return fail(fault, FAULT_INVALID,
                    "[%g, %g] is no interval; give finite ends, the lower first", low, high);
    for (unsigned k = 0; k < coefficients.count; k++) {
        if (!isfinite(coefficients.at[k]))
            return fail(fault, FAULT_INVALID, "coefficient %u is %g; give finite ones", k,
                        coefficients.at[k]);
        p->series.degree = coefficients.at[k] != 0 ? k : p->series.degree;
    }
    return true;
}

/* Whether unused slots may lie outside an interval that holds the values. */
static bool is_irregular(enum padding padding) {
    return padding != PADDING_ZERO && padding != PADDING_COPIES;
}

static bool map_spends_level(const struct nodes *list, const struct polynomial *p, node_id x) {
    return p->series.degree > 0 && (!is_whole(p->slope) || is_irregular(facts_of(list, x).padding));
}

static unsigned levels_of(const struct nodes *list, const struct polynomial *p, node_id x) {
    return series_depth(p->series) + map_spends_level(list, p, x);
}

static bool check_map(struct nodes *list, const struct polynomial *p, node_id x) {
    double reach = (1 + fabs(p->shift)) / p->slope; /* the interval's end that is farther from 0 */
    return require_levels(list, x, levels_of(list, p, x), "this polynomial") &&
           (!map_spends_level(list, p, x) || reach * least_factor(list, x) <= 1 ||
            fail(list->fault, FAULT_INVALID,
                 "the interval reaches %.3g from 0, and %s can map one only within %.3g; centre "
                 "or scale the values first",
                 reach, list->set->name, 1 / least_factor(list, x)));
}

static bool start_polynomial(struct nodes *list, struct polynomial *p, node_id x,
                             struct values coefficients, struct range interval) {
    list->failed = list->failed || !read_polynomial(p, coefficients, interval, list->fault) ||
                   !check_map(list, p, x);
    return !list->failed;
}

/* Splitting a series doubles its coefficients, at most once for each level. */
double largest_coefficient(const struct set *set, unsigned depth, unsigned from, unsigned to) {
    return fmin(largest_value(set, to), ldexp(1, 58 - (int)depth) / set->scales[from]);
}

/* By how much the largest coefficient exceeds what can be encoded. */
static double excess_of(const struct nodes *list, const struct polynomial *p, node_id x) {
    unsigned level = facts_of(list, x).level;
    double largest = 0;
    for (unsigned k = 0; k <= p->series.degree; k++)
        largest = fmax(largest, fabs(p->series.coefficients[k]));
    return largest / largest_coefficient(list->set, series_depth(p->series), level,
                                         level - levels_of(list, p, x));
}

/* T_k(0) is 1, 0, -1, 0 in turn. */
static double at_zero(struct series series) {
    double sum = 0;
    for (unsigned k = 0; k <= series.degree; k += 2)
        sum += k % 4 ? -series.coefficients[k] : series.coefficients[k];
    return sum;
}

static node_id add_polynomial(struct nodes *list, const struct polynomial *p, node_id x) {
    struct series series = p->series;
    if (series.degree == 0)
        return nodes_add_constant(list, nodes_multiply_constant(list, x, 0),
                                  series.coefficients[0]);
    enum padding padding = facts_of(list, x).padding;
    /* Padding outside the interval would overflow, and spoil every slot. */
    x = (is_irregular(padding) ? multiply_and_clear : nodes_multiply_constant)(list, x, p->slope);
    x = nodes_add_constant(list, x, p->shift);
    x = nodes_add(list, (struct node){.operation = OP_SERIES,
                                      .inputs = {x},
                                      .level = facts_of(list, x).level - series_depth(series),
                                      .values = {series.coefficients, series.degree + 1}});
    return apply_constant(list, OP_ADD_CONSTANT, x, 0,
                          padding == PADDING_COPIES ? 0 : -at_zero(series));
}

node_id nodes_polynomial(struct nodes *list, node_id x, struct values coefficients,
                         struct range interval) {
    struct polynomial p;
    if (!start_polynomial(list, &p, x, coefficients, interval))
        return 0;
    if (excess_of(list, &p, x) > 1)
        return nodes_fail(list, FAULT_INVALID,
                          "a coefficient is %.3g times as large as the level that is left holds",
                          excess_of(list, &p, x));
    return add_polynomial(list, &p, x);
}

/* Ranges are sums and products of doubles, so they get a little room. */
static bool check_interval(struct nodes *list, node_id x, struct range interval) {
    struct facts facts = facts_of(list, x);
    struct range range = facts.values.range;
    double room = 1e-9 * (interval.high - interval.low);
    return facts.trust == RANGE_UNKNOWN ||
           (range.low >= interval.low - room && range.high <= interval.high + room) ||
           nodes_fail(
               list, FAULT_UNRELIABLE,
               "the values may lie anywhere in [%g, %g], which reaches beyond the "
               "polynomial's interval [%g, %g]; widen the interval, or state a narrower range",
               range.low, range.high, interval.low, interval.high);
}

/* Large coefficients are divided by a whole number, which costs no level to put back. */
node_id nodes_checked_polynomial(struct nodes *list, node_id x, struct values coefficients,
                                 struct range interval) {
    struct polynomial p;
    if (!start_polynomial(list, &p, x, coefficients, interval) ||
        !check_interval(list, x, interval))
        return 0;
    double divisor = fmax(ceil(excess_of(list, &p, x)), 1),
           *divided = nodes_values(list, coefficients.count);
    if (!divided)
        return 0;
    for (size_t k = 0; k < coefficients.count; k++)
        divided[k] = coefficients.at[k] / divisor;
    p.series.coefficients = divided;
    return nodes_scale(list, add_polynomial(list, &p, x), divisor);
}
