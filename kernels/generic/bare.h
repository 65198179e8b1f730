/* Loops that do only what a core cannot avoid, for the benchmarks' floors. The time of their
 * instructions does not depend on the operands, so any small constants will do. */
#pragma once

#include "kernels/generic/words.h"

/* Independent vectors in flight: as many as the registers hold, to hide every latency. */
enum { BARE_CHAINS = sizeof(vec) == 64 ? 8 : 6 };

static volatile vec bare_row[2]; /* which the compiler can neither fold nor drop */

INLINE item bare_item(unsigned index) {
    return item_of(bare_row[index]);
}

static size_t bare_butterflies(uint64_t p, size_t count) {
    struct field f = field_of(p);
    struct factor w = factor_of(p / 3, p);
    item x[BARE_CHAINS], y[BARE_CHAINS];
    size_t steps = count / LANES / BARE_CHAINS;
    UNROLLED_FOR (k, BARE_CHAINS)
        x[k] = bare_item(0), y[k] = bare_item(1);
    for (size_t step = 0; step < steps; step++)
        UNROLLED_FOR (k, BARE_CHAINS)
            forward_pair(&f, &x[k], &y[k], w);
    UNROLLED_FOR (k, BARE_CHAINS)
        bare_row[0] = (vec)x[k], bare_row[1] = (vec)y[k];
    return steps * LANES * BARE_CHAINS;
}

/* One load serves all the parts, as where an operand is split once for many keys. */
static size_t bare_products(uint64_t p, size_t count) {
    struct field f = field_of(p);
    part weights[PARTS];
    wide totals[BARE_CHAINS];
    size_t steps = count / LANES / BARE_CHAINS;
    UNROLLED_FOR (i, PARTS) {
        weights[i] = v_part(bare_item(1), i);
        UNROLLED_FOR (k, BARE_CHAINS)
            totals[k].parts[i] = empty_sum(&f);
    }
    static volatile part operand;
    for (size_t step = 0; step < steps; step++)
        UNROLLED_FOR (k, BARE_CHAINS) {
            part x = operand;
            UNROLLED_FOR (i, PARTS)
                totals[k].parts[i] = part_mad(totals[k].parts[i], x, weights[i]);
        }
    UNROLLED_FOR (k, BARE_CHAINS)
        bare_row[0] = settle(&f, reduce_lazily(&f, totals[k]));
    return steps * LANES * BARE_CHAINS;
}
