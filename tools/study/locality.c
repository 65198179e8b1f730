#include "tools/study/locality.h"

#include "runtime/keys/placement.h"
#include "sched/resources.h"

#include <string.h>

static json_t *worker_cpus(const tutti_runtime *runtime, const struct crew *crew) {
    json_t *cpus = json_array();
    for (unsigned worker = 0; worker < crew->workers; worker++) {
        int cpu = team_last_cpu(runtime->team, worker);
        json_array_append_new(cpus, cpu < 0 ? json_null() : json_integer(cpu));
    }
    return cpus;
}

static void note_workers(json_t *notes, const tutti_runtime *runtime, const struct crew *crew) {
    if (*runtime->pinning.text)
        json_array_append_new(notes, json_string(runtime->pinning.text));
    if (crew->workers < runtime->threads)
        json_array_append_new(
            notes, json_sprintf("the plan uses %u of the %u threads: more would be no faster",
                                crew->workers, runtime->threads));
}

static void note_full_nodes(json_t *notes, const struct routine *bootstrap) {
    const struct topology *topology = bootstrap->plan.crew.topology;
    double bytes[MAX_NODES];
    planned_node_bytes(bootstrap, bytes);
    for (unsigned i = 0; i < topology->node_count; i++)
        if (topology->nodes[i].bytes && bytes[i] > (double)topology->nodes[i].bytes)
            json_array_append_new(
                notes,
                json_sprintf(
                    "node %u has %s for %s of key rows, and the rest is remote; use more nodes",
                    topology->nodes[i].os_index, size_text((double)topology->nodes[i].bytes).text,
                    size_text(bytes[i]).text));
}

static bool has_anchors(const struct routine *bootstrap) {
    double bytes[MAX_NODES], total = 0;
    planned_node_bytes(bootstrap, bytes);
    for (unsigned i = 0; i < MAX_NODES; i++)
        total += bytes[i];
    return total > 0;
}

json_t *placement_report(const tutti_runtime *runtime, const struct routine *bootstrap,
                         const struct keyring *keyring, bool placed) {
    const struct crew *crew = &bootstrap->plan.crew;
    struct census census = census_of_keys(keyring, bootstrap);
    double total = census.local + census.remote + census.unknown;
    json_t *notes = json_array();
    note_workers(notes, runtime, crew);
    note_full_nodes(notes, bootstrap);
    if (!placed)
        json_array_append_new(notes,
                              json_string(*runtime->placement.text
                                              ? runtime->placement.text
                                              : "the system refused to move some key pages, so "
                                                "their placement fell back to first touch"));
    const char *policy = !placed                               ? "first touch"
                         : crew->topology->node_count == 1     ? "one node"
                         : total > 0 && has_anchors(bootstrap) ? "bound"
                                                               : "interleaved";
    total = total > 0 ? total : 1;
    return json_pack("{ss so si s{sf sf sf} so}", "policy", policy, "worker_cpus",
                     worker_cpus(runtime, crew), "pinned", team_pinned(runtime->team), "key_pages",
                     "local", census.local / total, "remote", census.remote / total, "unknown",
                     census.unknown / total, "notes", notes);
}

void add_settings(json_t *machine, const struct topology *topology, const char *root) {
    struct settings settings = system_settings(root);
    json_t *advice = json_array();
    if (settings.numa_balancing > 0 && topology->node_count > 1)
        json_array_append_new(
            advice,
            json_string(
                "automatic NUMA balancing adds page faults; try sysctl kernel.numa_balancing=0"));
    if (strcmp(settings.huge_pages, "never") == 0)
        json_array_append_new(
            advice,
            json_string("huge pages are off, which slows the stream of keys; write madvise to "
                        "/sys/kernel/mm/transparent_hugepage/enabled"));
    put(machine, "numa_balancing",
        settings.numa_balancing < 0 ? json_null() : json_boolean(settings.numa_balancing));
    put(machine, "huge_pages", json_string(settings.huge_pages));
    put(machine, "advice", advice);
}
