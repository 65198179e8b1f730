#include "runtime/words/groves.h"

#include "runtime/nodes/sparse_layout.h"
#include "runtime/words/forest_circuit.h"
#include "sched/resources.h"

#include <stdlib.h>

/* A leaf's entry for one depth: the test's lane from 1, which is negative if the leaf is left of
 * it; or 0 if the leaf lies higher. */
typedef int32_t way;

enum { MOST_TREES = 255 }; /* beyond which no grove of WORDS can be read */

struct layout {
    const struct forest *forest;
    const struct set *set;
    struct grove *grove;
    const struct fork *fork; /* the next */
    size_t first_leaf;       /* among the forest's */
    unsigned lanes, room;    /* of a block; and those of them that take tests */
    unsigned most_trees;     /* of a grove, so that its scores can be read */
    uint32_t *columns;       /* by lane: the test's, from 1 */
    way *ways;               /* by depth, and then by leaf */
    size_t *leaf_at;         /* by slot, from 1 */
};

/* A key is the nearest of its column that is not before the test, which takes a diagonal for each
 * column. The last lanes have none after them, so they stay idle unless the columns are many. */
static unsigned room_in_block(const struct forest *f, unsigned lanes) {
    return 8 * f->shape.columns <= lanes ? lanes - f->shape.columns : lanes;
}

static size_t lane_of(const struct layout *l, size_t leaf) {
    return leaf / l->room * l->lanes + leaf % l->room;
}

/* ---- Walking the trees ---- */

/* Returns its depth. */
static unsigned place_subtree(struct layout *l, unsigned depth) {
    struct grove *g = l->grove;
    const struct fork *fork = l->fork++;
    size_t first = g->leaves;
    if (fork->is_leaf) {
        g->leaves++;
        return 0;
    }
    unsigned left = place_subtree(l, depth + 1);
    size_t middle = g->leaves, lane = lane_of(l, middle - 1);
    unsigned right = place_subtree(l, depth + 1);
    g->thresholds[lane] = fork->key;
    l->columns[lane] = fork->column + 1;
    for (size_t leaf = first; leaf < g->leaves; leaf++)
        l->ways[depth * l->set->slots + leaf] = (leaf < middle ? -1 : 1) * (way)(lane + 1);
    return 1 + (left > right ? left : right);
}

static size_t leaves_of_tree(const struct fork *fork) {
    size_t leaves = 0;
    for (size_t tests = 0; leaves <= tests; fork++)
        ++*(fork->is_leaf ? &leaves : &tests);
    return leaves;
}

/* Adds 1 to the height of each score to which the next tree adds, and returns the greatest. */
static unsigned raise_heights(const struct layout *l, size_t leaves, unsigned *heights) {
    size_t count = l->forest->shape.scores;
    const int64_t *scores = l->forest->scores + (l->first_leaf + l->grove->leaves) * count;
    unsigned top = 1;
    for (size_t k = 0; k < count; k++) {
        bool adds = false;
        for (size_t leaf = 0; leaf < leaves; leaf++)
            adds |= scores[leaf * count + k] != 0;
        heights[k] += adds;
        top = heights[k] > top ? heights[k] : top;
    }
    return top;
}

/* Half the slots take the time of half a bootstrap. */
static bool place_trees(struct layout *l, struct fault *fault) {
    struct grove *g = l->grove;
    size_t most = (size_t)l->set->slots / l->lanes * l->room;
    unsigned heights[TUTTI_MAX_FOREST_SCORES] = {0};
    while (l->first_leaf + g->leaves < l->forest->shape.leaves && g->trees < l->most_trees) {
        size_t leaves = leaves_of_tree(l->fork);
        if (leaves > most)
            return fail(
                fault, FAULT_INVALID,
                "a tree has %zu leaves, and %s has room for %zu; fit it with a smaller max_depth",
                leaves, l->set->name, most);
        if (g->leaves && g->leaves + leaves > most / 2)
            break;
        g->top = raise_heights(l, leaves, heights);
        g->trees++;
        unsigned depth = place_subtree(l, 0);
        g->visited += depth;
        g->depth = depth > g->depth ? depth : g->depth;
    }
    g->blocks = (unsigned)(lane_of(l, g->leaves - 1) / l->lanes + 1);
    return true;
}

/* The leaves lie back by as much as any is after a test, so that all diagonals go one way. */
static void place_leaves(const struct layout *l) {
    size_t slots = l->set->slots, back = 0;
    for (size_t i = 0; i < l->grove->depth * slots; i++)
        if (l->ways[i] > 0 && lane_of(l, i % slots) + 1 > back + (size_t)l->ways[i])
            back = lane_of(l, i % slots) + 1 - (size_t)l->ways[i];
    for (size_t leaf = 0; leaf < l->grove->leaves; leaf++)
        l->leaf_at[(lane_of(l, leaf) - back) & (slots - 1)] = leaf + 1;
}

/* ---- The matrices ---- */

static void key_of_test(const void *context, size_t row, struct map_builder *b) {
    const struct layout *l = context;
    size_t count = l->forest->shape.columns, slot = row % l->set->slots, lane = slot % l->lanes;
    uint32_t column = l->columns[row / l->set->slots * l->lanes + lane];
    size_t ahead = (column - 1 + count - lane % count) % count;
    if (column)
        add_entry(b, slot + ahead - (lane + ahead < l->lanes ? 0 : count), 1);
}

static way way_at(const struct layout *l, size_t row) {
    size_t slots = l->set->slots, leaf = l->leaf_at[row % slots];
    return leaf ? l->ways[row / slots * slots + leaf - 1] : 0;
}

static void test_of_leaf(const void *context, size_t row, struct map_builder *b) {
    way w = way_at(context, row);
    if (w)
        add_entry(b, (size_t)abs(w) - 1, w > 0 ? 1 : -1);
}

static void digits_of_scores(const void *context, size_t row, struct map_builder *b) {
    const struct layout *l = context;
    const struct forest *f = l->forest;
    struct digit_place digit = digit_in(layout_of(l->set, 64, f->shape.scores), 0, (unsigned)row);
    for (size_t slot = 0; digit.lane < f->shape.scores && slot < l->set->slots; slot++) {
        size_t leaf = l->leaf_at[slot];
        if (leaf &&
            (uint64_t)f->scores[(l->first_leaf + leaf - 1) * f->shape.scores + digit.lane] >>
                    digit.plane &
                1)
            add_entry(b, slot, 1);
    }
}

static tutti_matrix *matrix_by(const struct layout *l, size_t rows, bool is_sparse,
                               void (*make_row)(const void *, size_t, struct map_builder *),
                               struct fault *fault) {
    struct linear_map map;
    tutti_matrix *matrix =
        build_map(&map, (struct map_recipe){rows, l->set->slots, is_sparse, make_row, l}, fault)
            ? matrix_of_map(&map, fault)
            : NULL;
    map_free(&map);
    return matrix;
}

static bool make_matrices(const struct layout *l, struct fault *fault) {
    struct grove *g = l->grove;
    size_t slots = l->set->slots, rows = g->depth * slots;
    g->offsets = malloc(rows * sizeof *g->offsets);
    for (size_t row = 0; g->offsets && row < rows; row++)
        g->offsets[row] = way_at(l, row) <= 0;
    return (g->offsets || out_of_memory(fault, "a forest")) &&
           (g->to_tests = matrix_by(l, g->blocks * slots, true, key_of_test, fault)) &&
           (g->to_leaves = matrix_by(l, rows, true, test_of_leaf, fault)) &&
           (g->to_scores = matrix_by(l, layout_of(l->set, 64, l->forest->shape.scores).period,
                                     false, digits_of_scores, fault));
}

static bool fill_grove(struct layout *l, struct fault *fault) {
    size_t slots = l->set->slots;
    l->grove->thresholds = calloc(slots, sizeof(uint64_t));
    l->columns = calloc(slots, sizeof *l->columns);
    l->ways = calloc(TUTTI_MAX_TREE_DEPTH * slots, sizeof *l->ways);
    l->leaf_at = calloc(slots, sizeof *l->leaf_at);
    bool placed = ((l->grove->thresholds && l->columns && l->ways && l->leaf_at) ||
                   out_of_memory(fault, "a forest")) &&
                  place_trees(l, fault);
    if (placed)
        place_leaves(l);
    placed = placed && make_matrices(l, fault);
    free(l->columns);
    free(l->ways);
    free(l->leaf_at);
    return placed;
}

static void clear_grove(struct grove *g) {
    free(g->thresholds);
    free(g->offsets);
    matrix_destroy(g->to_tests);
    matrix_destroy(g->to_leaves);
    matrix_destroy(g->to_scores);
    *g = (struct grove){.depth = 1};
}

/* The trees of a forest are alike, so the later groves start from the limit that this one finds. */
static bool fill_quiet_grove(struct layout *l, struct fault *fault) {
    const struct fork *first = l->fork;
    while (fill_grove(l, fault)) {
        if (!is_grove_too_noisy(l->forest, l->grove, l->set))
            return true;
        if (l->grove->trees == 1)
            return fail(fault, FAULT_UNRELIABLE,
                        "%s is too noisy for a tree of %zu leaves and depth %u; fit it with a "
                        "smaller max_depth",
                        l->set->name, l->grove->leaves, l->grove->depth);
        l->most_trees = l->grove->trees * 3 / 4;
        l->fork = first;
        clear_grove(l->grove);
    }
    return false;
}

static bool check_room(const struct forest *f, const struct set *set, struct fault *fault) {
    if (f->shape.columns > most_lanes(set))
        return fail(fault, FAULT_INVALID,
                    "the trees read %u features, counting twice those whose missing values go both "
                    "ways, and %s has room for %u",
                    f->shape.columns, set->name, most_lanes(set));
    return 64 * f->shape.scores <= set->slots ||
           fail(fault, FAULT_INVALID, "the forest has %u scores, and %s has room for %u",
                f->shape.scores, set->name, set->slots / 64);
}

/* The dense matrix, and the diagonals that the first run encodes. */
static double bytes_of(const struct grove *g, const struct set *set) {
    double diagonals = plan_sparse(g->to_tests, set->slots).work.plain_products +
                       plan_sparse(g->to_leaves, set->slots).work.plain_products +
                       (double)g->to_scores->rows;
    return diagonals * (double)ciphertext_bytes(set_row_bytes(set), set->exit_level) / 4 +
           (double)(g->to_scores->rows * set->slots * sizeof(double));
}

bool make_groves(struct forest *f, const struct set *set, struct fault *fault) {
    struct layout l = {f,
                       set,
                       .fork = f->forks,
                       .lanes = most_lanes(set),
                       room_in_block(f, most_lanes(set)),
                       MOST_TREES};
    double bytes = 0, most = (double)limit_memory("").bytes;
    free_groves(f);
    if (!check_room(f, set, fault))
        return false;
    for (; l.first_leaf < f->shape.leaves; l.first_leaf += l.grove->leaves) {
        double expected = l.first_leaf ? bytes * f->shape.leaves / (double)l.first_leaf : 0;
        if (expected > most)
            return fail(fault, FAULT_MEMORY,
                        "the forest would take about %s of memory, and there is %s; fit fewer "
                        "trees, or shallower ones",
                        size_text(expected).text, size_text(most).text);
        ARRAY_PUSH(f->groves, (struct grove){.depth = 1});
        if (f->groves.failed)
            return out_of_memory(fault, "a forest");
        l.grove = &f->groves.at[f->groves.count - 1];
        if (!fill_quiet_grove(&l, fault))
            return false;
        bytes += bytes_of(l.grove, set);
    }
    return true;
}

void free_groves(struct forest *f) {
    for (size_t i = 0; i < f->groves.count; i++)
        clear_grove(&f->groves.at[i]);
    free(f->groves.at);
    f->groves = (__typeof__(f->groves)){0};
}
