/* Reports on standard output, and traces. */
#pragma once

#include "tools/cli/options.h"
#include "tools/study/report.h"

struct label {
    char text[400];
};

/* The "label" of a variant's results: its set, and the listed settings that have no column. */
struct label variant_label(const struct arguments *arguments, unsigned variant,
                           const struct set *set);

void print_json(const json_t *report);
/* Saves the events as a Chrome trace, in the way of save_file. It does nothing for a NULL path. */
bool save_trace(const char *path, json_t *events);
void print_machine(const json_t *machine);
/* The table of a report with "machine" and "results". */
void print_results(const json_t *report);
void print_table_figures(const json_t *tables, const char *indent);
/* These print the "gates" of a result, and the parameters in the report of a set with gates. */
void print_gate_figures(const json_t *gates);
void print_gate_set(const json_t *report);
