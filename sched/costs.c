#include "sched/costs.h"

#include <hwloc.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct costs typical_costs = {
    .core_bandwidth = 12,
    .node_bandwidth = 180,
    .remote_bandwidth = 8,
    .latency_nanos = {10, 60, 110, 110, 250},
    .link_bandwidth = {60, 16, 14, 12, 7},
    .sibling_slowdown = 1.8,
    .small_core_slowdown = 1.7,
    .wake_nanos = 15000,
    .deep_wake_nanos = 170000, /* Linux's intel_idle, for a Granite Rapids core in C6 */
    .cache_bandwidth = 25,
    .interconnect_bandwidth = 200,
    .core_cache_bytes = 1 << 20,
    .shared_cache_bytes = 32 << 20,
    .socket_cache_bytes = 32 << 20,
};

#define ATTRIBUTE(name, field)                                                                     \
    { name, offsetof(struct costs, field), sizeof typical_costs.field }
#define RATES(name, field, first, end)                                                             \
    {                                                                                              \
        name, offsetof(struct costs, field) + (first) * sizeof(double),                            \
            ((end) - (first)) * sizeof(double)                                                     \
    }

static const struct attribute {
    const char *name;
    size_t offset, bytes;
} attributes[] = {
    ATTRIBUTE("TuttiCoreBandwidth", core_bandwidth),
    ATTRIBUTE("TuttiNodeBandwidth", node_bandwidth),
    ATTRIBUTE("TuttiRemoteBandwidth", remote_bandwidth),
    ATTRIBUTE("TuttiLatencies", latency_nanos),
    ATTRIBUTE("TuttiLinkBandwidths", link_bandwidth),
    ATTRIBUTE("TuttiSiblingSlowdown", sibling_slowdown),
    ATTRIBUTE("TuttiSmallCoreSlowdown", small_core_slowdown),
    ATTRIBUTE("TuttiWakeNanos", wake_nanos),
    ATTRIBUTE("TuttiDeepWakeNanos", deep_wake_nanos),
    ATTRIBUTE("TuttiCacheBandwidth", cache_bandwidth),
    ATTRIBUTE("TuttiInterconnectBandwidth", interconnect_bandwidth),
    RATES("TuttiRates32", narrow_rates, 0, BASIC_RATES),
    RATES("TuttiRates64", wide_rates, 0, BASIC_RATES),
    RATES("TuttiProductRates32", narrow_rates, BASIC_RATES, TASK_RATES),
    RATES("TuttiProductRates64", wide_rates, BASIC_RATES, TASK_RATES),
};

static const struct attribute *const attributes_end =
    attributes + sizeof attributes / sizeof *attributes;

static bool read_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (!(numbers[i] > 1e-6 && numbers[i] < 1e9))
            return false;
        text = end;
    }
    return text[strspn(text, " ")] == '\0';
}

/* The bytes of the L3s in and below an object. If it has several sockets, the one with most
 * counts. */
static double socket_cache_bytes(hwloc_obj_t object) {
    double bytes = 0;
    if (object->type == HWLOC_OBJ_L3CACHE)
        return (double)object->attr->cache.size;
    for (hwloc_obj_t child = object->first_child; child; child = child->next_sibling) {
        double own = socket_cache_bytes(child);
        bytes = child->type == HWLOC_OBJ_PACKAGE ? fmax(bytes, own) : bytes + own;
    }
    return bytes;
}

/* The caches of the first core stand for those of all cores. */
static void read_caches(struct costs *costs, hwloc_obj_t root) {
    double socket_bytes = socket_cache_bytes(root);
    costs->socket_cache_bytes = socket_bytes > 0 ? socket_bytes : costs->socket_cache_bytes;
    for (hwloc_obj_t object = root; object; object = object->first_child) {
        if (object->type == HWLOC_OBJ_L2CACHE && object->attr->cache.size)
            costs->core_cache_bytes = (double)object->attr->cache.size;
        if (object->type == HWLOC_OBJ_L3CACHE && object->attr->cache.size)
            costs->shared_cache_bytes = (double)object->attr->cache.size;
    }
}

const char *costs_read(struct costs *costs, struct hwloc_obj *root) {
    *costs = typical_costs;
    read_caches(costs, root);
    for (const struct attribute *a = attributes; a < attributes_end; a++) {
        const char *text = hwloc_obj_get_info_by_name(root, a->name);
        if (text &&
            !read_numbers(text, (void *)((char *)costs + a->offset), a->bytes / sizeof(double)))
            return a->name;
    }
    return NULL;
}

bool costs_write(const struct costs *costs, struct hwloc_obj *root) {
    for (const struct attribute *a = attributes; a < attributes_end; a++) {
        const double *numbers = (const void *)((const char *)costs + a->offset);
        char text[16 * TASK_RATES] = "";
        for (size_t i = 0; i < a->bytes / sizeof(double); i++)
            snprintf(text + strlen(text), sizeof text - strlen(text), i ? " %.4g" : "%.4g",
                     numbers[i]);
        if (numbers[0] > 0 && hwloc_obj_add_info(root, a->name, text))
            return false;
    }
    return true;
}
