#include "tools/study/bench.h"
#include "sched/resources.h"
#include "tools/cli/commands.h"
#include "tools/cli/files.h"
#include "tools/cli/launch.h"
#include "tools/study/commands/machine.h"
#include "tools/study/commands/print.h"
#include "tools/study/commands/programs.h"
#include "tools/study/duel.h"
#include "tools/study/layout.h"
#include "tools/study/simulate.h"

#include <stdlib.h>

/* One combination of the lists that choose a set. Each thread count makes a case of it. */
struct entry {
    tutti_set *set;
    struct label label;
    struct subject subject;
};

struct session {
    const struct arguments *arguments;
    struct entry *entries;
    unsigned entry_count, thread_counts;
    struct bench_options options;
    json_t *report, *results;
};

static size_t most_threads(const struct arguments *arguments) {
    size_t most = 0;
    for (unsigned i = 0; i < variants_of(arguments, FLAG_THREADS); i++)
        most = number_of(arguments, FLAG_THREADS, i) > most ? number_of(arguments, FLAG_THREADS, i)
                                                            : most;
    return most;
}

/* Keys are made once, on the most threads. */
static bool make_subject(const struct session *s, struct entry *entry) {
    const struct arguments *arguments = s->arguments;
    struct fault fault;
    tutti_runtime *runtime = open_runtime(arguments, most_threads(arguments));
    if (!runtime)
        return false;
    put(s->report, "machine", machine_report(&runtime->topology));
    bool made = subject_create(
        &entry->subject, runtime, entry->set,
        given(arguments, FLAG_SEED) ? arguments->flags[FLAG_SEED].numbers : NULL, &fault);
    tutti_runtime_free(runtime);
    return made || !complain(fault.message);
}

static tutti_runtime *runtime_at(const struct session *s, unsigned index) {
    return open_runtime(s->arguments, number_of(s->arguments, FLAG_THREADS, index));
}

static struct bench_case case_of(const struct entry *entry, tutti_runtime *runtime) {
    return (struct bench_case){runtime, &entry->subject, entry->label.text};
}

static bool bench_threads(const struct session *s, const struct entry *entry, unsigned index) {
    struct fault fault;
    tutti_runtime *runtime = runtime_at(s, index);
    if (!runtime)
        return false;
    json_t *result = bench_alone(case_of(entry, runtime), s->options, &fault);
    tutti_runtime_free(runtime);
    return result ? json_array_append_new(s->results, result) == 0 : !complain(fault.message);
}

static bool bench_one_by_one(const struct session *s) {
    bool done = true;
    for (struct entry *entry = s->entries; done && entry < s->entries + s->entry_count; entry++) {
        reset_peak_resident_bytes();
        done = make_subject(s, entry);
        for (unsigned i = 0; done && i < s->thread_counts; i++)
            done = bench_threads(s, entry, i);
        subject_free(&entry->subject);
    }
    return done;
}

/* All keys are in memory at once, and each thread count has one runtime for all sets. */
static bool bench_side_by_side(const struct session *s) {
    unsigned count = s->entry_count * s->thread_counts;
    struct bench_case *cases = calloc(count, sizeof *cases);
    tutti_runtime *runtimes[MAX_LIST] = {0};
    struct fault fault;
    if (!cases)
        return !complain("out of memory");
    bool done = true;
    for (unsigned i = 0; done && i < s->entry_count; i++)
        done = make_subject(s, &s->entries[i]);
    for (unsigned i = 0; done && i < s->thread_counts; i++)
        done = (runtimes[i] = runtime_at(s, i)) != NULL;
    for (unsigned i = 0; i < count; i++)
        cases[i] = case_of(&s->entries[i / s->thread_counts], runtimes[i % s->thread_counts]);
    done = done && (bench_compare(cases, count, s->options, s->results, &fault) ||
                    !complain(fault.message));
    for (unsigned i = 0; i < s->thread_counts; i++)
        tutti_runtime_free(runtimes[i]);
    free(cases);
    return done;
}

static bool predict_result(const struct session *s, const struct machine *machine, size_t index,
                           struct fault *fault) {
    json_t *result = json_array_get(s->results, index);
    struct plan plan;
    struct simulation simulation = {.set = &s->entries[index / s->thread_counts].set->set,
                                    .plan = &plan,
                                    .threads = (unsigned)number_in(result, "threads"),
                                    .batch = s->options.batch,
                                    .isa = machine->isa};
    if (!plan_open(&plan, text_of(s->arguments, FLAG_PLAN, 0), &machine->topology,
                   &simulation.threads, fault))
        return false;
    plan.ranks = (unsigned)number_in(result, "ranks");
    json_t *simulated = simulate(&simulation, fault);
    if (!simulated)
        return false;
    add_prediction(result, simulated);
    json_decref(simulated);
    return true;
}

/* Prediction comes after all measurements, so that it adds to no peak of memory. */
static bool predict(const struct session *s) {
    struct machine machine = {0};
    struct fault fault;
    bool done = open_machine(&machine, s->arguments, true, &fault);
    if (done)
        put(json_object_get(s->report, "machine"), "costs", costs_report(&machine.topology));
    for (size_t i = 0; done && i < json_array_size(s->results); i++)
        done = predict_result(s, &machine, i, &fault);
    topology_free(&machine.topology);
    return done || !complain(fault.message);
}

static void warn_of_disturbance(const json_t *results) {
    size_t disturbed = 0;
    for (size_t i = 0; i < json_array_size(results); i++)
        disturbed += is_true_in(json_array_get(results, i), "disturbed");
    if (disturbed && launch_is_root())
        warn_that("%zu of %zu results are disturbed: their workers waited for CPUs; measure again "
                  "on a quiet machine, with no more threads than CPUs",
                  disturbed, json_array_size(results));
}

/* Every set is opened before any is run, and what was measured is printed even after a failure. */
static bool run_session(const struct session *s) {
    const struct arguments *arguments = s->arguments;
    struct fault fault;
    for (unsigned i = 0; i < s->entry_count; i++) {
        struct entry *entry = &s->entries[i];
        entry->set = open_set(arguments, i);
        if (!entry->set)
            return false;
        if (given(arguments, FLAG_PREDICT) &&
            !can_simulate_batch(&entry->set->set, s->options.batch, &fault))
            return !complain(fault.message);
        entry->label = variant_label(arguments, i, &entry->set->set);
    }
    bool done = given(arguments, FLAG_COMPARE) ? bench_side_by_side(s) : bench_one_by_one(s);
    if (done && given(arguments, FLAG_PREDICT) && launch_is_root())
        done = predict(s);
    if (json_array_size(s->results))
        (given(arguments, FLAG_JSON) ? print_json : print_results)(s->report);
    warn_of_disturbance(s->results);
    return done;
}

static void check_comparison(const struct session *s) {
    if (s->entry_count * s->thread_counts < 2)
        usage_error("--compare needs two cases or more; give a list, such as --scheme tutti,ship");
    if (s->options.runs && s->options.runs < FEWEST_PAIRS && launch_is_root())
        warn_that("a 95%% interval needs %d runs, so --compare makes that many", FEWEST_PAIRS);
}

static int run_bench(const struct arguments *arguments) {
    if (given(arguments, FLAG_PROGRAM))
        return run_program_bench(arguments);
    const char *trace_path = launch_is_root() ? text_of(arguments, FLAG_TRACE, 0) : NULL;
    struct session s = {.arguments = arguments,
                        .entry_count = set_variants(arguments),
                        .thread_counts = variants_of(arguments, FLAG_THREADS),
                        .options = {.runs = (unsigned)number_of(arguments, FLAG_RUNS, 0),
                                    .batch = batch_of(arguments)}};
    if (given(arguments, FLAG_COMPARE))
        check_comparison(&s);
    s.entries = calloc(s.entry_count, sizeof *s.entries);
    s.report = json_pack("{sn s[]}", "machine", "results");
    s.results = json_object_get(s.report, "results");
    s.options.trace = trace_path ? json_array() : NULL;
    bool allocated = s.entries && s.report;
    if (!allocated)
        complain("out of memory");
    bool done = allocated && can_write(arguments, trace_path, TEXT_TRACE) && run_session(&s) &&
                save_trace(trace_path, s.options.trace);
    for (unsigned i = 0; s.entries && i < s.entry_count; i++) {
        subject_free(&s.entries[i].subject);
        tutti_set_free(s.entries[i].set);
    }
    free(s.entries);
    json_decref(s.options.trace);
    json_decref(s.report);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command bench_command = {
    .name = "bench",
    .summary = "Measure the latency and precision of bootstraps, or of a program.\nEvery output is "
               "decrypted and "
               "checked, outside the timing.\n"
               "Under mpirun or srun, the ranks share each bootstrap.",
    .example = "tutti bench --set S13,LL13 --threads 1,2",
    .flags = FLAGS(SET_FLAGS, FLAG_PROGRAM, WORKER_FLAGS, FLAG_ALONE, FLAG_RUNS, FLAG_BATCH,
                   FLAG_COMPARE, FLAG_PREDICT, FLAG_SEED, FLAG_TRACE, FLAG_FORCE, FLAG_JSON),
    .lists = FLAGS(LIST_FLAGS),
    .required = FLAGS(FLAG_SET),
    .shared_by_ranks = true,
    .run = run_bench,
};
