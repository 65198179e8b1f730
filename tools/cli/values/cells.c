#include "tools/cli/values/cells.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool cell_number(const char *cell, double *number) {
    char digits[LONGEST_NUMBER + 1], *rest;
    const char *comma = strchr(cell, ','), *end = cell;
    if (comma && strlen(cell) <= LONGEST_NUMBER) {
        end = memcpy(digits, cell, strlen(cell) + 1);
        digits[comma - cell] = '.';
    }
    (void)text_number(&end, number);
    if (!*end)
        return *cell;
    *number = strtod(cell, &rest);
    if (strcmp(cell, "NA") != 0)
        return !*rest && !isfinite(*number);
    *number = NAN;
    return true;
}

bool has_thousands(const char *cell, char mark) {
    cell += strspn(cell, " +-");
    const char *first = cell + strspn(cell, DIGITS), *end = first;
    if (first == cell || first > cell + 3 || *cell == '0')
        return false;
    while (*end == mark && strspn(end + 1, DIGITS) == 3)
        end += 4;
    if (end > first && *end != mark && (*end == '.' || *end == ','))
        end += 1 + strspn(end + 1, DIGITS);
    return end > first && !end[strspn(end, " ")];
}

/* In UTF-8, the characters that start with C2 or E2 are signs, such as dashes and currencies. */
static bool starts_letter(unsigned char byte) {
    return isalpha(byte) || (byte > 0xc2 && byte != 0xe2);
}

bool is_name(const char *cell) {
    size_t letters = 0;
    while (*cell && !starts_letter(*cell) && !strchr(DIGITS "#<", *cell))
        cell++;
    for (; starts_letter(*cell) || continues_character(*cell); cell++)
        letters += starts_letter(*cell);
    if (letters == 0 || (letters == 1 && strpbrk(cell, ".,/") == cell + strspn(cell, DIGITS)))
        return false;
    const char *word = cell + strlen(cell);
    while (word > cell && !strchr(" =:(", word[-1]))
        word--;
    bool ends_in_number = word > cell && *word && !word[strspn(word, DIGITS "+-.,)")];
    return !ends_in_number || !(strpbrk(word, ".,") || strchr("=:", word[-1]));
}

bool refuse_cell(const struct reading *r, const char *cell, unsigned line) {
    if (!*cell)
        return line_fail(r, line, "there is an empty cell; fill it or remove %s",
                         r->rules.kind == VALUES_TABLE ? "its row" : "it");
    for (const char *mark = ",.' "; *mark; mark++)
        if (has_thousands(cell, *mark))
            return cell_fail(r, line, cell, "is not a number; remove the thousands separators");
    return cell_fail(r, line, cell,
                     "is not a number; correct it, or say where the values are with %s--lines",
                     r->rules.column || r->rules.kind == VALUES_TABLE ? "" : "--column or ");
}

static bool note_mark(const struct reading *r, struct marks *marks, const char *cell,
                      unsigned line) {
    const char *mark = strpbrk(cell, ".,");
    if (!mark)
        return true;
    if (r->rules.comma == (*mark == '.' ? COMMA_DECIMAL : COMMA_SEPARATOR))
        return cell_fail(r, line, cell, "has a %s; keep to one mark, with none for thousands",
                         *mark == '.' ? "point, though commas are decimal"
                                      : "comma, though commas are separators");
    if (!marks->first.line)
        marks->first = excerpt_of(cell, line);
    marks->is_certain = marks->is_certain || !has_thousands(cell, *mark);
    return strchr(marks->first.text, *mark) ||
           cell_fail(r, line, cell, "has another decimal mark than '%s' on line %u; keep to one",
                     marks->first.text, marks->first.line);
}

bool take_cell(struct reading *r, struct marks *marks, const char *cell, unsigned line) {
    double value;
    if (!*cell && r->rules.keeps_missing)
        cell = "NaN";
    if (!cell_number(cell, &value))
        return refuse_cell(r, cell, line);
    /* 01 is more likely two bits than one. */
    if (r->rules.kind == VALUES_BITS && strspn(cell, DIGITS) > 1)
        return cell_fail(r, line, cell, "is not a bit; give 0 or 1, each apart");
    return note_mark(r, marks, cell, line) && put_value(r, r->list->count, value, line, cell);
}

void note_other_cell(struct marks *marks, const char *cell, unsigned line) {
    if (!marks->is_certain && !marks->other_comma.line && strchr(cell, ',') &&
        (is_number(cell) || has_thousands(cell, '.') || has_thousands(cell, ' ')))
        marks->other_comma = excerpt_of(cell, line);
}

bool check_marks(const struct reading *r, const struct marks *marks) {
    const struct excerpt *first = &marks->first, *other = &marks->other_comma;
    if (!first->line || marks->is_certain || r->rules.comma != COMMA_UNKNOWN)
        return true;
    if (strchr(first->text, ','))
        return cell_fail(r, first->line, first->text,
                         "may have a thousands separator; remove it, or give --comma decimal");
    return !other->line ||
           cell_fail(r, first->line, first->text,
                     "may have a thousands separator, as '%s' on line %u has a decimal comma; "
                     "remove it, or give --comma separator if the point is decimal",
                     other->text, other->line);
}
