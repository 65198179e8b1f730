#include "tools/study/commands/programs.h"

#include "runtime/batch/head.h"
#include "tools/cli/files.h"
#include "tools/cli/launch.h"
#include "tools/cli/stored.h"
#include "tools/study/commands/machine.h"
#include "tools/study/commands/print.h"
#include "tools/study/programs.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { USUAL_RUNS = 5 };

/* A line for each input or output, however many ciphertexts it has. */
static void print_vectors(const tutti_program *p, bool are_outputs) {
    bool (*port_at)(const tutti_program *, size_t, tutti_port *) =
        are_outputs ? tutti_program_output_port : tutti_program_input_port;
    tutti_port all, next;
    for (size_t first = 0, end = 1; port_at(p, first, &all); first = end++) {
        for (; port_at(p, end, &next) && next.vector == all.vector; end++)
            all = (tutti_port){all.length + next.length, fmin(all.low, next.low),
                               fmax(all.high, next.high), fmax(all.error, next.error), all.vector};
        printf(are_outputs ? "output %-5zu " : "input %-6zu ", all.vector);
        tutti_type type =
            (are_outputs ? tutti_program_output_type : tutti_program_input_type)(p, first);
        if (is_exact(p)) {
            printf("%zu of %s\n", all.length, type ? tutti_type_name(type) : "real numbers");
            continue;
        }
        printf("%zu value%s in [%.6g, %.6g]", all.length, plural(all.length), all.low, all.high);
        if (end - first > 1)
            printf(", in %zu ciphertexts", end - first);
        if (are_outputs)
            printf(", predicted within %.2g", all.error);
        putchar('\n');
    }
}

/* A name comes from a file, and must not steer the terminal. */
static void print_names(const tutti_program *p) {
    enum { SHOWN = 8, LONGEST = 60 };
    size_t count = 0;
    for (const char *name; (name = tutti_program_column(p, count)); count++) {
        if (count < SHOWN)
            fputs(count ? ", " : "columns      ", stdout);
        for (size_t i = 0; count < SHOWN && name[i] && i < LONGEST; i++)
            putchar(iscntrl((unsigned char)name[i]) ? '?' : name[i]);
    }
    if (count > SHOWN)
        printf(" and %zu more", count - SHOWN);
    if (count)
        putchar('\n');
}

static void print_validity(tutti_program_validity v) {
    printf("ranges       %s", v.is_proved     ? "proved for all inputs within theirs"
                              : v.has_witness ? "fitted; a witness refuses a row that leaves them"
                                              : "fitted or stated, with no witness");
    if (v.refusals > 0)
        printf("; up to about %.2g%% of rows like the samples are refused", 100 * v.refusals);
    printf("\nerrors       %s", v.is_error_proved ? "proved" : "from trials");
    if (v.undecided > 0)
        printf(", except that a step is undecided within %.2g of 0", v.undecided);
    putchar('\n');
}

void print_program(const tutti_program *p) {
    if (p->is_description)
        puts("nodes        none; this is a description for clients");
    else if (p->formula.forest)
        printf("trees        %u, with %u leaves\n", p->formula.forest->shape.trees,
               p->formula.forest->shape.leaves);
    else
        printf("nodes        %zu\n", p->terms.count + p->formula.terms.count);
    printf("program      %016" PRIx64 "\n", program_digest(p));
    printf("rows         %u in each run, for batches of %zu\n", p->rows,
           tutti_program_batch_size(p));
    print_names(p);
    print_vectors(p, false);
    print_vectors(p, true);
    if (!is_exact(p))
        print_validity(tutti_program_validity_of(p));
    printf("bootstraps   %zu\n", p->cost.bootstraps);
    printf("keys         %s as a file, with %zu for rotations\n",
           size_text((double)p->cost.key_bytes).text, p->cost.rotation_keys);
    printf("predicted    %.3g ms for a run on one typical core, in %s of memory\n",
           p->cost.milliseconds, size_text((double)p->cost.memory_bytes).text);
}

static void print_program_results(const json_t *report) {
    size_t i;
    const char *stage;
    json_t *result, *milliseconds;
    json_array_foreach (json_object_get(report, "results"), i, result) {
        const json_t *latency = json_object_get(result, "latency_ms"),
                     *range = json_object_get(result, "latency_range_ms");
        printf("threads %.0f, bootstraps %.0f: ", number_in(result, "threads"),
               number_in(result, "bootstraps"));
        if (range)
            printf("simulated %.2f to %.2f ms\n", number_in(range, "hopeful"),
                   number_in(range, "cautious"));
        else
            printf("min %.2f ms, median %.2f, first run %.2f; worst error %.2g%s\n",
                   number_in(latency, "min"), number_in(latency, "median"),
                   number_in(result, "first_run_ms"), number_in(result, "worst_error"),
                   is_true_in(result, "disturbed") ? "; DISTURBED" : "");
        if (!range && number_in(result, "refused_rows") > 0)
            printf("    uniform rows are unlike the samples, and %.0f were refused\n",
                   number_in(result, "refused_rows"));
        json_object_foreach (json_object_get(result, "stages_ms"), stage, milliseconds)
            printf("    %-8s %9.2f\n", stage, json_number_value(milliseconds));
    }
}

struct program_study {
    const struct arguments *arguments;
    tutti_program *program;
    json_t *report, *trace;
};

static bool add_result(const struct program_study *s, json_t *result, const struct fault *fault) {
    return result ? json_array_append_new(json_object_get(s->report, "results"), result) == 0
                  : !complain(fault->message);
}

static bool simulate_all(const struct program_study *s) {
    struct machine machine = {0};
    struct fault fault;
    bool done = open_machine(&machine, s->arguments, true, &fault) || !complain(fault.message);
    if (done)
        put(s->report, "machine", machine_report(&machine.topology));
    for (unsigned i = 0; done && i < variants_of(s->arguments, FLAG_THREADS); i++) {
        struct plan plan;
        unsigned threads;
        done = add_result(s,
                          open_plan(&plan, &machine, s->arguments, i, &threads, &fault)
                              ? simulate_program(s->program, &plan, threads, s->trace, &fault)
                              : NULL,
                          &fault);
    }
    topology_free(&machine.topology);
    return done;
}

static bool bench_threads(const struct program_study *s, unsigned index) {
    const struct arguments *a = s->arguments;
    tutti_keygen_options options = {.program = s->program,
                                    .test_seed =
                                        given(a, FLAG_SEED) ? a->flags[FLAG_SEED].numbers : NULL};
    tutti_secret *secret = NULL;
    tutti_keys *keys = NULL;
    tutti_error error;
    struct fault fault;
    tutti_runtime *runtime = open_runtime(a, number_of(a, FLAG_THREADS, index));
    bool done = runtime && check_status(tutti_keygen(runtime, tutti_program_set(s->program),
                                                     &options, &secret, &keys, &error),
                                        &error);
    struct program_bench bench = {
        s->program, secret, keys,
        given(a, FLAG_RUNS) ? (unsigned)number_of(a, FLAG_RUNS, 0) : USUAL_RUNS, s->trace};
    if (done)
        put(s->report, "machine", machine_report(&runtime->topology));
    done = done && add_result(s, bench_program(&bench, runtime, &fault), &fault);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
    tutti_runtime_free(runtime);
    return done;
}

static bool bench_all(const struct program_study *s) {
    bool done =
        !has_other_ranks(s->arguments) || !complain("ranks do not share a program; give --alone");
    for (unsigned i = 0; done && i < variants_of(s->arguments, FLAG_THREADS); i++)
        done = bench_threads(s, i);
    return done;
}

static int study(const struct arguments *arguments, bool (*work)(const struct program_study *s)) {
    const char *path = text_of(arguments, FLAG_PROGRAM, 0),
               *trace_path = text_of(arguments, FLAG_TRACE, 0);
    struct program_study s = {
        arguments,
        can_write(arguments, trace_path, TEXT_TRACE) ? load_program(arguments, path) : NULL,
        json_pack("{sn s[]}", "machine", "results"), trace_path ? json_array() : NULL};
    bool done = s.program &&
                (!s.program->is_description ||
                 !complain_that("'%s' is only a description; give the program itself", path)) &&
                (!is_exact(s.program) ||
                 !complain_that("'%s' is exact, and only a program of real numbers can be studied",
                                path)) &&
                work(&s);
    if (done)
        (given(arguments, FLAG_JSON) ? print_json : print_program_results)(s.report);
    done = done && save_trace(trace_path, s.trace);
    json_decref(s.trace);
    json_decref(s.report);
    tutti_program_free(s.program);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_program_bench(const struct arguments *arguments) {
    return study(arguments, bench_all);
}

int run_program_simulation(const struct arguments *arguments) {
    return study(arguments, simulate_all);
}
