/* A list runs as a series of excerpts: runs of nodes that make one task graph or one message. Each
 * is a list by itself, whose inputs and outputs are what crosses its ends. */
#pragma once

#include "runtime/nodes/nodes.h"

struct excerpt {
    struct nodes *whole;
    struct nodes part;
    node_id end; /* the whole's last node that has been taken */
};

static inline struct excerpt excerpts_of(struct nodes *whole) {
    return (struct excerpt){whole, {.set = whole->set, .fault = whole->fault}, 0};
}

/* False after the last, or when the whole has failed. nodes_free on the part follows. */
bool next_excerpt(struct excerpt *excerpt);

/* Its last node, which is no input. */
static inline const struct node *last_node(const struct nodes *list) {
    return node_at(list, (node_id)list->all.count);
}
