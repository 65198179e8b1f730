/* The tables that `tutti reproduce` can make. */
#pragma once

#include "tools/study/reproduce/campaign.h"

struct table {
    const char *name, *title;
    /* Fills the sheet. The jobs that it asks the campaign for are those that the table needs. */
    void (*render)(json_t *sheet, struct campaign *campaign);
    bool is_plotted; /* by scripts/plot_results.py */
};

/* At most 32 tables, in the order in which their experiments run. A NULL ends the list. */
extern const struct table *const tables[];

extern const struct table security_table, sets_table, ship_sets_table;
extern const struct table latency_table, cosets_table, slots_figure, stages_figure,
    precision_figure, schemes_figure;
extern const struct table gate_operations_table, gate_sets_table, gates_table, gate_noise_table,
    gate_keygen_table, windows_figure;

/* The sheet of tables[index], for the caller to free. */
json_t *render_table(struct campaign *campaign, unsigned index);
