/* Eight residues below 2^60, from 32-bit multiplications. */
enum { OPERAND_BITS = 64 };
#include "kernels/avx512/integers64.h"

INLINE vec low_times_low(vec x, vec y) {
    return (vec)_mm512_mul_epu32((raw)x, (raw)y);
}

INLINE vec high_product(vec x, vec y) {
    vec cross = low_times_low(x >> 32, y) + (low_times_low(x, y) >> 32);
    vec other_cross = low_times_low(x, y >> 32) + (cross & UINT32_MAX);
    return low_times_low(x >> 32, y >> 32) + (cross >> 32) + (other_cross >> 32);
}

INLINE vec v_mul_lazy(vec x, struct factor f, vec p) {
    return x * f.value - high_product(x, f.quotient) * p;
}

INLINE part_sum part_mad(part_sum total, part x, part y) {
    vec low = total.low + x * y;
    vec minus_carry = (vec)(low < total.low);
    return (part_sum){low, total.high + high_product(x, y) - minus_carry};
}

INLINE void split_sums(const part_sum *total, vec *low, vec *high) {
    *low = total->low;
    *high = total->high;
}

#include "kernels/generic/integers.h"

#define TABLE avx512_bits60
#include "kernels/generic/residues.h"
