/* A list runs as a series of excerpts: runs of nodes that make one task graph or one message. Each
 * is a list by itself, whose inputs and outputs are what crosses its ends. */
#pragma once

#include "runtime/nodes/nodes.h"

struct excerpt {
    struct nodes *whole;
    struct nodes part;
    node_id end; /* the whole's last node that has been taken */
};

/* The list must be complete. */
struct excerpt excerpts_of(struct nodes *whole);

/* Returns false after the last excerpt, or once the whole has failed. The caller then frees the
 * part. */
bool next_excerpt(struct excerpt *excerpt);

/* The last node of an excerpt is never an input, and so tells what kind of excerpt it is. */
static inline const struct node *last_node(const struct nodes *list) {
    return node_at(list, (node_id)list->all.count);
}
