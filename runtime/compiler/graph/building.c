/* The public calls that add nodes. They have no status, and leave every check to terms.c. */
#include "runtime/compiler/graph/exact_terms.h"

static tutti_node of_form(tutti_program *program, struct term_form form) {
    return add_term(program, form, (struct custom_function){0});
}

static tutti_node of_nodes(tutti_program *program, enum term_kind kind, tutti_node x,
                           tutti_node y) {
    return of_form(program, (struct term_form){kind, x, .y = y});
}

static tutti_node with_plain(tutti_program *program, enum term_kind kind, tutti_node x,
                             const double *entries, size_t rows, size_t columns) {
    return of_form(
        program, (struct term_form){kind, x, .plain = add_plain(program, entries, rows, columns)});
}

size_t tutti_program_length(const tutti_program *program, tutti_node x) {
    if (tutti_program_node_type(program, x))
        return formula_at(&program->formula, x)->form.length;
    return x && x <= program->terms.count ? term_at(program, x)->form.length : 0;
}

/* For a node that will be refused anyway. */
static int64_t length_or_one(const tutti_program *program, tutti_node x) {
    return tutti_program_length(program, x) ? (int64_t)tutti_program_length(program, x) : 1;
}

tutti_node tutti_program_input(tutti_program *program, size_t length, double low, double high) {
    return add_input(program, length, (struct range){low, high});
}

tutti_node tutti_program_output(tutti_program *program, tutti_node x) {
    return is_exact(program) ? add_exact_output(program, x) : add_output(program, x);
}

tutti_node tutti_program_state_range(tutti_program *program, tutti_node x, double low,
                                     double high) {
    return state_term_range(program, x, (struct range){low, high});
}

tutti_node tutti_program_add(tutti_program *program, tutti_node x, tutti_node y) {
    return of_nodes(program, TERM_ADD, x, y);
}

tutti_node tutti_program_subtract(tutti_program *program, tutti_node x, tutti_node y) {
    return of_nodes(program, TERM_SUBTRACT, x, y);
}

tutti_node tutti_program_multiply(tutti_program *program, tutti_node x, tutti_node y) {
    return of_nodes(program, TERM_MULTIPLY, x, y);
}

tutti_node tutti_program_concatenate(tutti_program *program, tutti_node x, tutti_node y) {
    return of_nodes(program, TERM_CONCATENATE, x, y);
}

tutti_node tutti_program_add_plain(tutti_program *program, tutti_node x, const double *values,
                                   size_t count) {
    return with_plain(program, TERM_ADD_PLAIN, x, values, 1, count);
}

tutti_node tutti_program_add_constant(tutti_program *program, tutti_node x, double constant) {
    return tutti_program_add_plain(program, x, &constant, 1);
}

tutti_node tutti_program_multiply_plain(tutti_program *program, tutti_node x, const double *values,
                                        size_t count) {
    return with_plain(program, TERM_MULTIPLY_PLAIN, x, values, 1, count);
}

tutti_node tutti_program_multiply_constant(tutti_program *program, tutti_node x, double constant) {
    return tutti_program_multiply_plain(program, x, &constant, 1);
}

tutti_node tutti_program_matvec(tutti_program *program, const double *entries, size_t rows,
                                size_t columns, tutti_node x) {
    return with_plain(program, TERM_MATRIX, x, entries, rows, columns);
}

tutti_node tutti_program_sum(tutti_program *program, tutti_node x) {
    return of_nodes(program, TERM_SUM, x, 0);
}

tutti_node tutti_program_mean(tutti_program *program, tutti_node x) {
    return tutti_program_multiply_constant(program, tutti_program_sum(program, x),
                                           1 / (double)length_or_one(program, x));
}

tutti_node tutti_program_dot(tutti_program *program, tutti_node x, tutti_node y) {
    return tutti_program_sum(program, tutti_program_multiply(program, x, y));
}

tutti_node tutti_program_rotate(tutti_program *program, tutti_node x, int64_t steps) {
    int64_t length = length_or_one(program, x);
    return of_form(program,
                   (struct term_form){TERM_ROTATE, x,
                                      .steps = (uint32_t)((steps % length + length) % length)});
}

tutti_node tutti_program_slice(tutti_program *program, tutti_node x, size_t first, size_t length) {
    if (is_exact(program))
        return add_exact_slice(program, x, first, length);
    if (first > TUTTI_MAX_LENGTH || length > TUTTI_MAX_LENGTH)
        return program_fail(program, "no node has %zu values from %zu on", length, first);
    return of_form(program, (struct term_form){TERM_SLICE, x, .length = (uint32_t)length,
                                               .first = (uint32_t)first});
}

tutti_node tutti_program_function(tutti_program *program, const char *name, tutti_node x,
                                  double error) {
    enum function_name number;
    struct fault fault;
    if (!find_function(name ? name : "", &number, &fault))
        return program_fail(program, "%s", fault.message);
    return of_form(program, (struct term_form){TERM_FUNCTION, x, .function = (uint32_t)number,
                                               .tolerance = error});
}

tutti_node tutti_program_apply(tutti_program *program, double (*function)(double x, void *context),
                               void *context, tutti_node x, double error) {
    if (!function)
        return program_fail(program, "tutti_program_apply: function is NULL");
    return add_term(program, (struct term_form){TERM_FUNCTION, x, .tolerance = error},
                    (struct custom_function){function, context});
}

tutti_node tutti_program_greater(tutti_program *program, tutti_node x, tutti_node y, double error) {
    tutti_node sign =
        tutti_program_function(program, "sign", tutti_program_subtract(program, x, y), error);
    return tutti_program_add_constant(program, tutti_program_multiply_constant(program, sign, 0.5),
                                      0.5);
}

tutti_node tutti_program_maximum(tutti_program *program, tutti_node x, tutti_node y, double error) {
    tutti_node excess =
        tutti_program_function(program, "relu", tutti_program_subtract(program, x, y), error);
    return tutti_program_add(program, y, excess);
}
