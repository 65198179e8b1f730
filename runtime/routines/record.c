#include "runtime/routines/record.h"

#include "runtime/boot/lookup.h"
#include "runtime/boot/product.h"
#include "runtime/fhew/gates.h"
#include "runtime/nodes/operations.h"
#include "runtime/routines/chain_sums.h"
#include "runtime/routines/excerpt.h"

#include <stdlib.h>

/* The rotations of one value share the transforms of its digits. */
struct shared_digits {
    unsigned rotations;
    struct decomposition *digits; /* in the graph's memory */
};

static const struct decomposition *digits_for(struct computation *c, struct shared_digits *shared,
                                              struct cipher x) {
    if (shared->rotations > 1 && !shared->digits &&
        (shared->digits = graph_args(&c->r.graph, sizeof *shared->digits))) {
        decompose(c, shared->digits, x.a, rotation_grouping(c->set, cipher_level(c, x)));
        hoist(c, shared->digits);
    }
    return shared->digits;
}

static void record_graph(struct computation *c, const struct nodes *list) {
    struct cipher *results = computation_scratch(c, list->all.count + 1, sizeof *results);
    struct shared_digits *shared = computation_scratch(c, list->all.count + 1, sizeof *shared);
    for (const struct node *node = list->all.at; shared && node <= last_node(list); node++)
        shared[node->inputs[0]].rotations += node->operation == OP_ROTATE;
    for (node_id id = 1; id <= list->all.count && results && shared && !computation_failed(c);
         id++) {
        const struct node *node = node_at(list, id);
        struct operands operands = {node, node_port(id), results[node->inputs[0]],
                                    results[node->inputs[1]], NULL};
        if (node->operation == OP_ROTATE)
            operands.digits = digits_for(c, &shared[node->inputs[0]], operands.x);
        results[id] = node->operation == OP_INPUT
                          ? computation_input(c, rows_port(id), 0, chain_to(node->facts.level))
                          : operations[node->operation].record(c, &operands);
        if (node->is_output)
            computation_output(c, rows_port(id), 0, results[id]);
    }
    free(shared);
    free(results);
}

static void record_bits(struct computation *c, const struct nodes *list) {
    struct wire *results = computation_scratch(c, list->all.count + 1, sizeof *results);
    enter_stage(c, STAGE_GATES);
    for (size_t bit = 0; bit < last_node(list)->facts.count; bit++)
        for (node_id id = 1; id <= list->all.count && results && !computation_failed(c); id++) {
            const struct node *node = node_at(list, id);
            struct wire inputs[MAX_INPUTS];
            for (unsigned i = 0; i < MAX_INPUTS; i++)
                inputs[i] = results[node->inputs[i]];
            results[id] = node->operation == OP_INPUT
                              ? wire_input(c, rows_port(id), bit)
                              : look_up(c, (uint64_t)node->truth_table, inputs, node_inputs(node));
            if (node->is_output)
                wire_output(c, rows_port(id), bit, results[id]);
        }
    free(results);
}

/* Appends a node's lanes to `x`. */
static void take_lanes(struct computation *c, const struct nodes *list, node_id id,
                       struct subtree *x) {
    const struct node *node = node_at(list, id);
    size_t offset = 0;
    for (unsigned lane = 0; lane <= node->extra_lanes + node->side_lanes; lane++) {
        bool is_side = lane > node->extra_lanes;
        struct lanes *lanes = is_side ? &x->side : &x->product;
        basis primes =
            is_side ? side_product_primes(c->set) : level_primes(c->set, node->facts.level);
        lanes->at[lanes->count++] = computation_input(c, rows_port(id), offset, primes);
        offset += 2 * basis_size(primes) * c->r.ring->row_bytes;
    }
}

/* The node is number `index` of those that made `x`. */
static void give_lanes(struct computation *c, const struct nodes *list, node_id id, size_t index,
                       const struct subtree *x) {
    const struct node *node = node_at(list, id);
    size_t offset = 0, lanes = 1 + node->extra_lanes;
    for (size_t lane = 0; lane < lanes; lane++)
        offset = computation_output(c, rows_port(id), offset, x->product.at[index * lanes + lane]);
    for (size_t lane = 0; lane < node->side_lanes; lane++)
        offset = computation_output(c, rows_port(id), offset,
                                    x->side.at[index * node->side_lanes + lane]);
}

static void give_results(struct computation *c, const struct nodes *list, const struct subtree *x) {
    for (node_id id = 1, index = 0; id <= list->all.count; id++)
        if (node_at(list, id)->operation != OP_INPUT)
            give_lanes(c, list, id, index++, x);
}

/* Neighbours with one input share its lane. */
static void record_tables(struct computation *c, const struct nodes *list) {
    struct subtree *x = computation_scratch(c, 1, sizeof *x);
    struct lookups lookups = {0};
    for (node_id id = 1, taken = 0; x && id <= list->all.count; id++) {
        node_id input = node_at(list, id)->inputs[0];
        if (!input)
            continue;
        if (input != taken)
            take_lanes(c, list, taken = input, x);
        lookups.lanes[lookups.count] = x->product.count - 1;
        lookups.uses[lookups.count++] =
            field_of_node(c, node_port(id), offsetof(struct node, lookup));
    }
    if (x) {
        const struct set *set = c->set;
        enter_tier(c, last_node(list)->tier);
        record_lookups(c, &x->product, &lookups);
        c->set = set;
        give_results(c, list, x);
    }
    free(x);
}

static void record_lanes(struct computation *c, const struct nodes *list) {
    const struct operation_row *row = &operations[last_node(list)->operation];
    struct subtree *inputs = computation_scratch(c, row->inputs, sizeof *inputs);
    if (!inputs)
        return;
    for (node_id id = 1; id <= list->all.count; id++)
        for (unsigned i = 0; i < node_inputs(node_at(list, id)); i++)
            take_lanes(c, list, node_at(list, id)->inputs[i], &inputs[i]);
    row->record_lanes(c, inputs);
    give_results(c, list, inputs);
    free(inputs);
}

void record_nodes(struct computation *c, const struct nodes *list) {
    enum manner manner = operations[last_node(list)->operation].manner;
    c->r.graph.port_count = node_port((node_id)list->all.count) + 1;
    enter_stage(c, STAGE_EVAL);
    (manner == AS_GRAPH       ? record_graph
     : manner == AS_SUMS      ? record_chain_sums
     : manner == AS_BITS      ? record_bits
     : set_has_tables(c->set) ? record_tables
                              : record_lanes)(c, list);
}
