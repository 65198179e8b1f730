/* Compiling, running and storing programs. */
#include "runtime/api/store.h"
#include "runtime/compiler/admission.h"
#include "runtime/compiler/binding.h"
#include "runtime/compiler/compile.h"
#include "runtime/compiler/graph/clear.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/graph/samples.h"
#include "runtime/compiler/program_file.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/judgement.h"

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

enum demand { BUILT = 0, OPEN = 1, COMPILED = 2, WHOLE = 4 };

static bool check_state(const tutti_program *p, unsigned demands, struct fault *fault) {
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

static bool check_keys(const tutti_keys *keys, const tutti_program *p, struct fault *fault) {
    if (!sets_share_ciphertexts(&keys->lineage.set, &p->set))
        return fail(fault, FAULT_MISMATCH,
                    "the keys are for %s, but the program for %s, with other primes; make keys for "
                    "this program",
                    set_title(&keys->lineage.set).text, set_title(&p->set).text);
    return !p->needs.bootstrap || can_bootstrap(keys) ||
           blame_missing_key(keys, (struct key_id){0}, true, fault);
}

static bool check_input(const tutti_keys *keys, const tutti_ciphertext *x, size_t index,
                        struct port port, struct fault *fault) {
    struct range range = x->facts.values.range;
    double room = 1e-9 * magnitude_of(port.range);
    if (!check_lineage(x, &keys->lineage, "keys are", fault) ||
        (x->facts.defect != DEFECT_TOO_SMALL && !require_no_defect(&x->facts, fault)))
        return false;
    if (x->facts.witness > 0)
        return blame_lost_witness("another program", fault);
    if (x->facts.count != port.length)
        return fail(fault, FAULT_MISMATCH, "input %zu has %zu value%s, but the program takes %u",
                    index, x->facts.count, plural(x->facts.count), port.length);
    if (x->facts.level != keys->lineage.set.exit_level || x->facts.padding != PADDING_ZERO)
        return fail(fault, FAULT_LEVEL,
                    "input %zu has spent a level, or filled its unused slots; give a fresh or "
                    "bootstrapped ciphertext",
                    index);
    return x->facts.trust != RANGE_BINDING ||
           (range.low >= port.range.low - room && range.high <= port.range.high + room) ||
           fail(fault, FAULT_MISMATCH,
                "input %zu has the range [%g, %g], but the program takes [%g, %g]; encrypt it for "
                "the program, or with that range",
                index, range.low, range.high, port.range.low, port.range.high);
}

static bool run(tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
                struct binding binding, size_t input_count, size_t output_count,
                struct fault *fault) {
    struct nodes list = {.set = &keys->lineage.set, .fault = fault};
    if (input_count != p->inputs.all.count || output_count != p->outputs.all.count)
        return fail(fault, FAULT_INVALID,
                    "the program has %zu input%s and %zu output%s, not %zu and %zu",
                    p->inputs.all.count, plural(p->inputs.all.count), p->outputs.all.count,
                    plural(p->outputs.all.count), input_count, output_count);
    if (runtime->transport.ranks > 1)
        return fail(fault, FAULT_INVALID, "ranks do not share a program; run it in one process");
    if (!check_keys(keys, p, fault) ||
        !check_ciphertexts("tutti_program_run", binding.inputs, input_count, binding.outputs,
                           output_count, fault))
        return false;
    for (size_t i = 0; i < input_count; i++)
        if (!check_input(keys, binding.inputs[i], i, p->inputs.all.at[i], fault))
            return false;
    bind_program(p, binding, &list);
    return execute(runtime, keys, &list);
}

tutti_status tutti_program_run(tutti_runtime *runtime, const tutti_keys *keys,
                               const tutti_program *program, const tutti_ciphertext *const *inputs,
                               size_t input_count, tutti_ciphertext *const *outputs,
                               size_t output_count, tutti_error *error) {
    struct fault fault;
    bool done = REQUIRE(&fault, runtime, keys, program, inputs, outputs) &&
                check_state(program, COMPILED | WHOLE, &fault) &&
                run(runtime, keys, program, (struct binding){inputs, outputs, &keys->rotations},
                    input_count, output_count, &fault);
    return status_of(done, &fault, error);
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
