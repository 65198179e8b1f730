/* Eight residues below 2^50, multiplied as doubles, for processors without IFMA. */
enum { OPERAND_BITS = 52 };
#include "kernels/avx512/words64.h"

typedef __m512d reals;
enum { ABREAST = 2, WINDOWS_TOGETHER = 4 };

#define reals_of _mm512_set1_pd
#define fused_add _mm512_fmadd_pd
#define fused_subtract _mm512_fmsub_pd
#define fused_remainder _mm512_fnmadd_pd

INLINE reals nearest(reals x) {
    return _mm512_roundscale_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

INLINE reals where_negative(reals x, reals y) {
    return _mm512_maskz_mov_pd(_mm512_cmp_pd_mask(x, reals_of(0), _CMP_LT_OQ), y);
}

#include "kernels/generic/doubles.h"

#include "kernels/generic/double_leaves.h"

#define TABLE avx512_bits50_doubles
#include "kernels/generic/residues.h"
