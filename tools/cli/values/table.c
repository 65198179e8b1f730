/* Reads the rows of values in a text file, and makes the checks that need all of them. */
#include "tools/cli/values/table.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* What the rows have in common so far. */
struct tally {
    struct marks marks;
    size_t cells;    /* of each */
    long start;      /* the whole number that the first starts with */
    bool counts_up;  /* from there */
    size_t numbered; /* the rows whose label is a number */
    bool ends_in_name;
    struct excerpt label; /* of the last, if it is a name or empty */
};

/* "#12" and "#N/A Invalid Security" are cells. A comment has a space behind its #. */
static bool starts_comment(const char *text) {
    const char *rest = text + strspn(text, "#");
    return rest > text && (*rest ? *rest == ' ' : rest == text + 1);
}

/* Whether some columns are picked, so that the others may hold any text. */
static bool picks_columns(const struct table *t) {
    return t->r->rules.column || t->places;
}

/* Other columns may hold any text, so a table has comments only on lines without its delimiter. */
static void cut_comment(const struct table *t, char *text) {
    const struct row *above = t->heading.line ? &t->heading : NULL;
    int delimiter = t->delimiter ? t->delimiter : above ? above->likely : ' ';
    for (char *at = text; (at = strchr(at, '#')); at++) {
        bool may_start = picks_columns(t)
                             ? at == text && (delimiter == ' ' || !strchr(at, delimiter))
                             : at == text || isblank((unsigned char)at[-1]);
        if (may_start && starts_comment(at)) {
            *at = '\0';
            return;
        }
    }
}

/* A lone "" is how programs write the empty cell of a single column. */
static bool is_empty(const char *text) {
    return !text[strspn(text, strpbrk(text, ",;\t") ? ",;\t \"" : " ")];
}

bool next_row(struct table *t) {
    struct row *row = &t->row;
    unsigned last = t->r->rules.lines.last;
    if (t->is_held) {
        t->is_held = false;
        return true;
    }
    while (row_read(t->r, row, &t->lines)) {
        row->line = last && row->line > last ? 0 : row->line;
        if (!row->line)
            return true;
        char *text = row->text.at;
        size_t indent = strspn(text, " ");
        /* A tab at the start of a row marks an empty cell only if another tab follows. */
        if (!picks_columns(t) && !strchr(text + strspn(text, " \t"), '\t'))
            indent = strspn(text, " \t");
        memmove(text, text + indent, row->text.length - indent + 1);
        cut_comment(t, text);
        t->empty_line = is_empty(text) && strpbrk(text, ",;\t") ? row->line : t->empty_line;
        if (is_empty(text) || (row->line == 1 && strncmp(text, "sep=", 4) == 0))
            continue;
        if (!strchr(text, row->likely))
            row->likely = strpbrk(text, ";,") ? *strpbrk(text, ";,") : ' ';
        return true;
    }
    return false;
}

static bool check_length(const struct table *t, const struct tally *tally) {
    const struct row *row = &t->row;
    size_t names = t->names + (t->names && *cell_of(&t->heading, 0) ? t->row_names : 0);
    if (row->has_stray_quote)
        return cell_fail(t->r, row->line, row->text.at, "has a stray quotation mark; remove it");
    bool fits = !names || (row->count >= names && row->filled <= t->width + t->row_names);
    if (fits && (!picks_columns(t) || row->count == tally->cells))
        return true;
    return cell_fail(t->r, row->line, row->text.at,
                     "has %zu cell%s, and the %s has %zu; correct it, or say where the values are "
                     "with --lines",
                     row->count, plural(row->count), fits ? "first row" : "header",
                     fits ? tally->cells : t->names);
}

static void note_row(struct table *t, struct tally *tally) {
    const struct row *row = &t->row;
    const char *text = row->text.at, *label = cell_of(row, t->index + t->row_names == 0);
    long start = tally->counts_up ? strtol(text, NULL, 10) : 0;
    tally->start = t->r->rows ? tally->start : start;
    tally->counts_up = tally->counts_up && isdigit((unsigned char)*text) &&
                       !strchr(cell_of(row, 0), '.') && start - tally->start == (long)t->r->rows;
    if (t->one_or_two.line &&
        !(strchr(text, ',') && is_number(text) && (t->delimiter == ',' || tally->counts_up)))
        t->one_or_two.line = 0;
    /* pandas writes each real number with a mark or an exponent. */
    if (t->numbered_header.line && t->r->rows && !strpbrk(cell_of(row, t->index), ".,eE"))
        t->numbered_header.line = 0;
    if (!t->r->rules.column || row->count == 1)
        return;
    tally->label.line = 0;
    tally->ends_in_name = is_name(label);
    if (!*label || tally->ends_in_name)
        tally->label = excerpt_of(text, row->line);
    else if (tally->numbered == t->r->rows && is_number(label))
        tally->numbered++;
}

/* In the program's order. */
static bool take_named_cells(struct table *t, struct tally *tally) {
    struct reading *r = t->r;
    const struct row *row = &t->row;
    for (size_t i = 0; !tally->marks.is_certain && i < row->filled; i++)
        note_other_cell(&tally->marks, cell_of(row, i), row->line);
    for (r->column = 1; r->column <= r->rules.columns; r->column++)
        if (!take_cell(r, &tally->marks, cell_of(row, t->row_names + t->places[r->column - 1]),
                       row->line))
            return false;
    return end_row(r, r->rules.columns, row->line);
}

/* Results have no line for a row of empty cells, so the user must hear of it. */
static void note_gap(const struct table *t) {
    struct value_list *list = t->r->list;
    if (!list->gap_line && t->empty_line > (t->r->rows ? list->first_line : t->heading.line) &&
        (t->r->rows || t->names))
        list->gap_line = t->empty_line;
}

static bool take_row(struct table *t, struct tally *tally) {
    const struct row *row = &t->row;
    size_t first = t->index + t->row_names;
    size_t end = t->r->rules.column ? first + 1 : MAX(MAX(row->filled, t->names), first + 1);
    if (t->r->rules.keeps_missing) /* so that empty cells count at the end too */
        end = MAX(end, MIN(row->count, first + t->r->rules.columns));
    if (!check_length(t, tally))
        return false;
    note_gap(t);
    if (t->places)
        return take_named_cells(t, tally);
    /* An id or a label is better reported as one value too many than as no number. */
    if (t->r->rules.kind == VALUES_TABLE && end - first != t->r->rules.columns)
        return end_row(t->r, end - first, row->line);
    note_row(t, tally);
    for (size_t i = 0; i < MAX(end, row->filled); i++) {
        t->r->column = t->r->rules.kind == VALUES_TABLE ? i + 1 - first : 0;
        if (i < first || i >= end)
            note_other_cell(&tally->marks, cell_of(row, i), row->line);
        else if (!take_cell(t->r, &tally->marks, cell_of(row, i), row->line))
            return false;
    }
    return end_row(t->r, end - first, row->line);
}

/* Words for a total differ by language. So a total is recognised by a label that ends a column of
 * numbers, or by a value that is the sum or the mean of the others. A spreadsheet may have rounded
 * them all. */
static bool may_end_in_total(const struct value_list *list, const struct tally *tally) {
    size_t others = list->count - 1, terms = 0;
    double sum = 0, last = list->at[others];
    if (!tally->label.line || others < 2)
        return false;
    for (size_t i = 0; i < others; i++) {
        sum += list->at[i];
        terms += list->at[i] != 0;
    }
    bool is_sum = terms > 1 && last != 0 && fabs(sum - last) <= 0.005 * fabs(last);
    bool is_mean = others > 2 && last != floor(last) && last != list->at[0] &&
                   fabs(sum / (double)others - last) <= 1e-5 * fabs(last);
    return is_sum || is_mean || (tally->numbered == others && tally->ends_in_name);
}

static bool check_doubts(const struct table *t, const struct tally *tally) {
    const struct reading *r = t->r;
    unsigned first = r->list->first_line, last = tally->label.line;
    if (!check_marks(r, &tally->marks))
        return false;
    if (t->one_or_two.line)
        return refuse_comma(t, t->one_or_two);
    if (t->numbered_header.line && r->rows > 1)
        return refuse_header(t, t->numbered_header);
    if (r->rules.kind == VALUES_COMPLEX && r->width == 2 && r->rows > 2 && tally->counts_up &&
        tally->start <= 1 && !r->rules.lines.first)
        return line_fail(r, first,
                         "the first column counts up, as an index does; give --column, or --lines "
                         "%u- if it holds values",
                         first);
    return r->rules.lines.last || !may_end_in_total(r->list, tally) ||
           cell_fail(
               r, last, tally->label.text,
               "may be a total; give --lines %u-%u to leave it out, or --lines %u-%u to keep it",
               first, last - 1, first, last);
}

static bool take_rows(struct table *t) {
    struct tally tally = {.cells = t->row.count, .counts_up = true};
    while (t->row.line)
        if (!take_row(t, &tally) || !next_row(t) ||
            (t->row.line && !row_split(t->r, &t->row, t->delimiter)))
            return false;
    return check_doubts(t, &tally);
}

bool read_table(struct reading *r) {
    struct table t = {.r = r};
    bool read = (r->names ? find_named_values : find_values)(&t) && take_rows(&t);
    free(t.places);
    row_free(&t.row);
    row_free(&t.heading);
    row_free(&t.title);
    return read;
}
