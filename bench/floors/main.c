/* tutti-floors: how far the bootstraps and the NTT are from this core's physical limits. */
#include "bench/common/core.h"
#include "bench/common/setup.h"
#include "bench/floors/floors.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { EXIT_USAGE = 2, DEFAULT_ROUNDS = 10, MOST_ROUNDS = 100000 };

static const char usage[] =
    "usage: tutti-floors [--rounds N] [--json] [NAME...]\n"
    "  NAME is ntt, SET for both its circuits, SET:paper or SET:fast. Default: S13 LL13.\n"
    "  Every figure is the best of N interleaved rounds: 1 to 100000, by default 10.\n";

struct job {
    unsigned rounds;
    bool json;
    json_t *bootstraps, *ntts;
};

static _Noreturn void exit_with_usage(int status) {
    fputs(usage, status ? stderr : stdout);
    exit(status);
}

static unsigned parse_rounds(const char *text) {
    char *end;
    long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > MOST_ROUNDS)
        exit_with_usage(EXIT_USAGE);
    return (unsigned)rounds;
}

static void parse_options(struct job *job, int argc, char **argv) {
    static const struct option options[] = {{"rounds", required_argument, NULL, 'r'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;)
        if (option == 'r')
            job->rounds = parse_rounds(optarg);
        else if (option == 'j')
            job->json = true;
        else
            exit_with_usage(option == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
}

static void run_bootstraps(const struct job *job, const char *set, const char *circuit) {
    json_t *result = measure_bootstraps(set, circuit, job->rounds);
    if (!job->json)
        print_bootstraps(result);
    json_array_append_new(job->bootstraps, result);
}

static void run_ntts(const struct job *job) {
    measure_ntts(job->ntts, job->rounds);
    if (!job->json)
        print_ntts(job->ntts);
}

static bool is_for_gates(const char *name) {
    tutti_set *set = strchr(name, ':') ? NULL : open_set(name, NULL);
    bool gates = set && tutti_set_has_gates(set);
    tutti_set_free(set);
    return gates;
}

static void run_case(const struct job *job, char *name) {
    char *colon = strrchr(name, ':');
    if (strcasecmp(name, "ntt") == 0) {
        run_ntts(job);
    } else if (is_for_gates(name)) {
        run_bootstraps(job, name, NULL);
    } else if (colon) {
        *colon = '\0';
        run_bootstraps(job, name, colon + 1);
    } else {
        for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++)
            run_bootstraps(job, name, circuit_names[circuit]);
    }
}

static void print_json(const struct job *job) {
    struct topology topology;
    if (!topology_of_this_process(&topology))
        give_up("hwloc cannot describe this machine");
    json_t *report = json_pack("{so si sO sO}", "machine", machine_report(&topology), "rounds",
                               job->rounds, "results", job->bootstraps, "ntt", job->ntts);
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
    json_decref(report);
    topology_free(&topology);
}

int main(int argc, char **argv) {
    struct job job = {.rounds = DEFAULT_ROUNDS, .bootstraps = json_array(), .ntts = json_array()};
    parse_options(&job, argc, argv);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (optind == argc) {
        run_case(&job, (char[]){"S13"});
        run_case(&job, (char[]){"LL13"});
    }
    for (int i = optind; i < argc; i++)
        run_case(&job, argv[i]);
    if (job.json)
        print_json(&job);
    json_decref(job.bootstraps);
    json_decref(job.ntts);
    return ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
