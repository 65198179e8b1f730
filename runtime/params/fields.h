/* Typed readers of a recipe's fields. Each refusal says what the field may be. */
#pragma once

#include "runtime/params/recipe.h"

struct reading {
    const struct recipe *recipe;
    struct fault *fault;
};

#define refuse(reading, field, ...)                                                                \
    recipe_fail((reading)->recipe, field, (reading)->fault, __VA_ARGS__)

struct widths {
    unsigned count;
    double bits[MAX_PRIMES];
};

bool field_given(const struct reading *r, enum field field);
bool read_real(const struct reading *r, enum field field, double least, double most, double *out);
/* The fast circuit takes `fast_field` if the recipe gives it. Both fields must be valid. */
bool read_real_by_circuit(const struct reading *r, enum circuit_kind circuit, enum field field,
                          enum field fast_field, double least, double most, double *out);
bool read_count(const struct reading *r, enum field field, unsigned least, unsigned most,
                unsigned *out);
bool read_power_of_two(const struct reading *r, enum field field, unsigned least, unsigned most,
                       unsigned *out);
bool read_choice(const struct reading *r, enum field field, const char *const *names,
                 unsigned count, unsigned *out);
bool read_answer(const struct reading *r, enum field field, bool *out);
/* Reads a list such as "19.3, 22 x 3", which must have from `least` to `most` widths in all. The
 * second takes only those that a prime may have. */
bool read_bit_counts(const struct reading *r, enum field field, unsigned least, unsigned most,
                     struct widths *out);
bool read_widths(const struct reading *r, enum field field, unsigned least, unsigned most,
                 struct widths *out);
