#include "tools/study/simulate.h"
#include "tools/cli/files.h"
#include "tools/study/commands/machine.h"
#include "tools/study/commands/print.h"
#include "tools/study/commands/programs.h"
#include "tools/study/layout.h"

#include <stdlib.h>

static bool simulate_set(const struct arguments *arguments, const struct machine *machine,
                         unsigned variant, json_t *results, json_t *trace) {
    tutti_set *set = open_set(arguments, variant);
    unsigned counts = variants_of(arguments, FLAG_THREADS);
    bool done = set != NULL;
    for (unsigned i = 0; done && i < counts; i++) {
        struct fault fault;
        struct plan plan;
        struct simulation simulation = {&set->set,           &plan,        0,
                                        batch_of(arguments), machine->isa, trace};
        show_progress(NULL, "simulating",
                      (double)(variant * counts + i) / (set_variants(arguments) * counts));
        bool planned = open_plan(&plan, machine, arguments, i, &simulation.threads, &fault);
        plan.ranks = (unsigned)number_of(arguments, FLAG_RANKS, 0);
        json_t *result = planned ? simulate(&simulation, &fault) : NULL;
        if (result)
            put(result, "label", json_text(variant_label(arguments, variant, &set->set).text));
        done = result ? json_array_append_new(results, result) == 0 : !complain(fault.message);
    }
    tutti_set_free(set);
    return done;
}

static bool simulate_all(const struct arguments *arguments, const struct machine *machine,
                         const char *trace_path) {
    json_t *report =
        json_pack("{so s[]}", "machine", machine_report(&machine->topology), "results");
    json_t *trace = trace_path ? json_array() : NULL;
    bool done = true;
    put(json_object_get(report, "machine"), "costs", costs_report(&machine->topology));
    for (unsigned variant = 0; done && variant < set_variants(arguments); variant++)
        done = simulate_set(arguments, machine, variant, json_object_get(report, "results"), trace);
    show_progress(NULL, "simulating", 1);
    if (done)
        (given(arguments, FLAG_JSON) ? print_json : print_results)(report);
    done = done && save_trace(trace_path, trace);
    json_decref(trace);
    json_decref(report);
    return done;
}

static int run_simulate(const struct arguments *arguments) {
    if (given(arguments, FLAG_PROGRAM))
        return run_program_simulation(arguments);
    struct machine machine = {0};
    const char *trace_path = text_of(arguments, FLAG_TRACE, 0);
    struct fault fault;
    bool done = can_write(arguments, trace_path, TEXT_TRACE) &&
                (open_machine(&machine, arguments, true, &fault) || !complain(fault.message)) &&
                simulate_all(arguments, &machine, trace_path);
    topology_free(&machine.topology);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command simulate_command = {
    .name = "simulate",
    .summary = "Predict the latency on this machine or a described one, without keys.\n"
               "The real graph goes through the real planner; nothing is bootstrapped.",
    .example = "tutti simulate --set S13,LL13 --threads 32,192 --machine xeon-6975p",
    .flags = FLAGS(SET_FLAGS, FLAG_PROGRAM, MACHINE_FLAGS, FLAG_RANKS, FLAG_BATCH, FLAG_TRACE,
                   FLAG_FORCE, FLAG_JSON),
    .lists = FLAGS(LIST_FLAGS),
    .required = FLAGS(FLAG_SET),
    .run = run_simulate,
};
