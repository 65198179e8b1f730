/* The step "AccMul" of docs/bootstrap.md: public roots times encrypted bits of the sparse secret,
 * summed over each block. What is left in a slot is the one root that its block selects, a factor
 * of exp(2 pi i m / q0). */
#pragma once

#include "runtime/boot/encapsulate.h"
#include "runtime/boot/packing.h"

/* The roots of each lane: a table, and the coefficient of the lane's first message. */
struct root_lanes {
    struct root_grid grid;
    unsigned count;
    value tables[MAX_LANES];
    unsigned firsts[MAX_LANES];
    bool is_twin[MAX_LANES]; /* its roots are those of the lane before, but for block 0 */
};

/* This selects `count` of a packing's K lags, from `first` on, in bit-reversed order. */
struct lags {
    unsigned first, count;
};

/* Makes the accumulators of key `index`, at the top level and at factor_scale. Each lane in turn
 * gets one for each of the `lags`. They may still be on PQ. */
void acc_mul(struct computation *c, const struct packing *packing, const struct root_lanes *roots,
             unsigned index, struct lags lags, struct lanes *out);

struct path;

/* Adds the errors of an accumulator whose plaintexts have that period. */
void add_accmul_noise(struct path each, const struct packing *packing, double period);
/* Settles a step that calls acc_mul. */
bool check_accmul_scales(const struct reading *r, struct set *set);
