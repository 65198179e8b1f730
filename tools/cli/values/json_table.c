/* A table in JSON: a list of rows or of records, or an object with a field for each column. Such a
 * field is a list, a pandas Series, or the one value of a single row. */
#include "tools/cli/values/cells.h"
#include "tools/cli/values/json_parser.h"
#include "tools/cli/values/names.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

/* The length of a column, and a hash of its keys in their order. */
struct extent {
    size_t rows;
    uint64_t keys;
};

struct json_table {
    struct json_parser parser;
    size_t *places; /* for each column: 0 once this record or the whole has it, else NO_COLUMN */
    size_t found;   /* columns, or the values of this row */
    size_t column;  /* of the last key; NO_COLUMN if it is left out */
    size_t row;
    struct extent first, current; /* of the first column, and of this one */
    struct excerpt key;           /* the last of a Series */
    bool is_unsorted, goes_back;  /* its keys, as texts and as numbers */
};

static bool is_by_columns(const struct json_table *t) {
    return t->parser.shapes[1] == OBJECT;
}

static unsigned item_of(const struct json_table *t) {
    return (unsigned)t->row + 1;
}

static bool take_number(struct json_table *t, size_t column, enum shape shape, double value) {
    struct reading *r = t->parser.r;
    r->column = column + 1;
    bool taken = shape == NUMBER || (shape == MISSING && r->rules.keeps_missing)
                     ? put_value(r, t->row * r->rules.columns + column,
                                 shape == NUMBER ? value : NAN, item_of(t), t->parser.digits)
                     : refuse_shape(r, item_of(t), shape);
    r->column = 0;
    return taken;
}

static void forget_names(struct json_table *t) {
    t->found = 0;
    for (size_t i = 0; i < t->parser.r->rules.columns; i++)
        t->places[i] = NO_COLUMN;
}

static bool take_name(struct json_table *t, const char *text, size_t length) {
    struct reading *r = t->parser.r;
    if (!r->names)
        return reading_fail(r, " names its columns, but the program does not; save a list of rows");
    char *name = strndup(text, length);
    if (!name)
        return out_of_memory(r->fault, "the values");
    r->list->is_by_name = true;
    t->column = column_named(r, name, false);
    if (t->column == NO_COLUMN && !r->rows)
        note_left_out(r, name);
    free(name);
    if (t->column == NO_COLUMN)
        return true;
    if (t->places[t->column] != NO_COLUMN)
        return reading_fail(r, " has the field '%.60s' twice", r->rules.names[t->column]);
    t->places[t->column] = 0;
    t->found++;
    return true;
}

/* ---- Row by row ---- */

static bool end_item(struct json_table *t, bool is_record) {
    struct reading *r = t->parser.r;
    char where[40];
    if (is_record && r->names && t->found < r->rules.columns) {
        snprintf(where, sizeof where, ", item %u: the record", item_of(t));
        return refuse_missing(r, t->places, where, "");
    }
    bool ended = end_row(r, t->found, item_of(t));
    forget_names(t);
    t->row++;
    return ended;
}

/* The values of a row that is too long are only counted. */
static bool take_next(struct json_table *t, enum shape shape, double value) {
    size_t column = t->found++;
    return column >= t->parser.r->rules.columns || take_number(t, column, shape, value);
}

static bool take_in_rows(struct json_table *t, enum shape shape, double value) {
    if (t->parser.depth == 1)
        return shape == LIST || shape == OBJECT ||
               (take_next(t, shape, value) && end_item(t, false));
    if (t->parser.shapes[2] == LIST)
        return take_next(t, shape, value);
    return t->column == NO_COLUMN || take_number(t, t->column, shape, value);
}

/* ---- Column by column ---- */

static void note_index(struct json_table *t, const char *text, size_t length) {
    struct excerpt key = {0};
    double number, last;
    t->current.keys = XXH3_64bits_withSeed(text, length, t->current.keys);
    memcpy(key.text, text, length < sizeof key.text ? length : 0);
    if (t->row) {
        t->is_unsorted |= strcmp(t->key.text, key.text) >= 0;
        t->goes_back |=
            cell_number(key.text, &number) && cell_number(t->key.text, &last) && number < last;
    }
    t->key = key;
}

static bool end_column(struct json_table *t) {
    struct reading *r = t->parser.r;
    struct extent extent = {t->row, t->current.keys};
    const char *name = r->rules.names[t->column];
    t->first = t->found == 1 ? extent : t->first;
    t->current = (struct extent){0};
    t->row = 0;
    if (extent.rows != t->first.rows)
        return reading_fail(r, " has %zu value%s of '%.60s', and %zu of the columns before it",
                            extent.rows, plural(extent.rows), name, t->first.rows);
    if (extent.keys != t->first.keys)
        return reading_fail(r, " has other keys for '%.60s' than for the columns before it", name);
    /* A writer that sorts keys puts "10" before "2". */
    return t->is_unsorted || !t->goes_back ||
           reading_fail(r, " has keys that are sorted as text, so that the rows' order is lost; "
                           "save them unsorted, or as records");
}

static bool take_in_columns(struct json_table *t, enum shape shape, double value) {
    if (t->column == NO_COLUMN || (t->parser.depth == 1 && (shape == LIST || shape == OBJECT)))
        return true;
    if (!take_number(t, t->column, shape, value))
        return false;
    t->row++;
    return t->parser.depth == 2 || end_column(t);
}

/* ---- The parser's calls. What lies deeper than a cell is in a column that is left out. ---- */

static bool on_value(struct json_parser *parser, enum shape shape, double value) {
    struct json_table *t = (struct json_table *)parser;
    return parser->depth == 0 || parser->depth > 2 ||
           (is_by_columns(t) ? take_in_columns : take_in_rows)(t, shape, value);
}

static bool on_key(struct json_parser *parser, const char *text, size_t length) {
    struct json_table *t = (struct json_table *)parser;
    if (parser->depth == (is_by_columns(t) ? 1 : 2))
        return take_name(t, text, length);
    if (parser->depth == 2 && t->column != NO_COLUMN)
        note_index(t, text, length);
    return true;
}

static bool on_end(struct json_parser *parser) {
    struct json_table *t = (struct json_table *)parser;
    if (!is_by_columns(t))
        return parser->depth != 2 || end_item(t, parser->shapes[2] == OBJECT);
    if (parser->depth == 2 && t->column != NO_COLUMN)
        return end_column(t);
    return parser->depth > 1 || !parser->r->names || t->found == parser->r->rules.columns ||
           refuse_missing(parser->r, t->places, "", "");
}

bool read_json_table(struct reading *r) {
    struct json_table t = {{r, on_value, on_key, .end = on_end},
                           .places = calloc(r->rules.columns, sizeof *t.places)};
    if (!t.places)
        return out_of_memory(r->fault, "the values");
    forget_names(&t);
    bool read = parse_json(&t.parser);
    free(t.places);
    return read;
}
