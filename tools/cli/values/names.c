#include "tools/cli/values/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct name {
    char *text;
    size_t column;
};

static int compare_in_any_case(const void *left, const void *right) {
    return strcasecmp(((const struct name *)left)->text, ((const struct name *)right)->text);
}

/* Names that differ only in their case are neighbours. */
static int compare_exactly(const void *left, const void *right) {
    int order = compare_in_any_case(left, right);
    return order ? order
                 : strcmp(((const struct name *)left)->text, ((const struct name *)right)->text);
}

/* A name is decoded and trimmed as a cell is, so that they match beyond ASCII too. */
static char *as_cell(const char *name, struct fault *fault) {
    return text_decode_utf8("a column's name", slice_trim((struct slice){name, strlen(name)}),
                            fault);
}

bool names_sort(struct reading *r) {
    if (!(r->names = calloc(r->rules.columns, sizeof *r->names)))
        return out_of_memory(r->fault, "the values");
    for (size_t i = 0; i < r->rules.columns; i++) {
        r->names[i] = (struct name){as_cell(r->rules.names[i], r->fault), i};
        if (!r->names[i].text)
            return false;
    }
    qsort(r->names, r->rules.columns, sizeof *r->names, compare_exactly);
    return true;
}

void names_free(struct reading *r) {
    for (size_t i = 0; r->names && i < r->rules.columns; i++)
        free(r->names[i].text);
    free(r->names);
}

size_t column_named(const struct reading *r, const char *name, bool in_any_case) {
    const struct name key = {.text = (char *)name}, *end = r->names + r->rules.columns,
                      *found = bsearch(&key, r->names, r->rules.columns, sizeof key,
                                       in_any_case ? compare_in_any_case : compare_exactly);
    bool has_twin = found && in_any_case &&
                    ((found > r->names && compare_in_any_case(found - 1, found) == 0) ||
                     (found + 1 < end && compare_in_any_case(found + 1, found) == 0));
    return found && !has_twin ? found->column : NO_COLUMN;
}

/* ---- Lists of names in messages ---- */

static void add_name(struct name_list *list, const char *name) {
    enum { SHOWN = 4 };
    size_t used = strlen(list->text);
    if (list->count++ < SHOWN)
        snprintf(list->text + used, sizeof list->text - used,
                 *name ? "%s'%s'" : "%sone with no name%s", used ? ", " : "",
                 excerpt_of(name, 0).text);
    else
        snprintf(list->more, sizeof list->more, " and %zu more", list->count - SHOWN);
}

void note_left_out(struct reading *r, const char *name) {
    add_name(&r->list->left_out, name);
}

bool refuse_missing(const struct reading *r, const size_t *places, const char *where,
                    const char *remedy) {
    struct name_list missing = {0};
    for (size_t i = 0; i < r->rules.columns; i++)
        if (places[i] == NO_COLUMN)
            add_name(&missing, r->rules.names[i]);
    r->list->lacks_columns = true;
    return reading_fail(r, "%s lacks the program's column%s %s%s%s", where, plural(missing.count),
                        missing.text, missing.more, remedy);
}
