/* What the text of one cell may be, and what the cells of a file show of its decimal mark. */
#pragma once

#include "tools/cli/values/reading.h"

#include <string.h>

enum { LONGEST_NUMBER = 399 };

/* Reads all of `cell` as a number, with a decimal point or comma. NaN, R's NA and infinities count
 * as numbers. */
bool cell_number(const char *cell, double *number);
/* Whether the cell could be one number with `mark` between its thousands, as "-1,234.5" is. */
bool has_thousands(const char *cell, char mark);
/* "value" and "x1" are names. "O.5", "n/a", "#NV" and "about 0.5" are values gone wrong. */
bool is_name(const char *cell);

static inline bool is_number(const char *cell) {
    return cell_number(cell, &(double){0});
}

static inline bool is_digits(const char *cell) {
    return *cell && !cell[strspn(cell, DIGITS)];
}

static inline bool has_decimal_comma(const char *cell) {
    return *cell != ',' && strchr(cell, ',') && is_number(cell);
}

struct marks {
    struct excerpt first;       /* the first value that has a point or a comma */
    struct excerpt other_comma; /* a decimal comma in another column */
    bool is_certain;            /* a value shows that its mark is not for thousands */
};

/* Adds a cell's number to the list. */
bool take_cell(struct reading *r, struct marks *marks, const char *cell, unsigned line);
bool refuse_cell(const struct reading *r, const char *cell, unsigned line);
void note_other_cell(struct marks *marks, const char *cell, unsigned line);
/* Call this once all cells have been seen. It fails if a mark could be one for thousands. */
bool check_marks(const struct reading *r, const struct marks *marks);
