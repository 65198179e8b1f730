/* The noise of a CKKS set, predicted by running its bootstrap's steps on variances. That records no
 * task and needs no ring. docs/precision.md derives every formula.
 *
 * A set's slots are repeated over the N/2 of the ring, and decryption takes the mean of the copies.
 * So an error has two variances: in one slot of the ring, and as it is decrypted. */
#pragma once

#include "runtime/params/noise.h"

enum noise_stage {
    NOISE_INPUT,
    NOISE_S2C,
    NOISE_SWITCH,
    NOISE_ACCMUL,
    NOISE_MUX,
    NOISE_TRACE,
    NOISE_C2S,
    NOISE_PRODUCT,
    NOISE_IM2,
    NOISE_POWERS,
    NOISE_SINE,
    NOISE_STAGES,
};

/* The settings that would reduce an error. */
enum noise_cause {
    CAUSE_INPUT_SCALE,
    CAUSE_DIGIT_BITS,
    CAUSE_S2C,
    CAUSE_BOOT,
    CAUSE_C2S,
    CAUSE_AUX,
    CAUSE_SWITCHES,
    CAUSE_MULT,
    CAUSE_POWERS,
    CAUSE_SINE,
    CAUSE_ENCODING,
    CAUSE_SQUARINGS,
    CAUSE_COUNT,
};

enum { SPREADS = 17 };

/* Variances of the real part of a bootstrapped value, as it is decrypted. */
struct noise_budget {
    double by_stage[NOISE_STAGES], by_cause[CAUSE_COUNT];
    /* The part that the dense secret multiplies, by log2 of the ring's slots that it comes from. */
    double by_spread[SPREADS];
    double total, in_ring;
    /* The total in the worst slot, under the worst secret that a set of integers accepts. */
    double worst;
};

extern const char *const noise_stage_names[NOISE_STAGES];

/* The noise of a fresh ciphertext's bootstrap. It counts the sine only where that acts as noise. */
struct noise_budget bootstrap_noise(const struct set *set);
/* The same, but with what the table of a set of integers flattens too. */
struct noise_budget noise_of_all_steps(const struct set *set);
struct set_noise summarise_noise(const struct set *set);
/* Adds those of its tiers to the noise of a set with words. */
void summarise_tiers(struct set *set);
