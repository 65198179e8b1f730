/* A text file of values: titles, at most one header, and rows of equal length. */
#pragma once

#include "tools/cli/values/cells.h"
#include "tools/cli/values/rows.h"

enum { MOST_TITLES = 1000 };

struct table {
    struct reading *r;
    struct row row;
    struct row heading, title; /* the two rows above the values */
    unsigned lines;            /* that have been read */
    char delimiter;            /* 0 until the values or their named header are found */
    size_t index;              /* of the chosen column */
    size_t *places; /* of each column that the program names; NULL to take them in their order */
    bool is_held;   /* next_row is to give the same row again */
    unsigned empty_line; /* of the last row of empty cells */
    bool is_named;       /* by the header */
    /* The header's cells, without and with the empty ones at its end; 0 without a header. */
    size_t names, width;
    size_t row_names; /* 1 if each row starts with one, as R writes them */
    /* These keep the first row for as long as the later rows allow another reading of it: as one
     * value or two, or as a header of numbers. */
    struct excerpt one_or_two, numbered_header;
};

/* Skips empty rows and comments. */
bool next_row(struct table *t);
/* Reads up to the first row of values, which it leaves split, and settles the table's layout. */
bool find_values(struct table *t);
/* The same for a table whose columns the program names. */
bool find_named_values(struct table *t);
bool has_row_names(const struct table *t);
bool refuse_header(const struct table *t, struct excerpt row);

/* Chooses the delimiter of a row that may be the first of the values. */
bool split_first_row(struct table *t);
/* Refuses the first row of values if its delimiter may be part of a number. */
bool check_delimiter(const struct table *t);
bool refuse_comma(const struct table *t, struct excerpt row);
