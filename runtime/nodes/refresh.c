#include "runtime/nodes/refresh.h"

#include "runtime/nodes/compose.h"
#include "runtime/nodes/shard.h"

/* The sine and a table's series go on smoothly, and the estimates count what they lose there. */
#define LARGEST_INPUT 1.01

/* What undoes the mapping into [-1, 1]. */
struct mapping {
    double divisor;
    double centre, unused_centre;
};

static bool fits_bootstrap(const struct nodes *list, node_id x) {
    struct facts facts = facts_of(list, x);
    return facts.trust == RANGE_UNKNOWN || set_has_integers(list->set) ||
           magnitude_of(all_slots(list->set, &facts).range) <= LARGEST_INPUT;
}

static double centre_of(struct range range) {
    return (range.low + range.high) / 2;
}

/* A constant is real, so it cannot centre complex values. Moved values must stay among zeros. */
static node_id centred(struct nodes *list, node_id x, struct mapping *m) {
    struct facts facts = facts_of(list, x);
    if (list->set->complex_slots || facts.padding == PADDING_MOVED)
        return x;
    m->centre = centre_of(facts.values.range);
    m->unused_centre = centre_of(facts.unused.range);
    return apply_constant(list, OP_ADD_CONSTANT, x, -m->centre, -m->unused_centre);
}

static node_id refuse_range(struct nodes *list, struct facts facts) {
    struct range range = facts.values.range;
    if (magnitude_of(range) <= LARGEST_INPUT)
        return nodes_fail(
            list, FAULT_UNRELIABLE,
            "the slots beyond the values may reach %.3g, and a bootstrap needs a level "
            "to clear them; bootstrap one multiplication sooner",
            magnitude_of(facts.unused.range));
    return nodes_fail(list, FAULT_UNRELIABLE,
                      "the values may lie anywhere in [%g, %g], and a bootstrap needs a level to "
                      "scale them into [-1, 1]; bootstrap one multiplication sooner, or state a "
                      "narrower range",
                      range.low, range.high);
}

/* The rounding of 1/k errs by k / scale of itself, so a large k takes several steps where there are
 * levels. Unused slots that hold nothing of use do not get to decide k. */
static node_id divided(struct nodes *list, node_id x, struct mapping *m) {
    struct facts facts = facts_of(list, x);
    double own = magnitude_of(facts.values.range),
           all = magnitude_of(all_slots(list->set, &facts).range);
    bool clears = facts.padding == PADDING_ANY && all > own,
         is_last = facts.level == list->set->entry_level + 1;
    double most = is_last ? 1 / least_factor(list, x) : sqrt(list->set->scales[facts.level]),
           k = fmax(fmin(ceil((clears ? own : all) - 1e-9), floor(most)), 1);
    m->divisor *= k;
    m->unused_centre = clears ? 0 : m->unused_centre;
    return apply_constant(list, OP_MULTIPLY_CONSTANT, x, 1 / k, clears ? 0 : 1 / k);
}

static node_id mapped_in(struct nodes *list, node_id x, struct mapping *m) {
    struct facts given = facts_of(list, x);
    *m = (struct mapping){.divisor = 1};
    if (!fits_bootstrap(list, x))
        x = centred(list, x, m);
    while (!fits_bootstrap(list, x))
        x = facts_of(list, x).level > list->set->entry_level ? divided(list, x, m)
                                                             : refuse_range(list, given);
    return x;
}

static node_id mapped_back(struct nodes *list, node_id x, struct mapping m) {
    x = apply_constant(list, OP_MULTIPLY_WHOLE, x, m.divisor, m.divisor);
    return apply_constant(list, OP_ADD_CONSTANT, x, m.centre, m.unused_centre);
}

void add_refreshes(struct nodes *list, node_id *x, size_t count, unsigned rank, unsigned ranks) {
    list->failed = list->failed || !require_bootstrap(list->set, list->fault);
    struct mapping *mappings = nodes_allocate(list, count, sizeof *mappings);
    for (size_t i = 0; mappings && rank == 0 && i < count; i++)
        x[i] = mapped_in(list, x[i], &mappings[i]);
    if (!list->failed)
        add_bootstraps(list, x, count, rank, ranks);
    for (size_t i = 0; mappings && rank == 0 && i < count; i++)
        x[i] = mapped_back(list, x[i], mappings[i]);
}

bool require_table_range(struct nodes *list, node_id x) {
    struct facts facts = facts_of(list, x);
    struct range range = all_slots(list->set, &facts).range;
    return fits_bootstrap(list, x) ||
           nodes_fail(list, FAULT_UNRELIABLE,
                      "the slots may lie anywhere in [%g, %g], and a table takes only [-1, 1]; "
                      "scale them into that, state a narrower range, or compile a program",
                      range.low, range.high);
}
