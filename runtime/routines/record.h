/* From an excerpt's nodes to tasks. */
#pragma once

#include "runtime/nodes/nodes.h"
#include "runtime/rlwe/computation.h"

/* Each node has two ports, for its rows and for the node itself. Those of the keys follow. */
static inline uint32_t rows_port(node_id id) {
    return 2 * id - 2;
}

static inline uint32_t node_port(node_id id) {
    return 2 * id - 1;
}

/* The tables of a matrix are named by the port of its node. */
static inline node_id node_of_port(uint32_t port) {
    return (port + 1) / 2;
}

void record_nodes(struct computation *c, const struct nodes *list);
