#include "tools/study/report.h"

#include "runtime/base/sorting.h"
#include "runtime/params/exactness.h"
#include "runtime/params/gates.h"
#include "runtime/params/tables.h"
#include "sched/arena.h"
#include "tools/study/locality.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

json_t *machine_report(const struct topology *topology) {
    json_t *machine =
        json_pack("{ss si si si si ss ss ss}", "processor", topology->model, "sockets",
                  topology->package_count, "numa_nodes", topology->node_count, "cores",
                  topology->core_count, "hardware_threads", topology->cpu_count, "allocator",
                  arena_allocator_name(), "version", tutti_version(), "compiler", TUTTI_COMPILER);
    if (topology_is_this_machine(topology))
        add_settings(machine, topology, "");
    return machine;
}

json_t *noise_report(const struct set *set, double variance, double products,
                     double automorphisms) {
    return json_pack("{sf sf sf sf}", "products", products, "automorphisms", automorphisms, "sigma",
                     sqrt(variance), "log2_failure", log2_failure(set, variance));
}

static json_t *gates_report(const struct set *set) {
    const struct gate_set *g = &set->gates;
    struct operation_counts counts = expected_operations(set);
    json_t *report = json_pack(
        "{ss sI si si si si si si si}", "secret", g->gaussian ? "gaussian" : "ternary",
        "ring_modulus", (json_int_t)set->primes[0], "lwe_dimension", g->dimension, "lwe_modulus",
        g->modulus, "switch_modulus", g->switch_modulus, "switch_base", g->switch_base,
        "gadget_base", g->gadget_base, "ap_base", g->ap_base, "window", set->window);
    put(report, "counted_key_bytes", json_real(counted_key_bytes(set)));
    put(report, "gadget_product_bound", json_real(gadget_product_bound(set)));
    put(report, "predicted",
        noise_report(set, predicted_noise(set).total, counts.products, counts.automorphisms));
    return report;
}

static json_t *tables_report(const struct set *set) {
    json_t *report =
        json_pack("{si si ss}", "modulus", set->tables.modulus, "series", set->tables.degree,
                  "method", set->tables.depth ? "powers" : "slots");
    if (set_has_integers(set))
        json_object_update_new(
            report, json_pack("{si sf sf sf}", "input_weight", set->tables.weight, "log2_failure",
                              table_log2_failure(set), "deviation", unit_deviation(set),
                              "threshold", error_threshold(set, set->tables.weight)));
    return report;
}

json_t *set_report(const struct set *set) {
    json_t *report = json_pack(
        "{ss ss ss ss si sb si si si si}", "scheme", schemes[set->scheme].name, "circuit",
        circuit_names[set->circuit], "set", set->name, "security", verdict_names[set->verdict],
        "slots", set->slots, "complex", set->complex_slots, "cosets", set->cosets, "share",
        set->share, "revision", set->revision, "levels", set_levels(set));
    if (set_has_gates(set))
        put(report, "gates", gates_report(set));
    if (set_has_tables(set))
        put(report, "tables", tables_report(set));
    return report;
}

double median(double *samples, size_t count) {
    sort_numbers(samples, count);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

json_t *latency_report(double *milliseconds, size_t count) {
    double middle = median(milliseconds, count), total = 0;
    for (size_t i = 0; i < count; i++)
        total += milliseconds[i];
    size_t p99 = (99 * count + 99) / 100 - 1; /* by nearest rank */
    return json_pack("{sf sf sf sf}", "min", milliseconds[0], "median", middle, "mean",
                     total / (double)count, "p99", milliseconds[p99]);
}

json_t *stages_report(const struct stage_profile stages[MAX_STAGES], double per_nano) {
    json_t *report = json_object();
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stages[stage].tasks)
            put(report, stage_names[stage], json_real(stages[stage].nanos * per_nano));
    return report;
}

const char *set_label(const struct set *set, const char *given) {
    return strcasecmp(given, set->name) == 0 ? set->name : given;
}

/* Returns 0 if `bytes` does not start with a character of UTF-8. */
static size_t character_length(const char *bytes) {
    for (size_t length = 1; length <= strnlen(bytes, 4); length++) {
        json_t *character = json_stringn(bytes, length);
        bool is_valid = character != NULL;
        json_decref(character);
        if (is_valid)
            return length;
    }
    return 0;
}

json_t *json_text(const char *bytes) {
    json_t *text = json_string(bytes);
    char *escaped = text || !bytes ? NULL : malloc(4 * strlen(bytes) + 1), *end = escaped;
    if (!escaped)
        return text;
    for (size_t length; *bytes; bytes += length ? length : 1)
        if ((length = character_length(bytes)))
            end = mempcpy(end, bytes, length);
        else
            end += sprintf(end, "\\x%02x", (unsigned char)*bytes);
    text = json_stringn(escaped, (size_t)(end - escaped));
    free(escaped);
    return text;
}

struct set_title run_title(const struct set *set, unsigned threads, bool simulated) {
    struct set_title title;
    snprintf(title.text, sizeof title.text, "%.100s, %u thread%s, %s", set_title(set).text, threads,
             threads == 1 ? "" : "s", simulated ? "simulated" : "measured");
    return title;
}
