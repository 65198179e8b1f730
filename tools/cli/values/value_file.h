/* Numbers in a file, as people and programs save them. What could be read in two ways is refused,
 * with its line and the flag that settles it. docs/values.md has the rules. */
#pragma once

#include "runtime/base/text.h"

#include <stdio.h>
#include <tutti/integers.h>

enum { LARGEST_OPERAND = 1 << 28 }; /* in bytes */
#define LARGEST_TABLE ((size_t)1 << 33)

enum value_kind {
    VALUES_REAL,
    VALUES_COMPLEX, /* in pairs, which may also stand two a line */
    VALUES_BITS,
    VALUES_WHOLE,  /* so that commas separate them; a fraction is refused */
    VALUES_MATRIX, /* with a row on each line */
    VALUES_TABLE,  /* likewise, for a batch */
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
    size_t columns;     /* of a matrix or a table */
    const char *column; /* to take from a table, or NULL */
    struct line_span lines;
    const char *const *names; /* of a table's columns, or NULL to take them in their order */
    tutti_type type;          /* of integers that are kept exactly, or TUTTI_NO_TYPE */
    bool keeps_missing;       /* values of a table, as NaN; and infinite ones too */
};

struct value_source {
    const char *name;   /* for messages */
    struct slice start; /* enough of the file to tell its format */
    FILE *rest;         /* or NULL; it is read once, and never held whole */
};

/* The first few of some names, for a message. */
struct name_list {
    char text[200], more[32];
    size_t count;
};

struct value_list {
    double *at;
    uint64_t *integers; /* the same values, if the rules have a type */
    /* The line of each value, or its row in an array, counted from 1. A table in text has one for
     * each row, and any other table or matrix has none. */
    unsigned *lines;
    size_t count;
    unsigned first_line, heading_line; /* the latter is 0 if there is no title or header */
    /* The rest is about a table. */
    struct name_list left_out; /* its other columns */
    unsigned gap_line;         /* of the first row of empty cells that has values below it, or 0 */
    bool is_by_name;           /* its columns were matched with the program's names */
    bool lacks_columns;        /* is why it was refused */
};

/* Call value_list_free even after a failure. */
bool values_read(struct value_source source, struct value_rules rules, struct value_list *list,
                 struct fault *fault);
void value_list_free(struct value_list *list);
