/* What the two integer arithmetics on 64-bit residues share: a sum is a low and a high half. */
#pragma once

#include "kernels/avx512/words64.h"

#include "kernels/generic/factor.h"

enum { PARTS = 1, WINDOWS_TOGETHER = 4 };
typedef vec part;
typedef struct {
    vec low, high;
} part_sum;

INLINE part v_part(vec x, unsigned index) {
    (void)index;
    return x;
}
