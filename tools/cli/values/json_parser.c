#include "tools/cli/values/json_parser.h"

#include "tools/cli/values/cells.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum { LONGEST_TOKEN = 1 << 22 };

void *json_resize(struct json_parser *parser, void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory)
        longjmp(parser->out_of_memory, 1);
    return memory;
}

static void *resize(void *context, void *memory, size_t size) {
    return json_resize(context, memory, size);
}

static void *obtain(void *context, size_t size) {
    return resize(context, NULL, size);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

bool refuse_shape(const struct reading *r, unsigned item, enum shape shape) {
    return line_fail(r, item, "%s; give a number in its place",
                     shape == MISSING ? "the value is missing" : "it is no number");
}

static bool take(struct json_parser *j, enum shape shape, double value) {
    bool opens = shape == LIST || shape == OBJECT;
    j->idle_bytes = 0;
    if (opens && j->depth == DEEPEST)
        return reading_fail(j->r, " is nested more than %d deep", DEEPEST);
    if (!j->take(j, shape, value))
        return false;
    if (opens)
        j->shapes[++j->depth] = shape;
    return true;
}

static bool take_spelled(struct json_parser *j, enum shape shape, double value,
                         const char *digits) {
    j->digits = j->r->rules.type ? digits : NULL;
    bool taken = take(j, shape, value);
    j->digits = NULL;
    return taken;
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    struct json_parser *j = context;
    return j->key(j, (const char *)text, length);
}

static int on_end(void *context) {
    struct json_parser *j = context;
    bool ended = j->end(j);
    j->depth--;
    j->idle_bytes = 0;
    return ended;
}

static int on_number(void *context, const char *text, size_t length) {
    struct json_parser *j = context;
    char digits[LONGEST_NUMBER + 1];
    double value = 0;
    length = length <= LONGEST_NUMBER ? length : 0;
    *(char *)mempcpy(digits, text, length) = '\0';
    enum shape shape = cell_number(digits, &value) ? NUMBER : TEXT;
    return take_spelled(j, shape, value, digits);
}

static int on_text(void *context, const unsigned char *text, size_t length) {
    (void)text;
    (void)length;
    return take(context, TEXT, 0);
}

static int on_boolean(void *context, int value) {
    return take_spelled(context, NUMBER, value, value ? "1" : "0");
}

static int on_null(void *context) {
    return take(context, MISSING, 0);
}

static int on_object(void *context) {
    return take(context, OBJECT, 0);
}

static int on_list(void *context) {
    return take(context, LIST, 0);
}

static bool parse(struct json_parser *j, yajl_handle parser) {
    struct reading *r = j->r;
    unsigned line = 1;
    yajl_status status = yajl_status_ok;
    for (size_t length = 1; length && status == yajl_status_ok; r->next += length) {
        if (!read_text(r))
            return false;
        length = strlen(r->next);
        if ((j->idle_bytes += length) > LONGEST_TOKEN)
            return reading_fail(r, ", line %u: a text or a gap is longer than %s", line,
                                size_text(LONGEST_TOKEN).text);
        status = length ? yajl_parse(parser, (const unsigned char *)r->next, length)
                        : yajl_complete_parse(parser);
        for (size_t i = 0, used = yajl_get_bytes_consumed(parser); i < used && i < length; i++)
            line += r->next[i] == '\n';
    }
    if (status != yajl_status_error)
        return status == yajl_status_ok;
    char *cause = (char *)yajl_get_error(parser, false, NULL, 0);
    (void)reading_fail(r, ", line %u: it is not valid JSON (%.*s); give a list such as [0.5, 1]",
                       line, (int)strcspn(cause, ".\n"), cause);
    free(cause);
    return false;
}

static bool parse_guarded(struct json_parser *j, yajl_handle *handle) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_text,    on_object, on_key,
                                             on_end,    on_list,    on_end};
    if (setjmp(j->out_of_memory))
        return out_of_memory(j->r->fault, "the values");
    *handle = yajl_alloc(&callbacks, &(yajl_alloc_funcs){obtain, resize, release, j}, j);
    return parse(j, *handle);
}

bool parse_json(struct json_parser *parser) {
    yajl_handle handle = NULL;
    bool read = parse_guarded(parser, &handle);
    if (handle)
        yajl_free(handle);
    return read;
}
