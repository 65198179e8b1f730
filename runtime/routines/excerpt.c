#include "runtime/routines/excerpt.h"

#include "runtime/nodes/links.h"
#include "runtime/nodes/operations.h"

/* Enough to keep the workers busy, and few enough that a graph's memory stays small. */
enum { MOST_IN_A_GRAPH = 64 };

struct excerpt excerpts_of(struct nodes *whole) {
    settle_last_readers(whole);
    return (struct excerpt){whole, {.set = whole->set, .fault = whole->fault}, 0};
}

/* Whether `node` joins the `taken` nodes of the run that starts at `first`. */
static bool continues(const struct nodes *whole, node_id first, unsigned taken,
                      const struct node *node) {
    const struct node *leader = node_at(whole, first);
    enum manner manner = operations[leader->operation].manner;
    if (manner != operations[node->operation].manner)
        return false;
    if (manner == AS_SUMS)
        return node->operation == leader->operation && node->inputs[0] == leader->inputs[0] &&
               taken < MAX_WEIGHTED_SUMS;
    if (manner != AS_LANES)
        return manner == AS_BITS || (manner == AS_GRAPH && taken < MOST_IN_A_GRAPH);
    for (unsigned i = 0; i < node_inputs(node); i++) {
        node_id input = holder_of(whole, node->inputs[i]);
        if (input >= first && node_at(whole, input)->operation != OP_INPUT)
            return false;
    }
    return node->operation == leader->operation && node->parameter == leader->parameter &&
           node->tier == leader->tier && taken < largest_batch(whole->set);
}

static node_id copy_node(struct excerpt *e, node_id id, struct node copy) {
    copy.original = id;
    return node_at(e->whole, id)->copy = nodes_push(&e->part, copy);
}

/* What an earlier excerpt made becomes an input. */
static node_id copy_of(struct excerpt *e, node_id id) {
    const struct node *node = node_at(e->whole, id);
    if (node->copy && node->copy <= e->part.all.count &&
        node_at(&e->part, node->copy)->original == id)
        return node->copy;
    return copy_node(e, id,
                     (struct node){.operation = OP_INPUT,
                                   .facts = node->facts,
                                   .extra_lanes = node->extra_lanes,
                                   .side_lanes = node->side_lanes});
}

/* The copy has the links in the opposite order, which is as good for a sum. */
static node_id copy_chain(struct excerpt *e, node_id chain) {
    node_id copy = 0;
    ALONG_CHAIN (link, e->whole, chain) {
        struct node node = *node_at(e->whole, link);
        node.inputs[0] = copy_of(e, holder_of(e->whole, node.inputs[0]));
        node.inputs[1] = copy;
        copy = copy_node(e, link, node);
    }
    return copy;
}

static void take_node(struct excerpt *e, node_id id) {
    struct node node = *node_at(e->whole, id);
    if (operations[node.operation].manner == AS_SUMS)
        node.inputs[0] =
            e->part.all.count ? last_node(&e->part)->inputs[0] : copy_chain(e, node.inputs[0]);
    else
        for (unsigned i = 0; i < MAX_INPUTS && node.inputs[i]; i++)
            node.inputs[i] = copy_of(e, holder_of(e->whole, node.inputs[i]));
    copy_node(e, id, node);
    e->whole->failed = e->part.failed;
}

bool next_excerpt(struct excerpt *e) {
    node_id first = 0;
    e->part.all.count = 0;
    for (unsigned taken = 0; !e->whole->failed && e->end < e->whole->all.count; e->end++) {
        const struct node *node = node_at(e->whole, e->end + 1);
        if (is_idle(node))
            continue;
        if (first && !continues(e->whole, first, taken, node))
            break;
        first = taken++ ? first : e->end + 1;
        take_node(e, e->end + 1);
    }
    for (struct node *node = e->part.all.at; node < e->part.all.at + e->part.all.count; node++)
        node->is_output |=
            !is_idle(node) && node_at(e->whole, node->original)->last_reader > e->end;
    return first && !e->whole->failed;
}
