/* Kernels are small functions on constants, flattened and unrolled into straight-line code. */
#pragma once

/* For a hot loop that needs all the registers. */
#define APART static __attribute__((noinline))

/* For one that is also too long to copy for each constant that it is called with. */
#if __has_attribute(noclone)
#define ONE_COPY APART __attribute__((noclone))
#else
#define ONE_COPY APART
#endif

/* Before a loop whose body is long enough already. */
#define ROLLED _Pragma("GCC unroll 1")

/* For builds that must compile quickly, and may run slowly. */
#ifdef KERNELS_ROLLED
#define INLINE static inline
#define UNROLLED_FOR(i, count) for (unsigned i = 0; (i) < (count); (i)++)
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED_FOR(i, count) _Pragma("GCC unroll 16") for (unsigned i = 0; (i) < (count); (i)++)
#endif
