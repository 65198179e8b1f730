/* Compiling and storing programs. */
#include "runtime/api/program.h"

#include "runtime/api/store.h"
#include "runtime/compiler/admission.h"
#include "runtime/compiler/compile.h"
#include "runtime/compiler/exact.h"
#include "runtime/compiler/fitting/fit.h"
#include "runtime/compiler/graph/clear.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/graph/samples.h"
#include "runtime/compiler/program_file.h"

#include <stdlib.h>

tutti_status tutti_program_create(tutti_program **program, tutti_error *error) {
    struct fault fault;
    tutti_program *empty = REQUIRE(&fault, program) ? program_create() : NULL;
    if (empty)
        *program = empty;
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
    if ((demands & OF_REALS) && is_exact(p))
        return fail(fault, FAULT_INVALID,
                    "the program is exact, so it has no ranges to fit, and its ciphertexts hold "
                    "their own batches; see docs/integers.md");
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

void tutti_program_watch(tutti_program *program,
                         void (*progress)(void *context, const char *activity, double fraction),
                         void *context) {
    if (!program->is_compiled)
        program->progress = (struct progress){progress, context, NULL};
}

static bool evaluate(const tutti_program *p, const double *inputs, double *outputs,
                     struct fault *fault) {
    if (!check_state(p, WHOLE, fault) ||
        (p->formula.forest && !check_features(p->formula.forest, inputs, 1, fault)))
        return false;
    if (p->formula.forest)
        evaluate_forest(p->formula.forest, inputs, outputs);
    return p->formula.forest ||
           (is_exact(p)
                ? fail(fault, FAULT_INVALID, "the program computes on integers; give it those")
                : evaluate_program(p, inputs, outputs, fault));
}

tutti_status tutti_program_evaluate(const tutti_program *program, const double *inputs,
                                    double *outputs, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, inputs, outputs) &&
                         evaluate(program, inputs, outputs, &fault),
                     &fault, error);
}

static bool check_fitting(const tutti_program *p, struct leeway leeway, struct fault *fault) {
    if (!check_state(p, OPEN | OF_REALS, fault))
        return false;
    if (p->is_normalised)
        return fail(fault, FAULT_INVALID, "the program is fitted already; build another");
    if (!(leeway.margin >= 0 && leeway.margin <= 100))
        return fail(fault, FAULT_INVALID, "the margin is from 0 to 100, not %g", leeway.margin);
    return (leeway.refusals >= 0 && leeway.refusals <= 0.5) ||
           fail(fault, FAULT_INVALID, "the share of refusals is from 0 to 0.5, not %g",
                leeway.refusals);
}

tutti_status tutti_program_fit_ranges(tutti_program *program, const double *samples, size_t count,
                                      double margin, tutti_error *error) {
    struct fault fault;
    struct leeway leeway = {0, margin};
    return status_of(REQUIRE(&fault, program, samples) && check_fitting(program, leeway, &fault) &&
                         fit_ranges(program, samples, count, leeway, &fault),
                     &fault, error);
}

tutti_status tutti_program_fit(tutti_program *program, const double *samples, size_t count,
                               const tutti_fit_options *options, tutti_error *error) {
    struct fault fault;
    tutti_fit_options read = *OR_DEFAULTS(options);
    struct leeway leeway = read.has_margin
                               ? (struct leeway){0, read.margin}
                               : (struct leeway){read.refusals != 0 ? read.refusals : 0.005, 0};
    return status_of(REQUIRE(&fault, program, samples) && check_fitting(program, leeway, &fault) &&
                         (program->outputs.all.count ||
                          fail(&fault, FAULT_INVALID, "the program has no output; mark one")) &&
                         fit_program(program, samples, count, leeway, &fault),
                     &fault, error);
}

tutti_status tutti_program_check_inputs(const tutti_program *program, const double *inputs,
                                        tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, inputs) && check_state(program, COMPILED, &fault) &&
                         (is_exact(program) || check_inputs(program, inputs, &fault)),
                     &fault, error);
}

static bool check_target(const tutti_program *p, struct target t, struct fault *fault) {
    if (p->texts.column_count && p->texts.column_count != total_length(&p->inputs))
        return fail(fault, FAULT_INVALID,
                    "an input was added after the columns were named; name them last");
    if (is_exact(p))
        return true;
    if (t.agreement != 0 && !t.set && t.bits == 0)
        return (t.agreement >= 0.5 && t.agreement < 1) ||
               fail(fault, FAULT_INVALID, "the agreement is at least 0.5 and below 1, not %g",
                    t.agreement);
    return (t.agreement == 0 && (t.set ? t.bits == 0 : t.bits >= 1 && t.bits <= 40)) ||
           fail(fault, FAULT_INVALID, "compile for either a set, or 1 to 40 bits, or an agreement");
}

tutti_status tutti_program_compile(tutti_program *program, const tutti_compile_options *options,
                                   tutti_error *error) {
    struct fault fault;
    tutti_compile_options read = *OR_DEFAULTS(options);
    struct target target = {
        read.set ? &read.set->set : NULL, read.bits,   read.agreement, read.cuts_inputs,
        read.batch ? read.batch : 1,      read.threads};
    return status_of(
        REQUIRE(&fault, program) && check_state(program, OPEN, &fault) &&
            check_target(program, target, &fault) &&
            (is_exact(program) ? compile_exact : compile_program)(program, target, &fault),
        &fault, error);
}

const tutti_set *tutti_program_set(const tutti_program *program) {
    return program->is_compiled ? (const tutti_set *)&program->set : NULL;
}

double tutti_program_reached_error(const tutti_program *program, tutti_node x) {
    return program->is_compiled && x && x <= program->terms.count ? reached_error(program, x) : NAN;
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
