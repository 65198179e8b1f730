#include "runtime/compiler/graph/texts.h"

#include <stdlib.h>
#include <string.h>
#include <tutti/program.h>

static bool check_bytes(size_t bytes, const char *what, struct fault *fault) {
    return bytes <= TUTTI_MAX_TEXT ||
           fail(fault, FAULT_INVALID, "the %s take %s, and a program holds at most %s", what,
                size_text((double)bytes).text, size_text(TUTTI_MAX_TEXT).text);
}

bool set_notes(struct texts *texts, const char *notes, struct fault *fault) {
    if (!check_bytes(strlen(notes), "notes", fault))
        return false;
    char *copy = strdup(notes);
    if (!copy)
        return out_of_memory(fault, "a program's notes");
    free(texts->notes);
    texts->notes = copy;
    return true;
}

bool adopt_names(struct texts *texts, char *names, size_t bytes, struct fault *fault) {
    size_t count = 0;
    for (size_t i = 0; i < bytes; i++)
        count += !names[i];
    const char **columns = calloc(count + 1, sizeof *columns);
    if (!columns) {
        free(names);
        return out_of_memory(fault, "the names of columns");
    }
    for (size_t i = 0, at = 0; i < count; at += strlen(columns[i++]) + 1)
        columns[i] = names + at;
    free(texts->names);
    free(texts->columns);
    *texts = (struct texts){texts->notes, names, bytes, columns, count};
    return true;
}

bool name_columns(struct texts *texts, const char *const *names, size_t count,
                  struct fault *fault) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; bytes += strlen(names[i++]) + 1)
        if (!names[i])
            return fail(fault, FAULT_INVALID, "the name of column %zu is NULL", i);
    if (!check_bytes(bytes, "names of the columns", fault))
        return false;
    char *joined = malloc(bytes + 1), *end = joined;
    if (!joined)
        return out_of_memory(fault, "the names of columns");
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, names[i]) + 1;
    return adopt_names(texts, joined, bytes, fault);
}

void texts_free(struct texts *texts) {
    free(texts->notes);
    free(texts->names);
    free(texts->columns);
}
