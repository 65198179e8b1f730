#include "runtime/compiler/graph/exact_terms.h"

/* ---- Ports ---- */

static struct port port_of(const struct formula *f, uint32_t term, size_t index, bool is_output) {
    struct formula_form form = formula_at(f, term)->form;
    double span = ldexp(1, (int)type_bits(form.type)), low = is_signed(form.type) ? -span / 2 : 0;
    struct port port = {term, form.length, {low, low + span - 1}, .vector = (uint32_t)index};
    if (f->forest)
        port.range = is_output ? range_scaled(port.range, f->forest->shape.unit)
                               : (struct range){-INFINITY, INFINITY};
    if (f->forest && is_output) /* half a unit for each tree, and a double's rounding */
        port.error = 0x1p-43 * port.range.high;
    return port;
}

bool list_exact_ports(tutti_program *p, struct fault *fault) {
    const struct formula *f = &p->formula;
    for (size_t k = p->inputs.all.count; k < f->inputs.count; k++)
        ARRAY_PUSH(p->inputs.all, port_of(f, f->inputs.at[k], k, false));
    for (size_t k = p->outputs.all.count; k < f->outputs.count; k++)
        ARRAY_PUSH(p->outputs.all, port_of(f, f->outputs.at[k], k, true));
    return (!p->inputs.all.failed && !p->outputs.all.failed) || out_of_memory(fault, "a program");
}

/* ---- Nodes ---- */

static bool takes_exact_nodes(tutti_program *p) {
    if (p->terms.count)
        (void)program_fail(p, "a program of real numbers takes no node of integers");
    return !p->failed && !p->is_compiled;
}

static tutti_node noted(tutti_program *p, tutti_node x) {
    p->failed = !x || !list_exact_ports(p, &p->fault);
    return p->failed ? 0 : x;
}

tutti_node add_exact_slice(tutti_program *p, tutti_node x, size_t first, size_t length) {
    return takes_exact_nodes(p) ? noted(p, formula_slice(&p->formula, x, first, length, &p->fault))
                                : 0;
}

tutti_node add_exact_output(tutti_program *p, tutti_node x) {
    return takes_exact_nodes(p) ? noted(p, formula_output(&p->formula, x, &p->fault) ? x : 0) : 0;
}

tutti_node tutti_program_integer_input(tutti_program *program, tutti_type type, size_t length) {
    return takes_exact_nodes(program)
               ? noted(program, formula_input(&program->formula, type, length, &program->fault))
               : 0;
}

tutti_node tutti_program_integer_constant(tutti_program *program, const tutti_integers *integers) {
    if (!integers)
        return program_fail(program, "tutti_program_integer_constant: integers is NULL");
    return takes_exact_nodes(program)
               ? noted(program, formula_plain(&program->formula, integers, &program->fault))
               : 0;
}

tutti_node tutti_program_operate(tutti_program *program, const char *name,
                                 const tutti_node *operands, size_t count) {
    return takes_exact_nodes(program)
               ? noted(program,
                       formula_operate(&program->formula, name, operands, count, &program->fault))
               : 0;
}

/* ---- Types ---- */

tutti_type tutti_program_node_type(const tutti_program *program, tutti_node x) {
    const struct formula *f = &program->formula;
    return x && x <= f->terms.count && !f->forest ? type_of(f, x) : TUTTI_NO_TYPE;
}

tutti_type tutti_program_input_type(const tutti_program *program, size_t port) {
    const struct formula *f = &program->formula;
    return port < f->inputs.count ? tutti_program_node_type(program, f->inputs.at[port])
                                  : TUTTI_NO_TYPE;
}

tutti_type tutti_program_output_type(const tutti_program *program, size_t port) {
    const struct formula *f = &program->formula;
    return port < f->outputs.count ? tutti_program_node_type(program, f->outputs.at[port])
                                   : TUTTI_NO_TYPE;
}
