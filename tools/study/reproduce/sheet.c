#include "tools/study/reproduce/sheet.h"

#include "tools/study/reproduce/embedded.h"

#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

const char *const source_names[SOURCES] = {
    [PUBLISHED] = "published", [MISSING] = "missing",   [COMPUTED] = "computed",
    [PREDICTED] = "predicted", [MEASURED] = "measured", [SIMULATED] = "simulated",
    [SKIPPED] = "skipped",
};

const char *const venue_names[VENUES] = {
    [MEASURED_HERE] = "measured",
    [SIMULATED_HERE] = "simulated-here",
    [SIMULATED_SERVER] = "simulated",
    [PUBLISHED_THERE] = "published",
};

json_t *sheet_create(const char *name, const char *title) {
    return json_pack("{ss ss s[] s[] s[]}", "name", name, "title", title, "notes", "columns",
                     "rows");
}

void sheet_note(json_t *sheet, const char *note) {
    json_array_append_new(json_object_get(sheet, "notes"), json_string(note));
}

json_t *sheet_row(json_t *sheet) {
    json_t *row = json_object();
    return json_array_append_new(json_object_get(sheet, "rows"), row) == 0 ? row : NULL;
}

static void add_column(json_t *columns, const char *heading) {
    size_t i;
    json_t *column;
    json_array_foreach (columns, i, column)
        if (strcmp(json_string_value(column), heading) == 0)
            return;
    json_array_append_new(columns, json_string(heading));
}

void sheet_put(json_t *sheet, const char *heading, json_t *cell) {
    json_t *rows = json_object_get(sheet, "rows");
    add_column(json_object_get(sheet, "columns"), heading);
    put(json_array_get(rows, json_array_size(rows) - 1), heading, cell);
}

json_t *label_cell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *bytes;
    if (vasprintf(&bytes, format, arguments) < 0)
        bytes = NULL;
    va_end(arguments);
    json_t *cell = json_pack("{so}", "text", json_text(bytes));
    free(bytes);
    return cell;
}

json_t *decimal_cell(double figure, int decimals, enum source source) {
    return json_pack("{so sf ss}", "text", json_sprintf("%.*f", decimals, figure), "value", figure,
                     "source", source_names[source]);
}

int figure_decimals(double figure) {
    return (figure < 99.95) + (figure < 9.995) + (figure < 0.9995) + (figure < 0.09995);
}

json_t *figure_cell(double figure, enum source source) {
    return decimal_cell(figure, figure_decimals(figure), source);
}

json_t *skipped_cell(const char *reason) {
    return json_pack("{ss ss so}", "text", "skipped", "source", source_names[SKIPPED], "note",
                     json_text(reason));
}

json_t *missing_cell(void) {
    return json_pack("{ss ss}", "text", "-", "source", source_names[MISSING]);
}

struct lookup {
    const char *section, *key;
    json_t *cell;
};

static bool take_if_wanted(void *context, const struct ini_entry *entry, struct fault *fault) {
    struct lookup *lookup = context;
    const char *text = entry->value;
    double figure;
    (void)fault;
    if (strcasecmp(entry->section, lookup->section) != 0 || strcmp(entry->key, lookup->key) != 0)
        return true;
    lookup->cell = json_pack("{ss ss}", "text", text, "source", source_names[PUBLISHED]);
    if (ini_number(&text, &figure))
        put(lookup->cell, "value", json_real(figure));
    return false; /* ends the search */
}

json_t *published_cell(const char *section, const char *key) {
    const char *text = embedded_text("published.ini");
    struct lookup lookup = {section, key, NULL};
    struct fault ignored;
    ini_read_text("published.ini", text, strlen(text), take_if_wanted, &lookup, &ignored);
    return lookup.cell ? lookup.cell : missing_cell();
}

json_t *published_run_cell(const char *paper, const char *section, const char *key) {
    json_t *cell = published_cell(section, key);
    if (cell_is(cell, MISSING))
        return cell;
    json_t *machine = published_cell("machines", paper);
    put(cell, "venue", json_string(venue_names[PUBLISHED_THERE]));
    json_object_set(cell, "machine", json_object_get(machine, "text"));
    json_decref(machine);
    return cell;
}

json_t *cell_from(json_t *cell, const json_t *origin) {
    json_object_set(cell, "venue", json_object_get(origin, "venue"));
    json_object_set(cell, "machine", json_object_get(origin, "machine"));
    return cell;
}

json_t *mark_disturbed(json_t *cell) {
    put(cell, "disturbed", json_true());
    put(cell, "note", json_string("measured, but disturbed by other work on the same CPUs"));
    return cell;
}

bool cell_is(const json_t *cell, enum source source) {
    return strcmp(text_in(cell, "source"), source_names[source]) == 0;
}
