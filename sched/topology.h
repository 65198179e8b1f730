/* The processors and memory that this process may use, or those of a described machine. */
#pragma once

#include "sched/costs.h"
#include <stddef.h>
#include <stdint.h>

enum { MAX_NODES = 64, MAX_CPUS = 8192 /* Linux has no more */ };

struct cpu {
    unsigned os_index;
    unsigned core, cache, package; /* equal where two CPUs share a core, an L3 or a socket */
    unsigned node;                 /* the nearest node with memory, as an index into `nodes` */
    unsigned sibling;              /* 0 for the first allowed thread of its core */
    unsigned slowness;             /* 0 for the fastest kind of core */
};

struct numa_node {
    unsigned os_index;
    uint64_t bytes;
};

struct topology {
    /* In the order in which workers take them: fast cores, slow cores, then SMT siblings, each
     * socket by socket and node by node. */
    struct cpu *cpus;
    unsigned cpu_count, core_count, package_count;
    struct numa_node nodes[MAX_NODES];
    unsigned node_count;
    double quota; /* the time that a cgroup allows on these CPUs, in CPUs; or infinity */
    /* The user listed the CPUs, so the caller's own thread may be on another. */
    bool listed;
    bool unpinned; /* workers are not to be pinned, whatever the quota */
    struct costs costs;
    const char *bad_attribute; /* of a description, if one made it fail to load */
    char model[96];
    struct hwloc_topology *hwloc;
};

/* Each returns false, with nothing to free, if hwloc cannot make the topology. */
bool topology_of_this_process(struct topology *topology);
/* Reads hwloc's synthetic syntax, such as "package:2 numa:3 core:32 pu:2". */
bool topology_from_synthetic(struct topology *topology, const char *description);
/* These read hwloc's XML. */
bool topology_from_xml(struct topology *topology, const char *path);
bool topology_from_xml_text(struct topology *topology, const char *text);
/* The allowed part of the machine and its costs as XML, for the caller to free; or NULL. */
char *topology_to_xml(const struct topology *topology, const char *source);
/* Where a description's costs come from, or NULL. */
const char *topology_cost_source(const struct topology *topology);
bool topology_is_this_machine(const struct topology *topology);
/* Keeps the CPUs that are listed, by the system's numbers. At least one must remain. */
void topology_keep_cpus(struct topology *topology, const bool listed[MAX_CPUS]);
/* Cuts the cores into `parts` runs, and keeps run `index`. If there are more parts than cores, it
 * keeps one core. */
void topology_keep_part(struct topology *topology, unsigned index, unsigned parts);
void topology_free(struct topology *topology);

enum distance cpu_distance(const struct cpu *a, const struct cpu *b);
/* Whether workers roam, which means that the system moves them among the CPUs. A quota below the
 * number of CPUs means that other jobs use them too, and all would pin their workers to the same
 * first ones. */
static inline bool topology_roams(const struct topology *t) {
    return t->cpu_count > 1 && (t->unpinned || t->quota < t->cpu_count);
}

/* Binds the calling thread to one CPU, or to all for NULL. Sets errno if it fails. */
bool topology_pin(const struct topology *topology, const struct cpu *cpu);
