/* The bootstrap of a set with tables. */
#pragma once

#include "runtime/boot/boot.h"

/* Each result has the lane of its input, and a struct table_use. */
struct lookups {
    unsigned count, lanes[MAX_LANES];
    value uses[MAX_LANES];
};

/* Its steps take a struct lookups as their context. */
const struct boot_step *const *lookup_circuit(const struct set *set);
/* Replaces the inputs by the results. The results of one input share S2C and the switch. With
 * powers, they share everything but the last sums, and otherwise the factors that lack block 0. */
void record_lookups(struct computation *c, struct lanes *x, const struct lookups *lookups);
/* Gives each lane a table of its own, which is read from a new port. */
void record_any_tables(struct computation *c, struct lanes *x);

/* The tail of any circuit that has reached z = exp(2 pi i m / q0): the series, by powers of z, and
 * its constant term. */
extern const struct boot_step table_powers, table_constant;
/* A table multiplies an error in the magnitude of z by this. */
double radial_gain_of(const struct prediction *p);
