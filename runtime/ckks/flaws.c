#include "runtime/ckks/flaws.h"

#include "runtime/params/noise.h"

/* Whether x is below y, by the sign of their difference, so that no branch depends on them. */
static unsigned is_below(double x, double y) {
    union {
        double real;
        uint64_t bits;
    } difference = {x - y};
    return (unsigned)(difference.bits >> 63);
}

/* Adding 1.5 * 2^52 rounds to a whole number. An exact set's errors stay far below a quarter. */
static unsigned any_is_fractional(const struct set *set, const struct facts *facts,
                                  const double *values) {
    double most = fmin(16 * worst_error(set, &facts->values, facts->count), 0.25);
    unsigned found = 0;
    for (size_t i = 0; i < facts->count; i++)
        found |= is_below(most, fabs(values[i] - (values[i] + 0x1.8p52 - 0x1.8p52)));
    return found;
}

/* The ranges of functions are found at sample points, so a range gets a hundredth of its width. */
static unsigned any_is_beyond(const struct set *set, const struct facts *facts,
                              const double *values) {
    struct range range = facts->values.range;
    double room =
        2 * worst_error(set, &facts->values, facts->count) + (range.high - range.low) / 100;
    unsigned found = 0;
    for (size_t i = 0; facts->trust == RANGE_BINDING && i < facts->count; i++)
        found |= is_below(values[i], range.low - room) | is_below(range.high + room, values[i]);
    return found;
}

/* Values may exceed a range that is not binding, and their errors then grow with them. */
static unsigned strays_too_far(const struct set *set, const struct facts *facts,
                               const double *values, double stray) {
    struct estimate e = all_slots(set, facts);
    e.deviation = fmax(e.deviation, e.in_ring);
    if (facts->trust == RANGE_UNKNOWN)
        e = (struct estimate){{-1, 1}, .bias = 1.0 / 16};
    double error = worst_error(set, &e, set->slots), size = magnitude_of(e.range) + error,
           most = 4 * error * set->scales[facts->level], growth = 1;
    for (size_t i = 0; facts->trust != RANGE_BINDING && i < facts->count; i++)
        growth += values[i] * values[i] / (size * size * (double)facts->count);
    return is_below(most * most * growth, stray * set_degree(set) / 2);
}

unsigned find_flaws(const struct set *set, const struct facts *facts, const double *values,
                    double stray) {
    if (set_has_integers(set))
        return FLAW_NOT_WHOLE * any_is_fractional(set, facts, values);
    return FLAW_BEYOND_RANGE * any_is_beyond(set, facts, values) +
           FLAW_STRAY * strays_too_far(set, facts, values, stray);
}

bool blame_flaws(const struct facts *facts, unsigned flaws, struct fault *fault) {
    if (flaws & FLAW_BEYOND_RANGE)
        return fail(fault, FAULT_UNRELIABLE,
                    "a decrypted value lies beyond the ciphertext's range [%g, %g], so the result "
                    "is wrong; check the ranges that were stated or assumed, and that a program's "
                    "inputs are like its samples",
                    facts->values.range.low, facts->values.range.high);
    if (flaws & FLAW_STRAY)
        return fail(fault, FAULT_UNRELIABLE,
                    "the ciphertext has far more noise than its error allows, so something has "
                    "overflowed; check the ranges that were stated, and that a program's inputs "
                    "are like its samples");
    return fail(fault, FAULT_UNRELIABLE,
                "a decrypted integer is far from whole, so the result is wrong; the ciphertext was "
                "altered, or its set fails too often");
}
