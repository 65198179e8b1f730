#include "tools/study/tune.h"
#include "runtime/routines/plan_file.h"
#include "sched/clock.h"
#include "tools/cli/commands.h"
#include "tools/cli/files.h"
#include "tools/cli/stored.h"
#include "tools/study/commands/machine.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 50 };

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

/* A second Ctrl-C has its usual effect. A second SIGTERM must not: timeout(1) sends one to the
 * process and one to its group. */
static void catch_signals(void) {
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
}

struct outcome {
    const struct tuning *tuning;
    const struct set *set;
    const char *start; /* what to call the plan that the search began with */
};

static void print_outcome(FILE *file, const char *prefix, const struct outcome *outcome) {
    const struct tuning *tuning = outcome->tuning;
    const char *ending = interrupted         ? "interrupted"
                         : tuning->exhausted ? "no more to try"
                                             : "out of time";
    fprintf(file, "%s%s: %u plans tried in %.0f s; %s.\n", prefix, set_title(outcome->set).text,
            tuning->tried, seconds_since(tuning->start_nanos), ending);
    if (tuning->simulated_milliseconds > 0)
        fprintf(file,
                "%sSimulated gain over the %s plan: %.2f times, to %.2f ms at the cautious end.\n",
                prefix, outcome->start, tuning->gain, tuning->simulated_milliseconds);
    else if (tuning->gain > 1)
        fprintf(file, "%sMeasured gain over the %s plan: %.2f times.\n", prefix, outcome->start,
                tuning->gain);
    else
        fprintf(file, "%sGain 1.00: none beat the %s plan beyond noise, so it is kept.\n", prefix,
                outcome->start);
}

static void write_plan(FILE *file, const void *content) {
    const struct outcome *outcome = content;
    print_outcome(file, "# ", outcome);
    plan_print(&outcome->tuning->best, file);
}

static bool save_outcome(const struct arguments *arguments, const tutti_set *set,
                         const struct tuning *tuning) {
    const char *path = text_of(arguments, FLAG_OUTPUT, 0);
    struct outcome outcome = {tuning, &set->set,
                              given(arguments, FLAG_PLAN) ? "starting" : "default"};
    if (!save_file(path, write_plan, &outcome))
        return false;
    if (strcmp(path, "-") == 0) /* the plan's first lines have told the outcome */
        return true;
    print_outcome(stdout, "", &outcome);
    printf("Use it with --plan %s\n", path);
    return true;
}

static bool tune_here(const struct arguments *arguments, const tutti_set *set,
                      struct tuning *tuning) {
    tutti_runtime *runtime = open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0));
    if (!runtime)
        return false;
    struct subject subject;
    struct fault fault;
    bool done = subject_create(&subject, runtime, set, NULL, &fault);
    catch_signals();
    done = ((done && tune(runtime, &subject, tuning, &fault)) || !complain(fault.message)) &&
           save_outcome(arguments, set, tuning);
    subject_free(&subject);
    tutti_runtime_free(runtime);
    return done;
}

static bool tune_described(const struct arguments *arguments, const tutti_set *set,
                           struct tuning *tuning) {
    struct machine machine = {0};
    struct plan plan;
    struct fault fault;
    unsigned threads;
    catch_signals();
    bool done = open_machine(&machine, arguments, false, &fault) &&
                open_plan(&plan, &machine, arguments, 0, &threads, &fault) &&
                tune_simulated(&set->set, &plan, threads,
                               (struct progress){.report = show_progress}, tuning, &fault);
    done = (done || !complain(fault.message)) && save_outcome(arguments, set, tuning);
    topology_free(&machine.topology);
    return done;
}

static int run_tune(const struct arguments *arguments) {
    struct tuning tuning = {
        .start_nanos = clock_nanos(), .seconds = DEFAULT_SECONDS, .interrupted = &interrupted};
    if (given(arguments, FLAG_MACHINE) && given(arguments, FLAG_UNPINNED))
        usage_error("the simulator's workers are pinned, so --machine takes no --unpinned");
    if (given(arguments, FLAG_SECONDS))
        tuning.seconds = (double)number_of(arguments, FLAG_SECONDS, 0);
    if (!can_write(arguments, text_of(arguments, FLAG_OUTPUT, 0), TEXT_PLAN))
        return EXIT_FAILURE;
    const char *path = text_of(arguments, FLAG_PROGRAM, 0);
    tutti_program *program = path ? load_program(arguments, path) : NULL;
    tutti_set *named = path ? NULL : open_set(arguments, 0);
    const tutti_set *set = program ? tutti_program_set(program) : named;
    bool done = set && (given(arguments, FLAG_MACHINE) ? tune_described : tune_here)(arguments, set,
                                                                                     &tuning);
    tutti_program_free(program);
    tutti_set_free(named);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command tune_command = {
    .name = "tune",
    .summary = "Search for the fastest plan and write it to a file.\n"
               "It measures on this machine, or simulates the one that --machine describes.\n"
               "Ctrl-C or SIGTERM ends the search and keeps the best so far.",
    .example = "tutti tune --set LL13 --seconds 300 -o LL13.plan",
    .flags = FLAGS(SET_FLAGS, FLAG_PROGRAM, WORKER_FLAGS, FLAG_MACHINE, FLAG_SECONDS, RESULT_FLAGS),
    .required = FLAGS(FLAG_SET, FLAG_OUTPUT),
    .run = run_tune,
};
