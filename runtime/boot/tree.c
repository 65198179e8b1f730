#include "runtime/boot/tree.h"

#include "runtime/boot/step.h"

#include <string.h>

static void finish_tree(struct computation *c, const struct tree_bootstrap *tree,
                        struct subtree *root, struct lanes *x) {
    if (tree->finish)
        tree->finish(c, root);
    *x = root->product;
}

void record_tree(struct computation *c, const struct tree_bootstrap *tree, struct lanes *x) {
    struct subtree root;
    tree->subtree(c, x, 0, tree->leaves(c->set), &root);
    finish_tree(c, tree, &root, x);
}

/* Returns the place of the tree in the set's circuit, or else that of the final NULL. */
static const struct boot_step *const *find_tree(const struct set *set) {
    const struct boot_step *const *step = circuit_of(set);
    while (*step && !(*step)->tree)
        step++;
    return step;
}

const struct tree_bootstrap *tree_of(const struct set *set) {
    const struct boot_step *step = set_has_gates(set) ? NULL : *find_tree(set);
    return step ? step->tree : NULL;
}

void record_before_tree(struct computation *c, struct lanes *x) {
    for (const struct boot_step *const *step = circuit_of(c->set); !(*step)->tree; step++)
        record_step(c, *step, x, NULL);
}

void record_after_tree(struct computation *c, struct subtree *root, struct lanes *x) {
    finish_tree(c, tree_of(c->set), root, x);
    record_steps(c, find_tree(c->set) + 1, x, NULL);
}

unsigned most_ranks(const struct set *set) {
    unsigned leaves = tree_of(set) ? tree_of(set)->leaves(set) : 1;
    return leaves > 1 ? leaves / 2 : 1;
}

/* Halves the leaves and the ranks together; the lower half of an odd number of ranks is the
 * smaller. */
struct shard shard_of(const struct set *set, unsigned rank, unsigned ranks) {
    struct shard shard = {.count = tree_of(set)->leaves(set)};
    for (unsigned lowest = 0; ranks > 1;) {
        unsigned middle = lowest + ranks / 2;
        shard.count /= 2;
        if (rank == lowest) {
            memmove(shard.children + 1, shard.children,
                    shard.child_count++ * sizeof *shard.children);
            shard.children[0] = middle;
        }
        if (rank < middle) {
            ranks /= 2;
            continue;
        }
        shard.parent = lowest;
        shard.first += shard.count;
        ranks -= ranks / 2;
        lowest = middle;
    }
    return shard;
}
