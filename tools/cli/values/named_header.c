/* The header of a table whose columns the program names. It is the first row that has all the
 * names, in any order, and all above it is a title. */
#include "tools/cli/values/names.h"
#include "tools/cli/values/table.h"

#include <stdlib.h>

/* Fills t->places, and returns how many of the program's columns the row names. A name in the
 * right case goes before one in another. */
static size_t match_names(struct table *t, const struct row *row) {
    size_t found = 0;
    for (size_t column = 0; column < t->r->rules.columns; column++)
        t->places[column] = NO_COLUMN;
    for (int in_any_case = 0; in_any_case < 2; in_any_case++)
        for (size_t i = 0; i < row->filled; i++) {
            size_t column = column_named(t->r, cell_of(row, i), in_any_case);
            if (column != NO_COLUMN && t->places[column] == NO_COLUMN) {
                t->places[column] = i;
                found++;
            }
        }
    return found;
}

/* Leaves the row split at the delimiter that gives the most names. */
static bool split_for_names(struct table *t, size_t *most) {
    struct row *row = &t->row;
    char best = row->likely;
    *most = 0;
    for (const char *delimiter = (const char[]){row->likely, '\t', ';', ',', '\0'}; *delimiter;
         delimiter++) {
        if (!row_split(t->r, row, *delimiter))
            return false;
        size_t found = match_names(t, row);
        if (found > *most) {
            *most = found;
            best = *delimiter;
        }
    }
    return row_split(t->r, row, best);
}

/* Notes the other columns, and refuses a second one with a name that the program needs. */
static bool sort_out_columns(struct table *t) {
    const struct row *header = &t->heading;
    for (size_t i = 0; i < header->filled; i++) {
        const char *name = cell_of(header, i);
        size_t column = column_named(t->r, name, false);
        column = column == NO_COLUMN ? column_named(t->r, name, true) : column;
        if (column != NO_COLUMN && t->places[column] == i)
            continue;
        if (column != NO_COLUMN && strcmp(name, cell_of(header, t->places[column])) == 0)
            return line_fail(t->r, header->line,
                             "columns %zu and %zu are both named '%s'; remove one",
                             t->places[column] + 1, i + 1, excerpt_of(name, 0).text);
        note_left_out(t->r, name);
    }
    return true;
}

static bool take_named_header(struct table *t) {
    const struct row *header = &t->heading;
    char where[40];
    snprintf(where, sizeof where, ", line %u: the header", header->line);
    if (match_names(t, header) < t->r->rules.columns)
        return refuse_missing(t->r, t->places, where, "");
    t->is_named = t->r->list->is_by_name = true;
    t->delimiter = header->delimiter;
    t->names = header->filled;
    t->width = header->count;
    t->r->list->heading_line = header->line;
    return sort_out_columns(t);
}

static bool refuse_other_names(struct table *t) {
    char remedy[100];
    snprintf(remedy, sizeof remedy,
             "; name them in its header, or give --lines %u- if they are in the program's order",
             t->row.line);
    match_names(t, &t->heading);
    return refuse_missing(t->r, t->places, "", t->row.line ? remedy : "");
}

static bool is_past_headings(const struct table *t, size_t count, size_t names) {
    const struct row *row = &t->row;
    if (t->r->rules.lines.first)
        return row->line >= t->r->rules.lines.first;
    return count > MOST_TITLES ||
           (names < t->r->rules.columns && count_cells(row, is_number) >= t->r->rules.columns);
}

/* Keeps the row with the most names in t->heading, and stops at the first row of values. */
static bool seek_header(struct table *t, size_t *most) {
    for (size_t count = 0, names; next_row(t); count++) {
        if (!t->row.line ||
            (*most == t->r->rules.columns && t->row.line >= t->r->rules.lines.first))
            return true;
        if (!split_for_names(t, &names))
            return false;
        if (is_past_headings(t, count, names))
            return true;
        if (names > *most || !t->heading.line) {
            struct row spare = t->heading;
            t->heading = t->row;
            t->row = spare;
            *most = names;
        }
    }
    return false;
}

/* Without a header, or where --lines passes over one that has none of the names, the columns are
 * taken in their order. */
static bool take_in_order(struct table *t) {
    free(t->places);
    t->places = NULL;
    t->heading.line = 0;
    t->is_held = true;
    return find_values(t);
}

bool find_named_values(struct table *t) {
    size_t most = 0;
    if (!(t->places = calloc(t->r->rules.columns, sizeof *t->places)))
        return out_of_memory(t->r->fault, "the values");
    if (!seek_header(t, &most))
        return false;
    if (!most)
        return t->heading.line && !t->r->rules.lines.first ? refuse_other_names(t)
                                                           : take_in_order(t);
    if (!take_named_header(t))
        return false;
    if (!t->row.line)
        return reading_fail(t->r, " has a header on line %u, but no rows below it",
                            t->heading.line);
    if (!row_split(t->r, &t->row, t->delimiter))
        return false;
    t->row_names = has_row_names(t) && *cell_of(&t->heading, 0);
    return true;
}
