#include "runtime/params/noise.h"

#include <math.h>

double sine_bias(const struct set *set, double x) {
    if (set_has_tables(set) || !set_has_bootstrap(set))
        return 0;
    double angle = 2 * M_PI * x / set_sine_gamma(set);
    double sine = set->harmonics == 2 ? (8 * sin(angle) - sin(2 * angle)) / 6 : sin(angle);
    return set_sine_gain(set) * set_sine_gamma(set) / (2 * M_PI) * sine - x;
}

double sine_error(const struct set *set, double magnitude) {
    enum { POINTS = 64 };
    double worst = 0;
    for (int i = 1; i <= POINTS; i++)
        worst = fmax(worst, fabs(sine_bias(set, magnitude * i / POINTS)));
    return worst;
}

/* The mean of s exponentials exceeds it about once in e^L, and there are N/2 of them. */
double strength_bound(const struct set *set, double slots) {
    double odds = (0.7 * set->log_n + 1) / slots;
    return 1 + sqrt(2 * odds) + 2 * odds / 3;
}

/* With L the logarithm of the odds, a Gaussian gives sqrt(2 L), and one exponential L / sqrt(2).
 * The mask at most doubles the Gaussian's variance. */
double masked_deviations(double odds, double spread) {
    double l = log(odds);
    return sqrt(4 * l + l * l / (2 * spread));
}
