#include "runtime/compiler/graph/functions.h"

#include "runtime/base/text.h"

#include <stdlib.h>

const char *const function_names[FUNCTION_NAMES] = {
    "your function", "relu", "abs",     "sign", "sigmoid", "tanh",      "gelu",
    "exp",           "log",  "inverse", "sqrt", "clip",    "hardswish", "erf"};

bool find_function(const char *text, enum function_name *name, struct fault *fault) {
    int number = text_choice(text, function_names, FUNCTION_NAMES);
    *name = number > FUNCTION_CUSTOM ? (enum function_name)number : FUNCTION_CUSTOM;
    return *name != FUNCTION_CUSTOM ||
           fail(fault, FAULT_INVALID,
                "there is no function '%.40s'; give relu, abs, sign, "
                "sigmoid, tanh, gelu, exp, log, inverse, sqrt, clip, hardswish or erf",
                text);
}

double function_at(struct function f, double x) {
    switch (f.name) {
    case FUNCTION_RELU:
        return fmax(x, 0);
    case FUNCTION_ABS:
        return fabs(x);
    case FUNCTION_SIGN:
        return (x > 0) - (x < 0);
    case FUNCTION_SIGMOID:
        return 1 / (1 + exp(-x));
    case FUNCTION_TANH:
        return tanh(x);
    case FUNCTION_GELU:
        return x * erfc(-x * M_SQRT1_2) / 2;
    case FUNCTION_EXP:
        return exp(x);
    case FUNCTION_LOG:
        return log(x);
    case FUNCTION_INVERSE:
        return 1 / x;
    case FUNCTION_SQRT:
        return sqrt(fmax(x, 0)); /* an approximation before it may dip below 0 */
    case FUNCTION_CLIP:
        return fmin(fmax(x, 0), 1);
    case FUNCTION_HARDSWISH:
        return x * fmin(fmax(x / 6 + 0.5, 0), 1);
    case FUNCTION_ERF:
        return erf(x);
    default:
        return f.custom.at(x, f.custom.context);
    }
}

static double point_in(struct range interval, double t) {
    double x = (interval.low + interval.high + t * (interval.high - interval.low)) / 2;
    return fmin(fmax(x, interval.low), interval.high);
}

struct range function_range(struct function f, struct range on) {
    enum { STEPS = 32 };
    struct range values = {INFINITY, -INFINITY};
    for (int i = -STEPS; i <= STEPS; i++) {
        double y = function_at(f, point_in(on, (double)i / STEPS));
        values = range_union(values, (struct range){y, y});
    }
    return values;
}

/* Noise takes values a little beyond their range, where a polynomial would grow fast. A range on
 * one side of 0 stays there, since several functions end or turn at 0. */
static struct range with_margin(struct range range, enum function_name name) {
    double margin = fmax((range.high - range.low) / 100, 1e-4 * fmax(magnitude_of(range), 1e-4));
    struct range wider = {range.low - margin, range.high + margin};
    if (name == FUNCTION_CUSTOM)
        return range.low < range.high ? range : wider;
    if (ends_at_zero(name))
        return range.low >= 0
                   ? (struct range){fmax(wider.low, 0.9 * range.low), wider.high}
                   : (struct range){wider.low, range.high < 0 ? fmin(wider.high, 0.9 * range.high)
                                                              : wider.high};
    return wider;
}

/* ---- One series ---- */

enum { NODES = 1024, POINTS = NODES + 3 };

/* The Chebyshev nodes, which give the coefficients; and the ends and 0, where errors peak. */
struct grid {
    double t[POINTS], rest[POINTS], previous[POINTS], current[POINTS];
};

static bool sample(struct grid *g, struct function f, struct approximation *a,
                   struct fault *fault) {
    struct range interval = a->interval;
    double zero =
        fmin(fmax((interval.low + interval.high) / (interval.low - interval.high), -1), 1);
    a->range = (struct range){INFINITY, -INFINITY};
    for (unsigned i = 0; i < POINTS; i++) {
        double t = i < NODES        ? cos(M_PI * (i + 0.5) / NODES)
                   : i == NODES     ? zero
                   : i == NODES + 1 ? -1
                                    : 1;
        double x = i == NODES && fabs(zero) < 1 ? 0 : point_in(interval, t), y = function_at(f, x);
        if (!(fabs(y) < 1e100) || (f.name == FUNCTION_SQRT && x < -interval.high / 4))
            return fail(fault, FAULT_INVALID,
                        "it has no finite value at %g, and its input lies in [%g, %g]; state a "
                        "narrower range",
                        x, interval.low, interval.high);
        g->t[i] = g->previous[i] = t; /* T_-1 is T_1 */
        g->current[i] = 1;
        g->rest[i] = y;
        a->range = range_union(a->range, (struct range){y, y});
    }
    return true;
}

/* Takes T_k out of what is left of the function. Returns the range of that. */
static struct range take_term(struct grid *g, unsigned k, double *coefficient) {
    struct range rest = {INFINITY, -INFINITY};
    double sum = 0;
    for (unsigned i = 0; i < NODES; i++)
        sum += g->rest[i] * g->current[i];
    *coefficient = sum * (k ? 2 : 1) / NODES;
    for (unsigned i = 0; i < POINTS; i++) {
        double left = g->rest[i] -= *coefficient * g->current[i],
               next = 2 * g->t[i] * g->current[i] - g->previous[i];
        g->previous[i] = g->current[i];
        g->current[i] = next;
        rest =
            (struct range){left < rest.low ? left : rest.low, left > rest.high ? left : rest.high};
    }
    return rest;
}

/* A kink's error has one sign, so the constant is moved to the middle of the error. */
static void fit_series(struct grid *g, struct approximation *a, double tolerance,
                       unsigned most_degree) {
    double middle = 0;
    a->error = INFINITY;
    for (unsigned k = 0; k <= most_degree && !(a->error <= tolerance && a->count > 1); k++) {
        struct range rest = take_term(g, k, &a->coefficients[k]);
        double error = 1.01 * (rest.high - rest.low) / 2; /* with what lies between the points */
        if (error < a->error || k == 1) {
            a->error = error;
            a->count = k + 1;
            middle = (rest.low + rest.high) / 2;
        }
    }
    a->coefficients[0] += middle;
}

/* ---- Cubics towards the sign ---- */

static double cubic_at(const double *c, double t) {
    return t * (c[0] + c[1] * (4 * t * t - 3));
}

/* With values in [least, 1] and s = sqrt(3 / (1 + least + least^2)), (3 s t - (s t)^3) / 2 lifts
 * the least as far as a cubic can. It gives 1 the least's value too, so `least` is never taken
 * below 1/32, where noise could turn that value's sign. */
static double add_cubic(struct approximation *a, double least) {
    double taken = fmax(least, 1.0 / 32), s = sqrt(3 / (1 + taken + taken * taken)),
           cube = s * s * s;
    double *c = a->coefficients + 2 * a->cubics++;
    c[0] = 1.5 * s - 0.375 * cube;
    c[1] = -0.125 * cube;
    a->count = 2 * a->cubics;
    return cubic_at(c, least);
}

/* The cubics' error for |x| on [-1, 1]. It peaks near 0, so the points are spaced by a ratio. */
static double error_of_abs(const struct approximation *a) {
    double worst = 0, reach = a->interval.high;
    for (unsigned i = 0; i < 800; i++) {
        double x = reach * pow(0.97, i);
        worst = fmax(worst, fabs(approximation_at(a, FUNCTION_ABS, x) - x));
    }
    return 1.05 * worst / reach;
}

static void fit_cubics(struct approximation *a, enum function_name name, double tolerance) {
    double reach = magnitude_of(a->interval), size = name == FUNCTION_SIGN  ? 1
                                                     : name == FUNCTION_ABS ? reach
                                                                            : reach / 2;
    double wanted = fmin(fmax(tolerance / size, 1e-9), 0.25);
    double least = name == FUNCTION_SIGN ? 0.98 * wanted : 2 * wanted;
    a->interval = (struct range){-reach, reach};
    do {
        least = add_cubic(a, least);
        a->error = name == FUNCTION_SIGN ? 1 - least : least < 0.5 ? 1 : error_of_abs(a);
    } while (a->error > wanted && a->cubics < MOST_CUBICS);
    a->error *= size;
}

/* Beyond it, a kink's series amplifies more noise than cubics cost. */
enum { MOST_DEGREE_AT_A_KINK = 63 };

/* An operand that is the same on all samples, such as x - x, leaves an interval so narrow that
 * noise would drive any polynomial out of it. */
static bool fit_constant(struct approximation *a, struct function f, struct range range) {
    enum { LENGTH_OF_A_LINE = 2 };
    struct range values = function_range(f, range);
    double negligible = NEGLIGIBLE * fmax(magnitude_of(range), 1);
    if (range.high - range.low > negligible || !(values.high - values.low <= negligible))
        return false;
    a->coefficients[0] = values.low;
    a->count = LENGTH_OF_A_LINE;
    a->error = values.high - values.low;
    a->range = values;
    return true;
}

bool approximate(struct approximation *a, struct function f, struct range range, double tolerance,
                 unsigned most_degree, struct fault *fault) {
    struct grid *grid = malloc(sizeof *grid);
    bool turns =
        f.name >= FUNCTION_RELU && f.name <= FUNCTION_SIGN && range.low <= 0 && range.high >= 0;
    *a = (struct approximation){with_margin(range, f.name),
                                .coefficients = calloc(MOST_DEGREE + 1, sizeof(double))};
    if (f.name >= FUNCTION_RELU && f.name <= FUNCTION_SIGN && !turns)
        a->interval = with_margin(range, FUNCTION_INVERSE);
    bool sampled = ((grid && a->coefficients) || out_of_memory(fault, "a function")) &&
                   sample(grid, f, a, fault);
    bool varies = sampled && !fit_constant(a, f, range);
    if (varies)
        fit_series(grid, a, tolerance,
                   turns && most_degree > MOST_DEGREE_AT_A_KINK ? MOST_DEGREE_AT_A_KINK
                                                                : most_degree);
    free(grid);
    if (varies && turns && most_degree >= 3 && a->error > tolerance)
        fit_cubics(a, f.name, tolerance);
    if (sampled && (f.name != FUNCTION_SIGN || !a->cubics))
        a->range = (struct range){a->range.low - a->error, a->range.high + a->error};
    return sampled;
}

/* ---- A table ---- */

struct mapped_function {
    struct function f;
    struct range interval;
    double size, reach;
};

static double mapped_at(double t, void *context) {
    const struct mapped_function *m = context;
    double beyond = (m->reach - 1) * (m->interval.high - m->interval.low) / 2;
    return function_at(m->f, point_in(range_sum(m->interval, (struct range){-beyond, beyond}),
                                      t / m->reach)) /
           m->size;
}

/* A table's error is measured on a grid, which may miss the kink of relu or abs. */
static double error_at_kink(const struct approximation *a, struct function f) {
    bool has_kink = (f.name == FUNCTION_RELU || f.name == FUNCTION_ABS) && a->interval.low < 0 &&
                    a->interval.high > 0;
    return has_kink ? fabs(approximation_at(a, f.name, 0)) : 0;
}

bool tabulate(struct approximation *a, struct function f, struct range range, double reach,
              const struct set *set, struct fault *fault) {
    struct mapped_function m = {f, with_margin(range, FUNCTION_CUSTOM),
                                fmax(magnitude_of(function_range(f, range)), 1e-30), reach};
    struct tutti_table *table = table_reaching(set, mapped_at, &m, reach, fault);
    *a = (struct approximation){m.interval, .count = 2 * (set->tables.degree + 1),
                                .period = set->gamma};
    bool made = table && ((a->coefficients = calloc(a->count, sizeof(double))) ||
                          out_of_memory(fault, "a function"));
    for (unsigned k = 0; made && k < table->terms; k++)
        ((struct complex *)a->coefficients)[k] = complex_scaled(table->coefficients[k], m.size);
    if (made) {
        a->error = fmax(m.size * table->error, error_at_kink(a, f));
        a->range =
            range_sum(range_scaled(table->range, m.size), (struct range){-a->error, a->error});
    }
    free(table);
    return made;
}

double approximation_at(const struct approximation *a, enum function_name name, double x) {
    double t = (2 * x - a->interval.low - a->interval.high) / (a->interval.high - a->interval.low);
    double b = 0, after = 0;
    if (a->period > 0)
        return series_at((const struct complex *)a->coefficients, a->count / 2, a->period, t);
    for (unsigned i = 0; i < a->cubics; i++)
        t = cubic_at(a->coefficients + 2 * i, t);
    if (a->cubics)
        return name == FUNCTION_SIGN ? t : name == FUNCTION_ABS ? x * t : x * (t + 1) / 2;
    for (unsigned k = a->count - 1; k > 0; k--) {
        double next = a->coefficients[k] + 2 * t * b - after;
        after = b;
        b = next;
    }
    return a->coefficients[0] + t * b - after;
}

/* Sixteen points to the shortest wave miss a peak by less than 2% of the range. */
struct range range_over_period(const struct approximation *a) {
    struct range range = a->range;
    for (unsigned i = 0, points = 8 * a->count; i < points; i++) {
        double y = series_at((const struct complex *)a->coefficients, a->count / 2, a->period,
                             a->period * i / points);
        range = range_union(range, (struct range){y, y});
    }
    double missed = 0.02 * (range.high - range.low);
    return range_sum(range, (struct range){-missed, missed});
}

double undecided_within(const struct approximation *a) {
    double x = a->interval.high;
    while (x > 0 &&
           approximation_at(a, FUNCTION_SIGN, 0.99 * x) >= 1 - 1.001 * a->error - NEGLIGIBLE)
        x *= 0.99;
    return x;
}

void approximation_free(struct approximation *a) {
    free(a->coefficients);
    *a = (struct approximation){0};
}

/* No series follows a jump, so the sign is a steep step. */
static double named_at(double x, void *function) {
    const struct function *f = function;
    if (f->name == FUNCTION_SIGN)
        return function_at((struct function){.name = FUNCTION_TANH}, 20 * x);
    return f->name == FUNCTION_SQRT && x < 0 ? NAN : function_at(*f, x);
}

struct tutti_table *table_of_named(const struct set *set, struct function f, struct fault *fault) {
    return table_of_function(set, named_at, &f, fault);
}
