#include "runtime/params/noise.h"

#include "kernels/scalar.h"
#include "runtime/params/circuit.h"
#include "runtime/params/grouping.h"
#include "runtime/params/tables.h"

#include <float.h>
#include <math.h>

const char *const noise_stage_names[NOISE_STAGES] = {
    "input", "s2c", "switch", "accmul", "mux", "trace", "c2s", "product", "im2", "powers", "sine"};

static double square(double x) {
    return x * x;
}

/* ---- The sine ---- */

double sine_bias(const struct set *set, double x) {
    if (set_has_tables(set))
        return 0;
    double angle = 2 * M_PI * x / set->gamma;
    double sine = set->harmonics == 2 ? (8 * sin(angle) - sin(2 * angle)) / 6 : sin(angle);
    return set->gain * set->gamma / (2 * M_PI) * sine - x;
}

double sine_error(const struct set *set, double magnitude) {
    enum { POINTS = 64 };
    double worst = 0;
    for (int i = 1; i <= POINTS; i++)
        worst = fmax(worst, fabs(sine_bias(set, magnitude * i / POINTS)));
    return worst;
}

/* ---- Sources ---- */

/* The mean of s exponentials exceeds it about once in e^L, and there are N/2 of them. */
double strength_bound(const struct set *set, double slots) {
    double odds = (0.7 * set->log_n + 1) / slots;
    return 1 + sqrt(2 * odds) + 2 * odds / 3;
}

/* How an error at one point of the circuit reaches a result. */
struct path {
    const struct set *set;
    struct noise_budget *budget;
    enum noise_stage stage;
    double gain;   /* from a variance here to that of a result's real part, in a slot of the ring */
    double kept;   /* the part of that which the mean over the copies leaves */
    double spread; /* the ring's slots here that one decrypted value depends on */
};

static void add(struct path p, enum noise_cause cause, double variance) {
    variance *= p.gain;
    p.budget->in_ring += variance;
    p.budget->total += variance * p.kept;
    p.budget->worst += variance * p.kept * strength_bound(p.set, p.spread);
    p.budget->by_stage[p.stage] += variance * p.kept;
    p.budget->by_cause[cause] += variance * p.kept;
}

static struct path scaled(struct path p, double factor) {
    p.gain *= factor;
    return p;
}

static struct path in_stage(struct path p, enum noise_stage stage) {
    p.stage = stage;
    return p;
}

/* The errors of coefficients, as the complex variance of a slot at `scale`. */
static struct path at_scale(struct path p, double scale) {
    return scaled(p, set_degree(p.set) / square(scale));
}

static void add_rounding(struct path p, enum noise_cause cause) {
    unsigned spread = floor_log2((uint64_t)fmin(p.spread, 1 << SPREADS));
    add(p, cause, rounding_variance(p.set));
    if (spread < SPREADS)
        p.budget->by_spread[spread] += p.gain * p.kept * rounding_variance(p.set);
}

static void add_switch(struct path p, struct grouping grouping, unsigned level) {
    add(p, CAUSE_SWITCHES, switch_variance(p.set, &grouping, level));
}

static void add_rotation(struct path p, enum noise_cause cause, unsigned level) {
    add_switch(p, rotation_grouping(p.set, level), level);
    add_rounding(p, cause);
}

/* A baby step of a linear transform. */
static void add_baby(struct path p, enum noise_cause cause, unsigned level) {
    add_switch(p, grouping_within(p.set, level, unnoticed_variance(p.set)), level);
    add_rounding(p, cause);
}

/* ---- From the input to the roots. Variances are those of a coefficient modulo q0. ---- */

/* Balanced digits of one bit are a non-adjacent form, of which a third are not zero. */
static void add_sparse_switch(struct path p) {
    const struct set *set = p.set;
    double digit = set->digit_bits == 1 ? 1.0 / 3 : ((1U << 2 * set->digit_bits) + 2) / 12.0;
    add(in_stage(p, NOISE_SWITCH), set->digit_bits > 1 ? CAUSE_DIGIT_BITS : CAUSE_INPUT_SCALE,
        sparse_digits(set) * digit * set_degree(set) * square(ERROR_SIGMA));
}

/* SHIP's matrix gives each copy a coefficient of its own. It reads them mostly from a few of the
 * ring's slots, whose errors all the copies then have. */
static struct path through_opening(struct path p) {
    p.kept = fmax(p.kept, 2.0 / 3);
    return p;
}

/* An error before S2C, whose input has a scale of its own in a set with tables. */
static struct path before_opening(struct path p) {
    return scaled(p, square(set_message_scale(p.set) / p.set->scales[p.set->entry_level]));
}

/* `weight` is the sum of a row's squared entries; `power` that of the inputs which it meets. */
static void add_opening_matrix(struct path p, unsigned diagonals, bool is_geometric, double weight,
                               double power) {
    const struct set *set = p.set;
    unsigned babies = baby_steps_for(diagonals, is_geometric), giants = diagonals / babies;
    double prime = (double)set->primes[1];
    add_baby(scaled(before_opening(through_opening(p)), weight * (babies - 1) / babies),
             CAUSE_INPUT_SCALE, 1);
    add(p, CAUSE_S2C, power * (is_geometric ? babies : 1) / 12 * square(set->scales[1] / prime));
    add_switch(scaled(p, giants / square(prime)),
               set->circuit == CIRCUIT_FAST
                   ? giant_grouping(set, 1, giants, s2c_spare_variance(set))
                   : rotation_grouping(set, 1),
               1);
    add_rounding(p, CAUSE_INPUT_SCALE);
}

#define MEAN_SQUARE (1.0 / 3) /* of values that fill [-1, 1] */

static void add_opening(struct path p, double mean_square) {
    const struct set *set = p.set;
    double n = set->slots;
    bool is_half = set_degree(set) / set_message_stride(set) == set->slots;
    bool is_shared = set->revision >= REVISION_SHARED;
    p.stage = NOISE_S2C;
    p.spread = INFINITY;
    if (set->scheme == SCHEME_SHIP) {
        add_opening_matrix(p, set->slots, is_shared && set_copies(set) == 1 && n >= LEAST_GEOMETRIC,
                           set_degree(set) / 2.0, set_values(set) * mean_square);
    } else if (set->slots > 1) {
        unsigned diagonals = is_half ? set->slots / 2 : set->slots;
        struct path own = before_opening(p);
        own.spread = set_copies(set);
        add_rotation(scaled(own, n / 4), CAUSE_INPUT_SCALE, 1);
        add_rotation(scaled(before_opening(p), n / 4), CAUSE_INPUT_SCALE, 1);
        add_opening_matrix(
            p, diagonals, is_shared && is_half && set->cosets == 1 && diagonals >= LEAST_GEOMETRIC,
            is_half ? n / 2 : n / 4, 4 * mean_square * diagonals * (is_shared ? 1 : 4));
    }
}

/* ---- Factors and their product. Variances are relative to a factor's magnitude of 1. ---- */

/* The product's factors lie in `runs` runs of `run` slots, with `lags` lags in each. A result has
 * that many `copies`. A relative error reaches it with the variance `power`; a table's coefficients
 * come with block 0, so an error of a factor that holds that block has `first_power` instead. */
struct layout {
    double runs, run, lags, copies, power, first_power;
};

/* Of errors at `count` factors of each result, where `repeats` slots have the same error. */
static struct path at_factors(struct path p, struct layout l, double count, double repeats) {
    const struct set *set = p.set;
    double rest = 2 * (1 - 1 / count); /* the other factors carry this power of a weight, squared */
    bool has_two_sines = set->harmonics == 2 && !set_has_tables(set);
    p.gain *= ((count - 1) * l.power + l.first_power) *
              (has_two_sines ? pow(4.0 / 3, rest) + pow(1.0 / 6, rest) : 1);
    p.kept = fmin(1, fmax(fmin(count, l.runs) * l.run * repeats / (set_degree(set) / 2.0),
                          1 / set_copies(set)));
    p.spread = set_has_integers(set) ? fmax(l.copies, fmin(count, l.lags))
                                     : l.copies * fmin(count, l.lags);
    return p;
}

/* The sum of `terms` slots. Returns how many times it takes the errors that they had. */
static double add_trace(struct path p, unsigned terms, unsigned level) {
    const struct set *set = p.set;
    for (unsigned left = terms; left > 1;) {
        unsigned step = set->circuit == CIRCUIT_FAST && left >= 4 ? 4 : 2;
        left /= step;
        struct path later = scaled(p, left); /* only the later steps repeat these errors */
        later.kept = fmax(p.kept * left / terms, 1 / set_copies(set));
        add_switch(scaled(later, step - 1), rotation_grouping(set, level), level);
        add_rounding(later, CAUSE_BOOT);
    }
    return terms;
}

static void add_accmul(struct path p, struct layout l) {
    const struct set *set = p.set;
    unsigned step = set->scheme == SCHEME_SPRU ? 1 : set->subring;
    double period = fmin(set_degree(set) / 2.0,
                         (set_has_tables(set) ? 1 : set->harmonics) * l.run * l.runs * set->groups);
    double rows = (double)set_block(set) / step / set->groups, encoding = 2 * period / 12;
    struct path each = at_factors(p, l, set->weight, set->groups), periodic;
    double groups = add_trace(in_stage(at_scale(each, factor_scale(set)), NOISE_TRACE), set->groups,
                              set->factor_level);
    each = in_stage(scaled(each, groups), NOISE_ACCMUL);
    add(at_scale(each, key_scale(set)), CAUSE_AUX, rows * square(ERROR_SIGMA));
    add_rounding(at_scale(each, factor_scale(set)), CAUSE_BOOT);
    periodic = each;
    periodic.kept = fmin(1, each.kept * set_degree(set) / 2 / period);
    add(periodic, CAUSE_AUX,
        encoding * (rows / square(key_scale(set)) + 1 / groups / square(root_scale(set))));
    if (key_scale(set) > 0x1p61 || factor_scale(set) > 0x1p60)
        add(in_stage(p, NOISE_ACCMUL), CAUSE_ENCODING, 1);
}

static void add_blind_rotations(struct path p, struct layout l) {
    const struct set *set = p.set;
    unsigned level = set->factor_level;
    struct path each = in_stage(at_factors(p, l, set->weight, 1), NOISE_ACCMUL);
    struct path moved = at_scale(each, factor_scale(set));
    double masks;
    mask_primes(set, &masks);
    add(at_scale(each, set->circuit == CIRCUIT_FAST ? masks : set_aux_modulus(set)), CAUSE_AUX,
        QUARTERS * set->columns * square(ERROR_SIGMA));
    add(at_scale(each, masks), CAUSE_AUX, 2.0 / 12);
    moved.spread = INFINITY;
    add_rounding(moved, CAUSE_BOOT);
    moved.stage = NOISE_MUX;
    add_switch(scaled(moved, 2 * BRANCHES * mux_digits(set)), ordinary_grouping(set, level), level);
    add_rounding(scaled(moved, mux_digits(set) - (set->circuit == CIRCUIT_FAST)), CAUSE_BOOT);
    each = in_stage(at_scale(each, factor_scale(set)), NOISE_MUX);
    if (set->circuit == CIRCUIT_FAST)
        add_rounding(each, CAUSE_BOOT);
    else
        add_rotation(each, CAUSE_BOOT, level);
}

/* PaCo's interpolation is an inverse DFT of 2C points, inner and then outer, of which two halves
 * are added. */
static void add_selection(struct path p, struct layout l) {
    const struct set *set = p.set;
    unsigned top = set->chain_count - 1, points = 2 * set->coefficients;
    double scale = factor_scale(set), inner = 1U << floor_log2(points) / 2, outer = points / inner;
    struct path last = in_stage(at_factors(p, l, set->weight, 1), NOISE_C2S);
    struct path middle = scaled(last, 2 / outer), first = scaled(middle, 1 / inner);
    add_rounding(at_scale(last, scale), CAUSE_BOOT);
    add(last, CAUSE_C2S,
        3 * outer * set->coefficients / inner * 2 * points / 12 /
            square((double)set->primes[top - 1]));
    add_baby(at_scale(middle, scale), CAUSE_BOOT, top - 1);
    add_rounding(at_scale(middle, scale), CAUSE_BOOT);
    add(middle, CAUSE_C2S,
        2 * inner * set->coefficients * 2 * points / 12 / square((double)set->primes[top]));
    add_baby(at_scale(first, scale), CAUSE_BOOT, top);
    unsigned chunks = set_degree(set) / 2 / set->weight / points;
    first.kept = at_factors(p, l, set->weight, chunks).kept;
    first = in_stage(
        scaled(first, add_trace(in_stage(at_scale(first, scale), NOISE_TRACE), chunks, top)),
        NOISE_ACCMUL);
    add_rounding(at_scale(first, scale), CAUSE_BOOT);
    add(at_scale(first, set_aux_modulus(set)), CAUSE_AUX,
        4 * set->coefficients * square(ERROR_SIGMA));
}

static void add_product(struct path p, struct layout l) {
    const struct set *set = p.set;
    p.stage = NOISE_PRODUCT;
    for (unsigned i = 0, level = set->factor_level; i < set_depth(set); i++, level--) {
        double count = 1U << (set_depth(set) - 1 - i), scale = product_scale(set, level);
        bool rotates = count < l.runs * l.lags, is_fast = set->circuit == CIRCUIT_FAST;
        struct path each = at_factors(p, l, count, 1);
        if (rotates && !is_fast)
            add_rotation(at_scale(each, scale), CAUSE_BOOT, level);
        add_switch(scaled(at_scale(each, square(scale)), rotates && is_fast ? 2 : 1),
                   product_grouping(set, level), level);
        if (level > set->exit_level + 1 || !rescales_last(set))
            add_rounding(scaled(at_scale(each, product_scale(set, level - 1)),
                                count == 1 && set->scheme == SCHEME_PACO ? 2 : 1),
                         CAUSE_BOOT);
    }
}

/* ---- From the product to the result. Variances are those of complex values. ---- */

static void add_im2(struct path p, double amplitude) {
    const struct set *set = p.set;
    unsigned level = set->factor_level - set_depth(set);
    struct path out = at_scale(in_stage(p, NOISE_IM2), set->scales[level]);
    struct path masks = in_stage(p, NOISE_IM2);
    masks.kept = 1;
    if (set->cosets > 1)
        add(masks, CAUSE_MULT,
            square(amplitude / set->scales[level]) * set->cosets * 2 * set->slots / 12);
    if (rescales_last(set) || set->cosets > 1)
        add_rounding(at_scale(in_stage(p, NOISE_IM2), set->scales[set->exit_level]), CAUSE_MULT);
    if (!rescales_last(set))
        add_rotation(scaled(out, set->harmonics == 2 || set->scheme == SCHEME_PACO ? 4 : 1),
                     CAUSE_MULT, level);
}

/* Of SPRU and PaCo. Returns the gain from a coefficient's variance to that of a value. */
static double add_closing(struct path p) {
    const struct set *set = p.set;
    unsigned level = set->exit_level + 1;
    double count = set->scheme == SCHEME_PACO ? 2 * set->slots : set_values(set);
    double gain =
        set->scheme == SCHEME_PACO || set->complex_slots ? set->slots : 2.0 * set->slots - 1;
    double power = set_values(set) * MEAN_SQUARE / (2.0 * set->slots * set->slots); /* of one */
    double scale = set->scales[level - 1] * (double)set->primes[level] / set->scales[level];
    double terms = set->scheme == SCHEME_PACO ? set->coefficients : count;
    p.stage = NOISE_S2C;
    add_baby(scaled(at_scale(p, set->scales[level]), 2 * set->slots), CAUSE_BOOT, level);
    add_rounding(scaled(at_scale(p, set->scales[level - 1]), count / terms), CAUSE_MULT);
    p.kept = fmin(1, p.kept * set_degree(set) / 2 / terms);
    add(p, CAUSE_S2C, count * power * 2 * terms / 12 / square(scale));
    /* A coefficient is about Gaussian, and the sine's error is cubic. */
    p.kept = 1;
    add(in_stage(p, NOISE_SINE), CAUSE_SINE,
        2 * gain *
            (15 * pow(power, 3) * pow(2 * M_PI / set->gamma, 4) / 36 +
             power * square(set->gain - 1)));
    return gain;
}

static struct layout layout_of(const struct set *set, double power) {
    struct layout l = {1, set->slots, 1, set_copies(set), power, power};
    if (set->scheme == SCHEME_TUTTI) {
        l.runs = (double)set->weight / set_accumulators(set, set->roots);
        l.run = (double)set->slots / set->cosets * (set->roots == ROOTS_GUARDED ? 2 : 1);
        l.lags = set->share;
    } else if (set->scheme != SCHEME_SHIP) {
        l.runs = set->weight;
        l.run = set->scheme == SCHEME_PACO ? 2 * set->coefficients : set_values(set);
    }
    if (set_has_tables(set)) {
        l.run *= set->harmonics;
        l.copies = set_degree(set) / 2.0 / l.run;
    }
    return l;
}

static struct path to_result(const struct set *set, struct noise_budget *budget) {
    return (struct path){set, budget, NOISE_INPUT, 0.5, 1 / set_copies(set), set_copies(set)};
}

/* From a fresh ciphertext to the roots. `gain` is from a variance of its values to the result's. */
static void add_head(const struct set *set, struct noise_budget *budget, double gain,
                     double mean_square) {
    struct path input = {set,
                         budget,
                         NOISE_INPUT,
                         gain * square(set->gain / set_message_scale(set)),
                         set->scheme == SCHEME_SHIP ? 1 / set_copies(set) : 1,
                         INFINITY};
    add(scaled(before_opening(through_opening(input)), 1 / input.kept), CAUSE_INPUT_SCALE,
        set->slots / gain * (square(ERROR_SIGMA) + 1.0 / 12));
    if (set_opens_with_s2c(set))
        add_opening(input, mean_square);
    add_sparse_switch(input);
}

/* ---- Tables ---- */

/* An error in z^a reaches the result about 1/a as strongly as one in z does. The short sums, and
 * the products that join them, are rounded at the last two levels. */
static void add_powers(struct path p, double radial_gain, double size) {
    const struct set *set = p.set;
    unsigned depth = set->tables.depth, level = set->exit_level + depth;
    p.stage = NOISE_POWERS;
    for (unsigned i = 1; i < depth; i++, level--) {
        struct path power =
            scaled(p, square(ldexp(radial_gain, -(int)i) + size) + (i > 1) * size * size);
        add_switch(at_scale(power, square(set->scales[level])), product_grouping(set, level),
                   level);
        add_rounding(at_scale(power, set->scales[level - 1]), CAUSE_POWERS);
    }
    p = scaled(p, set_levels(set) ? 4 : 1); /* the conjugate doubles the real part */
    add_rounding(scaled(at_scale(p, set->scales[level]), depth), CAUSE_POWERS);
    add_rounding(scaled(at_scale(p, set->scales[set->exit_level]), floor(depth / 2.0) + 1),
                 CAUSE_POWERS);
    if (set_levels(set))
        add_rotation(at_scale(scaled(p, 0.25), set->scales[set->exit_level]), CAUSE_MULT,
                     set->exit_level);
}

/* The load of integers is their span over p - 1, squared; that of reals, the sum of the series'
 * squared coefficients, of which the higher ones fall off. */
static void add_table(const struct set *set, struct noise_budget *budget, double load) {
    struct path result = to_result(set, budget);
    bool has_integers = set_has_integers(set);
    struct layout l = layout_of(set, has_integers ? load * worst_series_power(set) : load);
    double radial_gain = sqrt(load) * (has_integers ? worst_radial_gain(set) : 3);
    if (set->tables.depth)
        l.power = l.first_power = square(radial_gain);
    else
        l.first_power = square(2 * table_amplitude(set)) * l.run / set->slots;
    add_accmul(result, l);
    add_product(result, l);
    if (set->tables.depth)
        add_powers(result, radial_gain,
                   sqrt(load) * (has_integers ? set->tables.modulus - 1 : 1) / 2);
    else if (rescales_last(set))
        add_im2(result, 0);
}

/* About that of the identity. */
#define USUAL_LOAD 0.9

/* For values of that mean square. */
static struct noise_budget noise_of_values(const struct set *set, double mean_square) {
    struct noise_budget budget = {0};
    if (set_has_tables(set)) {
        if (!set_has_integers(set)) /* whose series is flat */
            add_head(set, &budget, 1, mean_square);
        add_table(set, &budget, set_has_integers(set) ? 1 : USUAL_LOAD);
        return budget;
    }
    struct path result = to_result(set, &budget);
    double amplitude = set->gain * set->gamma / (2 * M_PI);
    double gain = refreshes_values(set) ? 1 : add_closing(result);
    struct layout layout = layout_of(set, square(amplitude));
    add_head(set, &budget, gain, mean_square);
    result = scaled(result, gain);
    (set->scheme == SCHEME_SHIP   ? add_blind_rotations
     : set->scheme == SCHEME_PACO ? add_selection
                                  : add_accmul)(result, layout);
    add_product(result, layout);
    add_im2(result, amplitude);
    return budget;
}

struct noise_budget bootstrap_noise(const struct set *set) {
    return noise_of_values(set, MEAN_SQUARE);
}

static void summarise_tables(const struct set *set, struct set_noise *noise) {
    double openings[2], tables[2];
    for (unsigned i = 0; i < 2; i++) {
        struct noise_budget opening = {0}, table = {0};
        add_head(set, &opening, 1, i);
        add_table(set, &table, i);
        openings[i] = set_has_integers(set) ? opening.worst : opening.total;
        tables[i] = set_has_integers(set) ? table.worst : table.total;
    }
    noise->opening = (struct growing_variance){openings[0], openings[1] - openings[0]};
    noise->table = (struct growing_variance){tables[0], tables[1] - tables[0]};
}

/* ---- The user's operations ---- */

struct set_noise summarise_noise(const struct set *set) {
    struct noise_budget budget = noise_of_values(set, 1);
    struct set_noise noise = {.bootstrap = budget.total - budget.by_stage[NOISE_INPUT],
                              .bootstrap_in_ring = budget.in_ring};
    struct grouping rotations = rotation_grouping(set, set->exit_level);
    for (unsigned level = set->entry_level; level <= set->exit_level; level++) {
        struct grouping products = product_grouping(set, level);
        noise.rotation[level] =
            (float)fmin(switch_variance(set, &rotations, level) + rounding_variance(set), FLT_MAX);
        noise.product[level] = (float)fmin(switch_variance(set, &products, level) /
                                                   square((double)set->primes[level]) +
                                               rounding_variance(set),
                                           FLT_MAX);
    }
    if (set_has_tables(set))
        summarise_tables(set, &noise);
    return noise;
}
