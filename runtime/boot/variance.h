/* The sources of noise that steps are made of: a rounding, a key switch and an encoding. */
#pragma once

#include "runtime/boot/prediction.h"
#include "runtime/params/grouping.h"

#include <math.h>

#define MEAN_SQUARE (1.0 / 3) /* of values that fill [-1, 1] */

static inline double square(double x) {
    return x * x;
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

static inline struct path scaled(struct path p, double factor) {
    p.gain *= factor;
    return p;
}

static inline struct path in_stage(struct path p, enum noise_stage stage) {
    p.stage = stage;
    return p;
}

/* Turns the variance of a coefficient into the complex variance of a slot at `scale`. */
static inline struct path at_scale(struct path p, double scale) {
    return scaled(p, set_degree(p.set) / square(scale));
}

/* A matrix that gives each copy a coefficient of its own reads them mostly from a few of the ring's
 * slots. All the copies then have the errors of those slots. */
static inline struct path through_opening(struct path p) {
    p.kept = fmax(p.kept, 2.0 / 3);
    return p;
}

/* This is for an error before S2C, whose input has a scale of its own in a set with tables. */
static inline struct path before_opening(struct path p) {
    return scaled(p, square(set_message_scale(p.set) / p.set->scales[p.set->entry_level]));
}

void add_variance(struct path p, enum noise_cause cause, double variance);
/* These add the errors of a coefficient. A rotation is a switch and a rounding, and so is the baby
 * step of a linear transform, with other digits. */
void add_rounding_noise(struct path p, enum noise_cause cause);
void add_switch_noise(struct path p, struct grouping grouping, unsigned level);
void add_rotation_noise(struct path p, enum noise_cause cause, unsigned level);
void add_baby_noise(struct path p, enum noise_cause cause, unsigned level);

/* Encoding a vector of that period rounds twice as many coefficients. Returns the complex variance
 * that this gives a slot at scale 1. */
static inline double encoding_variance(double period) {
    return 2 * period / 12;
}

/* The product's factors lie in `runs` runs of `run` slots, with `lags` lags in each. A result has
 * that many `copies`. A factor's relative error reaches the result with its variance multiplied by
 * `power`. Block 0 carries a table's coefficients, so the factor that holds it has `first_power`
 * instead. */
struct factors {
    double runs, run, lags, copies, power, first_power;
};

/* The path of the errors at `count` factors of each result, where `repeats` slots have the same
 * error. `p` is the path of the product's errors, and a factor has the magnitude 1. */
struct path at_factors(struct path p, struct factors l, double count, double repeats);

/* What the steps of a bootstrap pass on in place of ciphertexts. */
struct prediction {
    const struct set *set;
    double mean_square; /* of the input's values */
    /* The size of a table. For integers, it is the square of their span over p - 1. For reals, it
     * is the sum of the series' squared coefficients; by powers, at least the square of the most by
     * which the series multiplies an error in z. */
    double load;
    struct path message;    /* from a coefficient modulo q0, before the roots */
    struct path product;    /* from a slot's complex value, after the roots */
    struct factors factors; /* The step that makes the factors describes them here. */
};

/* The sine's output is this times the imaginary part of the product. */
static inline double sine_amplitude(const struct set *set) {
    return set_sine_gain(set) * set_sine_gamma(set) / (2 * M_PI);
}

/* Describes factors that a sine follows. */
static inline struct factors factors_of_sine(const struct set *set, double runs, double run,
                                             double lags) {
    double power = square(sine_amplitude(set));
    return (struct factors){runs, run, lags, set_copies(set), power, power};
}
