/* Finds the program's columns among those that a table names. */
#pragma once

#include "tools/cli/values/reading.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

/* Fills r->names from the rules. Call names_free even after a failure. */
bool names_sort(struct reading *r);
void names_free(struct reading *r);

/* The program's column of that name, or NO_COLUMN. With `in_any_case`, it must be the only one. */
size_t column_named(const struct reading *r, const char *name, bool in_any_case);

/* Adds to the names that the list has for a note. */
void note_left_out(struct reading *r, const char *name);
/* Fails, and names the columns for which `places` has NO_COLUMN. `where` follows the file's name.
 */
bool refuse_missing(const struct reading *r, const size_t *places, const char *where,
                    const char *remedy);
