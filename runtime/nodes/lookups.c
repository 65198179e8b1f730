#include "runtime/nodes/lookups.h"

#include "runtime/params/exactness.h"

static bool check_table(struct nodes *list, struct facts x, const tutti_table *table) {
    if (!takes_ciphertexts_of(list->set, &table->set))
        return nodes_fail(list, FAULT_MISMATCH,
                          "the table was made for another set than %s; make it for the keys' own",
                          set_title(list->set).text);
    return table->count == 1 || table->count == x.count ||
           nodes_fail(list, FAULT_MISMATCH,
                      "there are tables for %zu values, but the ciphertext has %zu", table->count,
                      x.count);
}

static bool reduce(struct nodes *list, double *x) {
    if (*x != floor(*x) || !(fabs(*x) <= 0x1p53))
        return nodes_fail(list, FAULT_INVALID,
                          "%s holds integers modulo %u, and %g is no whole number up to 2^53",
                          list->set->name, list->set->tables.modulus, *x);
    *x = remainder(*x, list->set->tables.modulus);
    return true;
}

bool reduce_plain(struct nodes *list, struct node *node) {
    struct values given = node->values;
    if (!given.at || given.count > list->set->slots) /* which is refused later */
        return reduce(list, &node->constant.live.re) && reduce(list, &node->constant.beyond);
    double *reduced = nodes_values(list, given.count + 1);
    for (size_t i = 0; i < given.count && !list->failed; i++) {
        reduced[i] = given.at[i];
        reduce(list, &reduced[i]);
    }
    node->values.at = reduced;
    return !list->failed;
}

static double exact_weight(const struct set *set, const struct facts *facts) {
    struct estimate e = all_slots(set, facts);
    return error_weight(set, facts->level, e.bias, e.deviation);
}

/* The roundings of constants, and the product of two errors, may go a little beyond the set's
 * weight. Its failure probability allows for them, and they are no part of a ciphertext's weight.
 */
double weight_of(const struct set *set, const struct facts *facts) {
    return fmin(exact_weight(set, facts), set->tables.weight);
}

/* The bias counts the tables' results, whose sums get none of that room. The deviation also has the
 * roundings of any plain values among the terms, and so gets half of it. */
static bool is_too_heavy(const struct set *set, const struct facts *facts) {
    return all_slots(set, facts).bias > 1.002 * set->tables.weight * unit_deviation(set) ||
           exact_weight(set, facts) > 1.025 * set->tables.weight;
}

static bool adds_too_much(const struct nodes *list, const struct node *node) {
    struct facts operand = facts_of(list, node->inputs[0]);
    enum operation operation = node->operation;
    return (operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_ADD_ROTATED ||
            operation == OP_MULTIPLY_WHOLE) &&
           is_too_heavy(list->set, &node->facts) &&
           exact_weight(list->set, &node->facts) > exact_weight(list->set, &operand);
}

static bool refuse_inexact(struct nodes *list, const struct facts *facts) {
    const struct set *set = list->set;
    double weight = exact_weight(set, facts);
    if (weight > set->tables.weight)
        return nodes_fail(list, FAULT_LEVEL,
                          "the result would have a weight of %.3g, and %s is exact up to %u; "
                          "bootstrap an operand first, or put the factor into its table",
                          weight, set->name, set->tables.weight);
    return nodes_fail(list, FAULT_LEVEL,
                      "the result could reach %.3g before it is reduced, which is too large for %s "
                      "at its weight of %.3g; bootstrap an operand first",
                      magnitude_of(all_slots(set, facts).range), set->name, weight);
}

static bool require_fit_for_table(struct nodes *list, const struct facts *facts) {
    struct estimate e = all_slots(list->set, facts);
    return (facts->trust != RANGE_UNKNOWN &&
            may_enter_table(list->set, facts->level, e.bias, e.deviation, magnitude_of(e.range))) ||
           refuse_inexact(list, facts);
}

bool require_exactness(struct nodes *list, const struct node *node) {
    return adds_too_much(list, node) ? refuse_inexact(list, &node->facts)
                                     : require_fit_for_table(list, &node->facts);
}

node_id nodes_lookup(struct nodes *list, node_id x, const tutti_table *table) {
    const struct set *set = list->set;
    if (!table && !list->identity && !list->failed)
        list->identity = nodes_own(list, table_identity(set, list->fault));
    table = table ? table : list->identity;
    struct facts facts = facts_of(list, x);
    if (list->failed || !check_table(list, facts, table) ||
        (set_has_integers(set) && !require_fit_for_table(list, &facts)))
        return 0;
    uint32_t live =
        facts.padding == PADDING_ZERO || table->count > 1 ? (uint32_t)facts.count : set->slots;
    return nodes_add(list, (struct node){OP_BOOTSTRAP,
                                         {nodes_lower(list, x, set->entry_level)},
                                         .level = set->exit_level,
                                         .lookup = {table, live ? live : 1}});
}
