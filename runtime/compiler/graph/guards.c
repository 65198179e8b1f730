#include "runtime/compiler/graph/guards.h"

#include "runtime/params/grouping.h"

/* By how much T_n is to grow across the zone, for a single guard. Its noise reaches about a third
 * of that. */
#define GROWTH 32.0
#define WIDEST_ZONE 0.5

/* Even degrees are positive on both sides, so guards do not cancel. One is as deep as its series,
 * within reason: a lower degree needs a wider zone, and a higher one more products. */
unsigned guard_degree_for(const struct approximation *a, unsigned most_degree) {
    unsigned wanted = a->cubics || a->count > 8 ? 14 : 6;
    return most_degree < 2 ? 1 : wanted < most_degree ? wanted : most_degree & ~1U;
}

/* As a share of half the range. */
static double zone_share(unsigned degree, double guards) {
    return fmin(cosh(acosh(GROWTH * sqrt(guards) + 2 * guards) / degree) - 1, WIDEST_ZONE);
}

/* The user's own function may have no value in the zone, and others have none beyond 0. */
struct range with_guard_zone(struct range range, enum function_name name, unsigned degree,
                             double guards) {
    double zone =
        name == FUNCTION_CUSTOM ? 0 : zone_share(degree, guards) * (range.high - range.low) / 2;
    struct range wider = range_sum(range, (struct range){-zone, zone});
    if (ends_at_zero(name) && range.high > 0)
        wider.low = fmax(wider.low, fmin(range.low, 0.75 * range.low));
    if (ends_at_zero(name) && range.high < 0)
        wider.high = fmin(wider.high, 0.75 * range.high);
    return wider;
}

/* At 1.1 the identity's table is off by a twentieth or more. */
double reach_of_guarded_table(struct range range, enum function_name name, const struct set *set) {
    double zone = fmin(0.1, (set->gamma - 2) / 10), half = (range.high - range.low) / 2;
    if (ends_at_zero(name))
        zone = fmin(zone, fmax(fmax(range.low, -range.high), 0) / 4 / half);
    return name == FUNCTION_CUSTOM ? 1 : 1 + zone;
}

static double chebyshev(unsigned degree, double x) {
    double previous = x, current = 1;
    for (unsigned k = 0; k < degree; k++) {
        double next = 2 * x * current - previous;
        previous = current;
        current = next;
    }
    return current;
}

static double guard_at(unsigned degree, struct range inner, double t) {
    return chebyshev(degree, (2 * t - inner.low - inner.high) / (inner.high - inner.low));
}

/* Its values at degree + 1 Chebyshev nodes give its coefficients exactly. */
static void expand(double *coefficients, unsigned degree, struct range inner) {
    for (unsigned i = 0; i <= degree; i++) {
        double t = cos(M_PI * (i + 0.5) / (degree + 1)), y = guard_at(degree, inner, t);
        for (unsigned k = 0; k <= degree; k++)
            coefficients[k] += (k ? 2 : 1) * y * chebyshev(k, t) / (degree + 1);
    }
}

/* Its size is twice the deviation of a rescaling. Where the zone is too narrow for it to grow
 * enough, it starts that much larger. Cubics have an interval around 0 whatever the range, and
 * the guard then follows that interval, which spares it huge values at the far end. */
void add_guard(struct scaled_steps *steps, step_id x, unsigned degree, struct range inner) {
    const struct set *set = steps->set;
    double *coefficients = steps_values(steps, degree + 1);
    if (!coefficients)
        return;
    double least = fmin(magnitude_of(inner), 1 / (1 + zone_share(degree, 1)));
    inner = range_union(inner, (struct range){-least, least});
    double growth = fmin(fabs(guard_at(degree, inner, -1)), fabs(guard_at(degree, inner, 1))),
           noise = sqrt(rounding_variance(set) * set->slots) /
                   fmin(set->scales[set->entry_level], set->scales[set->exit_level]);
    expand(coefficients, degree, inner);
    add_step(steps, (struct scaled_step){STEP_GUARD, x,
                                         .coefficient = 2 * noise * fmax(GROWTH / growth, 1),
                                         .plain = {coefficients, degree + 1}, .range = inner});
}
