#include "tools/study/reproduce/tables.h"

const struct table *const tables[] = {
    &security_table,        &sets_table,      &latency_table,  &cosets_table,
    &ship_sets_table,       &slots_figure,    &stages_figure,  &precision_figure,
    &gate_operations_table, &gate_sets_table, &gates_table,    &gate_noise_table,
    &gate_keygen_table,     &windows_figure,  &schemes_figure, NULL,
};

_Static_assert(sizeof tables / sizeof(const struct table *) <= 33, "a job has a bit per table");

json_t *render_table(struct campaign *campaign, unsigned index) {
    json_t *sheet = sheet_create(tables[index]->name, tables[index]->title);
    campaign->table = 1U << index;
    tables[index]->render(sheet, campaign);
    if (!json_array_size(json_object_get(sheet, "rows")))
        sheet_note(sheet, "This table is empty: no set of --set is one for its schemes.");
    return sheet;
}
