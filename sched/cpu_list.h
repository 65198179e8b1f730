/* Lists of CPUs as text, such as "0-15,32". A plan's list also gives an order, which a bitmap would
 * lose, so a list is read range by range. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct cpu_range {
    unsigned first, last;
};

/* Reads "7" or "0-95", and moves *text to the next comma or to the end. Returns false if the text
 * up to there is no range of numbers below 100,000. */
bool cpu_range_read(const char **text, struct cpu_range *range);

/* Prints the numbers in their order. */
void cpu_list_print(const uint16_t *numbers, unsigned count, FILE *file);
