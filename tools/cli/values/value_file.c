/* Tells a file's format from its start, and hands it to that format's reader. */
#include "tools/cli/values/names.h"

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
    bool (*read_as_json)(struct reading *) =
        r->rules.kind == VALUES_TABLE ? read_json_table : read_json;
    bool read = read_text(r) && (is_json(r->text) ? read_array(r, read_as_json) : read_table(r));
    iconv_close(r->decoder);
    return read;
}

static bool check_count(const struct reading *r) {
    const struct value_list *list = r->list;
    if (list->count == 0)
        return reading_fail(r, " has no values; give %s",
                            wants_rows(&r->rules) ? "at least one row" : "one a line, or one row");
    return r->rules.kind != VALUES_COMPLEX || list->count % 2 == 0 ||
           line_fail(r, list->lines[list->count - 1],
                     "the last value has no imaginary part; complex slots take pairs");
}

/* A value takes at least a byte, and pages that no value reaches cost nothing. A table may be too
 * large for that, and gets its room as it is read. */
static bool reserve(struct reading *r) {
    struct value_list *list = r->list;
    if (r->rules.type && !(list->integers = malloc(r->rules.most * sizeof *list->integers)))
        return out_of_memory(r->fault, "the values");
    if (r->rules.kind == VALUES_TABLE)
        return true;
    r->room = 1 + (r->source.rest ? r->rules.most : MIN(r->rules.most, r->source.start.length));
    list->at = malloc(r->room * sizeof *list->at);
    list->lines = wants_rows(&r->rules) ? NULL : malloc(r->room * sizeof *list->lines);
    return (list->at && (list->lines || wants_rows(&r->rules))) ||
           out_of_memory(r->fault, "the values");
}

bool values_read(struct value_source source, struct value_rules rules, struct value_list *list,
                 struct fault *fault) {
    *list = (struct value_list){0};
    /* The name is decoded as the file is, so that they match beyond ASCII too. */
    const char *name = rules.column ? rules.column : "";
    char *column = text_decode_utf8("--column", (struct slice){name, strlen(name)}, fault);
    rules.column = rules.column ? column : NULL;
    struct reading r = {source, rules, list, fault, .unit = "line"};
    bool read = (column || out_of_memory(fault, "the values")) && reserve(&r) &&
                (!rules.names || names_sort(&r)) && read_any_format(&r) && check_count(&r);
    names_free(&r);
    free(column);
    return read;
}

void value_list_free(struct value_list *list) {
    free(list->at);
    free(list->integers);
    free(list->lines);
}
