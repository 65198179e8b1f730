/* Which delimiter the first row of values has, where a comma may also be part of a number. */
#include "tools/cli/values/table.h"

bool refuse_comma(const struct table *t, struct excerpt row) {
    return cell_fail(t->r, row.line, row.text,
                     "is one value or two; give --comma decimal or --comma separator");
}

static bool are_whole(const struct value_rules *rules) {
    return rules->kind == VALUES_BITS || rules->kind == VALUES_WHOLE;
}

/* Chooses for a row such as "1,5". If nothing decides, it takes the likelier reading, which the
 * rows below must then confirm. */
static char delimiter_in_doubt(struct table *t) {
    const struct value_rules *rules = &t->r->rules;
    if ((t->heading.line && t->heading.likely == ',') || column_number(t->r) > 1)
        return ',';
    if (wants_rows(rules))
        return rules->columns > 1 ? ',' : ' ';
    if (rules->column && t->heading.line)
        return ' ';
    t->one_or_two = excerpt_of(t->row.text.at, t->row.line);
    return rules->column || rules->kind == VALUES_COMPLEX ? ',' : ' ';
}

bool split_first_row(struct table *t) {
    const struct value_rules *rules = &t->r->rules;
    struct row *row = &t->row;
    t->one_or_two.line = 0;
    if (row->likely != ',' || rules->comma == COMMA_SEPARATOR || strchr(row->text.at, '"'))
        return row_split(t->r, row, row->likely);
    if (!row_split(t->r, row, ' '))
        return false;
    bool may_be_decimal = count_cells(row, has_decimal_comma) && !strchr(row->text.at, '.') &&
                          count_cells(row, is_number) == row->filled;
    if (rules->comma == COMMA_DECIMAL && (may_be_decimal || !rules->column))
        return true;
    if (!may_be_decimal || are_whole(rules))
        return row_split(t->r, row, ',');
    if (row->filled == 1)
        return row_split(t->r, row, delimiter_in_doubt(t));
    return !strstr(row->text.at, ", ") || refuse_comma(t, excerpt_of(row->text.at, row->line));
}

/* "0,5,0,25" and "1,000,2,500" would be odd as lists of whole numbers. */
static bool hides_fractions(const struct row *row) {
    bool alternates = row->filled > 2 && row->filled % 2 == 0 && strpbrk(row->text.at, "23456789");
    for (size_t i = 0; i < row->filled; i++) {
        const char *cell = cell_of(row, i);
        if (i > 0 && is_digits(cell) && *cell == '0' && cell[1])
            return true;
        alternates &= i % 2 ? is_digits(cell) : !cell[strspn(cell, "+-0")];
    }
    return alternates;
}

bool check_delimiter(const struct table *t) {
    const struct value_rules *rules = &t->r->rules;
    const struct row *row = &t->row;
    bool may_be_decimal =
        row->delimiter == ',' && rules->comma != COMMA_SEPARATOR && !are_whole(rules);
    /* The comma of a header such as "Weight, kg" need not part two columns. */
    if (may_be_decimal && t->heading.line && has_decimal_comma(row->text.at) &&
        (strstr(t->heading.text.at, ", ") || (!rules->column && rules->kind == VALUES_REAL)))
        return refuse_comma(t, excerpt_of(row->text.at, row->line));
    if (rules->column || wants_rows(rules) || t->names > 1)
        return true;
    if (has_thousands(row->text.at, ' '))
        return cell_fail(t->r, row->line, row->text.at,
                         "is one number or several; remove the spaces between thousands, or put "
                         "semicolons between values");
    if (!may_be_decimal || rules->comma == COMMA_DECIMAL)
        return true;
    bool is_grouped = has_thousands(row->text.at, ',') || has_thousands(row->text.at, '.');
    return !(is_grouped || hides_fractions(row)) ||
           cell_fail(t->r, row->line, row->text.at,
                     "may have %s; give --comma separator if each comma separates values",
                     is_grouped ? "thousands separators" : "commas both in and between values");
}
