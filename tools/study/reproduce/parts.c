#include "tools/study/reproduce/parts.h"

#include <string.h>

static const char *const captions[VENUES] = {
    [MEASURED_HERE] = "Measured on %s.",
    [SIMULATED_HERE] = "Simulated for %s, not measured; the simulator may be optimistic.",
    [SIMULATED_SERVER] = "Simulated for %s, not measured; the simulator may be optimistic.",
    [PUBLISHED_THERE] = "As published, from %s.",
};

struct selection {
    const json_t *sheet;
    enum venue venue;         /* VENUES for the figures that depend on no machine */
    const char *split, *text; /* the column and its text, or "" */
};

static bool is_figure(const json_t *cell) {
    return *text_in(cell, "source") && !cell_is(cell, MISSING) && !cell_is(cell, SKIPPED);
}

static bool is_from(const json_t *cell, enum venue venue) {
    return venue < VENUES && strcmp(text_in(cell, "venue"), venue_names[venue]) == 0;
}

/* The figure that earns a row its place in a part, or NULL. */
static const json_t *witness(const struct selection *s, json_t *row) {
    const char *heading;
    json_t *cell;
    if (strcmp(text_in(json_object_get(row, s->split), "text"), s->text) != 0)
        return NULL;
    json_object_foreach (row, heading, cell)
        if (s->venue == VENUES ||
            (is_from(cell, s->venue) && is_figure(cell) && !cell_is(cell, PREDICTED)))
            return cell;
    return NULL;
}

/* A figure that depends on no machine is shown in the parts with our figures. It is shown with the
 * published ones only if it is published itself. */
static bool belongs(const struct selection *s, const json_t *cell) {
    if (!*text_in(cell, "source"))
        return *text_in(cell, "text") != 0;
    if (!is_figure(cell))
        return false;
    if (json_object_get(cell, "venue"))
        return is_from(cell, s->venue);
    return s->venue != PUBLISHED_THERE || cell_is(cell, PUBLISHED);
}

/* The caption says once what each simulated cell's note would. */
static json_t *shown_cell(const struct selection *s, json_t *cell) {
    if (!belongs(s, cell))
        return *text_in(cell, "source") ? missing_cell() : label_cell("%s", "");
    json_t *copy = json_copy(cell);
    if (cell_is(cell, SIMULATED))
        json_object_del(copy, "note");
    return copy;
}

static bool is_needed(const struct selection *s, const json_t *rows, const char *heading) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (belongs(s, json_object_get(json_array_get(rows, i), heading)))
            return strcmp(heading, s->split) != 0;
    return false;
}

static void fill_part(json_t *part, const struct selection *s, const json_t *rows) {
    size_t i, j;
    json_t *row, *column;
    json_array_foreach (rows, i, row) {
        sheet_row(part);
        json_array_foreach (json_object_get(s->sheet, "columns"), j, column) {
            const char *heading = json_string_value(column);
            if (is_needed(s, rows, heading))
                sheet_put(part, heading, shown_cell(s, json_object_get(row, heading)));
        }
    }
}

static json_t *start_part(const struct selection *s, const char *machine) {
    const char *venue = s->venue < VENUES ? venue_names[s->venue] : "";
    const char *text = s->venue == PUBLISHED_THERE ? "" : s->text;
    char name[200], title[400], caption[200] = "";
    if (s->venue < VENUES)
        snprintf(caption, sizeof caption, captions[s->venue], machine);
    snprintf(name, sizeof name, "%s%s%s%s%s", text_in(s->sheet, "name"), *venue ? "-" : "", venue,
             *text ? "-" : "", text);
    snprintf(title, sizeof title, *text ? "%s (%s).%s%s" : "%s%s.%s%s", text_in(s->sheet, "title"),
             text, *caption ? " " : "", caption);
    json_t *part = sheet_create(name, title);
    put(part, "venue", json_string(venue));
    put(part, "caption", json_string(caption));
    put(part, "version", json_string(s->text));
    json_object_set(part, "notes", json_object_get(s->sheet, "notes"));
    return part;
}

static void add_part(json_t *parts, const struct selection *s) {
    size_t i;
    json_t *rows = json_array(), *row;
    json_array_foreach (json_object_get(s->sheet, "rows"), i, row)
        if (witness(s, row))
            json_array_append(rows, row);
    if (json_array_size(rows)) {
        json_t *part = start_part(s, text_in(witness(s, json_array_get(rows, 0)), "machine"));
        fill_part(part, s, rows);
        json_array_append_new(parts, part);
    }
    json_decref(rows);
}

/* The distinct texts of a column, as keys. */
static json_t *texts_of(const json_t *sheet, const char *heading) {
    size_t i;
    json_t *texts = json_object(), *row;
    json_array_foreach (json_object_get(sheet, "rows"), i, row)
        put(texts, text_in(json_object_get(row, heading), "text"), json_null());
    return texts;
}

void sheet_add_parts(json_t *sheet) {
    struct selection s = {.sheet = sheet, .split = text_in(sheet, "split")};
    json_t *parts = json_array(), *texts = texts_of(sheet, s.split), *unused;
    for (s.venue = 0; s.venue < VENUES; s.venue++) {
        if (s.venue == PUBLISHED_THERE && !json_array_size(parts) && !*s.split)
            add_part(parts, &(struct selection){sheet, VENUES, "", ""});
        json_object_foreach (texts, s.text, unused)
            add_part(parts, &s);
    }
    put(sheet, "parts", parts);
    json_decref(texts);
}
