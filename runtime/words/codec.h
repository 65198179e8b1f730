/* Between the values of an array, row after row, and the slots of one of its parts. No branch or
 * address depends on either. */
#pragma once

#include "runtime/io/ciphertext.h"

void place_bits(const struct set *set, const struct word_facts *f, size_t part,
                const uint64_t *values, double *slots);
/* Adds each digit's mean over its copies to its value. Returns whether any is not a digit. */
bool read_digits(const struct set *set, const struct word_facts *f, size_t part,
                 const double *slots, uint64_t *sums);
