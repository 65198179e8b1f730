/* Compiling and storing programs. */
#include "runtime/api/program.h"

#include "runtime/api/store.h"
#include "runtime/compiler/admission.h"
#include "runtime/compiler/compile.h"
#include "runtime/compiler/graph/clear.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/graph/samples.h"
#include "runtime/compiler/program_file.h"

#include <stdlib.h>

tutti_status tutti_program_create(tutti_program **program, tutti_error *error) {
    struct fault fault;
    tutti_program *empty = REQUIRE(&fault, program) ? calloc(1, sizeof *empty) : NULL;
    if (empty) {
        empty->rows = 1;
        *program = empty;
    }
    return status_of(empty || (program && out_of_memory(&fault, "a program")), &fault, error);
}

void tutti_program_free(tutti_program *program) {
    program_destroy(program);
}

bool check_state(const tutti_program *p, unsigned demands, struct fault *fault) {
    if (p->failed)
        return fail(fault, p->fault.kind, "%s", p->fault.message);
    if ((demands & OPEN) && p->is_compiled)
        return fail(fault, FAULT_INVALID, "the program is compiled already; build another");
    if ((demands & COMPILED) && !p->is_compiled)
        return fail(fault, FAULT_INVALID, "the program is not compiled; compile it first");
    return !(demands & WHOLE) || !p->is_description ||
           fail(fault, FAULT_INVALID,
                "this is only the description of a program, without its weights; give the program "
                "itself");
}

tutti_status tutti_program_check(const tutti_program *program, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program) && check_state(program, BUILT, &fault), &fault,
                     error);
}

tutti_status tutti_program_evaluate(const tutti_program *program, const double *inputs,
                                    double *outputs, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, inputs, outputs) &&
                         check_state(program, WHOLE, &fault) &&
                         run_in_clear(program, &(struct clear_run){0}, inputs, outputs, &fault),
                     &fault, error);
}

tutti_status tutti_program_fit_ranges(tutti_program *program, const double *samples, size_t count,
                                      double margin, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, samples) && check_state(program, OPEN, &fault) &&
                         fit_ranges(program, samples, count, margin, &fault),
                     &fault, error);
}

tutti_status tutti_program_check_inputs(const tutti_program *program, const double *inputs,
                                        tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, inputs) && check_state(program, COMPILED, &fault) &&
                         check_inputs(program, inputs, &fault),
                     &fault, error);
}

tutti_status tutti_program_compile(tutti_program *program, const tutti_compile_options *options,
                                   tutti_error *error) {
    struct fault fault;
    tutti_compile_options read = *OR_DEFAULTS(options);
    bool compiled =
        REQUIRE(&fault, program) && check_state(program, OPEN, &fault) &&

        ((read.set ? read.bits == 0 : read.bits >= 1 && read.bits <= 40) ||
         fail(&fault, FAULT_INVALID, "compile for either a set, or 1 to 40 bits")) &&
        compile_program(
            program, (struct target){read.set ? &read.set->set : NULL, read.bits, read.cuts_inputs},
            &fault);
    return status_of(compiled, &fault, error);
}

const tutti_set *tutti_program_set(const tutti_program *program) {
    return program->is_compiled ? (const tutti_set *)&program->set : NULL;
}

static bool show_port(const struct port *ports, size_t count, size_t index, tutti_port *port) {
    if (index < count)
        *port = (tutti_port){ports[index].length, ports[index].range.low, ports[index].range.high,
                             ports[index].error};
    return index < count;
}

bool tutti_program_input_port(const tutti_program *program, size_t index, tutti_port *port) {
    return show_port(program->inputs.all.at, program->inputs.all.count, index, port);
}

bool tutti_program_output_port(const tutti_program *program, size_t index, tutti_port *port) {
    return show_port(program->outputs.all.at, program->outputs.all.count, index, port);
}

double tutti_program_reached_error(const tutti_program *program, tutti_node x) {
    return program->is_compiled && tutti_program_length(program, x) ? reached_error(program, x)
                                                                    : NAN;
}

tutti_program_cost tutti_program_cost_of(const tutti_program *program) {
    return program->is_compiled ? program->cost : (tutti_program_cost){0};
}

const char *tutti_program_passes(const tutti_program *program) {
    return program->is_compiled ? program->report : NULL;
}

static bool save(const tutti_program *p, const char *path, const tutti_save_options *options,
                 bool is_description, struct fault *fault) {
    return check_state(p, COMPILED | (is_description ? 0 : WHOLE), fault) &&
           write_program_file(destination_of(path, options), p, is_description, fault);
}

tutti_status tutti_program_save(const tutti_program *program, const char *path,
                                const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, path) && save(program, path, options, false, &fault),
                     &fault, error);
}

tutti_status tutti_program_save_description(const tutti_program *program, const char *path,
                                            const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, path) && save(program, path, options, true, &fault),
                     &fault, error);
}

tutti_status tutti_program_load(const char *path, const tutti_load_options *options,
                                tutti_program **program, tutti_error *error) {
    struct fault fault;
    struct reader reader;
    if (!REQUIRE(&fault, path, program))
        return status_of(false, &fault, error);
    tutti_program *loaded = open_key_material(&reader, path, FILE_PROGRAM, options, &fault)
                                ? read_program_file(&reader, &fault)
                                : NULL;
    reader_close(&reader);
    if (loaded)
        *program = loaded;
    return status_of(loaded, &fault, error);
}

bool tutti_program_is_description(const tutti_program *program) {
    return program->is_description;
}
