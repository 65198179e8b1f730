#include "runtime/base/exact.h"

#include <math.h>
#include <stdbool.h>

double exact_exp2(double x) {
    double whole = floor(x), y = (x - whole) * M_LN2, series = 1;
    for (int k = 20; k > 0; k--) /* y < 0.7, so term 20 is below 2^-70 */
        series = 1 + series * y / k;
    return ldexp(series, (int)whole);
}

/* Each squaring of the mantissa shows one more bit. */
double exact_log2(double x) {
    int exponent;
    double mantissa = 2 * frexp(x, &exponent), bits = exponent - 1;
    for (int place = 1; place <= 24; place++) {
        mantissa *= mantissa;
        bool carries = mantissa >= 2;
        bits += carries / (double)(1 << place);
        mantissa *= 1 - carries / 2.0;
    }
    return bits;
}

double exact_root(double x, unsigned n) {
    for (; n > 1; n /= 2)
        x = sqrt(x);
    return x;
}
