#include "sched/kinds.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* A core that is slower by less than this factor is nearer to the fast ones than to what the
 * planner charges for a slow one. */
static const double real_gap = 1.25;

struct kind {
    int efficiency; /* -1 if the kinds are unordered */
    const char *type;
    double capacity, top_mhz, base_mhz; /* 0 if unknown */
};

static struct kind read_kind(hwloc_topology_t hwloc, int index) {
    struct kind kind = {.efficiency = -1};
    struct hwloc_info_s *infos = NULL;
    unsigned count = 0;
    hwloc_cpukinds_get_info(hwloc, (unsigned)index, NULL, &kind.efficiency, &count, &infos, 0);
    for (unsigned i = 0; i < count; i++) {
        if (strcmp(infos[i].name, "CoreType") == 0)
            kind.type = infos[i].value;
        else if (strcmp(infos[i].name, "LinuxCapacity") == 0)
            kind.capacity = strtod(infos[i].value, NULL);
        else if (strcmp(infos[i].name, "FrequencyMaxMHz") == 0)
            kind.top_mhz = strtod(infos[i].value, NULL);
        else if (strcmp(infos[i].name, "FrequencyBaseMHz") == 0)
            kind.base_mhz = strtod(infos[i].value, NULL);
    }
    return kind;
}

/* Returns 0 if either figure is unknown. */
static double ratio(double fast, double slow) {
    return fast > 0 && slow > 0 ? fast / slow : 0;
}

/* A busy core runs above its base frequency, so the base frequency counts only where nothing else
 * is known. A description that ranks its kinds of core and gives no figures is believed. */
static bool is_step_down(struct kind fast, struct kind slow) {
    bool typed = fast.type && slow.type;
    if (fast.efficiency < 0 || slow.efficiency < 0)
        return false;
    if (typed && strcmp(fast.type, slow.type) != 0)
        return true;
    double gap = fmax(ratio(fast.capacity, slow.capacity), ratio(fast.top_mhz, slow.top_mhz));
    gap = gap > 0 ? gap : ratio(fast.base_mhz, slow.base_mhz);
    return gap > 0 ? gap >= real_gap : !typed;
}

/* hwloc lists the slowest kind first. Each kind is compared with the fastest of its step, so that
 * many small gaps add up. */
unsigned kind_slowness(hwloc_topology_t hwloc, hwloc_obj_t pu) {
    int own = hwloc_cpukinds_get_by_cpuset(hwloc, pu->cpuset, 0);
    unsigned slowness = 0;
    for (int leader = hwloc_cpukinds_get_nr(hwloc, 0) - 1, i = leader - 1; own >= 0 && i >= own;
         i--)
        if (is_step_down(read_kind(hwloc, leader), read_kind(hwloc, i))) {
            leader = i;
            slowness++;
        }
    return slowness;
}
