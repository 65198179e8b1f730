/* Checks a program's code: that its nodes are valid, and that they suit its ports, its terms and
 * the keys that it asks for. Loading a program runs this pass too. */
#include "runtime/nodes/verify.h"

#include "runtime/compiler/passes/passes.h"

#include <stdlib.h>

/* Nodes have the inputs in the order of their ports, and a term that is cut has several. */
static bool suits_inputs(const tutti_program *p) {
    node_id id = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        for (uint32_t i = 0; !term->form.x && i < parts_of_term(term); i++) {
            while (++id <= p->code.all.count && node_at(&p->code, id)->operation != OP_INPUT) {
            }
            if (id > p->code.all.count ||
                node_at(&p->code, id)->facts.count != part_of_term(term, i).length)
                return false;
        }
    return true;
}

static bool suits_outputs(const tutti_program *p, bool *is_taken) {
    size_t count = 0;
    for (const struct node *node = p->code.all.at; node < p->code.all.at + p->code.all.count;
         node++) {
        if (!node->is_output)
            continue;
        if ((size_t)node->port >= p->outputs.all.count || is_taken[node->port] ||
            node->facts.count != p->outputs.all.at[node->port].length)
            return false;
        is_taken[node->port] = true;
        count++;
    }
    return count == p->outputs.all.count;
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
         has_all = needs.bootstrap <= c->keys->bootstrap && !(needs.products & ~c->keys->products);
    for (size_t i = 0; i < needs.rotations.count; i++)
        has_all &= has_rotation(c->keys->rotations, needs.rotations.steps[i]);
    free(needs.rotations.steps);
    return listed && (has_all || fail(c->fault, FAULT_INVALID,
                                      "its operations need keys that it does not ask for"));
}

static bool verify(struct compilation *c) {
    const tutti_program *p = c->program;
    bool *is_taken = calloc(p->outputs.all.count, sizeof *is_taken);
    bool is_valid = (is_taken || out_of_memory(c->fault, "a program")) &&
                    verify_nodes(&p->code, c->fault) &&
                    ((suits_inputs(p) && suits_outputs(p, is_taken) && names_known_terms(p)) ||
                     fail(c->fault, FAULT_INVALID,
                          "its operations do not suit its inputs, its outputs or its nodes")) &&
                    (!c->keys || check_keys(c));
    free(is_taken);
    return is_valid;
}

static void describe(const struct compilation *c, FILE *file) {
    (void)c;
    fputs("the nodes are valid\n", file);
}

const struct pass verify_pass = {"verify", verify, describe};
