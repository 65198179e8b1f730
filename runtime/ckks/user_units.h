/* What the facts of a ciphertext with units say in its user's terms, and back. These take one unit
 * for each value, or NULL if the slots hold the values. */
#pragma once

#include "runtime/base/units.h"
#include "runtime/ckks/facts.h"

/* Over all the values. All are NaN if there is no estimate. */
struct user_estimate {
    struct range range;
    double error, bits;
};

struct user_estimate estimate_for_user(const struct set *set, const struct facts *facts,
                                       const struct unit *units);
/* Of one value, whose slot has that range and error. */
double error_from_unit(struct unit unit, struct range held, double error);
/* One for each value. */
void errors_for_user(const struct set *set, const struct facts *facts, const struct unit *units,
                     double *errors);

/* What is known of the slots, given the facts and a range or an error that holds for all values. */
struct range range_for_slots(const struct set *set, const struct facts *facts,
                             const struct unit *units, struct range range);
double error_for_slots(const struct set *set, const struct facts *facts, const struct unit *units,
                       double error);
