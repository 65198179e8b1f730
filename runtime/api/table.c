/* Making tables. */
#include "runtime/api/checks.h"
#include "runtime/compiler/graph/functions.h"
#include "runtime/nodes/lookups.h"

#include <stdlib.h>
#include <tutti/table.h>

unsigned tutti_set_input_weight(const tutti_set *set) {
    return set->set.tables.weight;
}

double tutti_ciphertext_weight(const tutti_ciphertext *ciphertext) {
    const struct set *set = &ciphertext->lineage.set;
    return set_has_integers(set) ? weight_of(set, &ciphertext->facts) : NAN;
}

static tutti_status hand_over(tutti_table *made, tutti_table **table, struct fault *fault,
                              tutti_error *error) {
    if (made)
        *table = made;
    return status_of(made, fault, error);
}

tutti_status tutti_table_create(const tutti_set *set, const double *entries, size_t count,
                                tutti_table **table, tutti_error *error) {
    struct fault fault;
    return hand_over(REQUIRE(&fault, set, entries, table)
                         ? table_of_entries(&set->set, entries, count, &fault)
                         : NULL,
                     table, &fault, error);
}

tutti_status tutti_table_of_name(const tutti_set *set, const char *name, tutti_table **table,
                                 tutti_error *error) {
    struct fault fault;
    struct function f = {0};
    bool valid = REQUIRE(&fault, set, name, table) && find_function(name, &f.name, &fault) &&
                 (!set_has_integers(&set->set) ||
                  fail(&fault, FAULT_MISMATCH,
                       "%s holds integers, and takes a table of %u entries; for %s, use FUN13",
                       set->set.name, set->set.tables.modulus, name));
    return hand_over(valid ? table_of_named(&set->set, f, &fault) : NULL, table, &fault, error);
}

tutti_status tutti_table_of_function(const tutti_set *set,
                                     double (*function)(double x, void *context), void *context,
                                     tutti_table **table, tutti_error *error) {
    struct fault fault;
    bool valid = REQUIRE(&fault, set, table) &&
                 (function || fail(&fault, FAULT_INVALID, "%s: function is NULL", __func__));
    return hand_over(valid ? table_of_function(&set->set, function, context, &fault) : NULL, table,
                     &fault, error);
}

tutti_status tutti_table_for_each_value(const tutti_set *set, const tutti_table *const *parts,
                                        size_t count, tutti_table **table, tutti_error *error) {
    struct fault fault;
    return hand_over(REQUIRE(&fault, set, parts, table)
                         ? table_for_each_value(&set->set, parts, count, &fault)
                         : NULL,
                     table, &fault, error);
}

void tutti_table_free(tutti_table *table) {
    free(table);
}

double tutti_table_error(const tutti_table *table) {
    return table->error;
}
