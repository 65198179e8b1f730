/* What work costs on a machine. A description carries these as attributes of hwloc's root object.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum distance { SAME_CORE, SAME_CACHE, SAME_NODE, SAME_PACKAGE, OTHER_PACKAGE, DISTANCES };

/* A description lists the rates in two attributes. Older descriptions have only the first
 * attribute, which holds the basic rates. */
enum { BASIC_RATES = 8, TASK_RATES = 11 };

/* Bandwidths are in bytes per nanosecond, which is GB/s. */
struct costs {
    /* Reading a node's own memory, by one core and by all of its cores. */
    double core_bandwidth, node_bandwidth;
    double remote_bandwidth; /* of one core, from pages spread over all nodes */
    double latency_nanos[DISTANCES], link_bandwidth[DISTANCES]; /* between two cores' caches */
    /* How much slower a core is beside a busy SMT sibling, and how much slower a small core is. */
    double sibling_slowdown, small_core_slowdown;
    /* The time to wake a thread whose core is barely idle, and one whose core is powered down. */
    double wake_nanos, deep_wake_nanos;
    double cache_bandwidth;                      /* of one core, from the L3 */
    double interconnect_bandwidth;               /* of all traffic between sockets */
    double core_cache_bytes, shared_cache_bytes; /* of an L2 and an L3, from hwloc's own objects */
    double socket_cache_bytes;                   /* of all the L3s of a socket */
    /* The kernels' rates. Only the code that records tasks knows their meaning. They are zero
     * unless they were measured. */
    double narrow_rates[TASK_RATES], wide_rates[TASK_RATES];
};

/* Round figures for a server with many cores. Plans follow from these alone, since a run measures
 * nothing; a machine's own costs only say how long a plan takes there. */
extern const struct costs typical_costs;

/* The size of a buffer so large that streaming it gains nothing from any cache of a socket. */
static inline size_t costs_uncached_bytes(const struct costs *costs) {
    return 4 * (size_t)costs->socket_cache_bytes;
}

struct hwloc_obj;

/* Gives the typical costs, overwritten by the caches and attributes that `root` has. Returns the
 * name of an attribute that is not valid, or NULL. */
const char *costs_read(struct costs *costs, struct hwloc_obj *root);
bool costs_write(const struct costs *costs, struct hwloc_obj *root);
