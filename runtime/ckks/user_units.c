#include "runtime/ckks/user_units.h"

#include "runtime/ckks/ciphertext.h"

static double error_of_slots(const struct set *set, const struct facts *facts) {
    return facts->trust == RANGE_UNKNOWN ? NAN : worst_error(set, &facts->values, facts->count);
}

/* Applying a unit rounds too, which shows beside a large offset. */
double error_from_unit(struct unit unit, struct range held, double error) {
    return fabs(unit.scale) * error + 0x1p-51 * magnitude_of(range_from_unit(unit, held));
}

struct user_estimate estimate_for_user(const struct set *set, const struct facts *facts,
                                       const struct unit *units) {
    struct range held = facts->values.range;
    double error = error_of_slots(set, facts);
    if (facts->trust == RANGE_UNKNOWN)
        return (struct user_estimate){{NAN, NAN}, NAN, NAN};
    if (!units)
        return (struct user_estimate){held, error, bits_left(held, error)};
    struct user_estimate all = {.range = {INFINITY, -INFINITY}};
    for (size_t i = 0; i < facts->count; i++) {
        all.range = range_union(all.range, range_from_unit(units[i], held));
        all.error = fmax(all.error, error_from_unit(units[i], held, error));
    }
    all.bits = bits_left(all.range, all.error);
    return all;
}

void errors_for_user(const struct set *set, const struct facts *facts, const struct unit *units,
                     double *errors) {
    double error = error_of_slots(set, facts);
    for (size_t i = 0; i < facts->count; i++)
        errors[i] = units ? error_from_unit(units[i], facts->values.range, error) : error;
}

/* The slots share one range, so the value with the finest unit decides it. */
struct range range_for_slots(const struct set *set, const struct facts *facts,
                             const struct unit *units, struct range range) {
    if (!units)
        return range;
    double most = largest_value(set, facts->level);
    struct range held = {INFINITY, -INFINITY}, known = facts->trust == RANGE_BINDING
                                                           ? facts->values.range
                                                           : (struct range){-most, most};
    for (size_t i = 0; i < facts->count; i++) {
        double one = in_unit(units[i], range.low), other = in_unit(units[i], range.high);
        held = range_union(
            held, units[i].scale == 0 ? known : (struct range){fmin(one, other), fmax(one, other)});
    }
    return range_within(held, known);
}

double error_for_slots(const struct set *set, const struct facts *facts, const struct unit *units,
                       double error) {
    if (!units)
        return error;
    double finest = INFINITY;
    for (size_t i = 0; i < facts->count; i++)
        finest = fmin(finest, fabs(units[i].scale));
    return fmin(error / finest, error_of_slots(set, facts));
}
