/* Checks a program's code: that its nodes are valid, and that they suit its ports, its terms and
 * the keys that it asks for. Loading a program runs this pass too. */
#include "runtime/nodes/verify.h"

#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"

#include <stdlib.h>

static size_t slots_in_part(const tutti_program *p, const struct term *term, uint32_t index) {
    return (size_t)part_of(term->form.length, p->width, index).length * p->rows;
}

/* Nodes have the inputs in the order of their ports, and a long term has several. */
static bool suits_inputs(const tutti_program *p) {
    node_id id = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        for (uint32_t i = 0; !term->form.x && i < parts_of_term(p, term); i++) {
            while (++id <= p->code.all.count && node_at(&p->code, id)->operation != OP_INPUT) {
            }
            if (id > p->code.all.count ||
                node_at(&p->code, id)->facts.count != slots_in_part(p, term, i))
                return false;
        }
    return true;
}

/* `counts` has room for the most ports. A port's count is struck out when a node takes it. */
static bool suits_outputs(const tutti_program *p, size_t *counts) {
    size_t open = 0;
    for (const struct port *port = p->outputs.all.at;
         port < p->outputs.all.at + p->outputs.all.count; port++)
        for (uint32_t i = 0; !port->first && i < parts_of_term(p, term_at(p, port->term)); i++) {
            if (open == TUTTI_MAX_PORTS)
                return false;
            counts[open++] = slots_in_part(p, term_at(p, port->term), i);
        }
    for (const struct node *node = p->code.all.at; node < p->code.all.at + p->code.all.count;
         node++) {
        if (!node->is_output)
            continue;
        if (node->port >= TUTTI_MAX_PORTS || node->facts.count != counts[node->port])
            return false;
        counts[node->port] = 0;
        open--;
    }
    return open == 0;
}

static bool names_known_terms(const tutti_program *p) {
    for (node_id id = 1; id <= p->code.all.count; id++)
        if (node_at(&p->code, id)->remark.term > p->terms.count)
            return false;
    return true;
}

static bool check_keys(const struct compilation *c) {
    struct key_needs needs = {0};
    bool listed = list_needs(&needs, &c->program->code, c->fault),
         has_all = needs.bootstrap <= c->keys->bootstrap &&
                   needs.conjugation <= c->keys->conjugation &&
                   !(needs.products & ~c->keys->products);
    for (size_t i = 0; !c->keeps_errors && i < needs.rotations.count; i++)
        has_all &= has_rotation(c->keys->rotations, needs.rotations.steps[i]);
    free(needs.rotations.steps);
    return listed && (has_all || fail(c->fault, FAULT_INVALID,
                                      "its operations need keys that it does not ask for"));
}

static bool verify(struct compilation *c) {
    const tutti_program *p = c->program;
    size_t *counts = calloc(TUTTI_MAX_PORTS, sizeof *counts);
    bool is_valid = (counts || out_of_memory(c->fault, "a program")) &&
                    verify_nodes(&p->code, c->fault) &&
                    ((suits_inputs(p) && suits_outputs(p, counts) && names_known_terms(p)) ||
                     fail(c->fault, FAULT_INVALID,
                          "its operations do not suit its inputs, its outputs or its nodes")) &&
                    (!c->keys || check_keys(c));
    free(counts);
    return is_valid;
}

static void describe(const struct compilation *c, FILE *file) {
    (void)c;
    fputs("the nodes are valid\n", file);
}

const struct pass verify_pass = {"verify", verify, describe};
