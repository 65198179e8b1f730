#include "tools/cli/program_inputs.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TABLE_VALUES = 1 << 28 };

/* The range of each column is the nearer limit. */
static struct value_rules rules_up_to(const struct arguments *arguments,
                                      const tutti_program *program, size_t most) {
    struct value_rules rules = rules_for(arguments, tutti_program_set(program));
    rules.most = MAX(rules.most, most);
    rules.largest = DBL_MAX;
    return rules;
}

/* ---- One row ---- */

struct row_reading {
    const struct arguments *arguments;
    const tutti_program *program;
    struct column_ranges ranges;
};

static bool check_vector(const struct row_reading *r, const struct cli_operand *file, size_t first,
                         size_t length) {
    const struct value_list *values = &file->values;
    if (values->count != length)
        return !complain_that("%s has %zu value%s, but the program takes %zu", file->name,
                              values->count, plural(values->count), length);
    for (size_t i = 0; i < length; i++)
        if (!is_within_column(&r->ranges, first + i, values->at[i]))
            return !complain_that(
                "%s, line %u: %.15g is outside [%.15g, %.15g], which is the range "
                "of the program's input",
                file->name, values->lines[i], values->at[i], r->ranges.lows[first + i],
                r->ranges.highs[first + i]);
    return true;
}

/* The values of the columns from `first` on. */
static bool read_vector(const struct row_reading *r, const char *path, size_t first, size_t length,
                        double *values) {
    struct cli_operand file = {0};
    bool read = operand_read_values(&file, path) &&
                operand_parse(&file, rules_up_to(r->arguments, r->program, 2 * length)) &&
                check_vector(r, &file, first, length);
    if (read)
        memcpy(values, file.values.at, length * sizeof *values);
    operand_free(&file);
    return read;
}

static bool start_row(struct row_reading *r, size_t columns, struct input_rows *rows) {
    *rows = (struct input_rows){allocate(columns, sizeof *rows->values), 1, columns};
    return rows->values && column_ranges_of(r->program, &r->ranges);
}

bool read_row_of_inputs(const struct arguments *arguments, const tutti_program *program,
                        struct input_rows *rows) {
    struct row_reading r = {arguments, .program = program};
    bool read = start_row(&r, shape_of(program).columns, rows);
    for (size_t i = 0, first = 0; read && i < arguments->operand_count; i++) {
        size_t length = input_length(program, i);
        read = read_vector(&r, arguments->operands[i], first, length, rows->values + first);
        first += length;
    }
    column_ranges_free(&r.ranges);
    return read;
}

bool read_port_of_inputs(const struct arguments *arguments, const tutti_program *program,
                         size_t port, struct input_rows *rows) {
    struct row_reading r = {arguments, .program = program};
    size_t first = columns_before(program, port),
           length = columns_before(program, port + 1) - first;
    bool read = start_row(&r, length, rows) &&
                read_vector(&r, arguments->operands[0], first, length, rows->values);
    column_ranges_free(&r.ranges);
    return read;
}

/* ---- A table ---- */

struct table_reading {
    const tutti_program *program;
    size_t columns;
    const char **names; /* or NULL */
    struct column_ranges ranges;
    struct cli_operand file;
};

static bool list_names(struct table_reading *t) {
    if (!tutti_program_column(t->program, 0))
        return true;
    t->names = allocate(t->columns, sizeof *t->names);
    for (size_t i = 0; t->names && i < t->columns; i++)
        t->names[i] = tutti_program_column(t->program, i);
    return t->names;
}

static bool parse_table(struct table_reading *t, const struct arguments *arguments) {
    struct value_rules rules = rules_up_to(arguments, t->program, MOST_TABLE_VALUES);
    struct fault fault;
    rules.kind = VALUES_TABLE;
    rules.columns = t->columns;
    rules.names = t->names;
    rules.keeps_missing = tutti_program_is_forest(t->program);
    rules.largest = rules.keeps_missing ? INFINITY : rules.largest;
    if (operand_try_parse(&t->file, rules, &fault))
        return true;
    if (!t->file.values.lacks_columns || !takes_prepared_columns(t->program))
        return !complain(fault.message);
    return !complain_that("%s. Python prepares this program's columns, and the command takes only "
                          "the prepared ones",
                          fault.message);
}

static void tell_of_table(const struct table_reading *t) {
    const struct value_list *values = &t->file.values;
    const struct name_list *others = &values->left_out;
    if (others->count)
        note_that("%s: the program does not take the column%s %s%s, which %s left out",
                  t->file.name, plural(others->count), others->text, others->more,
                  others->count == 1 ? "is" : "are");
    if (t->names && !values->is_by_name)
        note_that("%s does not name the program's columns, so they are taken in its order, from "
                  "'%.60s' on",
                  t->file.name, t->names[0]);
    if (takes_prepared_columns(t->program))
        note_that("Python prepares this program's columns; those of %s are taken as prepared",
                  t->file.name);
    if (values->gap_line)
        warn_that("%s, line %u: a row of empty cells is left out, so the rows below it move up",
                  t->file.name, values->gap_line);
}

/* The number of columns if there is none. */
static size_t first_outside_range(const struct table_reading *t, size_t row) {
    const double *values = t->file.values.at + row * t->columns;
    size_t column = 0;
    while (column < t->columns && is_within_column(&t->ranges, column, values[column]))
        column++;
    return column;
}

static void warn_of_row(const struct table_reading *t, size_t row, size_t column) {
    const struct value_list *values = &t->file.values;
    char place[80];
    if (t->names)
        snprintf(place, sizeof place, "column '%.60s'", t->names[column]);
    else
        snprintf(place, sizeof place, "value %zu", column + 1);
    warn_that(
        "%s, %s %zu, %s: %.15g is outside [%.6g, %.6g], so this row will be refused", t->file.name,
        values->lines ? "line" : "item", values->lines ? values->lines[row] : row + 1, place,
        values->at[row * t->columns + column], t->ranges.lows[column], t->ranges.highs[column]);
}

static void warn_of_rows_out_of_range(const struct table_reading *t, size_t rows) {
    enum { NAMED = 5 };
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        size_t column = first_outside_range(t, row);
        if (column < t->columns && count++ < NAMED)
            warn_of_row(t, row, column);
    }
    if (count > NAMED)
        warn_that("%s: %zu of %zu rows will be refused in all", t->file.name, count, rows);
}

bool read_table_of_inputs(const struct arguments *arguments, const tutti_program *program,
                          struct input_rows *rows) {
    struct table_reading t = {program, shape_of(program).columns, .file.is_table = true};
    bool read = list_names(&t) && column_ranges_of(program, &t.ranges) &&
                operand_read_values(&t.file, arguments->operands[0]) && parse_table(&t, arguments);
    if (read) {
        *rows = (struct input_rows){t.file.values.at, t.file.values.count / t.columns, t.columns};
        tell_of_table(&t);
        if (!tutti_program_is_forest(program))
            warn_of_rows_out_of_range(&t, rows->count);
        t.file.values.at = NULL;
    }
    operand_free(&t.file);
    column_ranges_free(&t.ranges);
    free(t.names);
    return read;
}
