#include "tools/cli/values/rows.h"

#include <csv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A row can hold as many bits as a ciphertext can, in the form that numpy.savetxt gives them. */
enum { MOST_CELLS = 1 << 20, LONGEST_ROW = 1 << 25 };
enum { KEPT_OF_CELL = 1 << 12 }; /* more than any number or name has */

/* A NUL follows the bytes, and is not counted. A long row gets at once all the room that any can
 * need, since an allocator may keep the address space of each step on the way. */
static bool append(struct buffer *buffer, const void *bytes, size_t count) {
    if (buffer->length + count >= buffer->room) {
        size_t needed = buffer->length + count;
        size_t room = needed < LONGEST_ROW / 6 ? 2 * needed + 256 : LONGEST_ROW + 2;
        char *at = realloc(buffer->at, room);
        if (!at)
            return false;
        *buffer = (struct buffer){at, buffer->length, room};
    }
    *(char *)mempcpy(buffer->at + buffer->length, bytes, count) = '\0';
    buffer->length += count;
    return true;
}

/* Adds all up to the next line end to the row, and tells whether there was one. */
static bool read_line(struct reading *r, struct row *row, bool *has_end) {
    do {
        if (!read_text(r))
            return false;
        size_t length = strcspn(r->next, "\r\n");
        if (row->text.length + length > LONGEST_ROW)
            return line_fail(r, row->line, "the row is longer than %s",
                             size_text(LONGEST_ROW).text);
        if (!append(&row->text, r->next, length))
            return out_of_memory(r->fault, "the values");
        r->next += length;
        if (!read_text(r))
            return false;
    } while (*r->next && !strchr("\r\n", *r->next));
    *has_end = *r->next;
    r->next += *r->next == '\r';
    if (!read_text(r))
        return false;
    /* Python's csv module may end a line with CR CR LF on Windows. */
    r->next += strncmp(r->next, "\r\n", 2) == 0 ? 2 : *r->next == '\n';
    return true;
}

/* Looks for the likely delimiter in the text from `start` on, and returns whether the text ends
 * inside quotes. A comma ranks after the delimiters that go with decimal commas. A tab behind
 * another delimiter only aligns the text. */
static bool survey(struct row *row, size_t start, bool is_quoted) {
    static const char ranks[] = "\t;, ";
    const char *text = row->text.at;
    for (const char *at = text + start; (at = strpbrk(at, "\"\t;,")); at++) {
        const char *before = at > text ? at - 1 : " ";
        if (*at == '"')
            is_quoted = !is_quoted && strchr("\"\t;, ", *before) && strncmp(text, "# ", 2) != 0;
        else if (!is_quoted && *at != row->likely && !(*at == '\t' && strchr(";,", *before)) &&
                 strchr(ranks, *at) < strchr(ranks, row->likely))
            row->likely = *at;
    }
    return is_quoted;
}

bool row_read(struct reading *r, struct row *row, unsigned *lines) {
    bool has_end = false, is_quoted = false;
    row->text.length = 0;
    row->likely = ' ';
    row->line = *lines + 1;
    do {
        size_t start = row->text.length;
        if (is_quoted && !append(&row->text, " ", 1))
            return out_of_memory(r->fault, "the values");
        if (!read_line(r, row, &has_end))
            return false;
        ++*lines;
        is_quoted = survey(row, start, is_quoted);
    } while (is_quoted && has_end);
    row->line = has_end || row->text.length ? row->line : 0;
    return true;
}

static void add_cell(void *text, size_t length, void *context) {
    struct row *row = context;
    struct slice cell = slice_trim((struct slice){text ? text : "", length});
    uint32_t offset = (uint32_t)row->cells.length;
    if ((!text && row->delimiter == ' ') || row->filled > MOST_CELLS || row->is_short_of_memory)
        return;
    /* Between spaces, a comma that ends a cell only repeats the delimiter. */
    cell.length -= row->delimiter == ' ' && cell.length > 1 && cell.at[cell.length - 1] == ',';
    row->filled = cell.length ? row->count + 1 : row->filled;
    if (row->count++ < MOST_CELLS)
        row->is_short_of_memory =
            !append(&row->offsets, &offset, sizeof offset) ||
            !append(&row->cells, cell.at, MIN(cell.length, (size_t)KEPT_OF_CELL));
    row->cells.length++;
}

bool row_split(const struct reading *r, struct row *row, char delimiter) {
    struct csv_parser parser;
    size_t length = strlen(row->text.at);
    row->count = row->filled = row->cells.length = row->offsets.length = 0;
    row->delimiter = delimiter;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, delimiter);
    csv_set_blk_size(&parser, MIN(length + 2, (size_t)MOST_CELLS));
    bool parsed = true;
    for (size_t at = 0; parsed && at < length && row->filled <= MOST_CELLS; at += PIECE) {
        size_t count = MIN(length - at, (size_t)PIECE);
        parsed = csv_parse(&parser, row->text.at + at, count, add_cell, NULL, row) == count;
    }
    row->has_stray_quote = !parsed || csv_fini(&parser, add_cell, NULL, row) != 0;
    row->is_short_of_memory |= csv_error(&parser) == CSV_ENOMEM;
    csv_free(&parser);
    if (row->is_short_of_memory)
        return out_of_memory(r->fault, "the values");
    return row->filled <= MOST_CELLS ||
           line_fail(r, row->line, "the row has more than %d cells", MOST_CELLS);
}

const char *cell_of(const struct row *row, size_t index) {
    return index < row->filled ? row->cells.at + ((const uint32_t *)row->offsets.at)[index] : "";
}

size_t count_cells(const struct row *row, bool (*is_wanted)(const char *)) {
    size_t count = 0;
    for (size_t i = 0; i < row->filled; i++)
        count += is_wanted(cell_of(row, i));
    return count;
}

void row_free(struct row *row) {
    free(row->text.at);
    free(row->cells.at);
    free(row->offsets.at);
}
