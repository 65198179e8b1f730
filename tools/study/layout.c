#include "tools/study/layout.h"

#include "runtime/keys/placement.h"

/* The element of `parent`'s array `name` that has this id, added if there is none. */
static json_t *child(json_t *parent, const char *name, unsigned id) {
    size_t i;
    json_t *element;
    if (!json_object_get(parent, name))
        put(parent, name, json_array());
    json_t *array = json_object_get(parent, name);
    json_array_foreach (array, i, element)
        if (number_in(element, "id") == id)
            return element;
    json_array_append_new(array, json_pack("{si}", "id", id));
    return json_array_get(array, json_array_size(array) - 1);
}

static json_t *cpu_entry(json_t *report, const struct topology *topology, const struct cpu *cpu,
                         const double *key_bytes) {
    json_t *node =
        child(child(report, "sockets", cpu->package), "nodes", topology->nodes[cpu->node].os_index);
    json_t *core = child(node, "cores", cpu->core);
    put(node, "memory_bytes", json_count(topology->nodes[cpu->node].bytes));
    put(node, "key_row_bytes", json_count((uint64_t)key_bytes[cpu->node]));
    put(core, "l3", json_count(cpu->cache));
    put(core, "slow", json_boolean(cpu->slowness));
    return child(core, "cpus", cpu->os_index);
}

/* A bit for each of TUTTI's stages, and for any other that has tasks. */
static unsigned stages_in(const struct routine *bootstrap) {
    unsigned stages = ~(1U << STAGE_MUX | 1U << STAGE_C2S | 1U << STAGE_GATES);
    for (size_t i = 0; bootstrap && i < bootstrap->schedule.step_count; i++)
        stages |= 1U << bootstrap->schedule.steps[i].stage;
    return stages;
}

static json_t *stages_of(const struct crew *crew, unsigned worker, unsigned used) {
    json_t *stages = json_array();
    for (enum stage stage = STAGE_S2C; stage < STAGE_COUNT; stage++)
        if (used >> stage & 1 && pool_has(crew->pools[stage], worker))
            json_array_append_new(stages, json_string(stage_names[stage]));
    return stages;
}

json_t *layout_report(const struct plan *plan, const struct routine *bootstrap) {
    const struct crew *crew = &plan->crew;
    const struct topology *topology = crew->topology;
    double key_bytes[MAX_NODES] = {0};
    unsigned used = stages_in(bootstrap);
    if (bootstrap)
        planned_node_bytes(bootstrap, key_bytes);
    json_t *report = json_object();
    for (unsigned i = 0; i < topology->cpu_count; i++)
        put(cpu_entry(report, topology, &topology->cpus[i], key_bytes), "plan_core", json_count(i));
    for (unsigned worker = crew->workers;
         worker-- > 0;) { /* where two share a CPU, the first shows */
        json_t *cpu = cpu_entry(report, topology, crew_cpu(crew, worker), key_bytes);
        put(cpu, "worker", json_count(worker));
        put(cpu, "stages", stages_of(crew, worker, used));
    }
    return report;
}

json_t *costs_report(const struct topology *topology) {
    const char *source = topology_cost_source(topology);
    bool measured = topology_is_this_machine(topology) && topology->costs.narrow_rates[0] > 0;
    return json_pack("{sf sf ss}", "core_gb_s", topology->costs.core_bandwidth, "node_gb_s",
                     topology->costs.node_bandwidth, "source",
                     measured ? MEASURED_COSTS
                     : source ? source
                              : "typical figures; none was measured");
}
