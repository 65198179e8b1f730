#include "tools/study/commands/print.h"

#include "sched/cpu_list.h"
#include "tools/cli/files.h"
#include "tools/cli/open.h"

#include <string.h>

struct label variant_label(const struct arguments *arguments, unsigned variant,
                           const struct set *set) {
    const struct {
        enum flag flag;
        const char *name;
        unsigned value;
    } settings[] = {{FLAG_COSETS, "cosets", set->cosets},
                    {FLAG_SHARE, "share", set->share},
                    {FLAG_GADGET_BASE, "base", set->gates.gadget_base}};
    struct label label;
    snprintf(label.text, sizeof label.text, "%.300s",
             set_label(set, set_name_of(arguments, variant)));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        size_t length = strlen(label.text);
        if (variants_of(arguments, settings[i].flag) > 1)
            snprintf(label.text + length, sizeof label.text - length, " %s=%u", settings[i].name,
                     settings[i].value);
    }
    return label;
}

static const char *label_in(const json_t *result) {
    return text_in(result, json_object_get(result, "label") ? "label" : "set");
}

void print_json(const json_t *report) {
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
}

static void print_lines(const json_t *lines, const char *prefix) {
    for (size_t i = 0; i < json_array_size(lines); i++)
        printf("%s%s\n", prefix, json_string_value(json_array_get(lines, i)));
}

void print_machine(const json_t *machine) {
    const json_t *costs = json_object_get(machine, "costs"),
                 *balancing = json_object_get(machine, "numa_balancing");
    printf("%s: sockets %.0f, NUMA nodes %.0f, cores %.0f, hardware threads %.0f\n",
           text_in(machine, "processor"), number_in(machine, "sockets"),
           number_in(machine, "numa_nodes"), number_in(machine, "cores"),
           number_in(machine, "hardware_threads"));
    if (balancing)
        printf("allocator %s, huge pages %s, automatic NUMA balancing %s\n",
               text_in(machine, "allocator"), text_in(machine, "huge_pages"),
               json_is_true(balancing) ? "on" : "off");
    if (costs)
        printf("%.1f GB/s a core, %.1f a node (%s)\n", number_in(costs, "core_gb_s"),
               number_in(costs, "node_gb_s"), text_in(costs, "source"));
    print_lines(json_object_get(machine, "advice"), "advice: ");
    putchar('\n');
}

static void print_stages(const json_t *result) {
    const json_t *analysis = json_object_get(result, "analysis");
    const char *name;
    json_t *stage;
    printf("    %-8s %7s %9s %9s %9s %9s %7s\n", "stage", "workers", "ms", "work", "critical",
           "idle", "GB/s");
    json_object_foreach (json_object_get(analysis, "stages"), name, stage)
        printf("    %-8s %7.0f %9.2f %9.2f %9.2f %9.2f %7.1f\n", name,
               number_in(json_object_get(json_object_get(result, "plan"), "pools"), name),
               number_in(stage, "ms"), number_in(stage, "work_ms"),
               number_in(stage, "critical_path_ms"), number_in(stage, "idle_ms"),
               number_in(stage, "bandwidth_gb_s"));
    printf("    lower bound %.2f ms, from %s (critical path %.2f, work per core %.2f",
           number_in(analysis, "lower_bound_ms"), text_in(analysis, "limited_by"),
           number_in(analysis, "critical_path_ms"), number_in(analysis, "work_per_core_ms"));
    if (number_in(analysis, "streaming_ms") > 0)
        printf(", streaming the keys %.2f", number_in(analysis, "streaming_ms"));
    puts(")");
}

static void print_placement(const json_t *placement) {
    const json_t *cpus = json_object_get(placement, "worker_cpus"),
                 *pages = json_object_get(placement, "key_pages");
    uint16_t numbers[MAX_WORKERS];
    unsigned count = 0;
    for (size_t i = 0; i < json_array_size(cpus); i++)
        if (json_is_integer(json_array_get(cpus, i)))
            numbers[count++] = (uint16_t)json_integer_value(json_array_get(cpus, i));
    printf("    workers ran on CPUs ");
    cpu_list_print(numbers, count, stdout);
    if (number_in(pages, "local") + number_in(pages, "remote") + number_in(pages, "unknown") == 0)
        printf("; key pages (%s): shared by all workers\n", text_in(placement, "policy"));
    else
        printf("; key pages (%s): %.0f%% verified local, %.0f%% remote, %.0f%% unknown\n",
               text_in(placement, "policy"), 100 * number_in(pages, "local"),
               100 * number_in(pages, "remote"), 100 * number_in(pages, "unknown"));
    print_lines(json_object_get(placement, "notes"), "    note: ");
}

static void print_cluster(const json_t *result, const json_t *cluster) {
    size_t rank;
    json_t *share;
    printf("    %.0f ranks; in turn they send %s, %s and %s. The stages are rank 0's subtree\n",
           number_in(result, "ranks"), size_text(number_in(cluster, "head_bytes")).text,
           size_text(number_in(cluster, "product_bytes")).text,
           size_text(number_in(cluster, "result_bytes")).text);
    if (is_true_in(result, "simulated"))
        printf("    head %.2f ms, subtree %.2f, joins and tail %.2f; messages are not counted\n",
               number_in(cluster, "head_ms"), number_in(cluster, "subtree_ms"),
               number_in(cluster, "joins_ms"));
    json_array_foreach (json_object_get(cluster, "shares"), rank, share)
        printf("    rank %zu: %.0f blocks, keys %s, peak %s\n", rank, number_in(share, "blocks"),
               size_text(number_in(share, "key_bytes")).text,
               size_text(number_in(share, "peak_rss_bytes")).text);
}

void print_table_figures(const json_t *tables, const char *indent) {
    printf("%stables of %.0f harmonic%s, by %s", indent, number_in(tables, "series"),
           plural((size_t)number_in(tables, "series")), text_in(tables, "method"));
    if (json_object_get(tables, "log2_failure"))
        printf(", modulo %.0f; up to a weight of %.0f, a value fails with probability 2^%.1f "
               "(predicted)",
               number_in(tables, "modulus"), number_in(tables, "input_weight"),
               number_in(tables, "log2_failure"));
    putchar('\n');
    if (json_object_get(tables, "wrong"))
        printf("%s%.0f of %.0f values were wrong; their errors were %.2g rms and %.2g at worst\n",
               indent, number_in(tables, "wrong"), number_in(tables, "values"),
               number_in(tables, "rms_error"), number_in(tables, "worst_error"));
}

static void print_details(const json_t *result) {
    printf("    keys %s", size_text(number_in(result, "key_bytes")).text);
    if (!is_true_in(result, "simulated"))
        printf(", peak %s, %s, %.0f runs, of which the stages show the last",
               size_text(number_in(result, "peak_rss_bytes")).text, text_in(result, "isa"),
               number_in(result, "runs"));
    if (number_in(result, "cosets") > 1)
        printf(", %.0f cosets", number_in(result, "cosets"));
    if (number_in(result, "share") > 1)
        printf(", share %.0f", number_in(result, "share"));
    if (is_true_in(result, "complex"))
        printf(", complex slots");
    putchar('\n');
    if (number_in(result, "batch") > 1)
        printf("    batch of %.0f: %.2f ms per ciphertext\n", number_in(result, "batch"),
               number_in(json_object_get(result, "per_ciphertext_ms"), "min"));
    if (is_true_in(result, "test_keys"))
        printf("    test keys, digest %s\n", text_in(result, "digest"));
    if (json_object_get(result, "gates"))
        print_gate_figures(json_object_get(result, "gates"));
    if (json_object_get(result, "tables"))
        print_table_figures(json_object_get(result, "tables"), "    ");
    if (json_object_get(result, "cluster"))
        print_cluster(result, json_object_get(result, "cluster"));
    print_stages(result);
    if (!is_true_in(result, "simulated"))
        print_placement(json_object_get(result, "placement"));
}

/* Gates have no circuit, slots, levels or precision. */
static void print_case(const json_t *result, int name_width) {
    const json_t *gates = json_object_get(result, "gates");
    printf("%-*s %-12s ", name_width, label_in(result), text_in(result, "scheme"));
    if (!gates)
        printf("%-7s %5.0f %6.0f", text_in(result, "circuit"), number_in(result, "slots"),
               number_in(result, "levels"));
    else if (number_in(gates, "window") > 0)
        printf("window %-13.0f", number_in(gates, "window"));
    else
        printf("%20s", "");
    printf(" %7.0f ", number_in(result, "threads"));
}

static void print_case_headings(int name_width) {
    printf("%-*s %-12s %-7s %5s %6s %7s ", name_width, "set", "scheme", "circuit", "slots",
           "levels", "threads");
}

static void print_row(const json_t *result, int name_width) {
    const json_t *latency = json_object_get(result, "latency_ms");
    print_case(result, name_width);
    printf("%9.2f ", number_in(latency, "min"));
    if (is_true_in(result, "simulated"))
        printf("%-29s", "simulated");
    else
        printf("%9.2f %9.2f %9.2f", number_in(latency, "median"), number_in(latency, "mean"),
               number_in(latency, "p99"));
    if (json_is_number(json_object_get(result, "precision_bits")))
        printf(" %6.2f", number_in(result, "precision_bits"));
    else
        printf(" %6s", "");
    printf("  %s\n", text_in(result, "security"));
    if (is_true_in(result, "disturbed"))
        printf("  ^ DISTURBED: a worker was kept from its CPU for %.0f%% of the time\n",
               100 * number_in(result, "lost_cpu_share"));
}

static void print_ratios(const json_t *results, int name_width) {
    putchar('\n');
    print_case_headings(name_width);
    printf("%9s  %s\n", "ratio", "95% interval of its time over the first's");
    for (size_t i = 1; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i),
                     *ratio = json_object_get(result, "ratio");
        double low = number_in(ratio, "low"), high = number_in(ratio, "high");
        print_case(result, name_width);
        printf("%9.3f  %.3f to %.3f: %s\n", number_in(ratio, "median"), low, high,
               low > 1    ? "slower"
               : high < 1 ? "faster"
                          : "no difference shown");
    }
}

static void print_predictions(const json_t *results, int name_width) {
    putchar('\n');
    print_case_headings(name_width);
    printf("%9s %9s %7s\n", "mean ms", "simulated", "error");
    for (size_t i = 0; json_object_get(json_array_get(results, i), "simulated_ms"); i++) {
        const json_t *result = json_array_get(results, i),
                     *range = json_object_get(result, "simulated_range_ms");
        print_case(result, name_width);
        printf("%9.2f %9.2f %+6.0f%%", mean_milliseconds(result), number_in(result, "simulated_ms"),
               100 * number_in(result, "simulator_error"));
        if (range)
            printf("  hopeful %.2f, cautious %.2f", number_in(range, "hopeful"),
                   number_in(range, "cautious"));
        putchar('\n');
    }
}

static void print_latency_ranges(const json_t *results, int name_width) {
    size_t i;
    json_t *result;
    puts("\nSimulated latency in ms. The other tables show the hopeful end.");
    print_case_headings(name_width);
    printf("%9s %9s %11s\n", "hopeful", "cautious", "after idle");
    json_array_foreach (results, i, result) {
        const json_t *range = json_object_get(result, "latency_range_ms");
        print_case(result, name_width);
        printf("%9.2f %9.2f %11.2f\n", number_in(range, "hopeful"), number_in(range, "cautious"),
               number_in(result, "after_idle_ms"));
    }
}

static void print_heading(const json_t *result) {
    const json_t *gates = json_object_get(result, "gates");
    printf("\n%s, %s, ", label_in(result), text_in(result, "scheme"));
    if (!gates)
        printf("%s, slots %.0f, ", text_in(result, "circuit"), number_in(result, "slots"));
    else if (number_in(gates, "window") > 0)
        printf("window %.0f, ", number_in(gates, "window"));
    printf("threads %.0f\n", number_in(result, "threads"));
}

void print_results(const json_t *report) {
    size_t i;
    int name_width = 7;
    json_t *results = json_object_get(report, "results"), *result;
    json_array_foreach (results, i, result)
        if ((int)strlen(label_in(result)) > name_width)
            name_width = (int)strlen(label_in(result));
    print_machine(json_object_get(report, "machine"));
    print_case_headings(name_width);
    printf("%9s %9s %9s %9s %6s  %s\n", "min ms", "median", "mean", "p99", "bits", "security");
    json_array_foreach (results, i, result)
        print_row(result, name_width);
    if (json_object_get(json_array_get(results, 1), "ratio"))
        print_ratios(results, name_width);
    if (json_object_get(json_array_get(results, 0), "simulated_ms"))
        print_predictions(results, name_width);
    if (json_object_get(json_array_get(results, 0), "latency_range_ms"))
        print_latency_ranges(results, name_width);
    json_array_foreach (results, i, result) {
        print_heading(result);
        print_details(result);
    }
}

static void write_json(FILE *file, const void *json) {
    json_dumpf(json, file, JSON_COMPACT | JSON_REAL_PRECISION(13));
}

bool save_trace(const char *path, json_t *events) {
    if (!path)
        return true;
    json_t *trace = json_pack("{ss sO}", "displayTimeUnit", "ns", "traceEvents", events);
    bool saved = save_file(path, write_json, trace);
    json_decref(trace);
    return saved;
}
