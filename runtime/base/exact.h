/* Elementary functions, built from operations that IEEE 754 rounds exactly. Their results feed
 * keys, and those of libm differ between processors in the last bit. */
#pragma once

/* 2^x, for |x| < 1000. */
double exact_exp2(double x);
/* log2 x for x > 0, rounded down to a multiple of 2^-24. */
double exact_log2(double x);
/* x^(1/n) for n a power of two. */
double exact_root(double x, unsigned n);
