/* Where the values of a text file start, and in which column they stand. */
#include "tools/cli/values/table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

/* Whether the cells from `start` on are whole numbers that rise, as years do. */
static bool rises(const struct row *row, size_t start) {
    for (size_t i = start; i < row->filled; i++)
        if (!is_digits(cell_of(row, i)) ||
            (i > start && strtod(cell_of(row, i), NULL) <= strtod(cell_of(row, i - 1), NULL)))
            return false;
    return true;
}

/* pandas names columns 0, 1 and so on, and gives its index no name. */
static bool is_numbered(const struct row *row) {
    size_t start = !*cell_of(row, 0);
    return rises(row, start) &&
           strtoul(cell_of(row, row->filled - 1), NULL, 10) == row->filled - 1 - start;
}

static size_t count_named(const struct table *t, const struct row *row, size_t *index) {
    size_t exact = 0, loose = 0;
    for (size_t i = 0; i < row->filled; i++) {
        bool is_exact = strcmp(cell_of(row, i), t->r->rules.column) == 0;
        bool is_loose = strcasecmp(cell_of(row, i), t->r->rules.column) == 0;
        *index = is_exact || (is_loose && !exact) ? i : *index;
        exact += is_exact;
        loose += is_loose;
    }
    return exact ? exact : loose;
}

static bool has_name(const struct table *t, const struct row *row) {
    return t->r->rules.column && count_named(t, row, &(size_t){0});
}

static bool take_header(struct table *t, const struct row *row) {
    size_t matches = count_named(t, row, &t->index);
    t->is_named = true;
    t->delimiter = row->delimiter;
    t->names = row->filled;
    t->width = row->count;
    return matches == 1 || line_fail(t->r, row->line, "%zu columns are named '%s'; give a number",
                                     matches, cell_of(row, t->index));
}

bool refuse_header(const struct table *t, struct excerpt row) {
    return cell_fail(t->r, row.line, row.text,
                     "may be a header or values; give --lines %u- if it is a header, or --lines "
                     "%u- if not",
                     row.line + 1, row.line);
}

/* ---- The rows above the values ---- */

/* Between spaces, a number may be a word of a title. */
static bool has_values(const struct table *t) {
    const struct row *row = &t->row;
    return row->delimiter != ' ' ? count_cells(row, is_number) > 0
                                 : is_number(cell_of(row, 0)) || is_number(cell_of(row, t->index));
}

/* A number is the name of a column only in a row that cannot be meant as values. */
static bool names_by_number(const struct table *t) {
    const struct row *row = &t->row;
    size_t number = column_number(t->r);
    if (t->r->rules.lines.first || !has_name(t, row))
        return false;
    if (number == 0 || number <= row->filled)
        return is_numbered(row) && (number == 0 || !*cell_of(row, 0));
    return rises(row, 0) || count_cells(row, is_number) < row->filled;
}

/* A row of values has no empty cell, so ",0,1" is what pandas writes above an index. */
static bool is_header_of_numbers(const struct table *t) {
    return t->r->rules.kind == VALUES_TABLE && !*cell_of(&t->row, 0) && is_numbered(&t->row);
}

/* Looks for the header of a column that is wanted by name. A header whose delimiter is a space may
 * still prove to be a title. */
static bool seek_name(struct table *t, bool *is_above) {
    struct row *row = &t->row;
    if (t->is_named && !row_split(t->r, row, t->delimiter))
        return false;
    if (t->is_named && (t->delimiter != ' ' || is_number(cell_of(row, t->index))))
        return true;
    /* The name of a single column may have spaces and commas in it. */
    if (!row_split(t->r, row, '\t') || (!has_name(t, row) && !row_split(t->r, row, row->likely)))
        return false;
    *is_above = !t->is_named || has_name(t, row);
    return !has_name(t, row) || take_header(t, row);
}

static bool seek_numbers(struct table *t, bool *is_above) {
    struct row *row = &t->row;
    if (!split_first_row(t))
        return false;
    /* Under a header with commas, a semicolon or a tab may be part of a text. */
    if (!has_values(t) && t->r->rules.column && t->heading.likely == ',' && row->likely != ' ' &&
        !row_split(t->r, row, ','))
        return false;
    *is_above = !has_values(t) || names_by_number(t) || is_header_of_numbers(t);
    return !names_by_number(t) || take_header(t, row);
}

static bool awaits_name(const struct table *t) {
    return t->r->rules.column && !is_digits(t->r->rules.column) && !t->is_named;
}

static bool refuse_no_values(const struct table *t, size_t widest) {
    const struct reading *r = t->r;
    const struct row *last = &t->heading;
    if (r->rules.lines.first && !awaits_name(t))
        return reading_fail(r, " has no values where --lines says");
    if (!last->line)
        return t->row.line ? reading_fail(r, " has no header above the lines that --lines gives")
                           : reading_fail(r, " has no values; give one a line, or one row");
    if (r->rules.column && !t->is_named && t->index >= widest)
        return refuse_column(r, widest);
    if (t->row.line)
        return reading_fail(r, " has no values in its first %d rows; give --lines if some follow",
                            MOST_TITLES);
    if (t->is_named || (!t->title.line && count_cells(last, is_name)))
        return reading_fail(r, " has a header on line %u, but no values below it", last->line);
    return refuse_cell(r, last->text.at, last->line);
}

/* Keeps the last two of the rows that it skips. */
static bool skip_headings(struct table *t) {
    unsigned first = t->r->rules.lines.first;
    for (size_t count = 0, widest = 0; next_row(t); count++) {
        bool is_above = false, by_name = t->is_named || awaits_name(t);
        if (!t->row.line || (first ? t->row.line >= first && awaits_name(t) : count > MOST_TITLES))
            return refuse_no_values(t, widest);
        if (by_name ? !seek_name(t, &is_above)
                    : t->row.line >= first && !seek_numbers(t, &is_above))
            return false;
        if (first ? t->row.line >= first : !is_above)
            return true;
        widest = MAX(widest, t->row.filled);
        struct row spare = t->title;
        t->title = t->heading;
        t->heading = t->row;
        t->row = spare;
    }
    return false;
}

/* ---- The header of a column that is not named ---- */

/* R quotes the names of columns and rows, but no number, and gives the rows' names no header. */
bool has_row_names(const struct table *t) {
    const struct row *row = &t->row, *header = &t->heading;
    size_t quotes = 0;
    for (const char *at = row->text.at; *at; at++)
        quotes += *at == '"';
    return header->line && *header->text.at == '"' && *row->text.at == '"' &&
           quotes < 2 * row->count && !has_decimal_comma(cell_of(row, 0)) &&
           (row->count == header->count + 1 || (!t->r->rules.column && !*cell_of(header, 0)));
}

/* A table's index has no name, and is left out. */
static bool has_index(const struct table *t) {
    const struct row *header = &t->heading;
    return t->r->rules.kind == VALUES_TABLE && header->line && !*cell_of(header, 0) &&
           header->filled == t->r->rules.columns + 1;
}

/* Whether the row above the values is a heading, and not a row of values itself. */
static bool is_heading(const struct table *t) {
    const struct row *heading = &t->heading;
    if (has_index(t))
        return true;
    if (heading->count == 1 || (!t->r->rules.column && heading->delimiter == ' '))
        return is_name(heading->text.at);
    for (size_t i = 0; !*cell_of(heading, t->index) && i < heading->filled; i++)
        if (is_name(cell_of(heading, i)) && is_number(cell_of(&t->row, i)))
            return true;
    return is_name(cell_of(heading, t->index));
}

/* A title is narrower than the table, or an empty row parts it from the header of one column. */
static bool has_two_headers(const struct table *t) {
    const struct row *title = &t->title;
    size_t width = MAX(t->row.filled - t->row_names, t->names);
    if (!title->line || !title->filled)
        return false;
    if (width == 1)
        return title->line + 1 == t->heading.line;
    return t->delimiter == ' ' ? title->filled == width : title->filled >= width;
}

static bool check_heading(const struct table *t) {
    const struct row *row = &t->row, *heading = &t->heading;
    const char *cell = cell_of(heading, t->index);
    if (!is_heading(t) || has_two_headers(t))
        return cell_fail(
            t->r, heading->line, t->r->rules.column && *cell ? cell : heading->text.at,
            "is not a number; correct it, or give --lines %u- if it is a header or a title",
            row->line);
    bool lacks_a_name = !t->names && heading->filled > 1 && heading->filled + 1 == row->filled;
    return !lacks_a_name || strcmp(cell_of(row, 0), "1") != 0 ||
           cell_fail(t->r, row->line, row->text.at,
                     "may start with a row's name, as R writes one; remove it, or give --lines %u-",
                     row->line);
}

/* With no header above it, the first row may itself be one that has numbers for names. */
static bool check_first_row(struct table *t) {
    const struct row *row = &t->row;
    struct excerpt first = excerpt_of(row->text.at, row->line);

    if (t->names || (t->heading.line && row->filled == 1))
        return true;
    if (t->r->rules.kind == VALUES_TABLE && row->filled > 2 && is_numbered(row))
        return refuse_header(t, first);
    if (t->r->rules.column && (count_cells(row, is_number) < row->filled || is_numbered(row)))
        return refuse_header(t, first);
    if (is_numbered(row) || (t->r->rules.column && row->filled > 1 && rises(row, 0)))
        t->numbered_header = first;
    return true;
}

static bool find_header(struct table *t) {
    const struct value_rules *rules = &t->r->rules;
    struct row *row = &t->row, *heading = &t->heading;
    t->delimiter = row->delimiter;
    if ((heading->line && !row_split(t->r, heading, t->delimiter)) ||
        (t->title.line && !row_split(t->r, &t->title, t->delimiter)))
        return false;
    t->row_names = has_row_names(t) || has_index(t);
    bool fits = heading->filled + t->row_names == row->filled;
    if (fits || (heading->filled > 1 && t->delimiter != ' ' && !rules->lines.first)) {
        t->names = heading->filled;
        t->width = heading->count;
    }
    if (rules->lines.first && fits && !has_two_headers(t) && has_name(t, heading))
        return take_header(t, heading);
    if (rules->column && t->index >= MAX(row->count, t->names))
        return refuse_column(t->r, MAX(row->count, t->names));
    if (!rules->column && t->names > 1 && !t->row_names && !*cell_of(heading, 0))
        return cell_fail(t->r, row->line, cell_of(row, 0),
                         "is in an index column, which has no name; remove that%s",
                         rules->kind == VALUES_TABLE ? "" : ", or give --column");
    return rules->lines.first || ((!heading->line || check_heading(t)) && check_first_row(t));
}

bool find_values(struct table *t) {
    t->index = t->r->rules.column ? column_number(t->r) - 1 : 0;
    if (!skip_headings(t))
        return false;
    t->r->list->heading_line = t->heading.line;
    if (t->is_named ? !row_split(t->r, &t->row, t->delimiter) : !find_header(t))
        return false;
    t->row_names = has_row_names(t) || has_index(t);
    return check_delimiter(t);
}
