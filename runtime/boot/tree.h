/* A step whose key divides among the leaves of a product, so that ranks can share it. The steps
 * before it are the bootstrap's head, and those after it the tail. */
#pragma once

#include "runtime/boot/boot.h"

enum { MAX_JOINS = 8 }; /* log2 MAX_WEIGHT */

struct subtree {
    struct lanes product;
    struct lanes side; /* what the tail needs besides; it comes with leaf 0 */
};

struct tree_bootstrap {
    unsigned (*leaves)(const struct set *set);
    bool (*has_side)(const struct set *set); /* or NULL */
    /* The product of leaves [first, first + count), with a lane for each coset of each lane of x.
     */
    void (*subtree)(struct computation *c, const struct lanes *x, unsigned first, unsigned count,
                    struct subtree *out);
    /* Multiplies two neighbouring products of `leaves` leaves each, into the left. */
    void (*join)(struct computation *c, unsigned leaves, struct lanes *left,
                 const struct lanes *right);
    /* Completes the product of all leaves, in place. It is NULL if nothing is left to do. */
    void (*finish)(struct computation *c, struct subtree *root);
};

/* Records the whole step in one process. */
void record_tree(struct computation *c, const struct tree_bootstrap *tree, struct lanes *x);

/* Returns NULL if ranks cannot share the set's bootstrap. */
const struct tree_bootstrap *tree_of(const struct set *set);
/* The head ends in ciphertexts under the sparse key, modulo q0. Complex slots double the lanes. */
void record_before_tree(struct computation *c, struct lanes *x);
/* The tail takes the product of all leaves to the results. */
void record_after_tree(struct computation *c, struct subtree *root, struct lanes *x);

/* Each rank takes at least two leaves. */
unsigned most_ranks(const struct set *set);

/* A rank's aligned subtree. It then joins the products of its children, lowest first, and sends the
 * result to its parent. Rank 0 has leaf 0, and no parent. */
struct shard {
    unsigned first, count;
    unsigned parent, child_count, children[MAX_JOINS];
};

struct shard shard_of(const struct set *set, unsigned rank, unsigned ranks);
