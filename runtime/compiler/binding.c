#include "runtime/compiler/binding.h"

#include "runtime/nodes/compose.h"
#include "runtime/nodes/matrix.h"

#include <stdlib.h>

static bool is_no_noisier(const struct estimate *e, const struct estimate *than) {
    return e->bias <= than->bias && e->deviation <= than->deviation &&
           e->in_ring <= than->in_ring && e->joint <= than->joint;
}

/* The code's facts are for inputs from the public key, and for the keys that it asks for. */
static bool do_facts_hold(const tutti_program *p, struct binding b, const struct set *set) {
    bool hold = sets_are_equal(set, &p->set);
    for (size_t i = 0; b.at_hand && i < p->needs.rotations.count; i++)
        hold = hold && has_rotation(*b.at_hand, p->needs.rotations.steps[i]);
    for (size_t i = 0; b.inputs && i < p->inputs.all.count; i++) {
        const struct facts *given = &b.inputs[i]->facts;
        struct facts fresh =
            fresh_facts(set, given->count, given->level, true, p->inputs.all.at[i].range);
        struct estimate all = all_slots(set, given);
        hold = hold && given->trust != RANGE_UNKNOWN && given->level == p->inputs.all.at[i].level &&
               is_no_noisier(&all, &fresh.values);
    }
    return hold;
}

static struct node with_ciphertexts(struct node node, struct binding b) {
    if (node.operation == OP_INPUT && b.inputs)
        node.rows = b.inputs[node.port]->rows;
    if (node.is_output && b.outputs)
        node.destination = b.outputs[node.port];
    return node;
}

static void copy_code(const tutti_program *p, struct binding b, struct nodes *list) {
    size_t count = p->code.all.count;
    list->all.at = malloc(count * sizeof *list->all.at);
    list->failed = !list->all.at && !out_of_memory(list->fault, "the operations");
    list->all.count = list->all.capacity = list->failed ? 0 : count;
    for (size_t i = 0; i < list->all.count; i++)
        list->all.at[i] = with_ciphertexts(p->code.all.at[i], b);
}

static node_id add_input_at_its_level(struct nodes *list, struct node node, struct binding b) {
    unsigned level = node.facts.level;
    node.facts = b.inputs ? b.inputs[node.port]->facts : node.facts;
    return nodes_lower(list, nodes_push(list, node), level);
}

/* A rotation that has no key of its own is composed of those at hand. */
static node_id add_for_keys(struct nodes *list, struct node node, struct binding b) {
    switch (node.operation) {
    case OP_INPUT:
        return add_input_at_its_level(list, node, b);
    case OP_ROTATE:
        return nodes_rotate(list, node.inputs[0], node.steps, b.at_hand);
    case OP_ADD_ROTATED:
        return nodes_add_rotated(list, node.inputs[0], node.steps, b.at_hand);
    case OP_MATRIX:
        return nodes_add_matrix(list, node, b.at_hand);
    default:
        return nodes_add(list, node);
    }
}

/* A sum's key switches grow by at most the nodes that composing has added since its origin. A
 * matrix's rotations each take at most as many as the longest so far. */
static void derive_facts_again(const tutti_program *p, struct binding b, struct nodes *list) {
    node_id *copies = nodes_allocate(list, p->code.all.count + 1, sizeof *copies);
    size_t longest = 1;
    for (node_id id = 1; id <= p->code.all.count && !list->failed; id++) {
        const struct node *stored = node_at(&p->code, id);
        struct node node = with_ciphertexts(with_inputs_in(copies, stored), b);
        if (node.operation == OP_SUMMED)
            node.switches += llabs((int64_t)node.inputs[0] - node.inputs[1] - stored->inputs[0] +
                                   stored->inputs[1]);
        if (node.operation == OP_ASSEMBLED)
            node.layout.detours = (uint8_t)(longest - 1);
        size_t before = list->all.count;
        copies[id] = add_for_keys(list, node, b);
        longest = list->all.count - before > longest ? list->all.count - before : longest;
    }
}

void bind_program(const tutti_program *p, struct binding binding, struct nodes *list) {
    (do_facts_hold(p, binding, list->set) ? copy_code : derive_facts_again)(p, binding, list);
}
