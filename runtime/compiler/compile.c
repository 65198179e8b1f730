/* Compiles for a given set, or hands over to the search for one; and then lists the ports. */
#include "runtime/compiler/agreement.h"
#include "runtime/compiler/candidates.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/sets/precision.h"

#include <stdlib.h>

/* ---- For a set ---- */

static bool check_uncut(const tutti_program *p, const struct ports *ports, const struct set *set,
                        struct fault *fault) {
    for (const struct port *port = ports->all.at; port < ports->all.at + ports->all.count; port++)
        if (port->length > set->slots && port->length <= MOST_UNCUT)
            return !fail(fault, FAULT_INVALID, "it has %u values, and %s has %u slots",
                         port->length, set->name, set->slots) &&
                   blame_term(p, port->term, fault);
    return true;
}

/* A series leaves a level for the scaling before it, if the set has one to spare. High degrees
 * amplify noise, so where they fail, lower ones are tried. The first failure is the one to report.
 */
static bool compile_in_layouts(struct compilation *c, const struct set *set, size_t batch) {
    unsigned levels = set_levels(set), depth = levels > 8 ? 8 : levels - (levels > 2);
    struct fault *fault = c->fault, later;
    bool compiled = false;
    c->layouts = (struct layouts){set->slots, set->slots, batch};
    c->is_frugal = batch > 1;
    c->takes_proved = batch > 1 && !set_has_tables(set);
    for (bool goes_on = run_passes(c, PASS_LAY_OUT, PASS_LAY_OUT); goes_on;
         depth--, c->fault = &later) {
        struct closeness closeness = {exp2(-fmin(predicted_bits(set), 12)), (1U << depth) - 1,
                                      !set_has_tables(set), set_has_tables(set) ? set : NULL};
        goes_on =
            approximate_functions(c, closeness) && !(compiled = compile_on(c, set)) && depth > 3;
    }
    c->fault = fault;
    return compiled;
}

/* If rows cannot share their ciphertexts safely, each gets a run of its own. */
static bool compile_for_set(struct compilation *c, struct target target) {
    const tutti_program *p = c->program;
    const struct set *set = target.set;
    if (set_has_gates(set) || set->complex_slots || set_has_integers(set))
        return fail(c->fault, FAULT_MISMATCH, "programs work on real numbers, and %s is for %s",
                    set_title(set).text,
                    set_has_gates(set)   ? "gates"
                    : set->complex_slots ? "complex ones"
                    : set->has_words     ? "exact programs, as exact=True makes in Python"
                                         : "integers");
    if (target.batch > 1)
        return compile_in_layouts(c, set, target.batch) || compile_in_layouts(c, set, 1);
    return (target.cuts_inputs || (check_uncut(p, &p->inputs, set, c->fault) &&
                                   check_uncut(p, &p->outputs, set, c->fault))) &&
           compile_in_layouts(c, set, 1);
}

/* ---- Ports ---- */

/* A port for each ciphertext, for the caller to free. */
static struct ports cut_ports(const tutti_program *p, const struct ports *whole) {
    struct ports cut = {.units = whole->units};
    for (size_t k = 0; k < whole->all.count; k++)
        for (uint32_t i = 0; i < parts_of(whole->all.at[k].length, p->width); i++) {
            struct port port = whole->all.at[k];
            struct part part = part_of(port.length, p->width, i);
            port.first = part.first;
            port.length = part.length;
            ARRAY_PUSH(cut.all, port);
        }
    return cut;
}

static bool list_ports(tutti_program *p, struct fault *fault) {
    struct ports inputs = cut_ports(p, &p->inputs), outputs = cut_ports(p, &p->outputs);
    bool listed = !inputs.all.failed && !outputs.all.failed;
    free(listed ? p->inputs.all.at : inputs.all.at);
    free(listed ? p->outputs.all.at : outputs.all.at);
    if (!listed)
        return out_of_memory(fault, "a program");
    p->inputs = inputs;
    p->outputs = outputs;
    for (const struct node *node = p->code.all.at; node < p->code.all.at + p->code.all.count;
         node++)
        if (node->operation == OP_INPUT && (size_t)node->port < inputs.all.count) {
            struct port *port = &inputs.all.at[node->port];
            port->range = term_at(p, port->term)->range;
            port->level = node->facts.level;
        }
    return true;
}

bool compile_program(tutti_program *p, struct target target, struct fault *fault) {
    struct compilation c = {p, .fault = fault};
    p->is_compiled =
        run_passes(&c, PASS_PRUNE, PASS_PRUNE) &&
        (target.agreement == 0 || bits_for_agreement(p, target.agreement, &target.bits, fault)) &&
        (target.set ? compile_for_set : compile_for_bits)(&c, target) && list_ports(p, fault);
    if (p->is_compiled && p->validity.is_proved && p->is_normalised && !p->has_fitted_inputs)
        p->validity.refusals = 0;
    p->batch = p->is_compiled ? target.batch : 1;
    p->code.fault = NULL;
    progress_report(p->progress, "compiling", 1);
    compilation_free(&c);
    return p->is_compiled;
}
