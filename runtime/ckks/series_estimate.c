/* An error in T_a reaches T_k multiplied by up to (k / a)^2. Where noise takes T_a a distance e
 * beyond [-1, 1], that grows by sinh(z) / z more, with z = (k / a) sqrt(2 e). */
#include "runtime/ckks/series_estimate.h"

#include "runtime/params/noise.h"

#include <math.h>

#include <complex.h> /* last, since its macro has the name of our struct complex */

/* The values of the series, and its steepest slope, on a range within [-1, 1]. */
struct survey {
    struct range range;
    double slope;
    double swelling; /* the most that any of its T_k reaches, which is 1 on the real axis */
};

/* By Clenshaw's recurrence, and its derivative. */
static double value_at(struct series series, double t, double *slope) {
    double b = 0, after = 0, d = 0, d_after = 0;
    for (unsigned k = series.degree; k > 0; k--) {
        double next = series.coefficients[k] + 2 * t * b - after,
               d_next = 2 * b + 2 * t * d - d_after;
        after = b, b = next, d_after = d, d = d_next;
    }
    *slope = b + t * d - d_after;
    return series.coefficients[0] + t * b - after;
}

/* The value where the slope changes its sign between two points, by the rule of false position. */
static double extreme_between(struct series series, double t[2], double slopes[2]) {
    double y = 0;
    for (unsigned step = 0; step < 4 && slopes[0] * slopes[1] < 0; step++) {
        double slope, middle = t[0] + slopes[0] / (slopes[0] - slopes[1]) * (t[1] - t[0]);
        y = value_at(series, middle, &slope);
        bool side = slope * slopes[0] < 0;
        t[side] = middle, slopes[side] = slope;
    }
    return y;
}

/* The points crowd towards the ends, as a polynomial's turns do. */
static struct survey survey_of(struct series series, struct range on) {
    double share = (acos(on.low) - acos(on.high)) / M_PI;
    unsigned steps = (unsigned)(2.5 * series.degree * share) + 16;
    double last_t = on.low, last_slope, first = value_at(series, on.low, &last_slope);
    struct survey s = {{first, first}, fabs(last_slope), 1};
    for (unsigned i = 1; i <= steps; i++) {
        double t = cos(acos(on.low) - M_PI * share * i / steps), slope;
        double y = value_at(series, t, &slope), turn = y;
        if (slope * last_slope < 0)
            turn = extreme_between(series, (double[]){last_t, t}, (double[]){last_slope, slope});
        s.range = range_union(s.range, (struct range){fmin(y, turn), fmax(y, turn)});
        s.slope = fmax(s.slope, fabs(slope));
        last_t = t, last_slope = slope;
    }
    return s;
}

static double complex complex_value_at(struct series series, double complex z,
                                       double complex *slope) {
    double complex b = 0, after = 0, d = 0, d_after = 0;
    for (unsigned k = series.degree; k > 0; k--) {
        double complex next = series.coefficients[k] + 2 * z * b - after,
                       d_next = 2 * b + 2 * z * d - d_after;
        after = b, b = next, d_after = d, d = d_next;
    }
    *slope = b + z * d - d_after;
    return series.coefficients[0] + z * b - after;
}

/* With complex slots the range holds both parts, and so is a square. A polynomial's parts have
 * their extremes on its border, and between the points of that they rise by under 2%. */
static struct survey survey_of_square(struct series series, struct range on) {
    unsigned steps = 8 * series.degree + 16;
    struct survey s = {{INFINITY, -INFINITY}, 0, 1};
    for (unsigned i = 0; i < 4 * (steps + 1); i++) {
        unsigned step = i / 4;
        double along = on.low + (on.high - on.low) * (1 + cos(M_PI * step / steps)) / 2,
               edge = i % 2 ? on.low : on.high;
        double complex z = i % 4 < 2 ? along + edge * I : edge + along * I, slope,
                       y = complex_value_at(series, z, &slope);
        s.range = range_union(s.range,
                              (struct range){fmin(creal(y), cimag(y)), fmax(creal(y), cimag(y))});
        s.slope = fmax(s.slope, M_SQRT2 * cabs(slope));
        s.swelling = fmax(s.swelling, exp(series.degree * creal(cacosh(z))));
    }
    double rise = series.degree > 1 ? 0.02 * (s.range.high - s.range.low) : 0;
    s.range = range_sum(s.range, (struct range){-rise, rise});
    return s;
}

static double growth(double z) {
    return z < 0.1 ? 1 : sinh(fmin(z, 200)) / z;
}

/* From the input, whose noise may also be imaginary, and so matters inside the interval too. */
static double input_gain(struct series series, struct survey survey, double top, double excess) {
    double turn = fmin(sqrt(2 * excess), excess / sqrt(fmax(1 - top * top, 1e-30))),
           gain = survey.slope;
    double whole = growth(series.degree * turn);
    for (unsigned k = 2; whole > 1 && k <= series.degree; k++)
        gain += fabs(series.coefficients[k]) * k * fmin(k, turn / excess) * (growth(k * turn) - 1);
    return gain;
}

static double power_gain(struct series series, unsigned power, double excess) {
    double gain = 0;
    for (unsigned k = power; k <= series.degree; k++)
        gain += fabs(series.coefficients[k]) * k * k;
    return gain / power / power * growth(sqrt(2 * excess) * series.degree / power);
}

/* Each coefficient is rounded at a scale. Lowering a power also rounds a factor, and so errs by a
 * share of the term, which the products that follow may amplify. */
static double rounding_of_constants(const struct set *set, struct series series, unsigned level) {
    double roundings = series.degree + 1, scale = INFINITY;
    for (unsigned k = 2; k <= series.degree; k++)
        roundings += fabs(series.coefficients[k]) * k;
    for (unsigned from = level + 1 - series_depth(series); from <= level; from++)
        scale = fmin(
            scale, fmin(fmin(set->scales[from], set->scales[from - 1]), (double)set->primes[from]));
    return roundings / 2 / scale;
}

/* Where the noise of a product is largest against the scale. The entry level's scale may be far
 * above the others. */
static unsigned noisiest_level(const struct set *set, unsigned lowest, unsigned highest) {
    unsigned noisiest = lowest;
    for (unsigned level = lowest; level <= highest; level++)
        if (sqrt((double)set->noise.product[level + 1]) / set->scales[level] >
            sqrt((double)set->noise.product[noisiest + 1]) / set->scales[noisiest])
            noisiest = level;
    return noisiest;
}

struct estimate series_estimate(const struct set *set, struct estimate x, unsigned level,
                                struct series series) {
    const struct range interval = {-1, 1};
    double tail = masked_deviations(100.0 * set_degree(set), 1) / 2,
           excess = x.bias + tail * x.in_ring;
    struct range on = range_within(x.range, interval),
                 reached = range_within(range_sum(on, (struct range){-excess, excess}), interval);
    __typeof__(survey_of) *survey_on = set->complex_slots ? survey_of_square : survey_of;
    struct survey survey = survey_on(series, on);
    if (reached.low < on.low || reached.high > on.high)
        survey.slope = survey_on(series, reached).slope;
    unsigned depth = series_depth(series);
    double gain = input_gain(series, survey, fmin(magnitude_of(on) + x.bias, 1), excess);
    struct estimate e = amplified(x, gain);
    e.range = survey.range;
    e.bias += survey.swelling * rounding_of_constants(set, series, level);
    for (unsigned i = 1; i < depth; i++) {
        double noise = set->noise.product[level - i + 1];
        gain = survey.swelling *
               power_gain(series, 1U << i,
                          tail * with_noise(set, (struct estimate){0}, noise, level - i).in_ring);
        e = with_noise(set, e, noise * gain * gain, level - i);
    }
    /* The short sums, and the products that join them. */
    unsigned noisiest = noisiest_level(set, level - depth, level - 1);
    return with_noise(set, e,
                      set->noise.product[noisiest + 1] * (2 * sqrt(series.degree) - 1) *
                          survey.swelling * survey.swelling,
                      noisiest);
}
