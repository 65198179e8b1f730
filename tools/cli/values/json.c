/* A list of numbers, of rows or of records; a pandas Series; or an object of those. YAJL parses it
 * piece by piece, so that only the values take memory. */
#include "tools/cli/values/cells.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum { DEEPEST = 1024, LONGEST_TOKEN = 1 << 22 };
enum shape { NUMBER, LIST, OBJECT, MISSING, TEXT };

struct json {
    struct reading *r;
    const char *column; /* NULL once it has picked a field of the outermost object */
    unsigned depth;
    unsigned list_depth;    /* of the list's items: 1, or 2 inside a field of the whole */
    unsigned skipped_depth; /* of the items that are being passed over, or 0 */
    enum shape shapes[DEEPEST + 1];
    bool is_chosen; /* by the last key */
    unsigned item;
    size_t cells, taken;   /* of this item */
    struct excerpt key;    /* the last of a Series */
    bool is_out_of_order;  /* whether the keys are not sorted as texts */
    size_t idle_bytes;     /* since the last token */
    jmp_buf out_of_memory; /* YAJL does not check its allocations */
    double *keys;          /* of each value of a Series, while all are numbers */
};

static void *resize(void *context, void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory)
        longjmp(((struct json *)context)->out_of_memory, 1);
    return memory;
}

static void *obtain(void *context, size_t size) {
    return resize(context, NULL, size);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static bool take_number(struct json *j, enum shape shape, double value) {
    if (shape != NUMBER)
        return line_fail(j->r, j->item, "%s; give a number in its place",
                         shape == MISSING ? "the value is missing" : "it is no number");
    j->taken++;
    return put_value(j->r, j->r->list->count, value, j->item, NULL);
}

static bool pass_over(struct json *j, enum shape shape) {
    j->skipped_depth = shape == LIST || shape == OBJECT ? j->depth + 1 : 0;
    return true;
}

static bool take_item(struct json *j, enum shape shape, double value) {
    bool is_in_list = j->shapes[j->depth] == LIST;
    j->item++;
    j->cells = j->taken = 0;
    if (shape == OBJECT && !j->column)
        return reading_fail(j->r, " has records; name one field with --column");
    if (is_in_list && (shape == LIST || shape == OBJECT))
        return true;
    return (!j->column || column_number(j->r) == 1 || refuse_column(j->r, 1)) &&
           take_number(j, shape, value) && end_row(j->r, 1, j->item);
}

static bool take_part(struct json *j, enum shape shape, double value) {
    bool is_record = j->shapes[j->depth] == OBJECT;
    j->cells++;
    if (j->column && !(is_record ? j->is_chosen : j->cells == column_number(j->r)))
        return pass_over(j, shape);
    if (is_record && j->taken)
        return line_fail(j->r, j->item, "the field '%.60s' comes twice", j->column);
    return take_number(j, shape, value);
}

/* Takes a field of the outermost object, if that object is not a Series. */
static bool take_field(struct json *j, enum shape shape, double value) {
    if (j->r->rules.column && !j->is_chosen)
        return pass_over(j, shape);
    if (j->list_depth == 2)
        return j->r->rules.column
                   ? reading_fail(j->r, " has the field '%.60s' twice", j->r->rules.column)
                   : reading_fail(j->r, " has several fields; name one with --column");
    j->list_depth = 2;
    j->column = NULL;
    j->key = (struct excerpt){0};
    j->is_out_of_order = false;
    return shape == LIST || shape == OBJECT || take_item(j, shape, value);
}

static bool take(struct json *j, enum shape shape, double value) {
    bool opens = shape == LIST || shape == OBJECT, taken = true;
    bool is_field = j->depth == 1 && j->shapes[1] == OBJECT &&
                    (j->r->rules.column || j->list_depth == 2 || (opens && !j->item));
    j->idle_bytes = 0;
    if (j->depth && !j->skipped_depth)
        taken = is_field                    ? take_field(j, shape, value)
                : j->depth == j->list_depth ? take_item(j, shape, value)
                                            : take_part(j, shape, value);
    if (opens && j->depth == DEEPEST)
        return reading_fail(j->r, " is nested more than %d deep", DEEPEST);
    if (opens)
        j->shapes[++j->depth] = shape;
    return taken;
}

static int on_end(void *context) {
    struct json *j = context;
    unsigned depth = j->depth--;
    bool ends_item = !j->skipped_depth && depth == j->list_depth + 1;
    j->idle_bytes = 0;
    j->skipped_depth = depth == j->skipped_depth ? 0 : j->skipped_depth;
    if (depth == 1 && j->shapes[1] == OBJECT && j->column)
        return reading_fail(j->r, " has no field '%.60s'", j->column);
    if (!ends_item || j->taken)
        return !ends_item || end_row(j->r, j->taken, j->item);
    if (j->shapes[depth] == OBJECT)
        return line_fail(j->r, j->item, "there is no field '%.60s'", j->column);
    return j->cells ? refuse_column(j->r, j->cells) : take_number(j, MISSING, 0);
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    struct json *j = context;
    const char *column = j->r->rules.column;
    struct excerpt key = {0};
    j->is_chosen = column && strlen(column) == length && memcmp(column, text, length) == 0;
    if (j->skipped_depth || j->depth != j->list_depth || j->column)
        return true;
    if (j->item % PIECE == 0)
        j->keys = resize(j, j->keys, (j->item + (size_t)PIECE) * sizeof *j->keys);
    memcpy(key.text, text, length < sizeof key.text ? length : 0);
    j->is_out_of_order |= !cell_number(key.text, &j->keys[j->item]) ||
                          (j->item && strcmp(j->key.text, key.text) >= 0);
    j->key = key;
    return true;
}

static int on_number(void *context, const char *text, size_t length) {
    struct json *j = context;
    char digits[LONGEST_NUMBER + 1];
    double value = 0;
    length = length <= LONGEST_NUMBER ? length : 0;
    *(char *)mempcpy(digits, text, length) = '\0';
    enum shape shape = !j->skipped_depth && cell_number(digits, &value) ? NUMBER : TEXT;
    return take(j, shape, value);
}

static int on_text(void *context, const unsigned char *text, size_t length) {
    (void)text;
    (void)length;
    return take(context, TEXT, 0);
}

static int on_boolean(void *context, int value) {
    return take(context, NUMBER, value);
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

static bool parse(struct json *j, yajl_handle parser) {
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

/* A writer that sorts keys puts "10" before "2". Only a full index shows the order that was. */
static bool restore_order(const struct json *j) {
    struct value_list *list = j->r->list;
    double *keys = j->keys;
    size_t late = 1;
    if (j->is_out_of_order || !*j->key.text)
        return true;
    while (late < list->count && keys[late - 1] < keys[late])
        late++;
    for (size_t i = 0; late < list->count && i < list->count; i++)
        while (keys[i] != (double)i) {
            size_t to = keys[i] >= 0 && keys[i] < (double)list->count ? (size_t)keys[i] : i;
            if (keys[to] == (double)to || keys[i] != (double)to)
                return line_fail(j->r, (unsigned)late + 1,
                                 "the keys are sorted as text, so that the values' order is lost; "
                                 "save them unsorted, or as a list");
            double value = list->at[i];
            list->at[i] = list->at[to];
            list->at[to] = value;
            keys[i] = keys[to];
            keys[to] = (double)to;
        }
    return true;
}

static bool parse_guarded(struct json *j, yajl_handle *parser) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_text,    on_object, on_key,
                                             on_end,    on_list,    on_end};
    if (setjmp(j->out_of_memory))
        return out_of_memory(j->r->fault, "the values");
    *parser = yajl_alloc(&callbacks, &(yajl_alloc_funcs){obtain, resize, release, j}, j);
    return parse(j, *parser) && restore_order(j);
}

bool read_json(struct reading *r) {
    struct json j = {r, r->rules.column, .list_depth = 1};
    yajl_handle parser = NULL;
    bool read = parse_guarded(&j, &parser);
    if (parser)
        yajl_free(parser);
    free(j.keys);
    return read;
}
