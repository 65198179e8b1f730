/* Running a program on the ciphertexts of one row. */
#include "runtime/api/checks.h"
#include "runtime/api/program.h"
#include "runtime/compiler/binding.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/judgement.h"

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
