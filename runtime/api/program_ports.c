/* What a program tells of its inputs and outputs, in the user's units. */
#include "runtime/api/program.h"

#include "runtime/api/status.h"

static struct range in_users_units(struct range range, struct unit unit) {
    return range_sum(range_scaled(range, unit.scale), (struct range){unit.offset, unit.offset});
}

static bool show_port(const struct ports *ports, size_t index, tutti_port *shown) {
    if (index >= ports->all.count)
        return false;
    const struct port *port = &ports->all.at[index];
    *shown =
        (tutti_port){port->length, port->range.low, port->range.high, port->error, port->vector};
    if (!ports->units)
        return true;
    const struct unit *units = ports->units;
    struct range range = {INFINITY, -INFINITY};
    double largest = 0;
    for (size_t i = 0; i < index; i++)
        units += ports->all.at[i].length;
    for (size_t i = 0; i < port->length; i++) {
        range = range_union(range, in_users_units(port->range, units[i]));
        largest = fmax(largest, fabs(units[i].scale));
    }
    *shown = (tutti_port){port->length, range.low, range.high, largest * port->error, port->vector};
    return true;
}

bool tutti_program_input_port(const tutti_program *program, size_t index, tutti_port *port) {
    return show_port(&program->inputs, index, port);
}

bool tutti_program_output_port(const tutti_program *program, size_t index, tutti_port *port) {
    return show_port(&program->outputs, index, port);
}

void tutti_program_input_ranges(const tutti_program *program, double *lows, double *highs) {
    const struct ports *ports = &program->inputs;
    for (size_t k = 0, i = 0; k < ports->all.count; k++)
        for (size_t end = i + ports->all.at[k].length; i < end; i++) {
            struct range range = in_users_units(ports->all.at[k].range, unit_of_value(ports, i));
            lows[i] = range.low;
            highs[i] = range.high;
        }
}

void tutti_program_output_errors(const tutti_program *program, double *errors) {
    const struct ports *ports = &program->outputs;
    for (size_t k = 0, i = 0; k < ports->all.count; k++)
        for (size_t end = i + ports->all.at[k].length; i < end; i++)
            errors[i] = ports->all.at[k].error * fabs(unit_of_value(ports, i).scale);
}

size_t tutti_program_batch_size(const tutti_program *program) {
    return program->batch;
}

size_t tutti_program_rows(const tutti_program *program) {
    return program->is_compiled ? program->rows : 1;
}

tutti_program_validity tutti_program_validity_of(const tutti_program *program) {
    return program->is_compiled ? program->validity : (tutti_program_validity){.refusals = NAN};
}

/* ---- Texts ---- */

tutti_status tutti_program_name_columns(tutti_program *program, const char *const *names,
                                        size_t count, tutti_error *error) {
    struct fault fault;
    return status_of(
        REQUIRE(&fault, program, names) && check_state(program, OPEN, &fault) &&
            (count == total_length(&program->inputs) ||
             fail(&fault, FAULT_INVALID, "there are %zu names, but the inputs have %zu values",
                  count, total_length(&program->inputs))) &&
            name_columns(&program->texts, names, count, &fault),
        &fault, error);
}

const char *tutti_program_column(const tutti_program *program, size_t index) {
    return index < program->texts.column_count ? program->texts.columns[index] : NULL;
}

tutti_status tutti_program_write_notes(tutti_program *program, const char *text,
                                       tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, text) && check_state(program, OPEN, &fault) &&
                         set_notes(&program->texts, text, &fault),
                     &fault, error);
}

const char *tutti_program_notes(const tutti_program *program) {
    return program->texts.notes ? program->texts.notes : "";
}
