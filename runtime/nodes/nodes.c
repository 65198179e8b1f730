#include "runtime/nodes/nodes.h"

#include "runtime/boot/product.h"
#include "runtime/nodes/lookups.h"
#include "runtime/nodes/operations.h"
#include "runtime/nodes/witness.h"

#include <stdio.h>
#include <stdlib.h>

bool is_idle(const struct node *node) {
    enum manner manner = operations[node->operation].manner;
    return manner == AS_INPUT || manner == AS_REMARK || manner == AS_LINK;
}

node_id nodes_push(struct nodes *list, struct node node) {
    node_id id = (node_id)list->all.count + 1;
    bool is_remark = operations[node.operation].manner == AS_REMARK;
    if (list->failed)
        return 0;
    node.holder = is_remark ? holder_of(list, node.inputs[0]) : id;
    ARRAY_PUSH(list->all, node);
    list->failed = list->all.failed && !out_of_memory(list->fault, "the operations");
    for (unsigned i = 0; !list->failed && !is_idle(&node) && i < node_inputs(&node); i++)
        node_at(list, holder_of(list, node.inputs[i]))->last_reader = id;
    return list->failed ? 0 : id;
}

bool require_levels(struct nodes *list, node_id x, unsigned needed, const char *job) {
    unsigned left = facts_of(list, x).level - list->set->entry_level;
    char remedy[80] = "bootstrap it first";
    if (needed > set_levels(list->set))
        snprintf(remedy, sizeof remedy, "the set has only %u, so ask tutti choose for more levels",
                 set_levels(list->set));
    if (set_levels(list->set) == 0)
        snprintf(remedy, sizeof remedy, "the set has none, so use tables and sums");
    if (!set_has_bootstrap(list->set))
        snprintf(remedy, sizeof remedy, "take a set with more levels, or one with a bootstrap");
    if (needed > left)
        (void)nodes_fail(list, FAULT_LEVEL,
                         "%s needs %u level%s, and the ciphertext has %u left; %s", job, needed,
                         needed == 1 ? "" : "s", left, remedy);
    return !list->failed;
}

node_id nodes_lower(struct nodes *list, node_id x, unsigned level) {
    if (facts_of(list, x).level == level)
        return x;
    return nodes_add(list, (struct node){.operation = OP_LOWER, .inputs = {x}, .level = level});
}

static void align_inputs(struct nodes *list, struct node *node) {
    unsigned x = facts_of(list, node->inputs[0]).level, y = facts_of(list, node->inputs[1]).level;
    for (unsigned i = 0; i < 2; i++)
        node->inputs[i] = nodes_lower(list, node->inputs[i], x < y ? x : y);
}

/* A whole factor is encoded at no scale, so only the result has to fit the level. */
static bool check_plain(struct nodes *list, const struct node *node, unsigned level) {
    struct values constant = {&node->constant.live.re, 1};
    if (node->operation == OP_MULTIPLY_WHOLE)
        return fabs(*constant.at) <= 0x1p52 ||
               nodes_fail(list, FAULT_INVALID,
                          "the factor is %g; give a finite one of at most 2^52 in magnitude",
                          *constant.at);
    list->failed =
        !check_values(list->set, node->values.at ? node->values : constant, level, list->fault);
    return !list->failed;
}

/* Its result has its first input's values, of which its rule may know more. */
static node_id add_unchanged(struct nodes *list, struct node node) {
    if (list->failed)
        return 0;
    node.facts = facts_of(list, node.inputs[0]);
    struct facts origin = facts_of(list, node.inputs[1]);
    if (operations[node.operation].remark)
        operations[node.operation].remark(list->set, &node, &origin);
    return nodes_push(list, node);
}

node_id nodes_add(struct nodes *list, struct node node) {
    const struct operation_row *row = &operations[node.operation];
    if (row->manner == AS_REMARK || row->manner == AS_LINK || node.operation == OP_COPY)
        return add_unchanged(list, node);
    if (!require_witness_kept(list, &node))
        return 0;
    if (row->manner == AS_GRAPH && row->inputs == 2)
        align_inputs(list, &node);
    if (node.operation == OP_WITNESSED)
        return add_unchanged(list, node);
    struct facts x = facts_of(list, node.inputs[0]);
    struct facts y = node.inputs[1] ? facts_of(list, node.inputs[1]) : x;
    bool is_modular = set_has_integers(list->set) && !list->holds_digits;
    if (list->failed || (is_modular && !reduce_plain(list, &node)) ||
        (row->level == SPENDS_LEVEL && !require_levels(list, node.inputs[0], 1, row->name)) ||
        (row->plain == PLAIN_BOUND && !list->holds_digits && !check_plain(list, &node, x.level)))
        return 0;
    struct facts *result = &node.facts;
    result->padding = PADDING_ZERO;
    result->level =
        row->level == GIVEN_LEVEL ? (unsigned)node.level : x.level - (row->level == SPENDS_LEVEL);
    result->count = x.count > y.count ? x.count : y.count;
    if (row->plain == PLAIN_BOUND && node.values.count > result->count)
        result->count = node.values.count;
    if (result->count < set_values(list->set))
        result->padding = row->padding(&node, x.padding, y.padding);
    derive_estimates(list->set, &node, x, y);
    return !is_modular || require_exactness(list, &node) ? nodes_push(list, node) : 0;
}

void nodes_output(struct nodes *list, node_id x, tutti_ciphertext *destination) {
    if (!list->failed && (node_at(list, x)->is_output || is_idle(node_at(list, x))))
        x = nodes_add(list, (struct node){OP_COPY, .inputs = {x}});
    if (list->failed)
        return;
    node_at(list, x)->is_output = true;
    node_at(list, x)->destination = destination;
}

void *nodes_own(struct nodes *list, void *memory) {
    if (memory)
        ARRAY_PUSH(list->owned, memory);
    if (memory && (!list->owned.failed || out_of_memory(list->fault, "plain values")))
        return memory;
    free(memory);
    list->failed = true;
    return NULL;
}

void *nodes_allocate(struct nodes *list, size_t count, size_t size) {
    void *values = list->failed ? NULL : calloc(count, size);
    if (!values)
        (void)nodes_fail(list, FAULT_MEMORY, "out of memory for plain values; free some");
    return nodes_own(list, values);
}

void nodes_free(struct nodes *list) {
    for (size_t i = 0; i < list->owned.count; i++)
        free(list->owned.at[i]);
    free(list->owned.at);
    free(list->all.at);
}

size_t node_bytes(const struct set *set, const struct node *node) {
    if (rung_at(set, node->facts.level) || node->side_lanes)
        return 2 * set_row_bytes(set) *
               ((1 + node->extra_lanes) * basis_size(level_primes(set, node->facts.level)) +
                node->side_lanes * basis_size(side_product_primes(set)));
    return (1 + node->extra_lanes) * ciphertext_size(set, node->facts);
}
