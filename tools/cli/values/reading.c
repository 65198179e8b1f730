#include "tools/cli/values/reading.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

bool read_bytes(struct reading *r, char *bytes, size_t count, size_t *found) {
    struct value_source *source = &r->source;
    *found = MIN(count, source->start.length);
    memcpy(bytes, source->start.at, *found);
    source->start = (struct slice){source->start.at + *found, source->start.length - *found};
    *found += source->rest ? fread(bytes + *found, 1, count - *found, source->rest) : 0;
    if (source->rest && ferror(source->rest))
        return fail(r->fault, FAULT_FILE, "cannot read %.180s: %s", source->name, strerror(errno));
    r->bytes_read += *found;
    return r->bytes_read <= largest_file(&r->rules) ||
           reading_fail(r, " is larger than %s; is it the right file?",
                        size_text((double)largest_file(&r->rules)).text);
}

bool read_text(struct reading *r) {
    size_t kept = r->undecoded.length, found;
    if (r->next[0] && r->next[1])
        return true;
    r->text[0] = *r->next;
    memmove(r->bytes, r->undecoded.at, kept);
    if (!read_bytes(r, r->bytes + kept, PIECE - kept, &found))
        return false;
    r->undecoded = (struct slice){r->bytes, kept + found};
    r->next = r->text;
    return text_convert(r->decoder, &r->undecoded, kept + found < PIECE, r->text + !!*r->text) ||
           reading_fail(r, " is not a text file");
}

struct excerpt excerpt_of(const char *cell, unsigned line) {
    struct excerpt excerpt = {.line = line};
    size_t length = strnlen(cell, sizeof excerpt.text - sizeof "...");
    while (length && continues_character(cell[length]))
        length--;
    snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)length, cell,
             cell[length] ? "..." : "");
    return excerpt;
}

struct column_place column_place(const struct reading *r) {
    struct column_place place = {""};
    if (r->column && r->rules.names)
        snprintf(place.text, sizeof place.text, ", column '%s'",
                 excerpt_of(r->rules.names[r->column - 1], 0).text);
    else if (r->column)
        snprintf(place.text, sizeof place.text, ", value %zu", r->column);
    return place;
}

/* Makes room for element `index` of the array at `pointer`. */
static bool grow(struct reading *r, void *pointer, size_t *room, size_t index, size_t size) {
    void **array = pointer;
    if (index < *room)
        return true;
    size_t wanted = MIN(MAX(2 * *room, index + PIECE), r->rules.most);
    void *larger = realloc(*array, wanted * size);
    if (!larger)
        return out_of_memory(r->fault, "the values");
    *array = larger;
    *room = wanted;
    return true;
}

/* Returns NULL if the value suits the rules, or else a complaint, which may lie in `cause`. */
static const char *complaint_of(const struct value_rules *rules, size_t index, double value,
                                char *cause, size_t size) {
    bool is_whole = rules->kind == VALUES_WHOLE && !rules->type;
    double largest = is_whole ? fmin(rules->largest, 0x1p53 - 1) : rules->largest;
    if (!isfinite(value) && !rules->keeps_missing)
        return "is not finite; give a number in its place";
    if (rules->kind == VALUES_BITS && value != 0 && value != 1)
        return "is not a bit; give 0 or 1";
    if (is_whole && value != floor(value))
        return "is not a whole number";
    if (is_whole && rules->largest < DBL_MAX && (value < 0 || value > largest))
        snprintf(cause, size, "is out of range; give whole numbers from 0 to %g", largest);
    else if (fabs(value) > largest)
        snprintf(cause, size, "is too large; scale the values to at most %.3g", largest);
    else if (index >= rules->most)
        snprintf(cause, size, "is value %zu, but at most %zu fit%s", index + 1, rules->most,
                 rules->most == 1 ? "s" : "");
    else
        return NULL;
    return cause;
}

bool put_value(struct reading *r, size_t index, double value, unsigned line, const char *text) {
    char cause[100];
    const char *complaint = complaint_of(&r->rules, index, value, cause, sizeof cause);
    if (complaint)
        return text ? cell_fail(r, line, text, "%s", complaint)
                    : line_fail(r, line, "%.15g %s", value, complaint);
    if ((r->rules.type && !put_integer(r, index, value, line, text)) ||
        !grow(r, &r->list->at, &r->room, index, sizeof value))
        return false;
    r->list->at[index] = value;
    if (!wants_rows(&r->rules))
        r->list->lines[index] = line;
    r->list->count++;
    return true;
}

static bool end_table_row(struct reading *r, size_t width, unsigned line) {
    struct value_list *list = r->list;
    if (width != r->rules.columns) {
        list->lacks_columns = true;
        return line_fail(r, line, "the row has %zu value%s, but the program takes %zu", width,
                         plural(width), r->rules.columns);
    }
    if (strcmp(r->unit, "line") != 0)
        return true;
    if (!grow(r, &list->lines, &r->line_room, r->rows - 1, sizeof line))
        return false;
    list->lines[r->rows - 1] = line;
    return true;
}

bool end_row(struct reading *r, size_t width, unsigned line) {
    bool in_pairs = r->rules.kind == VALUES_COMPLEX;
    r->column = 0;
    if (r->rows++ == 0) {
        r->width = width;
        r->list->first_line = line;
    }
    if (r->rules.kind == VALUES_TABLE)
        return end_table_row(r, width, line);
    if (r->rules.kind == VALUES_MATRIX)
        return width == r->rules.columns ||
               line_fail(r, line, "the row has %zu value%s, but the ciphertext has %zu", width,
                         plural(width), r->rules.columns);
    if (r->rows == 1 || (width == r->width && width <= (in_pairs ? 2 : 1)))
        return true;
    return line_fail(r, line,
                     "%zu value%s, and %zu on %s %u; give one column%s or one row, or name one "
                     "with --column",
                     width, plural(width), r->width, r->unit, r->list->first_line,
                     in_pairs ? ", two columns" : "");
}

size_t column_number(const struct reading *r) {
    const char *column = r->rules.column;
    return column && !column[strspn(column, DIGITS)] ? strtoul(column, NULL, 10) : 0;
}

bool refuse_column(const struct reading *r, size_t count) {
    return reading_fail(
        r, " has no column '%s'; give a name from its header, or a number from 1 to %zu",
        excerpt_of(r->rules.column, 0).text, count);
}
