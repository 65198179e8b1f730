/* Running a program on the ciphertexts of one row. */
#include "runtime/api/checks.h"
#include "runtime/api/integers.h"
#include "runtime/api/program.h"
#include "runtime/compiler/binding.h"
#include "runtime/executor/execute.h"
#include "runtime/io/compact.h"
#include "runtime/nodes/judgement.h"

#include <stdlib.h>
#include <string.h>

bool require_one_row(const tutti_program *p, struct fault *fault) {
    return p->rows == 1 ||
           fail(fault, FAULT_INVALID,
                "the program takes %u rows at a time, and so only batches; encrypt a table of rows "
                "as a batch (tutti_batch_encrypt in C), or compile the program for one row",
                p->rows);
}

bool check_runnable(const tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
                    struct fault *fault) {
    if (runtime->transport.ranks > 1)
        return fail(fault, FAULT_INVALID, "ranks do not share a program; run it in one process");
    if (!sets_share_ciphertexts(&keys->lineage.set, &p->set))
        return fail(fault, FAULT_MISMATCH,
                    "the keys are for %s, but the program for %s, with other primes; make keys for "
                    "this program",
                    set_title(&keys->lineage.set).text, set_title(&p->set).text);
    return !p->needs.bootstrap || can_bootstrap(keys) ||
           blame_missing_key(keys, (struct key_id){0}, true, fault);
}

static bool check_units(const tutti_ciphertext *x, const struct unit *units, size_t index,
                        struct fault *fault) {
    if (!units)
        return !x->units || fail(fault, FAULT_MISMATCH,
                                 "input %zu has the units of another program; encrypt it for this "
                                 "program, or compile the two as one",
                                 index);
    return (x->units && memcmp((const char *)x->units, (const char *)units,
                               x->facts.count * sizeof *units) == 0) ||
           fail(fault, FAULT_MISMATCH,
                "input %zu lacks the units that the program gives its values; encrypt it for the "
                "program: with --program, Client(program) in Python, or tutti_program_encrypt in C",
                index);
}

static bool check_slots(const struct set *set, const struct facts *facts, struct port port,
                        size_t index, struct fault *fault) {
    struct range range = facts->values.range;
    double room = 1e-9 * magnitude_of(port.range);
    if (facts->witness > 0)
        return blame_lost_witness("another program", fault);
    if (facts->level < port.level)
        return fail(fault, FAULT_LEVEL,
                    "input %zu has spent a level that the program needs: it has %u left, and not "
                    "%u; give a fresh or bootstrapped ciphertext",
                    index, facts->level - set->entry_level, port.level - set->entry_level);
    if (facts->padding != PADDING_ZERO)
        return fail(fault, FAULT_LEVEL,
                    "input %zu has filled its unused slots; give a fresh ciphertext, or clear them "
                    "by a product with plain ones",
                    index);
    return facts->trust != RANGE_BINDING ||
           (range.low >= port.range.low - room && range.high <= port.range.high + room) ||
           fail(fault, FAULT_MISMATCH,
                "input %zu has the range [%g, %g], but the program takes [%g, %g]; encrypt it for "
                "the program, or with that range",
                index, range.low, range.high, port.range.low, port.range.high);
}

static bool check_input(const tutti_keys *keys, const tutti_program *p, const tutti_ciphertext *x,
                        size_t index, struct fault *fault) {
    struct port port = p->inputs.all.at[index];
    if (!check_lineage(x, &keys->lineage, "keys are", fault) ||
        (x->facts.defect != DEFECT_TOO_SMALL && !require_no_defect(&x->facts, fault)))
        return false;
    if (x->facts.count != port.length)
        return fail(fault, FAULT_MISMATCH, "input %zu has %zu value%s, but the program takes %u",
                    index, x->facts.count, plural(x->facts.count), port.length);
    return check_units(x, units_of_port(&p->inputs, index), index, fault) &&
           check_slots(&keys->lineage.set, &x->facts, port, index, fault);
}

static bool execute_code(tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
                         struct binding binding, struct fault *fault) {
    struct nodes list = {.set = &keys->lineage.set, .fault = fault};
    bind_program(p, binding, &list);
    return execute(runtime, keys, &list);
}

/* Each output then drops the low bits that its stated error has room for. */
static bool compute(tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
                    struct binding binding, struct fault *fault) {
    const struct ring *ring = borrow_ring(runtime, &keys->lineage.set, fault);
    struct rounder rounder;
    if (!ring)
        return false;
    bool done =
        rounder_open(&rounder, ring, fault) && execute_code(runtime, keys, p, binding, fault);
    for (size_t i = 0; done && i < p->outputs.all.count; i++)
        drop_low_bits(&rounder, binding.outputs[i], p->outputs.all.at[i].error);
    rounder_close(&rounder);
    return return_ring(ring, done);
}

/* The units are copied first, so that a failure leaves the outputs as they were. */
static bool compute_with_units(tutti_runtime *runtime, const tutti_keys *keys,
                               const tutti_program *p, struct binding binding,
                               struct fault *fault) {
    size_t count = p->outputs.all.count;
    struct unit **units = calloc(count, sizeof(struct unit *));
    bool done = units || out_of_memory(fault, "a program's outputs");
    for (size_t i = 0; done && i < count; i++)
        done = copy_units(units_of_port(&p->outputs, i), p->outputs.all.at[i].length, &units[i],
                          fault);
    done = done && compute(runtime, keys, p, binding, fault);
    for (size_t i = 0; units && i < count; i++)
        if (done)
            binding.outputs[i]->units = units[i];
        else
            free(units[i]);
    free(units);
    return done;
}

static bool run(tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
                struct binding binding, size_t input_count, size_t output_count,
                struct fault *fault) {
    if (input_count != p->inputs.all.count || output_count != p->outputs.all.count)
        return fail(fault, FAULT_INVALID,
                    "the program has %zu input%s and %zu output%s, not %zu and %zu",
                    p->inputs.all.count, plural(p->inputs.all.count), p->outputs.all.count,
                    plural(p->outputs.all.count), input_count, output_count);
    if (!check_runnable(runtime, keys, p, fault) ||
        !check_ciphertexts("tutti_program_run", binding.inputs, input_count, binding.outputs,
                           output_count, fault))
        return false;
    if (is_exact(p))
        return run_on_words(runtime, keys, &p->formula, binding.inputs, binding.outputs, fault);
    for (size_t i = 0; i < input_count; i++)
        if (!check_input(keys, p, binding.inputs[i], i, fault))
            return false;
    return (p->outputs.units ? compute_with_units : compute)(runtime, keys, p, binding, fault);
}

tutti_status tutti_program_run(tutti_runtime *runtime, const tutti_keys *keys,
                               const tutti_program *program, const tutti_ciphertext *const *inputs,
                               size_t input_count, tutti_ciphertext *const *outputs,
                               size_t output_count, tutti_error *error) {
    struct fault fault;
    bool done = REQUIRE(&fault, runtime, keys, program, inputs, outputs) &&
                check_state(program, COMPILED | WHOLE, &fault) &&
                require_one_row(program, &fault) &&
                run(runtime, keys, program, (struct binding){inputs, outputs, &keys->rotations},
                    input_count, output_count, &fault);
    return status_of(done, &fault, error);
}
