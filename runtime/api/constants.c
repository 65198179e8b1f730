/* Constants, sums and polynomials, which must mind the slots beyond a ciphertext's values: zeros
 * stay zeros, and anything else is cleared where it could reach a value. */
#include "runtime/api/apply.h"
#include "runtime/api/keys.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Applies the constant that is `live` in the slots of x's values, and `beyond` in the others. */
static bool apply_constant(tutti_runtime *runtime, const tutti_keys *keys, enum operation_kind kind,
                           const tutti_ciphertext *x, double live, double beyond,
                           tutti_ciphertext *out, struct fault *fault) {
    const struct set *set = &keys->lineage.set;
    enum padding padding = kind == OP_MULTIPLY_PLAIN && beyond == 0 ? PADDING_ZERO : x->padding;
    size_t count = x->count, all = set_values(set);
    double *values = calloc(all, sizeof *values);
    if (!values)
        return out_of_memory(fault, "a constant");
    for (size_t i = 0; i < all; i += set->complex_slots ? 2 : 1)
        values[i] = i < count ? live : beyond;
    bool done = apply_unary(runtime, keys, (struct operation){.kind = kind}, x,
                            (struct values){values, all}, out, fault);
    if (done) {
        out->count = count;
        out->padding = padding;
    }
    free(values);
    return done;
}

static bool is_whole(double x) {
    return x == floor(x);
}

/* A fraction is rounded at the level's scale, which must err by less than 1/64 of what matters. */
static double least_factor(const tutti_ciphertext *x) {
    return 32 / x->lineage.set.scales[x->level];
}

static bool check_factor(const tutti_ciphertext *x, double constant, struct fault *fault) {
    return constant == 0 || !(fabs(constant) < least_factor(x)) ||
           fail(fault, FAULT_INVALID,
                "%g would be lost in rounding, where %s needs a factor of at least %.2g; multiply "
                "by two larger ones in turn, or scale the values before encrypting them",
                constant, x->lineage.set.name, least_factor(x));
}

static bool multiply_constant(tutti_runtime *runtime, const tutti_keys *keys,
                              const tutti_ciphertext *x, double constant, tutti_ciphertext *out,
                              struct fault *fault) {
    return apply_constant(runtime, keys, is_whole(constant) ? OP_MULTIPLY_WHOLE : OP_MULTIPLY_PLAIN,
                          x, constant, constant, out, fault);
}

/* Spends a level. */
static bool multiply_and_clear(tutti_runtime *runtime, const tutti_keys *keys,
                               const tutti_ciphertext *x, double constant, tutti_ciphertext *out,
                               struct fault *fault) {
    return apply_constant(runtime, keys, OP_MULTIPLY_PLAIN, x, constant, 0, out, fault);
}

static bool add_constant(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         double constant, tutti_ciphertext *out, struct fault *fault) {
    return apply_constant(runtime, keys, OP_ADD_PLAIN, x, constant,
                          x->padding == PADDING_ZERO ? 0 : constant, out, fault);
}

tutti_status tutti_add_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_ciphertext *x, double constant, tutti_ciphertext *out,
                                tutti_error *error) {
    struct fault fault;
    bool done = REQUIRE(&fault, runtime, keys, x, out) &&
                add_constant(runtime, keys, x, constant, out, &fault);
    return status_of(done, &fault, error);
}

tutti_status tutti_multiply_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                     const tutti_ciphertext *x, double constant,
                                     tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    bool done = REQUIRE(&fault, runtime, keys, x, out) && check_operand(keys, x, &fault) &&
                check_factor(x, constant, &fault) &&
                multiply_constant(runtime, keys, x, constant, out, &fault);
    return status_of(done, &fault, error);
}

/* ---- Sums ---- */

static bool check_sum_keys(const tutti_keys *keys, struct fault *fault) {
    for (int64_t steps = 1; steps < keys->lineage.set.slots; steps *= 2)
        if (!has_rotation(keys->rotations, steps))
            return fail(fault, FAULT_MISMATCH,
                        "a sum rotates by every power of two, and the keys lack %" PRId64
                        "; ask for sums when you make them",
                        steps);
    return true;
}

static bool sum(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                tutti_ciphertext *out, struct fault *fault) {
    tutti_ciphertext cleared = {0};
    bool is_clear = x->padding == PADDING_ZERO;
    bool done =
        (is_clear || (check_levels_left(x, 1, "clearing the unused slots before this sum", fault) &&
                      multiply_and_clear(runtime, keys, x, 1, &cleared, fault))) &&
        apply_unary(runtime, keys, (struct operation){.kind = OP_SUM}, is_clear ? x : &cleared,
                    (struct values){0}, out, fault);
    free(cleared.rows);
    return done;
}

tutti_status tutti_sum(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                       tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    bool done = REQUIRE(&fault, runtime, keys, x, out) && check_operand(keys, x, &fault) &&
                check_sum_keys(keys, &fault) && sum(runtime, keys, x, out, &fault);
    return status_of(done, &fault, error);
}

/* ---- Polynomials ---- */

/* A series, after the map t = slope x + shift that takes its interval to [-1, 1]. */
struct polynomial {
    struct series series;
    double slope, shift;
};

static bool read_polynomial(struct polynomial *p, const double *coefficients, size_t count,
                            double low, double high, struct fault *fault) {
    *p = (struct polynomial){{coefficients, 0}, 2 / (high - low), -(high + low) / (high - low)};
    if (count == 0 || count > MAX_SERIES)
        return fail(fault, FAULT_INVALID, "a polynomial has 1 to %d coefficients, not %zu",
                    MAX_SERIES, count);
    if (!(low < high) || !isfinite(p->slope) || !isfinite(p->shift))
        return fail(fault, FAULT_INVALID,
                    "[%g, %g] is no interval; give finite ends, the lower first", low, high);
    for (unsigned k = 0; k < count; k++) {
        if (!isfinite(coefficients[k]))
            return fail(fault, FAULT_INVALID, "coefficient %u is %g; give finite ones", k,
                        coefficients[k]);
        p->series.degree = coefficients[k] != 0 ? k : p->series.degree;
    }
    return true;
}

/* Splitting a series doubles its coefficients, at most once for each level. */
static bool check_polynomial(const struct polynomial *p, const tutti_ciphertext *x,
                             struct fault *fault) {
    const struct set *set = &x->lineage.set;
    bool map_spends = !is_whole(p->slope) || x->padding == PADDING_ANY;
    unsigned depth = series_depth(p->series), levels = depth + (depth > 0 && map_spends);
    if (!check_levels_left(x, levels, "this polynomial", fault))
        return false;
    double reach = (1 + fabs(p->shift)) / p->slope; /* the interval's end that is farther from 0 */
    if (depth > 0 && map_spends && reach * least_factor(x) > 1)
        return fail(fault, FAULT_INVALID,
                    "the interval reaches %.3g from 0, and %s can map one only within %.3g; centre "
                    "or scale the values first",
                    reach, set->name, 1 / least_factor(x));
    double largest = fmin(largest_value(set, x->level - levels),
                          ldexp(1, 58 - (int)depth) / set->scales[x->level]);
    for (unsigned k = 0; k <= p->series.degree; k++)
        if (fabs(p->series.coefficients[k]) > largest)
            return fail(fault, FAULT_INVALID,
                        "coefficient %u is %g, and the level that is left holds at most %.3g", k,
                        p->series.coefficients[k], largest);
    return true;
}

/* T_k(0) is 1, 0, -1, 0 in turn. */
static double at_zero(struct series series) {
    double sum = 0;
    for (unsigned k = 0; k <= series.degree; k += 2)
        sum += k % 4 ? -series.coefficients[k] : series.coefficients[k];
    return sum;
}

static bool evaluate(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                     const struct polynomial *p, tutti_ciphertext *out, struct fault *fault) {
    tutti_ciphertext t = {0};
    struct operation op = {.kind = OP_POLYNOMIAL, .series = p->series};
    /* Padding outside the interval would overflow, and spoil every slot. */
    __typeof__(multiply_constant) *scale =
        x->padding == PADDING_ANY ? multiply_and_clear : multiply_constant;
    double stray = x->padding == PADDING_COPIES ? 0 : at_zero(p->series);
    bool done;
    if (p->series.degree == 0)
        done = multiply_constant(runtime, keys, x, 0, &t, fault) &&
               add_constant(runtime, keys, &t, p->series.coefficients[0], out, fault);
    else
        done = scale(runtime, keys, x, p->slope, &t, fault) &&
               add_constant(runtime, keys, &t, p->shift, &t, fault) &&
               apply_unary(runtime, keys, op, &t, (struct values){0}, &t, fault) &&
               apply_constant(runtime, keys, OP_ADD_PLAIN, &t, 0, -stray, out, fault);
    free(t.rows);
    return done;
}

tutti_status tutti_chebyshev(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, const double *coefficients, size_t count,
                             double low, double high, tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    struct polynomial p;
    bool done = REQUIRE(&fault, runtime, keys, x, coefficients, out) &&
                check_operand(keys, x, &fault) &&
                read_polynomial(&p, coefficients, count, low, high, &fault) &&
                check_polynomial(&p, x, &fault) && evaluate(runtime, keys, x, &p, out, &fault);
    return status_of(done, &fault, error);
}
