/* A grove takes one bootstrap: that of its tests. Its leaves are products of those, and its scores
 * a pile of the digits of the leaves that are 1. */
#include "runtime/words/forest_circuit.h"

#include "kernels/scalar.h"
#include "runtime/nodes/blocks.h"
#include "runtime/words/adder.h"
#include "runtime/words/comparator.h"

#include <assert.h>
#include <string.h>

/* The variance that a matrix product adds to a slot of its result, where at most `reads` slots of
 * the operand are not 0 among those that it adds up. */
static double variance_of_product(const struct circuit *c, node_id result, double reads) {
    if (has_failed(c))
        return 0;
    const struct node *node = node_at(&c->list, result);
    struct level_noise before = noise_at(c, node->facts.level + 1);
    double step = fmax(before.rescaling, noise_at(c, node->facts.level).rotation),
           folds = c->list.set->slots >> node->layout.log_fold;
    return reads * node->layout.log_babies * before.rotation +
           folds * ((node->remark.count + 2) * step + node->remark.factor * node->remark.factor);
}

/* ---- Tests ---- */

static struct digits keys_of_tests(struct circuit *c, const struct grove *g, struct digits keys) {
    struct word_layout from = keys.layout;
    struct digits x =
        new_digits(c, layout_of(c->list.set, from.planes, (size_t)g->blocks * from.lanes));
    double variance = 0;
    FOR_EACH_PART (i, c, keys) {
        node_id blocks[MOST_DEPTH];
        nodes_block_matrix(&c->list, &keys.parts[i].node, g->to_tests, 1, 1, blocks);
        for (unsigned block = 0; block < g->blocks; block++) {
            x.parts[block * from.depth + i].node = blocks[block];
            variance = fmax(variance, variance_of_product(c, blocks[block], 1));
        }
    }
    /* A comparison adds up the errors of all the rows. Those of different tests are independent but
     * for the encryption's, which is far smaller. */
    x.error = with_new_noise(c, keys.error, variance, layout_rows(from), from.period);
    return x;
}

/* Whether the row goes right at each test. Block b takes row b of one part. */
static struct digits tests_of(struct circuit *c, const struct forest *f, const struct grove *g,
                              struct digits keys) {
    struct digits x = keys_of_tests(c, g, keys);
    struct word thresholds = {key_type(f), x.layout.count, .values = g->thresholds};
    struct digits answers = compared_in_last_row(c, x, bits_of(c, thresholds), IS_GREATER, false);
    unsigned lanes = x.layout.lanes, slots = c->list.set->slots,
             period = lanes << bit_length(g->blocks - 1);
    struct digits tests = new_digits(c, (struct word_layout){period, 1, period, 1, 1, period});
    FOR_EACH_PART (i, c, answers) {
        struct signal row = turned(c, answers.parts[i], -(int64_t)(i + 1) * lanes, slots);
        *tests.parts = i ? plus(c, *tests.parts, row) : row;
    }
    FOR_EACH_PART (i, c, tests)
        tests.parts[i] = sum_of_turns(c, tests.parts[i], period, slots);
    tests.error = answers.error;
    return tests;
}

/* ---- Leaves and scores ---- */

/* 1 in the slot of each leaf that the row reaches. `variance` is the sum of its factors'. */
static struct signal leaves_of(struct circuit *c, const struct grove *g, struct digits tests,
                               double *variance) {
    size_t slots = c->list.set->slots;
    node_id products[TUTTI_MAX_TREE_DEPTH];
    struct signal factors[TUTTI_MAX_TREE_DEPTH] = {0};
    if (!has_failed(c))
        nodes_block_matrix(&c->list, &tests.parts->node, g->to_leaves, 1, 1, products);
    for (unsigned d = 0; d < g->depth && !has_failed(c); d++) {
        *variance += variance_of_product(c, products[d], 1);
        memcpy(c->scratch, g->offsets + d * slots, slots * sizeof *c->scratch);
        factors[d] =
            plus(c, (struct signal){.node = products[d]}, plain_from_scratch(c, (unsigned)slots));
    }
    for (unsigned apart = 1; apart < g->depth; apart *= 2)
        for (unsigned d = 0; d + apart < g->depth; d += 2 * apart)
            factors[d] = times(c, factors[d], factors[d + apart]);
    return *factors;
}

/* The noise of a product of `span` factors counts in a leaf only if all its other factors are 1,
 * and only in the digits that the leaf sets. */
static struct digit_error with_noise_of_products(const struct circuit *c, const struct grove *g,
                                                 struct digit_error e) {
    unsigned level = c->list.set->exit_level - 1;
    double ones = matrix_range(g->to_scores, (struct range){0, 1}).high;
    for (unsigned span = 2; span < 2 * g->depth; span *= 2, level--) {
        double products = ceil((double)g->depth / span) * g->trees,
               counted = fmin(ldexp(products, (int)span), ones + products);
        struct level_noise noise = noise_at(c, level);
        e = with_new_noise(c, e, counted * (noise.product + noise.arrival * (g->depth % span != 0)),
                           (unsigned)counted, c->list.set->slots);
    }
    return e;
}

/* A digit feels only the tests that the row visits, each with a slope of at most 1. A factor's
 * noise counts in the leaf that the row reaches, and in one other of that tree. */
static struct digit_error error_of_scores(const struct circuit *c, const struct grove *g,
                                          struct digits tests, double factor_variance) {
    unsigned slots = c->list.set->slots;
    double visited = (double)g->visited + 1;
    struct digit_error seen = error_at_bootstrap(c, tests.error, 1, tests.layout.period),
                       bit = with_period(c, error_after_bootstrap(c, seen, tests.layout.period),
                                         tests.layout.period, slots),
                       e = {sqrt(visited) * bit.deviation,
                            flattened(sqrt(squares_along(c, seen, ALONG_LANES, visited))),
                            ALONG_PLANES | ALONG_LANES};
    e.bias += visited * g->depth * error_reach(c, bit) * bit.deviation;
    e = with_new_noise(c, e, 2.0 * g->trees * factor_variance, g->trees, slots);
    return with_noise_of_products(c, g, e);
}

static struct digits scores_of(struct circuit *c, const struct forest *f, const struct grove *g,
                               struct digits keys) {
    double variance = 0;
    struct digits tests = tests_of(c, f, g, keys);
    struct signal leaves = leaves_of(c, g, refreshed(c, tests), &variance);
    struct digits scores = new_digits(c, layout_of(c->list.set, 64, f->shape.scores));
    if (has_failed(c))
        return scores;
    nodes_folded_matrix(&c->list, &leaves.node, g->to_scores, 1, 1, &scores.parts->node);
    scores.top = g->top;
    scores.error = with_new_noise(c, error_of_scores(c, g, tests, variance),
                                  variance_of_product(c, scores.parts->node, (double)g->leaves),
                                  c->list.set->slots / scores.layout.period, c->list.set->slots);
    assert(has_failed(c) ||
           1U << node_at(&c->list, scores.parts->node)->layout.log_fold == scores.layout.period);
    return scores;
}

bool is_grove_too_noisy(const struct forest *f, const struct grove *g, const struct set *set) {
    struct circuit c;
    struct fault fault;
    circuit_open(&c, set, 1, &fault);
    struct digits keys = new_digits(&c, layout_of(set, type_bits(key_type(f)), most_lanes(set)));
    FOR_EACH_PART (i, &c, keys)
        keys.parts[i].node =
            nodes_input(&c.list, (struct facts){set->exit_level, .count = set->slots}, NULL);
    keys.error = error_of_encryption(set, true);
    struct digits scores = digits_at_level(&c, scores_of(&c, f, g, keys), set->entry_level);
    bool is_noisy = !require_readable(&c, scores.error) && fault.kind == FAULT_UNRELIABLE;
    circuit_close(&c);
    nodes_free(&c.list);
    return is_noisy;
}

struct word forest_scores(struct circuit *c, const struct forest *f, struct digits keys) {
    struct digits *piles = nodes_allocate(&c->list, f->groves.count, sizeof *piles);
    for (size_t i = 0; i < f->groves.count && !has_failed(c); i++)
        piles[i] = scores_of(c, f, &f->groves.at[i], keys);
    return (struct word){TUTTI_INT64, f->shape.scores, .addends = piles, (unsigned)f->groves.count};
}
