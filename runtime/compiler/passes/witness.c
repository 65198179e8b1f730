/* Adds up, slot by slot, all that would show that a row has left a fitted range. The bound pass
 * puts the sum into the imaginary parts of the outputs, where decryption looks for it. */
#include "runtime/compiler/passes/witness.h"

#include "runtime/ckks/series_estimate.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/estimates.h"
#include "runtime/params/grouping.h"

double quiet_bound(const struct set *set, struct testimony t) {
    return worst_error(set, &(struct estimate){.bias = t.bias, t.deviation}, set->slots);
}

/* The sum of `count` ciphertexts, each with that bias and that noise of its own. */
static void testify(struct compilation *c, struct testimony each, uint32_t count) {
    ARRAY_PUSH(c->testimonies,
               (struct testimony){each.node, count * each.bias, sqrt(count) * each.deviation,
                                  count * each.reach});
    if (c->testimonies.failed)
        (void)nodes_fail(&c->program->code, FAULT_MEMORY, "out of memory for a program; free some");
}

/* A guard measures its operand as it is, so only its own noise counts, and not the operand's. */
void testify_by_guard(const struct emitting *e, struct values series) {
    struct estimate own =
        series_estimate(e->list->set, (struct estimate){e->step->range, .bias = 0}, e->step->level,
                        (struct series){series.at, (unsigned)series.count - 1});
    node_id sum = 0;
    for (uint32_t i = 0; i < e->out.count; i++)
        sum = nodes_plus(e->list, sum, e->out.at[i]);
    testify(e->c,
            (struct testimony){sum, magnitude_of(own.range) + own.bias, own.deviation, INFINITY},
            e->out.count);
}

/* What the bootstrap adds to an exact input, with the lowerings before and after it. */
static struct estimate own_error(const struct nodes *list, node_id bootstrap) {
    const struct set *set = list->set;
    struct node node = *node_at(list, bootstrap);
    struct facts exact = facts_of(list, node.inputs[0]);
    assume_estimate(
        set, &exact,
        (struct estimate){range_within(exact.values.range, (struct range){-1, 1}), .bias = 0});
    derive_estimates(set, &node, exact, exact);
    return with_noise(set, all_slots(set, &node.facts), 2 * rounding_variance(set),
                      set->entry_level);
}

/* A square is raised first, or it would drown in its own rounding. The squares of the worst rows
 * may fill an eighth of the lowest level, among all the guarded tables. */
static double raising_for_squares(const struct compilation *c) {
    enum { MOST = 8 };
    const struct set *set = &c->program->set;
    double loudest = 0;
    for (const struct scaled_step *s = c->steps.all.at; s < c->steps.all.at + c->steps.all.count;
         s++)
        loudest += s->guard ? s->parts * pow(step_at(&c->steps, s->x)->reach + 2, 2) : 0;
    double room =
        c->program->rows > 1 ? level_capacity(set, set->entry_level) / 16 / loudest : INFINITY;
    return fmin(fmax(floor(sqrt(room)), 1), MOST);
}

/* The mean of a square is that of the noise in each slot of the ring, which the operand's adds to.
 */
static struct testimony squared(const struct set *set, struct estimate e, double raising,
                                double reach) {
    e = amplified(e, raising);
    double mean = e.bias * e.bias + 3 * e.in_ring * e.in_ring;
    struct estimate square = with_noise(set, (struct estimate){.deviation = 2 * mean},
                                        set->noise.product[set->entry_level + 1], set->entry_level);
    return (struct testimony){0, mean, square.deviation, pow(raising * reach, 2)};
}

void testify_by_bootstrap(struct compilation *c, struct parts x, const node_id *bootstraps,
                          double reach, bool squares) {
    struct nodes *list = &c->program->code;
    struct estimate own = own_error(list, *bootstraps);
    double raising = squares ? raising_for_squares(c) : 1;
    struct testimony each = squares ? squared(list->set, own, raising, reach + 2)
                                    : (struct testimony){0, own.bias, own.deviation, reach + 2};
    for (uint32_t i = 0; i < x.count; i++) {
        node_id gap =
            nodes_add(list, (struct node){OP_SUBTRACT, .inputs = {x.at[i], bootstraps[i]}});
        gap = nodes_scale(list, gap, raising);
        each.node = nodes_plus(
            list, each.node,
            squares ? nodes_add(list, (struct node){OP_MULTIPLY, .inputs = {gap, gap}}) : gap);
    }
    testify(c, each, x.count);
}

/* Each is raised to the noisiest, so that none hides in another's noise. */
static bool add_testimonies(struct compilation *c) {
    struct nodes *list = &c->program->code;
    const struct set *set = list->set;
    const struct testimony *first = c->testimonies.at, *end = first + c->testimonies.count;
    struct testimony sum = {0};
    double noisiest = 0;
    for (const struct testimony *t = first; t < end; t++)
        noisiest = fmax(noisiest, quiet_bound(set, *t));
    for (const struct testimony *t = first; t < end; t++) {
        double whole = floor(noisiest / quiet_bound(set, *t));
        sum = (struct testimony){nodes_plus(list, sum.node, nodes_scale(list, t->node, whole)),
                                 sum.bias + whole * t->bias,
                                 hypot(sum.deviation, whole * t->deviation),
                                 sum.reach + whole * t->reach};
    }
    c->witness = sum;
    return !list->failed;
}

static void describe(const struct compilation *c, FILE *file) {
    size_t count = c->testimonies.count;
    if (count)
        fprintf(file, "of %zu step%s, within %.2g while no range is left\n", count, plural(count),
                quiet_bound(&c->program->set, c->witness));
    else
        fputs("no function or bootstrap depends on a fitted range\n", file);
}

const struct pass witness_pass = {"witness", add_testimonies, describe};
