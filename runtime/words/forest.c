#include "runtime/words/forest.h"

#include "runtime/words/groves.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

bool check_features(const struct forest *f, const double *features, size_t rows,
                    struct fault *fault) {
    size_t width = f->shape.features;
    for (size_t i = 0; f->shape.refuses_missing && i < rows * width; i++)
        if (isnan(features[i]))
            return fail(fault, FAULT_INVALID,
                        "row %zu has NaN for feature %zu, both counted from 0, and this model "
                        "takes no missing values; fill them",
                        i / width, i % width);
    return true;
}

/* ---- Keys. No branch depends on a feature. ---- */

static uint64_t all_if(bool condition) {
    return -(uint64_t)condition;
}

/* Adding 0 makes -0 the same as 0. No number has the least key or the greatest. */
static uint64_t key_of_number(const struct forest *f, double x) {
    union {
        double real;
        uint64_t bits;
    } wide = {x + 0.0};
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)x + 0.0F};
    uint64_t bits = f->shape.keeps_doubles ? wide.bits : narrow.bits;
    unsigned top = type_bits(key_type(f)) - 1;
    return wrapped(key_type(f), bits ^ (all_if(bits >> top) | (uint64_t)1 << top));
}

static uint64_t key_in_column(const struct forest *f, struct column column, double x) {
    uint64_t is_zero = all_if(fabs(x) <= f->shape.negligible),
             key = (key_of_number(f, x) & ~is_zero) | (key_of_number(f, 0) & is_zero),
             is_missing = all_if(isnan(x)) | all_if(key == key_of_number(f, f->shape.missing)) |
                          (is_zero & all_if(column.zero_is_missing));
    return column.missing_goes_left ? key & ~is_missing : wrapped(key_type(f), key | is_missing);
}

void keys_of_row(const struct forest *f, const double *features, uint64_t *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct column column = f->columns[i % f->shape.columns];
        keys[i] = key_in_column(f, column, features[column.feature]);
    }
}

struct word_facts facts_of_features(const struct forest *f, const struct set *set, size_t rows) {
    struct forest_shape public = f->shape;
    public.trees = public.leaves = 0;
    uint64_t digest = XXH3_64bits_withSeed(f->columns, public.columns * sizeof *f->columns,
                                           XXH3_64bits(&public, sizeof public));
    return (struct word_facts){key_type(f), most_lanes(set), (uint32_t)rows, 1,
                               .purpose = digest | 1};
}

/* The threshold may lie between two floats. */
static uint64_t greatest_key_left(const struct forest *f, double threshold, bool is_strict) {
    double nearest = f->shape.keeps_doubles ? threshold : (float)threshold;
    bool goes_right = is_strict ? nearest >= threshold : nearest > threshold;
    return key_of_number(f, nearest) - goes_right;
}

/* ---- In the clear ---- */

/* Moves past a subtree, and counts its leaves. */
static void skip_subtree(const struct fork **fork, size_t *leaf) {
    for (size_t open = 1; open > 0; ++*fork) {
        open += (*fork)->is_leaf ? -1 : 1;
        *leaf += (*fork)->is_leaf;
    }
}

static size_t leaf_reached(const struct forest *f, const struct fork *fork, size_t leaf,
                           const double *features) {
    while (!fork->is_leaf) {
        struct column column = f->columns[fork->column];
        if (key_in_column(f, column, features[column.feature]) > fork++->key)
            skip_subtree(&fork, &leaf);
    }
    return leaf;
}

void evaluate_forest(const struct forest *f, const double *features, double *scores) {
    int64_t sums[TUTTI_MAX_FOREST_SCORES] = {0};
    const struct fork *fork = f->forks;
    for (size_t first = 0; first < f->shape.leaves; skip_subtree(&fork, &first)) {
        const int64_t *own = f->scores + leaf_reached(f, fork, first, features) * f->shape.scores;
        for (size_t k = 0; k < f->shape.scores; k++)
            sums[k] = (int64_t)((uint64_t)sums[k] + (uint64_t)own[k]);
    }
    for (size_t k = 0; k < f->shape.scores; k++)
        scores[k] = (double)sums[k] * f->shape.unit;
}

/* ---- From the caller's trees ---- */

struct planting {
    const tutti_forest *given;
    struct forest *forest;
    ARRAY(struct fork) forks; /* whose columns are still those of `kind_of` */
    ARRAY(double) scores;
    size_t tree;
    struct fault *fault;
};

enum { KINDS = 4 }; /* of columns, for each feature */

static uint32_t kind_of(const tutti_tree_node *node) {
    return node->feature * KINDS + 2 * node->zero_is_missing + node->missing_goes_left;
}

static bool take_leaf(struct planting *p, const double *scores) {
    const tutti_forest *given = p->given;
    if (++p->forest->shape.leaves > TUTTI_MAX_FOREST_LEAVES)
        return fail(p->fault, FAULT_INVALID,
                    "a forest has at most %d leaves; fit fewer trees, or shallower ones",
                    TUTTI_MAX_FOREST_LEAVES);
    ARRAY_PUSH(p->forks, (struct fork){.is_leaf = 1});
    for (size_t k = 0; k < given->scores; k++) {
        double score = scores[k] + (p->tree == 0 && given->base ? given->base[k] : 0);
        if (!(fabs(score) < 1e100))
            return fail(p->fault, FAULT_INVALID, "tree %zu has the score %g; give finite ones",
                        p->tree, score);
        ARRAY_PUSH(p->scores, score);
    }
    return true;
}

/* The limit on the depth also ends a cycle. */
static bool take_subtree(struct planting *p, uint32_t index, unsigned depth) {
    const tutti_tree *tree = &p->given->trees[p->tree];
    if (!tree->nodes || !tree->scores || index >= tree->count)
        return fail(p->fault, FAULT_INVALID, "tree %zu has no node %u", p->tree, index);
    const tutti_tree_node *node = &tree->nodes[index];
    if (!node->left && !node->right)
        return take_leaf(p, tree->scores + index * p->given->scores);
    if (depth == TUTTI_MAX_TREE_DEPTH)
        return fail(p->fault, FAULT_INVALID,
                    "tree %zu is deeper than %d; fit it with a smaller max_depth", p->tree,
                    TUTTI_MAX_TREE_DEPTH);
    if (node->feature >= p->given->features || isnan(node->threshold))
        return fail(p->fault, FAULT_INVALID, "tree %zu tests feature %u of %zu against %g", p->tree,
                    node->feature, p->given->features, node->threshold);
    ARRAY_PUSH(p->forks,
               (struct fork){greatest_key_left(p->forest, node->threshold, p->given->is_strict),
                             .column = kind_of(node)});
    return take_subtree(p, node->left, depth + 1) && take_subtree(p, node->right, depth + 1);
}

/* In the order of the features, which tells nothing of the trees. */
static bool number_columns(struct forest *f, struct fault *fault) {
    size_t kinds = (size_t)f->shape.features * KINDS;
    uint32_t *numbers = calloc(kinds, sizeof *numbers);
    f->columns = calloc(kinds, sizeof *f->columns);
    for (size_t i = 0; numbers && i < fork_count(&f->shape); i++)
        numbers[f->forks[i].column] |= !f->forks[i].is_leaf;
    for (uint32_t kind = 0; numbers && f->columns && kind < kinds; kind++)
        if (numbers[kind]) {
            numbers[kind] = f->shape.columns;
            f->columns[f->shape.columns++] = (struct column){kind / KINDS, kind % 2, kind / 2 % 2};
        }
    for (size_t i = 0; numbers && i < fork_count(&f->shape); i++)
        f->forks[i].column = numbers[f->forks[i].column];
    bool numbered = numbers && f->columns;
    free(numbers);
    f->shape.columns += !f->shape.columns; /* trees without a test still need an input */
    return numbered || out_of_memory(fault, "a forest");
}

/* The unit is the least power of two at which no sum can leave 63 bits. */
static bool round_scores(struct forest *f, const double *scores, struct fault *fault) {
    size_t count = (size_t)f->shape.leaves * f->shape.scores;
    double largest = 0x1p-900;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(scores[i]));
    f->shape.unit = ldexp(1, ilogb(largest * f->shape.trees) - 61);
    f->scores = calloc(count, sizeof *f->scores);
    for (size_t i = 0; f->scores && i < count; i++)
        f->scores[i] = llround(scores[i] / f->shape.unit);
    return f->scores || out_of_memory(fault, "a forest");
}

static bool check_sizes(const tutti_forest *given, struct fault *fault) {
    if (!given->trees || !given->count)
        return fail(fault, FAULT_INVALID, "the forest has no tree");
    if (!given->features || given->features > TUTTI_MAX_INTEGERS || !given->scores ||
        given->scores > TUTTI_MAX_FOREST_SCORES)
        return fail(fault, FAULT_INVALID,
                    "a forest has 1 to %d features and 1 to %d scores, not %zu and %zu",
                    TUTTI_MAX_INTEGERS, TUTTI_MAX_FOREST_SCORES, given->features, given->scores);
    return (given->negligible >= 0 && isfinite(given->negligible)) ||
           fail(fault, FAULT_INVALID, "a negligible magnitude is finite and at least 0, not %g",
                given->negligible);
}

struct forest *forest_create(const tutti_forest *given, struct fault *fault) {
    struct forest *f = check_sizes(given, fault) ? calloc(1, sizeof *f) : NULL;
    if (!f) {
        (void)(check_sizes(given, fault) && out_of_memory(fault, "a forest"));
        return NULL;
    }
    f->shape = (struct forest_shape){(uint32_t)given->features,
                                     (uint32_t)given->scores,
                                     .keeps_doubles = given->keeps_doubles,
                                     given->refuses_missing,
                                     (uint32_t)given->count,
                                     .negligible = given->negligible,
                                     given->missing ? *given->missing : NAN};
    struct planting p = {given, f, .fault = fault};
    bool planted = true;
    for (; planted && p.tree < given->count; p.tree++)
        planted = take_subtree(&p, 0, 0);
    f->forks = p.forks.at;
    planted = planted &&
              ((!p.forks.failed && !p.scores.failed) || out_of_memory(fault, "a forest")) &&
              number_columns(f, fault) && round_scores(f, p.scores.at, fault);
    free(p.scores.at);
    if (!planted)
        forest_free(f);
    return planted ? f : NULL;
}

/* ---- From a file ---- */

/* Returns the fork after the subtree, or NULL. */
static const struct fork *valid_subtree(const struct forest *f, const struct fork *fork,
                                        unsigned depth) {
    if (!fork || fork == f->forks + fork_count(&f->shape) || fork->is_leaf > 1)
        return NULL;
    if (fork->is_leaf)
        return fork + 1;
    bool is_valid = depth < TUTTI_MAX_TREE_DEPTH && fork->column < f->shape.columns &&
                    wrapped(key_type(f), fork->key) == fork->key;
    return is_valid ? valid_subtree(f, valid_subtree(f, fork + 1, depth + 1), depth + 1) : NULL;
}

bool is_forest_valid(const struct forest *f) {
    for (size_t i = 0; i < f->shape.columns; i++)
        if (f->columns[i].feature >= f->shape.features)
            return false;
    const struct fork *fork = f->forks;
    for (size_t i = 0; fork && i < f->shape.trees; i++)
        fork = valid_subtree(f, fork, 0);
    return !f->shape.trees || fork == f->forks + fork_count(&f->shape);
}

void forest_free(struct forest *f) {
    if (!f)
        return;
    free_groves(f);
    free(f->columns);
    free(f->forks);
    free(f->scores);
    free(f);
}
