#include "runtime/compiler/bits.h"

#include "runtime/compiler/order.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/lookups.h"

#include <stdlib.h>

/* Negation is only noted, and node 0 is the constant 0. */
struct bit {
    node_id node;
    bool negated;
};

/* A node's twin is here its bootstrap, which later readers take in its place. */
static node_id freshest(const struct nodes *list, node_id x) {
    return x && node_at(list, x)->twin ? node_at(list, x)->twin : x;
}

static bool is_fresh(const struct nodes *list, node_id x) {
    enum operation operation = node_at(list, x)->operation;
    struct facts facts = facts_of(list, x);
    return operation == OP_BOOTSTRAP ||
           (operation == OP_INPUT && facts.level == list->set->exit_level &&
            weight_of(list->set, &facts) < 1.01 && magnitude_of(facts.values.range) <= 1);
}

static node_id refreshed(struct nodes *list, node_id x) {
    x = freshest(list, x);
    if (list->failed || is_fresh(list, x))
        return x;
    node_id fresh = nodes_lookup(list, x, NULL);
    return node_at(list, x)->twin = fresh;
}

/* 1 - x keeps the range of a bit, where 1 + x would double the errors of a product. */
static node_id node_of(struct nodes *list, struct bit x) {
    node_id node = freshest(list, x.node);
    return x.negated && !list->failed ? nodes_add_constant(list, nodes_scale(list, node, -1), 1)
                                      : node;
}

static double need_of_refreshing(const struct nodes *list, enum operation operation, node_id x) {
    struct facts facts = facts_of(list, x = freshest(list, x));
    bool lacks_level = operation == OP_MULTIPLY && facts.level == list->set->entry_level;
    return is_fresh(list, x) ? 0 : weight_of(list->set, &facts) + (lacks_level ? 1e6 : 0);
}

/* Where the level or the weight does not allow it, the operand that needs it more is refreshed. */
static node_id combine(struct nodes *list, enum operation operation, struct bit x, struct bit y) {
    while (!list->failed) {
        size_t count = list->all.count;
        double needs[] = {need_of_refreshing(list, operation, x.node),
                          need_of_refreshing(list, operation, y.node)};
        struct node node = {operation, .inputs = {node_of(list, x)}};
        node.inputs[1] = node_of(list, y);
        node_id result = nodes_add(list, node);
        if (result || list->fault->kind != FAULT_LEVEL || needs[0] + needs[1] == 0)
            return result;
        list->all.count = count;
        list->failed = false;
        refreshed(list, needs[0] >= needs[1] ? x.node : y.node);
    }
    return 0;
}

static struct bit xor_of(struct nodes *list, struct bit x, struct bit y) {
    node_id sum = x.node && y.node ? combine(list, OP_ADD, (struct bit){x.node, false},
                                             (struct bit){y.node, false})
                                   : x.node + y.node;
    return (struct bit){sum, x.negated != y.negated};
}

static struct bit and_of(struct nodes *list, struct bit x, struct bit y) {
    if (x.node && y.node)
        return (struct bit){combine(list, OP_MULTIPLY, x, y), false};
    return (x.node ? y : x).negated ? (x.node ? x : y) : (struct bit){0};
}

/* By the last input x, f is f0 XOR x (f0 XOR f1), and so with f1 and NOT x. Every gate of two
 * inputs has a constant for one of the two, or for their XOR, and so takes one operation. */
static struct bit look_up(struct nodes *list, uint64_t table, const struct bit *inputs,
                          unsigned count) {
    if (count == 0)
        return (struct bit){0, table & 1};
    unsigned half = 1U << (count - 1);
    uint64_t all = ((uint64_t)1 << half) - 1, low = table & all, high = table >> half & all;
    bool from_high = high == 0 || high == all;
    struct bit x = {inputs[count - 1].node, inputs[count - 1].negated != from_high};
    struct bit change = and_of(list, x, look_up(list, low ^ high, inputs, count - 1));
    return xor_of(list, look_up(list, from_high ? high : low, inputs, count - 1), change);
}

/* A constant takes its shape from a wire. */
static node_id result_of(struct nodes *list, struct bit x, node_id wire) {
    x.node = x.node ? refreshed(list, x.node) : nodes_scale(list, refreshed(list, wire), 0);
    return node_of(list, x);
}

void expand_gates(struct nodes *gates) {
    if (gates->failed || set_has_gates(gates->set))
        return;
    struct nodes list = {.set = gates->set, .fault = gates->fault};
    struct bit *bits = nodes_allocate(&list, gates->all.count + 1, sizeof *bits);
    node_id last_wire = 0;
    for (node_id id = 1; id <= gates->all.count && !list.failed; id++) {
        struct node node = *node_at(gates, id);
        struct bit inputs[MAX_INPUTS] = {{0}};
        unsigned count = node_inputs(&node);
        for (unsigned i = 0; i < count; i++)
            node.inputs[i] = (inputs[i] = bits[node.inputs[i]]).node;
        bits[id] = node.operation == OP_GATE ? look_up(&list, (uint64_t)node.number, inputs, count)
                                             : (struct bit){nodes_push(&list, node), false};
        last_wire = node.operation == OP_GATE ? last_wire : bits[id].node;
        if (node.is_output)
            nodes_output(&list, result_of(&list, bits[id], last_wire), node.destination);
    }
    list.failed = list.failed || !gather_bootstraps(&list);
    nodes_free(gates);
    *gates = list;
}

/* A bootstrap in spare slots clears those that count as zeros. */
static node_id cleared(struct nodes *list, node_id x) {
    if (facts_of(list, x).padding == PADDING_ZERO)
        return x;
    node_at(list, x)->facts.padding = PADDING_ZERO;
    return nodes_lookup(list, x, NULL);
}

/* By halves, so that no part is refreshed more often than the logarithm of their number. */
node_id pack_bits(struct nodes *list, node_id *parts, size_t count,
                  const struct rotations *at_hand) {
    size_t each = facts_of(list, parts[0]).count;
    for (size_t i = 0; count > 1 && i < count && !list->failed; i++)
        parts[i] = cleared(list, parts[i]);
    for (size_t width = 1; width < count; width *= 2)
        for (size_t i = 0; i + width < count && !list->failed; i += 2 * width) {
            node_id moved = nodes_rotate(list, refreshed(list, parts[i + width]),
                                         -(int64_t)(width * each), at_hand);
            if (!moved)
                return 0;
            struct facts *facts = &node_at(list, moved)->facts;
            facts->count += width * each;
            facts->padding = PADDING_ZERO;
            tidy_facts(list->set, facts);
            parts[i] =
                combine(list, OP_ADD, (struct bit){parts[i], false}, (struct bit){moved, false});
        }
    return refreshed(list, parts[0]);
}
