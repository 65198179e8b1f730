#include "sched/topology.h"

#include "sched/kinds.h"
#include "sched/places.h"
#include "sched/resources.h"

#include <errno.h>
#include <hwloc.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COST_SOURCE "TuttiCostSource"

/* hwloc applies cpusets by itself, but neither taskset nor numactl --membind. */
static void narrow_to_this_process(hwloc_topology_t hwloc, hwloc_bitmap_t cpus,
                                   hwloc_bitmap_t nodes) {
    hwloc_membind_policy_t policy;
    if (hwloc_get_cpubind(hwloc, cpus, HWLOC_CPUBIND_PROCESS) == 0)
        add_openmp_places(cpus);
    else
        hwloc_bitmap_fill(cpus);
    if (hwloc_get_membind(hwloc, nodes, &policy, HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET) ||
        policy != HWLOC_MEMBIND_BIND)
        hwloc_bitmap_fill(nodes);
}

static void list_nodes(struct topology *t, hwloc_const_bitmap_t allowed) {
    hwloc_obj_t node = NULL;
    while ((node = hwloc_get_next_obj_by_type(t->hwloc, HWLOC_OBJ_NUMANODE, node)))
        if (node->attr->numanode.local_memory > 0 && hwloc_bitmap_isset(allowed, node->os_index) &&
            t->node_count < MAX_NODES)
            t->nodes[t->node_count++] =
                (struct numa_node){node->os_index, node->attr->numanode.local_memory};
    if (t->node_count == 0) { /* a container may hide the sizes */
        node = hwloc_get_obj_by_type(t->hwloc, HWLOC_OBJ_NUMANODE, 0);
        t->nodes[t->node_count++] = (struct numa_node){node->os_index, 0};
    }
}

/* The firmware's distance from the CPU's own node, which may have no memory, to `node`. */
static uint64_t firmware_distance(hwloc_topology_t hwloc, hwloc_obj_t pu, hwloc_obj_t node) {
    struct hwloc_distances_s *matrix;
    unsigned count = 1;
    hwloc_uint64_t there = 0, back;
    hwloc_obj_t own =
        hwloc_get_numanode_obj_by_os_index(hwloc, (unsigned)hwloc_bitmap_first(pu->nodeset));
    if (!own ||
        hwloc_distances_get_by_type(hwloc, HWLOC_OBJ_NUMANODE, &count, &matrix,
                                    HWLOC_DISTANCES_KIND_MEANS_LATENCY, 0) ||
        count == 0)
        return 0;
    hwloc_distances_obj_pair_values(matrix, own, node, &there, &back);
    hwloc_distances_release(hwloc, matrix);
    return there;
}

/* Nodes are ranked by the firmware's distance, and then by the size of the smallest part of the
 * tree that holds both the CPU and the node. */
static unsigned nearest_node(const struct topology *t, hwloc_obj_t pu) {
    unsigned nearest = 0;
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < t->node_count; i++) {
        hwloc_obj_t node = hwloc_get_numanode_obj_by_os_index(t->hwloc, t->nodes[i].os_index);
        hwloc_obj_t common = pu;
        while (common->parent && !hwloc_bitmap_isset(common->nodeset, node->os_index))
            common = common->parent;
        uint64_t distance = firmware_distance(t->hwloc, pu, node) << 32 |
                            (uint32_t)hwloc_bitmap_weight(common->cpuset);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static unsigned ancestor_index(hwloc_topology_t hwloc, hwloc_obj_type_t type, hwloc_obj_t pu,
                               unsigned otherwise) {
    hwloc_obj_t ancestor = hwloc_get_ancestor_obj_by_type(hwloc, type, pu);
    return ancestor ? ancestor->logical_index : otherwise;
}

static struct cpu describe_cpu(const struct topology *t, hwloc_obj_t pu) {
    struct cpu cpu = {
        .os_index = pu->os_index,
        .core = ancestor_index(t->hwloc, HWLOC_OBJ_CORE, pu, pu->logical_index),
        .package = ancestor_index(t->hwloc, HWLOC_OBJ_PACKAGE, pu, 0),
        .node = nearest_node(t, pu),
        .slowness = kind_slowness(t->hwloc, pu),
    };
    cpu.cache = ancestor_index(t->hwloc, HWLOC_OBJ_L3CACHE, pu, cpu.package);
    return cpu;
}

static int compare_cpus(const void *left, const void *right) {
    const struct cpu *a = left, *b = right;
    if (a->sibling != b->sibling)
        return a->sibling < b->sibling ? -1 : 1;
    if (a->slowness != b->slowness)
        return a->slowness < b->slowness ? -1 : 1;
    return (a->core > b->core) - (a->core < b->core);
}

static int compare_in_tree(const void *left, const void *right) {
    const struct cpu *a = left, *b = right;
    if (a->core != b->core)
        return a->core < b->core ? -1 : 1;
    return (a->os_index > b->os_index) - (a->os_index < b->os_index);
}

/* Numbers the siblings, counts the cores and sockets, and puts the CPUs in the workers' order. */
static void arrange_cpus(struct topology *t) {
    qsort(t->cpus, t->cpu_count, sizeof *t->cpus, compare_in_tree);
    t->core_count = t->package_count = 0;
    for (unsigned i = 0; i < t->cpu_count; i++) {
        struct cpu *cpu = &t->cpus[i];
        cpu->sibling = i && cpu[-1].core == cpu->core ? cpu[-1].sibling + 1 : 0;
        t->core_count += cpu->sibling == 0;
        t->package_count += !i || cpu[-1].package != cpu->package;
    }
    qsort(t->cpus, t->cpu_count, sizeof *t->cpus, compare_cpus);
}

static void list_cpus(struct topology *t, hwloc_const_bitmap_t allowed) {
    hwloc_obj_t pu = NULL;
    while ((pu = hwloc_get_next_obj_by_type(t->hwloc, HWLOC_OBJ_PU, pu)))
        if (hwloc_bitmap_isset(allowed, pu->os_index))
            t->cpus[t->cpu_count++] = describe_cpu(t, pu);
    arrange_cpus(t);
}

static void name_model(struct topology *t) {
    hwloc_obj_t package = hwloc_get_obj_by_type(t->hwloc, HWLOC_OBJ_PACKAGE, 0);
    const char *model = package ? hwloc_obj_get_info_by_name(package, "CPUModel") : NULL;
    snprintf(t->model, sizeof t->model, "%s", model ? model : "unknown processor");
}

static bool read_topology(struct topology *t) {
    if (hwloc_topology_load(t->hwloc))
        return false;
    t->bad_attribute = costs_read(&t->costs, hwloc_get_root_obj(t->hwloc));
    if (t->bad_attribute)
        return false;
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc_full(), nodes = hwloc_bitmap_alloc_full();
    t->cpus = calloc((size_t)hwloc_get_nbobjs_by_type(t->hwloc, HWLOC_OBJ_PU), sizeof *t->cpus);
    if (cpus && nodes && t->cpus) {
        if (hwloc_topology_is_thissystem(t->hwloc))
            narrow_to_this_process(t->hwloc, cpus, nodes);
        list_nodes(t, nodes);
        list_cpus(t, cpus);
        t->quota = topology_is_this_machine(t) ? cpu_quota("") : INFINITY;
        name_model(t);
    }
    hwloc_bitmap_free(cpus);
    hwloc_bitmap_free(nodes);
    return t->cpu_count > 0;
}

static bool load(struct topology *t, int (*set_source)(hwloc_topology_t, const char *),
                 const char *source) {
    *t = (struct topology){0};
    if (hwloc_topology_init(&t->hwloc))
        return false;
    if ((!set_source || set_source(t->hwloc, source) == 0) && read_topology(t))
        return true;
    const char *bad_attribute = t->bad_attribute;
    int cause = errno;
    topology_free(t);
    t->bad_attribute = bad_attribute;
    errno = cause;
    return false;
}

bool topology_of_this_process(struct topology *topology) {
    return load(topology, NULL, NULL);
}

bool topology_from_synthetic(struct topology *topology, const char *description) {
    return load(topology, hwloc_topology_set_synthetic, description);
}

bool topology_from_xml(struct topology *topology, const char *path) {
    return load(topology, hwloc_topology_set_xml, path);
}

static int set_xml_text(hwloc_topology_t hwloc, const char *text) {
    return hwloc_topology_set_xmlbuffer(hwloc, text, (int)strlen(text) + 1);
}

bool topology_from_xml_text(struct topology *topology, const char *text) {
    return load(topology, set_xml_text, text);
}

void topology_keep_cpus(struct topology *t, const bool listed[MAX_CPUS]) {
    unsigned kept = 0;
    for (unsigned i = 0; i < t->cpu_count; i++)
        if (t->cpus[i].os_index < MAX_CPUS && listed[t->cpus[i].os_index])
            t->cpus[kept++] = t->cpus[i];
    t->cpu_count = kept;
    t->listed = true;
    arrange_cpus(t);
}

static bool has_core(const struct cpu *cpus, unsigned count, unsigned core) {
    for (unsigned i = 0; i < count; i++)
        if (cpus[i].core == core)
            return true;
    return false;
}

/* The first thread of every core comes before all siblings. */
void topology_keep_part(struct topology *t, unsigned index, unsigned parts) {
    unsigned first = t->core_count * index / parts, end = t->core_count * (index + 1) / parts;
    unsigned cores = end > first ? end - first : 1, kept = cores;
    memmove(t->cpus, t->cpus + first, cores * sizeof *t->cpus);
    for (unsigned i = t->core_count; i < t->cpu_count; i++)
        if (has_core(t->cpus, cores, t->cpus[i].core))
            t->cpus[kept++] = t->cpus[i];
    t->quota = t->quota * kept / t->cpu_count;
    t->cpu_count = kept;
    arrange_cpus(t);
}

static bool restrict_to_allowed(const struct topology *t, hwloc_topology_t copy) {
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    for (unsigned i = 0; cpus && i < t->cpu_count; i++)
        hwloc_bitmap_set(cpus, t->cpus[i].os_index);
    bool restricted = cpus && hwloc_topology_restrict(copy, cpus, 0) == 0;
    hwloc_bitmap_free(cpus);
    return restricted;
}

char *topology_to_xml(const struct topology *topology, const char *source) {
    hwloc_topology_t copy;
    char *buffer, *xml = NULL;
    int length;
    if (hwloc_topology_dup(&copy, topology->hwloc))
        return NULL;
    if (restrict_to_allowed(topology, copy) &&
        costs_write(&topology->costs, hwloc_get_root_obj(copy)) &&
        hwloc_obj_add_info(hwloc_get_root_obj(copy), COST_SOURCE, source) == 0 &&
        hwloc_topology_export_xmlbuffer(copy, &buffer, &length, 0) == 0) {
        xml = strdup(buffer);
        hwloc_free_xmlbuffer(copy, buffer);
    }
    hwloc_topology_destroy(copy);
    return xml;
}

const char *topology_cost_source(const struct topology *topology) {
    return hwloc_obj_get_info_by_name(hwloc_get_root_obj(topology->hwloc), COST_SOURCE);
}

bool topology_is_this_machine(const struct topology *topology) {
    return hwloc_topology_is_thissystem(topology->hwloc);
}

void topology_free(struct topology *topology) {
    if (topology->hwloc)
        hwloc_topology_destroy(topology->hwloc);
    free(topology->cpus);
    *topology = (struct topology){0};
}

enum distance cpu_distance(const struct cpu *a, const struct cpu *b) {
    if (a->core == b->core)
        return SAME_CORE;
    if (a->package != b->package)
        return OTHER_PACKAGE;
    if (a->node != b->node)
        return SAME_PACKAGE;
    return a->cache == b->cache ? SAME_CACHE : SAME_NODE;
}

/* This avoids hwloc, which allocates: a new thread's first malloc reserves an arena, and jemalloc
 * crashes if that fails. */
bool topology_pin(const struct topology *topology, const struct cpu *cpu) {
    cpu_set_t mask[MAX_CPUS / CPU_SETSIZE] = {0};
    for (unsigned i = 0; i < (cpu ? 1 : topology->cpu_count); i++)
        CPU_SET_S((cpu ? cpu : &topology->cpus[i])->os_index, sizeof mask, mask);
    errno = ENOTSUP; /* unless the system gives another cause */
    return topology_is_this_machine(topology) && sched_setaffinity(0, sizeof mask, mask) == 0 &&
           (!cpu || sched_getcpu() == (int)cpu->os_index);
}
