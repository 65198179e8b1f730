#include "runtime/boot/exponential.h"

#include "runtime/boot/lookup.h"
#include "runtime/ring/encode.h"

/* ---- The polynomial ---- */

enum { DEGREE = 14 };

/* exp(2 pi i turns y) on [-1, 1], with the largest errors of its magnitude and of its angle. The
 * odd coefficients are imaginary. scripts/fit_exponentials.py prints them. */
static const struct fit {
    double turns, radial_error, angular_error, coefficients[DEGREE + 1];
} fits[] = {
    {16.5 / 64,
     1.2e-13,
     1.3e-14,
     {0.99999999999988842, 1.6198837120068665, -1.3120116202043075, -0.70843541782593578,
      0.28689574847403315, 0.092947549731903403, -0.025094036406480173, -0.0058070586559197633,
      0.0011758435309870837, 0.00021163278063520072, -3.4280167510808613e-05,
      -5.0428896951590406e-06, 6.7949802433831983e-07, 8.1057355458356156e-08,
      -9.0520421824186442e-09}},
    {16.5 / 32,
     6.6e-09,
     1.2e-10,
     {0.99999999418055729, 3.2397674030328405, -5.248046088876305, -5.6674820259828902,
      4.5903264781349584, 2.9743063683411908, -1.6059855368510123, -0.74323320052570896,
      0.30091699120135484, 0.10819522141760185, -0.034944484956242222, -0.010138539199164853,
      0.0026543881824998561, 0.00056763319224728548, -0.00010646140115211367}},
    {16.5 / 16,
     3.6e-05,
     3.8e-05,
     {0.99999220526495658, 6.4789745453107734, -20.991178218564233, -45.318657854920133,
      73.423876439572325, 94.944963280510308, -102.61072408563325, -94.002585437259796,
      76.358126752910536, 52.581260080037154, -34.395074781775094, -17.128181967318618,
      9.484819112086484, 2.6393518475291309, -1.2890593862202877}},
};

enum { FITS = sizeof fits / sizeof *fits };

static double _Complex coefficient_of(const struct fit *fit, unsigned exponent) {
    double size = fit->coefficients[exponent];
    return __builtin_complex(exponent % 2 ? 0 : size, exponent % 2 ? size : 0);
}

/* Those that double the angle. A second harmonic takes one more. */
static unsigned squarings_of(const struct set *set) {
    return set->spends.boot - POLYNOMIAL_LEVELS - (set->harmonics - 1);
}

/* t / q0 is a sum of h + 1 terms, each within 1/2. */
static bool covers(const struct fit *fit, const struct set *set, unsigned squarings) {
    return ldexp(fit->turns, (int)squarings) >= (set->weight + 1) / 2.0;
}

static const struct fit *fit_of(const struct set *set) {
    const struct fit *fit = fits;
    while (!covers(fit, set, squarings_of(set)))
        fit++;
    return fit;
}

unsigned least_exponential_levels(const struct set *set) {
    unsigned squarings = 1;
    while (!covers(&fits[FITS - 1], set, squarings))
        squarings++;
    return POLYNOMIAL_LEVELS + squarings + set->harmonics - 1;
}

static double half_width(const struct set *set) {
    return ldexp(fit_of(set)->turns, (int)squarings_of(set));
}

double exponential_unit(const struct set *set) {
    return (double)set->primes[0] * half_width(set);
}

double exponential_mean_square(const struct set *set) {
    return set->weight / 12.0 / square(half_width(set));
}

/* The polynomial is A + y^4 B + y^8 (C + y^4 D), for cubics A, B and C and a quadratic D. */
enum term { ONE, Y, Y2, Y3, Y4, Y8, PART_D, PART_B, UPPER_HALF, WHOLE, TERMS };

/* A term is a sum of products and of multiples of Y to Y3, which share a switch and a rescaling. */
static const struct rule {
    unsigned depth;
    enum term pairs[2][2];
    unsigned exponent, coefficients; /* the first that it takes, and how many; 0 for a power */
} rules[TERMS] = {
    [Y2] = {1, .pairs = {{Y, Y}}},
    [Y3] = {2, .pairs = {{Y2, Y}}},
    [Y4] = {2, .pairs = {{Y2, Y2}}},
    [Y8] = {3, .pairs = {{Y4, Y4}}},
    [PART_D] = {2, .exponent = 12, 3},
    [PART_B] = {3, .exponent = 4, 4},
    [UPPER_HALF] = {3, {{Y4, PART_D}}, 8, 4},
    [WHOLE] = {4, {{Y8, UPPER_HALF}, {Y4, PART_B}}, 0, 4},
};

/* That of its operands. */
static unsigned level_of_rule(const struct set *set, enum term term) {
    return set->factor_level + 1 - rules[term].depth;
}

static double divisor_of(const struct set *set, enum term term) {
    return (double)set->primes[level_of_rule(set, term)];
}

/* The powers' scales follow from that of y, and the others' from that of the whole. */
static void find_scales(const struct set *set, double scales[TERMS]) {
    scales[Y] = set->scales[set->factor_level];
    scales[WHOLE] = set->scales[set->factor_level - POLYNOMIAL_LEVELS];
    for (enum term t = Y2; t <= Y8; t++)
        scales[t] =
            scales[rules[t].pairs[0][0]] * scales[rules[t].pairs[0][1]] / divisor_of(set, t);
    for (enum term t = WHOLE; t > Y8; t--)
        for (unsigned i = 0; i < 2 && rules[t].pairs[i][0]; i++)
            scales[rules[t].pairs[i][1]] =
                scales[t] * divisor_of(set, t) / scales[rules[t].pairs[i][0]];
}

/* Coefficient k of a term. All but the constant one are added before its rescaling. */
static double coefficient_scale(const struct set *set, const double *scales, enum term t,
                                unsigned k) {
    return k ? scales[t] * divisor_of(set, t) / scales[k] : scales[t];
}

static struct poly coefficient(struct computation *c, const double *scales, enum term t, unsigned k,
                               basis primes) {
    double _Complex z = coefficient_of(fit_of(c->set), rules[t].exponent + k);
    return poly_constant(&c->r, (struct complex){__real__ z, __imag__ z},
                         coefficient_scale(c->set, scales, t, k), primes);
}

/* terms[lane][t] for each of `lanes`. */
static void record_term(struct computation *c, const double *scales, enum term t,
                        struct cipher (*terms)[TERMS], unsigned lanes) {
    const struct rule *rule = &rules[t];
    unsigned level = level_of_rule(c->set, t);
    struct product_sum sums[PRODUCTS_TOGETHER] = {0};
    struct cipher results[PRODUCTS_TOGETHER];
    for (unsigned i = 0; i < 2 && rule->pairs[i][0]; i++)
        for (unsigned lane = 0; lane < lanes; lane++)
            add_to_sum(&sums[lane], ckks_drop(terms[lane][rule->pairs[i][0]], level),
                       ckks_drop(terms[lane][rule->pairs[i][1]], level));
    for (unsigned k = 1; k < rule->coefficients; k++) {
        struct cipher plain = {.b = coefficient(c, scales, t, k, chain_to(level))};
        for (unsigned lane = 0; lane < lanes; lane++)
            add_to_sum(&sums[lane], plain, ckks_drop(terms[lane][k], level));
    }
    ckks_product_sums(c, sums, lanes, results);
    ckks_rescale_each(c, results, lanes);
    struct poly constant =
        rule->coefficients ? coefficient(c, scales, t, 0, chain_to(level - 1)) : poly_on(0);
    for (unsigned lane = 0; lane < lanes; lane++)
        terms[lane][t] =
            constant.primes ? ckks_add_plain(c, results[lane], constant) : results[lane];
}

static void evaluate_polynomial(struct computation *c, struct cipher *y, unsigned lanes) {
    double scales[TERMS];
    struct cipher terms[PRODUCTS_TOGETHER][TERMS] = {0};
    find_scales(c->set, scales);
    for (unsigned lane = 0; lane < lanes; lane++)
        terms[lane][Y] = y[lane];
    for (enum term t = Y2; t < TERMS; t++)
        record_term(c, scales, t, terms, lanes);
    for (unsigned lane = 0; lane < lanes; lane++)
        y[lane] = terms[lane][WHOLE];
}

/* ---- Squarings ---- */

static unsigned last_level(const struct set *set) {
    return set->exit_level + set->tables.depth + 1;
}

/* The imaginary part of (z - 4)^2 is sin 2a - 8 sin a, in which the cubic terms cancel. */
static struct cipher shift_for_harmonic(struct computation *c, struct cipher z) {
    double scale = c->set->scales[last_level(c->set)];
    return ckks_add_plain(c, z, poly_constant(&c->r, (struct complex){-4, 0}, scale, z.b.primes));
}

/* The last square is not rescaled. */
static void square_down(struct computation *c, struct cipher *z, unsigned lanes) {
    const struct set *set = c->set;
    for (unsigned level = set->factor_level - POLYNOMIAL_LEVELS; level > last_level(set); level--) {
        ckks_products(c, z, z, lanes, 1);
        ckks_rescale_each(c, z, lanes);
    }
    for (unsigned lane = 0; set->harmonics > 1 && lane < lanes; lane++)
        z[lane] = shift_for_harmonic(c, z[lane]);
    ckks_products(c, z, z, lanes, 1);
}

static void record_exponentials(struct computation *c, struct lanes *x) {
    struct portion whole = c->r.graph.portion;
    enter_stage(c, STAGE_PRODUCT);
    for (unsigned first = 0, lanes; first < x->count; first += lanes) {
        lanes = products_together(c, x->at[first], x->count);
        lanes = lanes < x->count - first ? lanes : x->count - first;
        c->r.graph.portion = portion_part(whole, first, lanes, x->count);
        evaluate_polynomial(c, x->at + first, lanes);
        square_down(c, x->at + first, lanes);
        c->r.graph.portion = whole;
    }
}

/* ---- Scales and noise ---- */

/* The result over twice the imaginary part of the last square. */
static double last_amplitude(const struct set *set) {
    return sine_amplitude(set) / (set->harmonics > 1 ? 12 : 2);
}

static bool check_encodable(const struct reading *r, const struct set *set) {
    double scales[TERMS], largest = set->harmonics > 1 ? 4 * set->scales[last_level(set)] : 0;
    find_scales(set, scales);
    for (enum term t = Y; t < TERMS; t++)
        for (unsigned k = 0; k < rules[t].coefficients; k++)
            largest = fmax(largest, coefficient_scale(set, scales, t, k) *
                                        fabs(fit_of(set)->coefficients[rules[t].exponent + k]));
    return fmax(largest, scales[Y] / half_width(set)) < 0x1p61 ||
           refuse(r, FIELD_BOOT, "a constant would exceed 61 bits; narrow it, or even it out");
}

/* y is small in nearly every slot, so what its high powers multiply can do with less scale. That
 * leaves y^8 more, and y itself more than any prime has. */
bool settle_exponential_scales(const struct reading *r, struct set *set) {
    double gain_of_y8 = set_has_integers(set) ? 8 : 16;
    unsigned level = last_level(set), whole = set->factor_level - POLYNOMIAL_LEVELS;
    double scale = set->scales[level - 1] * (set_has_tables(set) ? 1 : last_amplitude(set));
    for (; level <= set->factor_level; level++)
        scale = set->scales[level] = level == whole + 1 ? gain_of_y8 * (double)set->primes[level]
                                                        : sqrt(scale * (double)set->primes[level]);
    return check_encodable(r, set);
}

static void add_product_at(struct path p, unsigned level, double scale) {
    add_switch_noise(at_scale(p, scale * (double)p.set->primes[level]),
                     product_grouping(p.set, level), level);
    add_rounding_noise(at_scale(p, scale), CAUSE_BOOT);
}

/* Adds what a term's error, which reaches the whole with that slope, makes of its operands'. */
static void pass_back(const struct fit *fit, enum term t, const double _Complex *values,
                      double _Complex *slopes) {
    for (unsigned i = 0; i < 2 && rules[t].pairs[i][0]; i++)
        for (unsigned side = 0; side < 2; side++)
            slopes[rules[t].pairs[i][side]] += slopes[t] * values[rules[t].pairs[i][!side]];
    for (unsigned k = 1; k < rules[t].coefficients; k++)
        slopes[k] += slopes[t] * coefficient_of(fit, rules[t].exponent + k);
}

/* The derivative of the whole by each term, at y. */
static void find_slopes(const struct fit *fit, double y, double _Complex slopes[TERMS]) {
    double _Complex values[TERMS] = {[ONE] = 1, [Y] = y};
    for (enum term t = Y2; t < TERMS; t++) {
        for (unsigned i = 0; i < 2 && rules[t].pairs[i][0]; i++)
            values[t] += values[rules[t].pairs[i][0]] * values[rules[t].pairs[i][1]];
        for (unsigned k = 0; k < rules[t].coefficients; k++)
            values[t] += values[k] * coefficient_of(fit, rules[t].exponent + k);
    }
    slopes[WHOLE] = 1;
    for (enum term t = WHOLE; t > Y; t--)
        pass_back(fit, t, values, slopes);
}

/* Their squares: the mean over a Gaussian y, or the largest where integers must not fail. */
static void find_gains(const struct set *set, double gains[TERMS]) {
    enum { POINTS = 16 };
    double deviation = sqrt(exponential_mean_square(set)),
           reach = set_has_integers(set) ? 1 : fmin(4 * deviation, 1);
    for (unsigned i = 0; i < POINTS; i++) {
        double _Complex slopes[TERMS] = {0};
        double y = reach * (i + (set_has_integers(set) ? 1 : 0.5)) / POINTS,
               chance =
                   sqrt(2 / M_PI) * exp(-square(y / deviation) / 2) * reach / POINTS / deviation;
        find_slopes(fit_of(set), y, slopes);
        for (enum term t = Y; t < TERMS; t++) {
            double gain = square(__real__ slopes[t]) + square(__imag__ slopes[t]);
            gains[t] = set_has_integers(set) ? fmax(gains[t], gain) : gains[t] + chance * gain;
        }
    }
}

/* `z` is the path of an error in the exponential, which each squaring has doubled. Its last
 * rounding is left to the caller. */
static void add_exponential_noise(struct path z, double fit_error) {
    const struct set *set = z.set;
    unsigned level = last_level(set) + set->harmonics - 1;
    double scales[TERMS], gains[TERMS] = {0};
    z.stage = NOISE_PRODUCT;
    if (set->harmonics > 1)
        add_product_at(z, level, set->scales[level - 1]);
    for (; level <= set->factor_level - POLYNOMIAL_LEVELS; level++) {
        z = scaled(z, 4);
        if (level < set->factor_level - POLYNOMIAL_LEVELS)
            add_product_at(z, level + 1, set->scales[level]);
    }
    find_scales(set, scales);
    find_gains(set, gains);
    add_rounding_noise(at_scale(scaled(z, gains[Y]), scales[Y]), CAUSE_BOOT);
    for (enum term t = Y2; t < TERMS; t++)
        add_product_at(scaled(z, gains[t]), level_of_rule(set, t), scales[t]);
    z.kept = 1;
    add_variance(z, CAUSE_SQUARINGS, square(fit_error));
}

static unsigned boot_levels(const struct set *set) {
    return set->spends.boot;
}

/* ---- For a table ---- */

static void record_root(struct computation *c, struct lanes *x) {
    record_exponentials(c, x);
    ckks_rescale_each(c, x->at, x->count);
}

static void add_root_noise(struct prediction *p) {
    const struct set *set = p->set;
    struct path z = in_stage(scaled(p->product, square(radial_gain_of(p))), NOISE_PRODUCT);
    unsigned level = last_level(set);
    add_switch_noise(at_scale(z, square(set->scales[level])), product_grouping(set, level), level);
    add_rounding_noise(at_scale(z, set->scales[level - 1]), CAUSE_POWERS);
    add_exponential_noise(z, hypot(fit_of(set)->radial_error, fit_of(set)->angular_error));
}

const struct boot_step root_by_squarings = {
    .record = record_root, .add_noise = add_root_noise, .role = ROLE_BOOT, .levels = boot_levels};

/* ---- The sine ---- */

/* With u = -i p + q and v = -i p - q, u plus the conjugate of v is 2 Im p + 2i Im q. A second
 * harmonic has the other sign. */
static struct cipher imaginary_parts(struct computation *c, const struct cipher *parts) {
    double sign = c->set->harmonics > 1 ? -1 : 1;
    struct cipher u = ckks_multiply_constant(c, ckks_mod_down(c, parts[0]),
                                             (struct complex){0, -sign}, 1),
                  v = u;
    if (c->set->complex_slots) {
        struct cipher q = ckks_mod_down(c, parts[1]), sum = ckks_add(c, u, q),
                      difference = ckks_subtract(c, u, q);
        u = sign > 0 ? sum : difference;
        v = sign > 0 ? difference : sum;
    }
    return ckks_rescale(c, ckks_add(c, u, ckks_conjugate_unrescaled(c, v)));
}

static void record_sine(struct computation *c, struct lanes *x) {
    unsigned parts = c->set->complex_slots ? 2 : 1;
    record_exponentials(c, x);
    enter_stage(c, STAGE_IM2);
    x->count /= parts;
    for (size_t lane = 0; lane < x->count; lane++)
        x->at[lane] = imaginary_parts(c, &x->at[lane * parts]);
}

/* An error in the magnitude is relative to the value. The last product's switch counts twice. */
static void add_sine_noise(struct prediction *p) {
    const struct set *set = p->set;
    const struct fit *fit = fit_of(set);
    unsigned level = last_level(set);
    struct path result = at_scale(in_stage(p->product, NOISE_IM2), set->scales[level - 1]);
    add_rounding_noise(result, CAUSE_MULT);
    add_switch_noise(scaled(result, 5 / square((double)set->primes[level])),
                     product_grouping(set, level), level);
    add_exponential_noise(
        scaled(p->product, square(sine_amplitude(set))),
        hypot(fit->angular_error, fit->radial_error * sqrt(p->mean_square) / sine_amplitude(set)));
}

const struct boot_step sine_by_squarings = {
    .record = record_sine, .add_noise = add_sine_noise, .role = ROLE_BOOT, .levels = boot_levels};
