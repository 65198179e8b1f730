/* Numbers in a file, as people and programs save them. What could be read in two ways is refused,
 * with its line and the flag that settles it. docs/values.md has the rules. */
#pragma once

#include "runtime/base/text.h"

#include <stdio.h>

enum { LARGEST_OPERAND = 1 << 28 }; /* in bytes */

enum value_kind {
    VALUES_REAL,
    VALUES_COMPLEX, /* in pairs, which may also stand two a line */
    VALUES_BITS,
    VALUES_WHOLE,  /* so that commas separate them; a fraction is refused */
    VALUES_MATRIX, /* with a row on each line */
};

enum comma { COMMA_UNKNOWN, COMMA_DECIMAL, COMMA_SEPARATOR };

struct line_span {
    unsigned first, last; /* from 1, or 0 for what the file must show */
};

struct value_rules {
    enum value_kind kind;
    enum comma comma;   /* what one between digits is; the file must show it if that is unknown */
    size_t most;        /* values */
    double largest;     /* in magnitude */
    size_t columns;     /* of a matrix */
    const char *column; /* to take from a table, or NULL */
    struct line_span lines;
};

struct value_source {
    const char *name;   /* for messages */
    struct slice start; /* enough of the file to tell its format */
    FILE *rest;         /* or NULL; it is read once, and never held whole */
};

struct value_list {
    double *at;
    unsigned *lines; /* of each value, or its row in an array, from 1; NULL for a matrix */
    size_t count;
    unsigned first_line, heading_line; /* the latter is 0 if there is no title or header */
};

/* Whatever the result, value_list_free follows. */
bool values_read(struct value_source source, struct value_rules rules, struct value_list *list,
                 struct fault *fault);
void value_list_free(struct value_list *list);
