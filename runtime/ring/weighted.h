/* Many weighted sums of the same pairs of polynomials, as one matrix product. */
#pragma once

#include "runtime/ring/recorder.h"

/* How the weights of one sum are given. They lie prime after prime, as the kernels read them. */
enum weight_kind {
    SCALAR_WEIGHTS, /* the value holds them */
    PLAIN_WEIGHTS,  /* the value holds their address */
};

/* The bytes of that many real plaintexts on one prime. A short period makes a row repeat each word,
 * and only one of those is kept. ROW_ALIGN readable bytes must follow the last. */
size_t plain_weight_bytes(const struct ring *ring, size_t period, size_t terms);
/* Stores a real plaintext's row as weight `term` among the `terms` at `weights`. */
void store_plain_weight(const struct ring *ring, size_t period, void *weights, size_t terms,
                        size_t term, const void *row);

struct weighting {
    enum weight_kind kind;
    const value *weights; /* of each sum */
    const struct poly *in;
    unsigned terms, count; /* of at most MAX_WEIGHTED_SUMS sums */
    size_t period;         /* of the slots of plain weights */
};

/* out[2i + k] = the sum over t of in[2t + k] times weight t of sum i. The inputs have the same
 * primes, and none is short or has an automorphism pending. */
void poly_weighted_sums(struct recorder *r, struct weighting weighting, struct poly *out);
