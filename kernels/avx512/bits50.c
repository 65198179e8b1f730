/* Eight residues below 2^50, on the 52-bit multiply-adds of IFMA. */
enum { OPERAND_BITS = 52 };
#include "kernels/avx512/integers64.h"

#define LOW_52 (((word)1 << 52) - 1)

INLINE vec add_low_product(vec total, vec x, vec y) {
    return (vec)_mm512_madd52lo_epu64((raw)total, (raw)x, (raw)y);
}

INLINE vec add_high_product(vec total, vec x, vec y) {
    return (vec)_mm512_madd52hi_epu64((raw)total, (raw)x, (raw)y);
}

INLINE vec v_mul_lazy(vec x, struct factor f, vec p) {
    vec estimate = add_high_product((vec){0}, x, f.quotient);
    return add_low_product(add_low_product((vec){0}, x, f.value), estimate, -p);
}

#define HAS_SPARE_BITS
INLINE part_sum part_mad(part_sum total, part x, part y) {
    return (part_sum){add_low_product(total.low, x, y), add_high_product(total.high, x, y)};
}

INLINE void split_sums(const part_sum *total, vec *low, vec *high) {
    *low = total->low & LOW_52;
    *high = total->high + (total->low >> 52);
}

#include "kernels/generic/integers.h"

#define TABLE avx512_bits50
#include "kernels/generic/residues.h"
