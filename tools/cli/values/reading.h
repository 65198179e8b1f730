/* What the readers of all formats share: the input, and the checks of values and of their rows. */
#pragma once

#include "tools/cli/values/value_file.h"

#define DIGITS "0123456789"

enum { PIECE = 1 << 16 };

struct reading {
    struct value_source source;
    struct value_rules rules;
    struct value_list *list;
    struct fault *fault;
    const char *unit;   /* "line", or "item" in an array */
    size_t rows, width; /* the rows taken so far, and the width of the first */
    size_t bytes_read;
    size_t room, line_room; /* in the list of a table, which grows */
    struct name *names;     /* of a table's columns, sorted; or NULL */
    size_t column;          /* of the cell of a table that is being taken, from 1; or 0 */
    iconv_t decoder;
    struct slice undecoded;
    const char *next; /* in `text` */
    char bytes[PIECE], text[2 * PIECE + 2];
};

bool read_npy(struct reading *r);
bool read_json(struct reading *r);
bool read_json_table(struct reading *r);
bool read_table(struct reading *r);

static inline bool wants_rows(const struct value_rules *rules) {
    return rules->kind == VALUES_MATRIX || rules->kind == VALUES_TABLE;
}

static inline size_t largest_file(const struct value_rules *rules) {
    return rules->kind == VALUES_TABLE ? LARGEST_TABLE : LARGEST_OPERAND;
}

/* Finds fewer than `count` bytes only at the end of the file. */
bool read_bytes(struct reading *r, char *bytes, size_t count, size_t *found);
/* Decodes another piece if need be, so that `next` has two characters, or all that are left. */
bool read_text(struct reading *r);

/* Checks a value, and stores it at `index`. `text` is how the file spells it, or NULL. */
bool put_value(struct reading *r, size_t index, double value, unsigned line, const char *text);
/* Its part for rules that have a type, which need the text. */
bool put_integer(struct reading *r, size_t index, double value, unsigned line, const char *text);
/* Ends a row, and checks that the values stand in one row, in one column, in a column of pairs, or
 * in a matrix or a table. */
bool end_row(struct reading *r, size_t width, unsigned line);

/* The number from 1 that --column gives, or 0. */
size_t column_number(const struct reading *r);
bool refuse_column(const struct reading *r, size_t count);

#define reading_fail(r, format, ...)                                                               \
    fail((r)->fault, FAULT_FILE, "%.180s" format, (r)->source.name, ##__VA_ARGS__)
#define line_fail(r, line, format, ...)                                                            \
    reading_fail(r, ", %s %u%s: " format, (r)->unit, line, column_place(r).text, ##__VA_ARGS__)
#define cell_fail(r, line, cell, format, ...)                                                      \
    line_fail(r, line, "'%s' " format, excerpt_of(cell, line).text, ##__VA_ARGS__)

/* As much of a cell as a message shows. */
struct excerpt {
    char text[44];
    unsigned line;
};
struct excerpt excerpt_of(const char *cell, unsigned line);

/* Such as ", column 'age'" while a cell of a table is taken, and otherwise empty. */
struct column_place {
    char text[60];
};
struct column_place column_place(const struct reading *r);
