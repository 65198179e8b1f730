/* The rows of a text file, and their cells as libcsv parses them. */
#pragma once

#include "tools/cli/values/reading.h"

struct buffer {
    char *at;
    size_t length, room;
};

/* Start a row as {0}, use it for any number of rows, and end it with row_free. */
struct row {
    struct buffer text; /* a string, without the line's end */
    unsigned line;      /* on which it starts; 0 beyond the last row */
    /* The likely delimiter: the first of tab, semicolon, comma and space that the row has. */
    char likely;
    char delimiter;       /* at which it was split */
    size_t count, filled; /* the cells, and those up to the last that is not empty */
    bool has_stray_quote, is_short_of_memory;
    struct buffer cells, offsets;
};

/* A line end inside quotes does not end a row. `lines` counts those that have been read. */
bool row_read(struct reading *r, struct row *row, unsigned *lines);
/* A run of spaces is one delimiter. A stray quotation mark is noted, and is no failure. */
bool row_split(const struct reading *r, struct row *row, char delimiter);
/* A cell's text without the spaces around it. Cells beyond the last are empty. */
const char *cell_of(const struct row *row, size_t index);
size_t count_cells(const struct row *row, bool (*is_wanted)(const char *));
void row_free(struct row *row);
