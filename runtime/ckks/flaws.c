#include "runtime/ckks/flaws.h"

#include "runtime/params/noise.h"
#include "runtime/rlwe/random.h"

union number {
    double real;
    uint64_t bits;
};

/* Whether x is below y, by the sign of their difference, so that no branch depends on them. */
static unsigned is_below(double x, double y) {
    return (unsigned)((union number){x - y}.bits >> 63);
}

static double chosen(uint64_t condition, double if_so, double otherwise) {
    uint64_t mask = -is_less(0, condition), no = (union number){otherwise}.bits;
    return (union number){.bits = no ^ ((no ^ (union number){if_so}.bits) & mask)}.real;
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
static struct range allowed_range(const struct set *set, const struct facts *facts) {
    struct range range = facts->values.range;
    double room =
        2 * worst_error(set, &facts->values, facts->count) + (range.high - range.low) / 100;
    return facts->trust == RANGE_BINDING ? (struct range){range.low - room, range.high + room}
                                         : ANY_RANGE;
}

static unsigned flaws_at(const struct facts *facts, struct range allowed, struct decoded found,
                         size_t i) {
    unsigned flaws = 0;
    if (i < facts->count)
        flaws |= FLAW_BEYOND_RANGE *
                 (is_below(found.values[i], allowed.low) | is_below(allowed.high, found.values[i]));
    if (facts->witness > 0)
        flaws |= FLAW_WITNESS * is_below(facts->witness, fabs(found.imaginary[i]));
    return flaws;
}

/* Values may exceed a range that is not binding, and their errors then grow with them. */
static unsigned strays_too_far(const struct set *set, const struct facts *facts,
                               const double *values, double stray) {
    struct estimate e = all_slots(set, facts);
    e.deviation = fmax(e.deviation, e.in_ring);
    if (facts->trust == RANGE_UNKNOWN)
        e = (struct estimate){{-1, 1}, .bias = 1.0 / 16};
    double error = worst_error(set, &e, set->slots), size = magnitude_of(e.range) + error,
           most = (4 * error + facts->witness) * set->scales[facts->level], growth = 1;
    for (size_t i = 0; facts->trust != RANGE_BINDING && i < facts->count; i++)
        growth += values[i] * values[i] / (size * size * (double)facts->count);
    return is_below(most * most * growth, stray * set_degree(set) / 2);
}

unsigned find_flaws(const struct set *set, const struct facts *facts, struct decoded found) {
    if (set_has_integers(set))
        return FLAW_NOT_WHOLE * any_is_fractional(set, facts, found.values);
    struct range allowed = allowed_range(set, facts);
    unsigned flaws = FLAW_STRAY * strays_too_far(set, facts, found.values, found.stray);
    for (size_t i = 0; i < set_values(set); i++)
        flaws |= flaws_at(facts, allowed, found, i);
    return flaws;
}

static void replace_row(const struct set *set, double *slots, uint32_t row, uint32_t rows,
                        uint64_t condition, double replacement) {
    for (size_t i = row; i < set->slots; i += rows)
        slots[i] = chosen(condition, replacement, slots[i]);
}

/* As stray_variance would give it, if the copies were all the same. */
static double imaginary_variance(const struct set *set, unsigned level, const double *imaginary) {
    double squares = 0;
    for (size_t i = 0; i < set->slots; i++)
        squares += imaginary[i] * imaginary[i];
    return squares / set->slots * set->scales[level] * set->scales[level] * 2 / set_degree(set);
}

/* A bad row may be large in every stray place. If there is one, the others alone are measured. */
unsigned find_flaws_by_row(const struct set *set, const struct facts *facts, struct decoded found,
                           struct verdicts verdicts) {
    uint32_t rows = verdicts.rows;
    bool *is_refused = verdicts.is_refused;
    struct range allowed = allowed_range(set, facts);
    uint64_t any = 0;
    for (uint32_t row = 0; row < rows; row++) {
        uint64_t flaws = is_refused[row];
        for (size_t i = row; i < set->slots; i += rows)
            flaws |= flaws_at(facts, allowed, found, i);
        replace_row(set, found.values, row, rows, flaws, 0);
        replace_row(set, found.imaginary, row, rows, flaws, 0);
        is_refused[row] = is_less(0, flaws);
        any |= flaws;
    }
    double stray = chosen(any, imaginary_variance(set, facts->level, found.imaginary), found.stray);
    unsigned flaws = FLAW_STRAY * strays_too_far(set, facts, found.values, stray);
    for (uint32_t row = 0; row < rows; row++)
        replace_row(set, found.values, row, rows, is_refused[row], NAN);
    return flaws;
}

bool blame_flaws(struct range range, unsigned flaws, struct fault *fault) {
    if (flaws & FLAW_WITNESS)
        return fail(fault, FAULT_UNRELIABLE,
                    "the inputs took the program beyond a range that was fitted to its samples, "
                    "so the result is wrong; compile it with samples like these inputs, or with a "
                    "wider margin");
    if (flaws & FLAW_BEYOND_RANGE)
        return fail(fault, FAULT_UNRELIABLE,
                    "a decrypted value lies beyond the ciphertext's range [%g, %g], so the result "
                    "is wrong; check the ranges that were stated or assumed, and that a program's "
                    "inputs are like its samples",
                    range.low, range.high);
    if (flaws & FLAW_STRAY)
        return fail(fault, FAULT_UNRELIABLE,
                    "the ciphertext has far more noise than its error allows, so something has "
                    "overflowed; check the ranges that were stated, and that a program's inputs "
                    "are like its samples");
    return fail(fault, FAULT_UNRELIABLE,
                "a decrypted integer is far from whole, so the result is wrong; the ciphertext was "
                "altered, or its set fails too often");
}
