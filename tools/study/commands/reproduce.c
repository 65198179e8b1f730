#include "sched/clock.h"
#include "tools/cli/commands.h"
#include "tools/study/calibrate.h"
#include "tools/study/machines.h"
#include "tools/study/reproduce/agenda.h"
#include "tools/study/reproduce/plots.h"
#include "tools/study/reproduce/runner.h"
#include "tools/study/reproduce/tables.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

_Static_assert((int)MAX_LIST <= (int)MAX_CHOICES, "a campaign holds every value of a flag");

static volatile sig_atomic_t interrupted;

static void note_interruption(int signal) {
    (void)signal;
    interrupted = true;
}

/* The first signal ends the run after the current job, and the second at once. */
static void catch_interruptions(void) {
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/* Returns a bit for each table that was chosen. */
static uint32_t chosen_tables(const struct arguments *arguments) {
    uint32_t chosen = arguments->operand_count ? 0 : UINT32_MAX;
    for (unsigned i = 0; i < arguments->operand_count; i++) {
        unsigned t = 0;
        while (tables[t] && strcasecmp(tables[t]->name, arguments->operands[i]) != 0)
            t++;
        if (!tables[t])
            usage_error("there is no table '%s'; tutti reproduce --list names them",
                        arguments->operands[i]);
        chosen |= 1U << t;
    }
    return chosen;
}

struct duration {
    char text[24];
};

static struct duration duration(double seconds) {
    struct duration shown;
    snprintf(shown.text, sizeof shown.text, seconds < 100 ? "%.0f s" : "%.0f min",
             ceil(seconds < 100 ? seconds : seconds / 60));
    return shown;
}

static void print_workload(struct workload workload) {
    printf(" %8u %9u %8s %10s\n", workload.jobs[MEASURED], workload.jobs[SIMULATED],
           duration(workload.seconds).text,
           workload.jobs[MEASURED] ? size_text(workload.peak_bytes).text : "-");
}

static void print_list(const struct campaign *campaign, uint32_t chosen) {
    printf("Predicted for %s\n\n%-52s %8s %9s %8s %10s\n", campaign->host->model, "table",
           "measured", "simulated", "time", "memory");
    for (unsigned t = 0; tables[t]; t++)
        if (chosen >> t & 1) {
            printf("%-13s %-38s", tables[t]->name, tables[t]->title);
            print_workload(workload_of(campaign, 1U << t));
        }
    printf("%-52s", "all, with shared cells counted once");
    print_workload(workload_of(campaign, chosen));
}

static void print_schedule(const struct campaign *campaign) {
    unsigned saved = 0, beyond = 0;
    printf("%-52s %8s %9s %8s %10s\n", "schedule", "measured", "simulated", "time", "memory");
    for (size_t i = 0; i < campaign->experiments.count; i++) {
        const struct experiment *experiment = campaign->experiments.at[i];
        struct workload workload = {0};
        workload_add(&workload, experiment, UINT32_MAX);
        if (workload.jobs[MEASURED] + workload.jobs[SIMULATED]) {
            printf("%-52s", experiment->title);
            print_workload(workload);
        }
        for (size_t j = 0; j < experiment->jobs.count; j++) {
            const struct job *job = &experiment->jobs.at[j];
            saved += job->result && !job->pending;
            beyond += job->pending && !job->in_budget;
        }
    }
    printf("%-52s", "all");
    print_workload(workload_of(campaign, UINT32_MAX));
    printf("cells already saved: %u; beyond --minutes: %u\n\n", saved, beyond);
    fflush(stdout);
}

static void report_job(const struct experiment *experiment, const struct job *job) {
    printf("%s, T=%u: %s%s\n", experiment->title, job->threads,
           *job->note ? job->note : source_names[job->source],
           job_was_disturbed(job) ? ", but disturbed" : "");
    fflush(stdout);
}

static bool plan_campaign(struct campaign *campaign, uint32_t chosen, struct topology *host,
                          struct fault *fault) {
    for (unsigned t = 0; tables[t]; t++)
        if (chosen >> t & 1)
            json_decref(render_table(campaign, t));
    return (!campaign->experiments.count || !topology_is_this_machine(host) ||
            calibrate(host, campaign->isa, fault)) &&
           agenda_plan(campaign, fault);
}

static bool write_outputs(struct campaign *campaign, uint32_t chosen, const struct folder *folder,
                          struct fault *fault) {
    bool saved = save_plot_script(folder, fault), has_plots = false;
    for (unsigned t = 0; saved && tables[t]; t++)
        if (chosen >> t & 1) {
            json_t *sheet = render_table(campaign, t);
            saved = folder_save_sheet(folder, sheet, fault);
            has_plots |= tables[t]->is_plotted;
            json_decref(sheet);
        }
    if (!saved || !has_plots || draw_plots(folder, fault))
        return saved;
    if (fault->kind == FAULT_UNSUPPORTED)
        fprintf(stderr, "tutti: warning: %s\n", fault->message);
    return fault->kind == FAULT_UNSUPPORTED;
}

static void report_disturbed(const struct campaign *campaign) {
    unsigned count = 0;
    for (size_t i = 0; i < campaign->experiments.count; i++)
        for (size_t j = 0; j < campaign->experiments.at[i]->jobs.count; j++)
            count += job_was_disturbed(&campaign->experiments.at[i]->jobs.at[j]);
    if (count)
        printf("Cells disturbed by other work: %u. Run again on a quiet machine to redo them.\n",
               count);
}

static bool run_campaign(struct runner *runner, uint32_t chosen, struct fault *fault) {
    folder_resume(runner->folder, runner->campaign);
    agenda_economise(runner->campaign, runner_seconds_left(runner));
    agenda_fit(runner->campaign, runner_seconds_left(runner));
    catch_interruptions();
    print_schedule(runner->campaign);
    if (!runner_run(runner, fault) ||
        !write_outputs(runner->campaign, chosen, runner->folder, fault))
        return false;
    printf("\nThe tables are in %s, after %s.\n", runner->folder->path,
           duration(seconds_since(runner->began)).text);
    if (runner->left_out)
        printf("Cells left out: %u. Run again to add them.\n", runner->left_out);
    report_disturbed(runner->campaign);
    if (runner->failures)
        return fail(fault, FAULT_SYSTEM, "cells failed: %u; the tables' notes say why",
                    runner->failures);
    return !interrupted || !runner->left_out ||
           fail(fault, FAULT_SYSTEM, "interrupted; the same command resumes");
}

static bool reproduce(const struct arguments *arguments, struct campaign *campaign, uint32_t chosen,
                      struct topology *host, struct fault *fault) {
    const char *path = text_of(arguments, FLAG_FOLDER, 0);
    struct folder folder;
    struct runner runner = {
        .campaign = campaign,
        .folder = &folder,
        .began = clock_nanos(),
        .budget_seconds = given(arguments, FLAG_MINUTES)
                              ? 60 * (double)number_of(arguments, FLAG_MINUTES, 0)
                              : INFINITY,
        .interrupted = &interrupted,
        .report = report_job,
    };
    bool done = folder_open(&folder, path ? path : "results", campaign, fault) &&
                plan_campaign(campaign, chosen, host, fault) &&
                run_campaign(&runner, chosen, fault);
    folder_close(&folder);
    return done;
}

static bool list(struct campaign *campaign, uint32_t chosen, struct topology *host,
                 struct fault *fault) {
    if (!plan_campaign(campaign, chosen, host, fault))
        return false;
    print_list(campaign, chosen);
    return true;
}

/* --list describes a run on the machine that --machine names, if any. A real run only simulates on
 * that machine. */
static bool open_machines(const struct arguments *arguments, struct topology *host,
                          struct topology *server, struct fault *fault) {
    const char *path = text_of(arguments, FLAG_MACHINE, 0);
    bool lists = given(arguments, FLAG_LIST);
    return topology_named(host, lists ? path : NULL, fault) &&
           topology_named(server, path && !lists ? path : PAPER_MACHINE, fault);
}

static bool take_lists(const struct arguments *arguments, struct campaign *campaign) {
    for (unsigned i = 0; i < arguments->flags[FLAG_THREADS].count; i++)
        campaign->threads.at[campaign->threads.count++] =
            (unsigned)number_of(arguments, FLAG_THREADS, i);
    for (unsigned i = 0; i < arguments->flags[FLAG_SET].count; i++) {
        tutti_set *set = open_set(arguments, i);
        if (!set)
            return false;
        tutti_set_free(set);
        campaign->sets.at[campaign->sets.count++] = text_of(arguments, FLAG_SET, i);
    }
    return true;
}

static int run_reproduce(const struct arguments *arguments) {
    uint32_t chosen = chosen_tables(arguments);
    struct topology host = {0}, server = {0};
    struct campaign campaign = {.host = &host,
                                .server = &server,
                                .quick = given(arguments, FLAG_QUICK),
                                .progress = {show_progress, NULL}};
    struct fault fault;
    if (given(arguments, FLAG_LIST) &&
        (given(arguments, FLAG_FOLDER) || given(arguments, FLAG_MINUTES)))
        usage_error("--list runs nothing; give it without --folder and --minutes");
    if (!take_lists(arguments, &campaign))
        return EXIT_FAILURE;
    bool done =
        isa_from_name(text_of(arguments, FLAG_ISA, 0), &campaign.isa, &fault) &&
        open_machines(arguments, &host, &server, &fault) &&
        (given(arguments, FLAG_LIST) ? list(&campaign, chosen, &host, &fault)
                                     : reproduce(arguments, &campaign, chosen, &host, &fault));
    campaign_free(&campaign);
    topology_free(&server);
    topology_free(&host);
    return done ? EXIT_SUCCESS : complain(fault.message);
}

const struct command reproduce_command = {
    .name = "reproduce",
    .summary = "Make the papers' tables and figures on this machine.\n"
               "Without names, make them all. --set and --threads replace the tables' own.\n"
               "Those named fhew-* are of the paper on gates, and always take one thread.\n"
               "Thread counts beyond this machine's are simulated, on the paper's server\n"
               "or on --machine. With --list, --machine is where the run would be.",
    .operands = "[TABLE...]",
    .example = "tutti reproduce table6 figure1 --minutes 30 --folder results",
    .flags = FLAGS(FLAG_SET, FLAG_INSECURE, FLAG_THREADS, FLAG_ISA, FLAG_MACHINE, FLAG_MINUTES,
                   FLAG_QUICK, FLAG_LIST, FLAG_FOLDER),
    .lists = FLAGS(FLAG_SET, FLAG_THREADS),
    .run = run_reproduce,
};
