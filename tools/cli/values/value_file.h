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
    unsigned first, last; /* counted from 1; 0 leaves that end to the file */
};

struct value_rules {
    enum value_kind kind;
    /* What a comma between digits means. If that is unknown, the file must show it. */
    enum comma comma;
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
    /* The line of each value, or its row in an array, counted from 1; NULL for a matrix. */
    unsigned *lines;
    size_t count;
    unsigned first_line, heading_line; /* the latter is 0 if there is no title or header */
};

/* Call value_list_free even after a failure. */
bool values_read(struct value_source source, struct value_rules rules, struct value_list *list,
                 struct fault *fault);
void value_list_free(struct value_list *list);
