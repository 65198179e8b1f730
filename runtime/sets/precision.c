#include "runtime/sets/precision.h"

#include "runtime/boot/variance.h"

#include <math.h>

enum { VALUES = 16, STRENGTHS = 20, ONE_SLOT_SAMPLES = 1024 };

/* A slot's error is its value's bias plus a Gaussian. The Gaussian's variance differs from slot to
 * slot, with the squared magnitude that the secret has in the slots that it comes from. */
struct errors {
    double biases[VALUES + 1], counts[VALUES + 1];
    double deviations[STRENGTHS], chances[STRENGTHS];
};

/* Most of the points lie near 1, where the sine errs most. The ramp of bench starts at -1. */
static void choose_values(struct errors *e, const struct set *set, double count) {
    for (unsigned i = 0; i <= VALUES; i++) {
        double u = i < VALUES ? (i + 0.5) / VALUES : 0;
        e->biases[i] = refreshes_values(set) ? fabs(sine_bias(set, 1 - u * u)) : 0;
        e->counts[i] = i < VALUES ? count * 2 * u / VALUES : 1;
    }
}

/* A weighted sum of exponential magnitudes, as the gamma law with its mean and variance. Sources
 * that come from fewer slots come from some of those of the others. */
static void choose_strengths(struct errors *e, const struct noise_budget *budget, double mask) {
    double secret = 0, squares = 0, total = 0;
    for (unsigned k = 0; k < SPREADS; k++) {
        squares += budget->by_spread[k] * (budget->by_spread[k] + 2 * secret) / (1 << k);
        secret += budget->by_spread[k];
    }
    double shape = secret > 0 ? fmin(secret * secret / squares, 100) : 100;
    for (unsigned i = 0; i < STRENGTHS; i++) {
        double root = 1 - 1 / (9 * shape) + (0.45 * i - 2.2) / sqrt(9 * shape),
               strength = pow(root, 3);
        e->deviations[i] = sqrt(budget->total + mask + secret * (strength - 1));
        total += e->chances[i] =
            pow(strength, shape - 1) * exp(shape * (1 - strength)) * root * root;
    }
    for (unsigned i = 0; i < STRENGTHS; i++)
        e->chances[i] /= total;
}

static double chance_all_within(const struct errors *e, double error) {
    double log_chance = 0;
    for (unsigned i = 0; i <= VALUES; i++) {
        double beyond = 0;
        for (unsigned k = 0; k < STRENGTHS; k++)
            beyond += e->chances[k] / 2 *
                      (erfc((error - e->biases[i]) / (M_SQRT2 * e->deviations[k])) +
                       erfc((error + e->biases[i]) / (M_SQRT2 * e->deviations[k])));
        log_chance += e->counts[i] * log1p(-fmin(beyond, 1 - 1e-12));
    }
    return exp(log_chance);
}

/* A leveled set is judged by a rescaling to its smallest scale. */
static struct noise_budget telling_noise(const struct set *set) {
    if (set_has_bootstrap(set))
        return bootstrap_noise(set);
    struct noise_budget budget = {0};
    struct path result = {set, &budget, NOISE_INPUT, 0.5, 1 / set_copies(set), set_copies(set)};
    add_rounding_noise(
        at_scale(result, fmin(set->scales[set->entry_level], set->scales[set->exit_level])),
        CAUSE_MULT);
    return budget;
}

/* What all of `count` values keep with that chance. `mask` is the share of their variance that
 * decryption adds. */
static double bits_kept(const struct set *set, double count, double chance, double mask) {
    struct noise_budget budget = telling_noise(set);
    struct errors e;
    choose_values(&e, set, count);
    choose_strengths(&e, &budget, mask * budget.total);
    double low = 0, high = 16 * sqrt(budget.total) + sine_error(set, 1);
    for (unsigned step = 0; step < 14; step++)
        *(chance_all_within(&e, (low + high) / 2) < chance ? &low : &high) = (low + high) / 2;
    return fmax(-log2(high), 0);
}

double predicted_bits(const struct set *set) {
    double count = set->slots == 1 ? ONE_SLOT_SAMPLES * set_values(set) : set_values(set) - 1;
    return bits_kept(set, count, 0.5, 0);
}

double reliable_bits(const struct set *set) {
    return bits_kept(set, set_values(set), 0.99, 0.9);
}

const char *weakest_setting(const struct set *set) {
    static const char *const advice[CAUSE_COUNT] = {
        [CAUSE_INPUT_SCALE] = "gamma is too large for base; lower it, or widen base",
        [CAUSE_DIGIT_BITS] = "digit_bits is too large for base / gamma; lower it or gamma",
        [CAUSE_S2C] = "s2c is too narrow; widen it",
        [CAUSE_BOOT] = "boot is too narrow for gamma; widen it, or lower gamma",
        [CAUSE_C2S] = "c2s is too narrow; widen it",
        [CAUSE_AUX] = "aux is too narrow; widen it",
        [CAUSE_SWITCHES] =
            "aux is too narrow for a key switch's digits; widen it, or lower digit_primes",
        [CAUSE_MULT] = "mult is too narrow; widen it",
        [CAUSE_POWERS] = "powers is too narrow; widen it",
        [CAUSE_SINE] = "gamma is too small, or gain is wrong, for the sine; raise gamma",
        [CAUSE_ENCODING] = "aux and boot are too wide to be encoded; narrow them",
        [CAUSE_SQUARINGS] = "the polynomial's arc is too long; give boot one more prime",
    };
    if (!set_has_bootstrap(set))
        return "scale or mult is too narrow; widen both";
    struct noise_budget budget = bootstrap_noise(set);
    enum noise_cause worst = 0;
    if (refreshes_values(set))
        budget.by_cause[CAUSE_SINE] = pow(sine_error(set, 1) / 4, 2);
    for (enum noise_cause cause = 0; cause < CAUSE_COUNT; cause++)
        worst = budget.by_cause[cause] > budget.by_cause[worst] ? cause : worst;
    /* With one slot, such a set would keep 4 bits. */
    if (!refreshes_values(set) && budget.total > 0x1p-8 && budget.total < 0x1p-10 * 2 * set->slots)
        return "slots is too large, since the closing S2C adds up their errors; take fewer";
    if (set_has_ladder(set) && worst == CAUSE_BOOT)
        return "boot is too narrow for gamma; widen it, or lower gamma, and leave out any ladder, "
               "which replaces boot";
    if (set_has_ladder(set) && worst == CAUSE_AUX)
        return "aux is too narrow; widen it, and leave out any ladder, whose last width replaces "
               "aux";
    return advice[worst];
}
