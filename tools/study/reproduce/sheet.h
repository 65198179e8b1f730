/* The one model of a table, which every format is written from. It is JSON:
 *
 *     {"name", "title", "notes": [text], "columns": [heading], "rows": [{heading: cell}]}
 *
 * A cell has a "text". One that holds a figure also has a "source", and a "value" if there is one.
 * Its "note" says why it is not what was asked for. One that depends on a machine has a "venue" and
 * a "machine". It may be "disturbed", the "best" of its rivals, or range from "low" to "high". */
#pragma once

#include "tools/study/report.h"

enum source { PUBLISHED, MISSING, COMPUTED, PREDICTED, MEASURED, SIMULATED, SKIPPED, SOURCES };

/* A venue says where and how a figure was obtained. Only figures of one venue may be compared. */
enum venue { MEASURED_HERE, SIMULATED_HERE, SIMULATED_SERVER, PUBLISHED_THERE, VENUES };

extern const char *const source_names[SOURCES], *const venue_names[VENUES];

json_t *sheet_create(const char *name, const char *title);
void sheet_note(json_t *sheet, const char *note);
/* Starts a row, and returns it. */
json_t *sheet_row(json_t *sheet);
/* Gives the cell to the last row. Columns are in the order of their first use. */
void sheet_put(json_t *sheet, const char *heading, json_t *cell);

__attribute__((format(printf, 1, 2))) json_t *label_cell(const char *format, ...);
/* A cell that shows three significant digits, or all the digits before the point. */
json_t *figure_cell(double figure, enum source source);
int figure_decimals(double figure);
json_t *decimal_cell(double figure, int decimals, enum source source);
json_t *skipped_cell(const char *reason);
json_t *missing_cell(void);
/* A cell with a figure of configs/published.ini, or a missing cell if that has no such figure. */
json_t *published_cell(const char *section, const char *key);
/* Like published_cell, for a figure that depends on the machine which [machines] gives for
 * `paper`. */
json_t *published_run_cell(const char *paper, const char *section, const char *key);

/* Gives a cell the venue and machine of a result or of another cell, and returns it. */
json_t *cell_from(json_t *cell, const json_t *origin);
/* Returns the cell. */
json_t *mark_disturbed(json_t *cell);

bool cell_is(const json_t *cell, enum source source);
