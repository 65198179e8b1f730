/* A list of numbers, of rows or of records; a pandas Series; or an object of those. */
#include "tools/cli/values/cells.h"
#include "tools/cli/values/json_parser.h"

#include <stdlib.h>
#include <string.h>

struct json {
    struct json_parser parser;
    struct reading *r;
    const char *column;     /* NULL once it has picked a field of the outermost object */
    unsigned list_depth;    /* of the list's items: 1, or 2 inside a field of the whole */
    unsigned skipped_depth; /* of the items that are being passed over, or 0 */
    bool is_chosen;         /* by the last key */
    unsigned item;
    size_t cells, taken;  /* of this item */
    struct excerpt key;   /* the last of a Series */
    bool is_out_of_order; /* whether the keys are not sorted as texts */
    double *keys;         /* of each value of a Series, while all are numbers */
};

static bool take_number(struct json *j, enum shape shape, double value) {
    if (shape != NUMBER)
        return refuse_shape(j->r, j->item, shape);
    j->taken++;
    return put_value(j->r, j->r->list->count, value, j->item, j->parser.digits);
}

static bool pass_over(struct json *j, enum shape shape) {
    j->skipped_depth = shape == LIST || shape == OBJECT ? j->parser.depth + 1 : 0;
    return true;
}

static bool take_item(struct json *j, enum shape shape, double value) {
    bool is_in_list = j->parser.shapes[j->parser.depth] == LIST;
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
    bool is_record = j->parser.shapes[j->parser.depth] == OBJECT;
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

static bool take(struct json_parser *parser, enum shape shape, double value) {
    struct json *j = (struct json *)parser;
    bool opens = shape == LIST || shape == OBJECT;
    bool is_field = j->parser.depth == 1 && j->parser.shapes[1] == OBJECT &&
                    (j->r->rules.column || j->list_depth == 2 || (opens && !j->item));
    if (!j->parser.depth || j->skipped_depth)
        return true;
    return is_field                           ? take_field(j, shape, value)
           : j->parser.depth == j->list_depth ? take_item(j, shape, value)
                                              : take_part(j, shape, value);
}

static bool on_end(struct json_parser *parser) {
    struct json *j = (struct json *)parser;
    unsigned depth = parser->depth;
    bool ends_item = !j->skipped_depth && depth == j->list_depth + 1;
    j->skipped_depth = depth == j->skipped_depth ? 0 : j->skipped_depth;
    if (depth == 1 && j->parser.shapes[1] == OBJECT && j->column)
        return reading_fail(j->r, " has no field '%.60s'", j->column);
    if (!ends_item || j->taken)
        return !ends_item || end_row(j->r, j->taken, j->item);
    if (j->parser.shapes[depth] == OBJECT)
        return line_fail(j->r, j->item, "there is no field '%.60s'", j->column);
    return j->cells ? refuse_column(j->r, j->cells) : take_number(j, MISSING, 0);
}

static bool on_key(struct json_parser *parser, const char *text, size_t length) {
    struct json *j = (struct json *)parser;
    const char *column = j->r->rules.column;
    struct excerpt key = {0};
    j->is_chosen = column && strlen(column) == length && memcmp(column, text, length) == 0;
    if (j->skipped_depth || j->parser.depth != j->list_depth || j->column)
        return true;
    if (j->item % PIECE == 0)
        j->keys = json_resize(parser, j->keys, (j->item + (size_t)PIECE) * sizeof *j->keys);
    memcpy(key.text, text, length < sizeof key.text ? length : 0);
    j->is_out_of_order |= !cell_number(key.text, &j->keys[j->item]) ||
                          (j->item && strcmp(j->key.text, key.text) >= 0);
    j->key = key;
    return true;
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
            if (list->integers) {
                uint64_t integer = list->integers[i];
                list->integers[i] = list->integers[to];
                list->integers[to] = integer;
            }
            keys[i] = keys[to];
            keys[to] = (double)to;
        }
    return true;
}

bool read_json(struct reading *r) {
    struct json j = {{r, take, on_key, .end = on_end}, r, r->rules.column, .list_depth = 1};
    bool read = parse_json(&j.parser) && restore_order(&j);
    free(j.keys);
    return read;
}
