/* Readers of the settings that CKKS schemes share. A scheme calls them in this order, with its own
 * limits, once the ring's degree is known. */
#pragma once

#include "runtime/params/fields.h"

static inline unsigned lesser(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* Reads a sparse weight that is a power of two, and leaves blocks of at least that size. */
bool read_blocks(const struct reading *r, struct set *set, unsigned least_block);
bool read_subring(const struct reading *r, struct set *set, unsigned most);
/* A recipe that names no slots gets the `usual` number. */
bool read_slots(const struct reading *r, struct set *set, unsigned usual, unsigned most);
/* Reads the gain, the harmonics, the groups and the digits of switches. */
bool read_tuning(const struct reading *r, struct set *set);
/* Reads the tuning and the layout of a scheme that has one coset, one harmonic, one group and no
 * shared rows. It takes the place of read_tuning. */
bool read_plain_tuning(const struct reading *r, struct set *set);
