/* Tells a file's format from its start, and hands it to that format's reader. */
#include "tools/cli/values/reading.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define WHITE " \t\r\n"

static bool starts_with(struct slice bytes, const char *magic) {
    return bytes.length >= strlen(magic) && memcmp(bytes.at, magic, strlen(magic)) == 0;
}

/* A heading such as [volts] starts with a bracket too, but the file goes on behind it. */
static bool is_json(const char *text) {
    text += strspn(text, WHITE);
    if (*text != '[')
        return *text == '{';
    const char *end = strchr(text, ']');
    return strspn(text + 1, WHITE "[{\"-0123456789") || !end || !end[1 + strspn(end + 1, WHITE)];
}

static bool read_array(struct reading *r, bool (*read)(struct reading *)) {
    r->unit = "item";
    return r->rules.lines.first ? reading_fail(r, " is an array and no table; leave out --lines")
                                : read(r);
}

static bool read_any_format(struct reading *r) {
    if (starts_with(r->source.start, "\x93NUMPY"))
        return read_array(r, read_npy);
    if (starts_with(r->source.start, "PK\3\4"))
        return reading_fail(r, " is an archive, such as .xlsx or .npz; save it as CSV or .npy");
    if (!text_open_decoder(&r->decoder, r->source.start))
        return out_of_memory(r->fault, "the values");
    r->undecoded.at = r->next = r->text;
    bool read = read_text(r) && (is_json(r->text) ? read_array(r, read_json) : read_table(r));
    iconv_close(r->decoder);
    return read;
}

static bool check_count(const struct reading *r) {
    const struct value_list *list = r->list;
    if (list->count == 0)
        return reading_fail(r, " has no values; give one a line, or one row");
    return r->rules.kind != VALUES_COMPLEX || list->count % 2 == 0 ||
           line_fail(r, list->lines[list->count - 1],
                     "the last value has no imaginary part; complex slots take pairs");
}

bool values_read(struct value_source source, struct value_rules rules, struct value_list *list,
                 struct fault *fault) {
    /* A value takes at least a byte, and pages that no value reaches cost nothing. */
    size_t room = 1 + (source.rest ? rules.most : MIN(rules.most, source.start.length));
    bool has_lines = rules.kind != VALUES_MATRIX;
    *list = (struct value_list){.at = malloc(room * sizeof *list->at),
                                .lines = has_lines ? malloc(room * sizeof *list->lines) : NULL};
    /* The name is decoded as the file is, so that they match beyond ASCII too. */
    const char *name = rules.column ? rules.column : "";
    char *column = text_decode_utf8("--column", (struct slice){name, strlen(name)}, fault);
    rules.column = rules.column ? column : NULL;
    struct reading r = {source, rules, list, fault, .unit = "line"};
    bool read = ((column && list->at && (list->lines || !has_lines)) ||
                 out_of_memory(fault, "the values")) &&
                read_any_format(&r) && check_count(&r);
    free(column);
    return read;
}

void value_list_free(struct value_list *list) {
    free(list->at);
    free(list->lines);
}
