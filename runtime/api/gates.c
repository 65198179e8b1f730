/* Gates. Within a call, a ciphertext stands for whatever was last written to it. */
#include "runtime/fhew/gates.h"

#include "runtime/api/checks.h"
#include "runtime/compiler/bits.h"
#include "runtime/executor/execute.h"

#include <stdlib.h>

_Static_assert((int)TUTTI_GATE_INPUTS == (int)MAX_TABLE_INPUTS &&
                   (int)TUTTI_GATE_INPUTS == (int)MAX_INPUTS,
               "a table fills 64 bits");

struct operand_state {
    const tutti_ciphertext *ciphertext;
    tutti_ciphertext *written; /* the same, once a gate writes it */
    node_id node;              /* what it holds so far, or 0 */
};

struct netlist {
    const tutti_keys *keys;
    const tutti_gate *gates;
    size_t gate_count, operand_count;
    struct operand_state *operands; /* by address */
    struct nodes list;
};

static const struct {
    uint64_t table;
    unsigned inputs;
} kinds[] = {[TUTTI_AND] = {0x8, 2}, [TUTTI_OR] = {0xe, 2},  [TUTTI_NAND] = {NAND_TABLE, 2},
             [TUTTI_NOR] = {0x1, 2}, [TUTTI_XOR] = {0x6, 2}, [TUTTI_XNOR] = {0x9, 2},
             [TUTTI_NOT] = {0x1, 1}, [TUTTI_MUX] = {0xd8, 3}};

static unsigned inputs_of(const tutti_gate *gate) {
    unsigned count = 0;
    while (count < TUTTI_GATE_INPUTS && gate->inputs[count])
        count++;
    return count;
}

static int compare_operands(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const struct operand_state *)left)->ciphertext,
              b = (uintptr_t)((const struct operand_state *)right)->ciphertext;
    return (a > b) - (a < b);
}

static struct operand_state *state_of(const struct netlist *n, const tutti_ciphertext *x) {
    return bsearch(&(struct operand_state){.ciphertext = x}, n->operands, n->operand_count,
                   sizeof *n->operands, compare_operands);
}

static bool list_operands(struct netlist *n, struct fault *fault) {
    size_t count = 0;
    for (size_t i = 0; i < n->gate_count; i++)
        count += inputs_of(&n->gates[i]) + 1;
    struct operand_state *all = n->operands = calloc(count, sizeof *all), *next = all;
    if (!all)
        return out_of_memory(fault, "the gates");
    for (const tutti_gate *gate = n->gates; gate < n->gates + n->gate_count; gate++) {
        next++->ciphertext = gate->out;
        for (unsigned i = 0; i < inputs_of(gate); i++)
            next++->ciphertext = gate->inputs[i];
    }
    qsort(all, count, sizeof *all, compare_operands);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || all[i].ciphertext != all[i - 1].ciphertext)
            all[n->operand_count++].ciphertext = all[i].ciphertext;
    return true;
}

static bool check_shape(const tutti_gate *gate, size_t index, struct fault *fault) {
    unsigned count = inputs_of(gate), given = 0;
    for (unsigned i = 0; i < TUTTI_GATE_INPUTS; i++)
        given += gate->inputs[i] != NULL;
    if (gate->kind < TUTTI_AND || gate->kind > TUTTI_TABLE || !gate->out)
        return fail(fault, FAULT_INVALID, "gate %zu has %s", index,
                    gate->out ? "an unknown kind" : "no output");
    if (count == 0 || given > count)
        return fail(fault, FAULT_INVALID, "input %u of gate %zu is NULL", count, index);
    if (gate->kind != TUTTI_TABLE)
        return count == kinds[gate->kind].inputs ||
               fail(fault, FAULT_INVALID, "gate %zu takes %u inputs, and has %u", index,
                    kinds[gate->kind].inputs, count);
    return count == TUTTI_GATE_INPUTS || gate->table >> (1U << count) == 0 ||
           fail(fault, FAULT_INVALID, "gate %zu has %u inputs, so its table may have only %u bits",
                index, count, 1U << count);
}

static bool read_operand(struct netlist *n, struct operand_state *x, size_t gate,
                         struct fault *fault) {
    if (!check_lineage(x->ciphertext, &n->keys->lineage, "keys are", fault))
        return false;
    size_t count = x->ciphertext->facts.count;
    if (!(x->node = nodes_input(&n->list, x->ciphertext->facts, x->ciphertext->rows)))
        return false;
    if (count != facts_of(&n->list, 1).count)
        return fail(fault, FAULT_MISMATCH,
                    "an input of gate %zu has %zu bits, but the first input has %zu; give every "
                    "input as many bits",
                    gate, count, facts_of(&n->list, 1).count);
    return n->gate_count * (set_has_gates(n->list.set) ? count : 1) <= MOST_BITS ||
           fail(fault, FAULT_INVALID,
                "%zu gates on %zu bits are too many for one call; keep their product to %d",
                n->gate_count, count, MOST_BITS);
}

static bool add_gate(struct netlist *n, size_t index, struct fault *fault) {
    const tutti_gate *gate = &n->gates[index];
    if (!check_shape(gate, index, fault))
        return false;
    uint64_t table = gate->kind == TUTTI_TABLE ? gate->table : kinds[gate->kind].table;
    struct node node = {.operation = OP_GATE, .truth_table = (int64_t)table};
    for (unsigned i = 0; i < inputs_of(gate); i++) {
        struct operand_state *input = state_of(n, gate->inputs[i]);
        if (!input->node && !read_operand(n, input, index, fault))
            return false;
        node.inputs[i] = input->node;
    }
    struct operand_state *out = state_of(n, gate->out);
    out->written = gate->out;
    return (out->node = nodes_add(&n->list, node));
}

static bool run_gates(tutti_runtime *runtime, struct netlist *n, struct fault *fault) {
    n->list = (struct nodes){.set = &n->keys->lineage.set, .fault = fault};
    bool listed = list_operands(n, fault);
    for (size_t i = 0; listed && i < n->gate_count; i++)
        listed = add_gate(n, i, fault);
    n->list.failed = !listed;
    for (size_t i = 0; i < n->operand_count; i++)
        if (n->operands[i].written)
            nodes_output(&n->list, n->operands[i].node, n->operands[i].written);
    free(n->operands);
    expand_gates(&n->list);
    return execute(runtime, n->keys, &n->list);
}

tutti_status tutti_gates(tutti_runtime *runtime, const tutti_keys *keys, const tutti_gate *gates,
                         size_t count, tutti_error *error) {
    struct fault fault;
    struct netlist netlist = {.keys = keys, .gates = gates, .gate_count = count};
    bool done = REQUIRE(&fault, runtime, keys, gates) &&
                require_gates(&keys->lineage.set, &fault) &&
                (count == 0 || run_gates(runtime, &netlist, &fault));
    return status_of(done, &fault, error);
}
