/* The smallest secure set without a bootstrap that meets a program's needs. */
#pragma once

#include "runtime/params/set.h"

struct leveled_needs {
    unsigned log_n, slots, levels;
    double scale_bits; /* the least log2 of every level's scale; up to 29.9, words have 32 bits */
    double room_bits;  /* the least log2 of half of level_capacity(set, entry_level) */
    bool switches_keys;
};

/* Returns false if no secure set of that degree has them. The scale has fewer than 60 bits. */
bool leveled_set(struct set *set, struct leveled_needs needs);
