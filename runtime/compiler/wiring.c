#include "runtime/compiler/wiring.h"

#include "runtime/compiler/bits.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/remarks.h"

#include <stdlib.h>
#include <string.h>

enum { COPY_TABLE = 0x2 };

/* The wires in ciphertext `index` of `count`. */
static uint32_t width_of(const struct circuit_ports *ports, size_t count, size_t index) {
    return count == ports->wires ? 1 : ports->widths.at[index];
}

static bool check_count(const struct circuit_ports *ports, size_t count, const char *which,
                        struct fault *fault) {
    return count == ports->widths.count || count == ports->wires ||
           fail(fault, FAULT_INVALID,
                "the circuit has %zu %s%s, of %u wire%s in all; give a ciphertext for each of "
                "either, "
                "not %zu",
                ports->widths.count, which, plural(ports->widths.count), ports->wires,
                plural(ports->wires), count);
}

/* Only spare slots clear the other wires from a wire's unused slots. */
static bool check_packing(const struct set *set, const tutti_circuit *c, struct wiring w,
                          size_t instances, struct fault *fault) {
    if (set->tables.depth && w.input_count < c->inputs.wires)
        return fail(fault, FAULT_MISMATCH,
                    "%s cannot part the wires of one ciphertext; give an input for each wire",
                    set->name);
    for (size_t i = 0; i < w.output_count; i++) {
        uint32_t width = width_of(&c->outputs, w.output_count, i);
        if (width > 1 && (width * instances > set->slots || set->tables.depth))
            return fail(fault, FAULT_MISMATCH,
                        "%s cannot hold the %u wires of output %zu in one ciphertext; give an "
                        "output for each wire",
                        set->name, width, i);
    }
    return true;
}

/* Returns how many instances run side by side, or 0 after a refusal. */
static size_t count_instances(const struct set *set, const tutti_circuit *c, struct wiring w,
                              struct fault *fault) {
    size_t instances = w.inputs[0]->facts.count / width_of(&c->inputs, w.input_count, 0);
    for (size_t i = 0; i < w.input_count; i++) {
        uint32_t width = width_of(&c->inputs, w.input_count, i);
        if (w.inputs[i]->facts.count != instances * width)
            return fail(fault, FAULT_MISMATCH,
                        "input %zu has %zu bits for its %u wire%s; give every wire equally many", i,
                        w.inputs[i]->facts.count, width, plural(width));
    }
    if (!set_has_gates(set))
        return check_packing(set, c, w, instances, fault) ? instances : 0;
    /* Only an output that is an input too has no gate of its own. */
    size_t gates = c->gates.count > c->outputs.wires ? c->gates.count : c->outputs.wires;
    if (instances * gates > TUTTI_MAX_BITS)
        return fail(fault, FAULT_INVALID,
                    "%zu gates on %zu bits are too many for one call; keep their product to %d",
                    gates, instances, TUTTI_MAX_BITS);
    return instances;
}

/* FHEW's bits lie apart in memory. Those in slots are rotated to the front, where the others count
 * as zeros until the wire's first bootstrap makes them so. */
static void add_wires(struct nodes *list, const tutti_ciphertext *x, uint32_t width,
                      const struct rotations *at_hand, node_id *wires) {
    struct facts each = x->facts;
    each.count /= width;
    bool is_packed = width > 1 && !set_has_gates(list->set);
    node_id whole = is_packed ? nodes_input(list, x->facts, x->rows) : 0;
    for (uint32_t k = 0; k < width && !list->failed; k++) {
        if (!is_packed) {
            wires[k] = nodes_input(list, each, x->rows + k * ciphertext_size(list->set, each));
            continue;
        }
        wires[k] =
            nodes_recount(list, nodes_rotate(list, whole, (int64_t)(k * each.count), at_hand),
                          each.count, PADDING_ZERO);
    }
}

static void add_circuit(struct nodes *list, const tutti_keys *keys, const tutti_circuit *c,
                        struct wiring w, node_id *wires) {
    for (size_t i = 0, wire = 0; i < w.input_count;
         wire += width_of(&c->inputs, w.input_count, i++))
        add_wires(list, w.inputs[i], width_of(&c->inputs, w.input_count, i), &keys->rotations,
                  wires + wire);
    for (const struct circuit_gate *g = c->gates.at; g < c->gates.at + c->gates.count; g++)
        wires[g->output] = nodes_add(
            list, (struct node){OP_GATE,
                                {wires[g->inputs[0]], g->input_count > 1 ? wires[g->inputs[1]] : 0},
                                .truth_table = g->table});
}

/* All are allocated before any output changes, since one may be an input too. */
static bool join_outputs(const tutti_circuit *c, struct wiring w, const tutti_ciphertext *results,
                         struct fault *fault) {
    size_t each = ciphertext_size(&results->lineage.set, results->facts);
    char **rows = calloc(w.output_count, sizeof *rows);
    bool joined = rows || out_of_memory(fault, "a ciphertext");
    for (size_t i = 0; joined && i < w.output_count; i++)
        joined = (rows[i] = rows_allocate(width_of(&c->outputs, w.output_count, i) * each, fault));
    for (size_t i = 0, wire = 0; rows && i < w.output_count; i++) {
        uint32_t width = width_of(&c->outputs, w.output_count, i);
        for (uint32_t k = 0; joined && k < width && results[wire].rows; k++)
            memcpy(rows[i] + k * each, results[wire++].rows, each);
        if (joined)
            ciphertext_assign(w.outputs[i], &results->lineage,
                              (struct facts){.count = width * results->facts.count}, rows[i]);
        else
            free(rows[i]);
    }
    free(rows);
    return joined;
}

static bool pack_outputs(tutti_runtime *runtime, const tutti_keys *keys, const tutti_circuit *c,
                         struct wiring w, const tutti_ciphertext *results, struct fault *fault) {
    struct nodes list = {.set = &keys->lineage.set, .fault = fault};
    node_id *wires = nodes_allocate(&list, c->outputs.wires, sizeof *wires);
    for (uint32_t i = 0; !list.failed && i < c->outputs.wires; i++)
        wires[i] = nodes_input(&list, results[i].facts, results[i].rows);
    for (size_t i = 0; !list.failed && i < w.output_count;
         wires += width_of(&c->outputs, w.output_count, i++))
        pack_bits(&list, wires, width_of(&c->outputs, w.output_count, i), &keys->rotations,
                  w.outputs[i]);
    return execute(runtime, keys, &list);
}

bool run_circuit(tutti_runtime *runtime, const tutti_keys *keys, const tutti_circuit *c,
                 struct wiring w, struct fault *fault) {
    size_t instances = check_count(&c->inputs, w.input_count, "input", fault) &&
                               check_count(&c->outputs, w.output_count, "output", fault)
                           ? count_instances(&keys->lineage.set, c, w, fault)
                           : 0;
    if (!instances)
        return false;
    struct nodes list = {.set = &keys->lineage.set, .fault = fault};
    node_id *wires = calloc(c->wires, sizeof *wires);
    tutti_ciphertext *results = calloc(c->outputs.wires, sizeof *results);
    list.failed = !((wires && results) || out_of_memory(fault, "a circuit"));
    if (!list.failed)
        add_circuit(&list, keys, c, w, wires);
    for (uint32_t i = 0; !list.failed && i < c->outputs.wires; i++) {
        struct node copy = {
            OP_GATE, {wires[c->wires - c->outputs.wires + i]}, .truth_table = COPY_TABLE};
        nodes_output(&list, nodes_add(&list, copy), &results[i]);
    }
    expand_gates(&list);
    bool done = execute(runtime, keys, &list) &&
                (set_has_gates(list.set) ? join_outputs(c, w, results, fault)
                                         : pack_outputs(runtime, keys, c, w, results, fault));
    for (uint32_t i = 0; results && i < c->outputs.wires; i++)
        free(results[i].rows);
    free(results);
    free(wires);
    return done;
}
