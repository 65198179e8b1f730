/* The tasks of one row's transform: a single one, or two stages of several where workers are idle.
 */
#pragma once

#include "runtime/ring/sum.h"

/* The transform of some coefficients modulo one prime. */
struct row_lift {
    const struct modulus *modulus;
    struct combination combination;
    value limbs[MAX_LIMBS];
    unsigned log_n;
};

/* x modulo `prime`. Adds its cost to *nanos. */
struct row_lift row_lift_of(struct recorder *r, const struct coeffs *x, unsigned prime,
                            double *nanos);
void row_lift_reads(struct recorder *r, const struct row_lift *lift, unsigned pieces);
struct combination row_lift_bind(const struct row_lift *lift, const struct frame *frame);

/* A row is number `index` of the `count` that divide the current portion among them. `crowd` rows
 * want its workers at the same time. */
struct seat {
    unsigned index, count, crowd;
};

/* out = the lift or, with an addend, scale addend + weight lift. */
struct forward_row {
    struct row_lift lift;
    value out, addend;
    uint64_t scale, weight;
    double nanos;
};

/* out = scale NTT^-1(in) + offset. If `product` has a term, `in` is first made from that. */
struct inverse_row {
    const struct modulus *modulus;
    value out, in;
    uint64_t scale, offset;
    struct row_sum product;
};

void record_forward(struct recorder *r, const struct forward_row *row, const char *name,
                    struct seat seat);
void record_inverse(struct recorder *r, const struct inverse_row *row, struct seat seat);
