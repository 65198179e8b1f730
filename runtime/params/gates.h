/* Sets for FHEW gates: their fields, their security, and the noise that the formulas predict. */
#pragma once

#include "runtime/params/fields.h"

#define GATE_SIGMA 3.19

bool resolve_gates(const struct reading *r, struct set *set);

/* Digits of a residue in the gadget's base, with the lowest, which has no key. */
unsigned gadget_digits(const struct set *set);
/* The number of digits of a modulus in a base, both powers of two, and the number of values that
 * digit `index` takes. */
unsigned digits_of(unsigned modulus, unsigned base);
unsigned digit_range(unsigned modulus, unsigned base, unsigned index);

static inline bool rotates_by_automorphisms(const struct set *set) {
    return schemes[set->scheme].rotates_by_automorphisms;
}

struct operation_counts {
    double products, automorphisms;
};

/* The operations of one blind rotation, on average over ciphertexts. */
struct operation_counts expected_operations(const struct set *set);
/* The paper's Table 1: the most products of a polynomial and a gadget key, where an external
 * product is two. For AP it is the mean. */
double gadget_product_bound(const struct set *set);
/* The blind rotation's keys as the paper counts them: bit-packed, and with the lowest digit. */
double counted_gadget_keys(const struct set *set);
double counted_key_bytes(const struct set *set);

/* Variances at the modulus q, of what a gate of two bootstrapped inputs rotates by. */
struct gate_noise {
    double rotation; /* of one input */
    double key_switch, modulus_switch, total;
};

struct gate_noise predicted_noise(const struct set *set);
/* log2 of the chance that Gaussian noise of this variance passes q/8. */
double log2_failure(const struct set *set, double variance);
