#include "sched/resources.h"

#include "sched/threads.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define UNLIMITED UINT64_MAX

enum { LINE = 1024, THOUSANDTHS = 1000 };

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* Reads the number after `label` on the first line that starts with it, skipping `skip` numbers. An
 * absent file, "max" and -1 give `otherwise`. */
static uint64_t read_number(const char *folder, const char *name, const char *label, unsigned skip,
                            uint64_t otherwise) {
    FILE *file = open_in(folder, name);
    if (!file)
        return otherwise;
    char line[LINE], *at = NULL;
    while (!at && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            at = line + strlen(label);
    fclose(file);
    long long number = -1;
    for (unsigned i = 0; at && i <= skip; i++) {
        const char *start = at;
        number = strtoll(start, &at, 10);
        if (at == start)
            return otherwise;
    }
    return number < 0 ? otherwise : (uint64_t)number;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t left_of(uint64_t limit, uint64_t used) {
    return limit == UNLIMITED ? limit : limit - least(limit, used);
}

static bool lists(const char *controllers, const char *wanted) {
    char padded[LINE + 2], needle[32];
    snprintf(padded, sizeof padded, ",%s,", controllers);
    snprintf(needle, sizeof needle, ",%s,", wanted);
    return strstr(padded, needle) != NULL;
}

typedef uint64_t group_reader(const char *folder);

/* A limit on any ancestor group binds too. In a container, only the top of the path may exist. */
static uint64_t tightest_up_from(const char *root, const char *mount, const char *group,
                                 group_reader *read) {
    char folder[PATH_MAX];
    int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, mount);
    if ((size_t)top + strlen(group) >= sizeof folder)
        return UNLIMITED;
    memcpy(folder + top, group, strlen(group) + 1);
    uint64_t limit = read(folder);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        limit = least(limit, read(folder));
    }
    return limit;
}

/* Lines of /proc/self/cgroup are "id:controllers:path"; version 2 has no controllers. */
static uint64_t cgroup_limit(const char *root, const char *controller, group_reader *version1,
                             group_reader *version2) {
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file)
        return UNLIMITED;
    uint64_t limit = UNLIMITED;
    for (char line[LINE]; fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (group && !*controllers)
            limit = least(limit, tightest_up_from(root, "", group, version2));
        else if (group && lists(controllers, controller))
            limit = least(limit, tightest_up_from(root, controller, group, version1));
    }
    fclose(file);
    return limit;
}

/* The quota in thousandths of a CPU, rounded up. */
static uint64_t cpus_of(uint64_t quota, uint64_t period) {
    return quota == UNLIMITED || period == 0 ? UNLIMITED
                                             : (THOUSANDTHS * quota + period - 1) / period;
}

static uint64_t cpus_version1(const char *folder) {
    return cpus_of(read_number(folder, "cpu.cfs_quota_us", "", 0, UNLIMITED),
                   read_number(folder, "cpu.cfs_period_us", "", 0, 0));
}

static uint64_t cpus_version2(const char *folder) {
    return cpus_of(read_number(folder, "cpu.max", "", 0, UNLIMITED),
                   read_number(folder, "cpu.max", "", 1, 0));
}

double cpu_quota(const char *root) {
    uint64_t quota = cgroup_limit(root, "cpu", cpus_version1, cpus_version2);
    return quota == UNLIMITED ? INFINITY : (double)quota / THOUSANDTHS;
}

unsigned limit_cpus(const char *root) {
    return (unsigned)fmin(fmax(ceil(cpu_quota(root)), 1), UINT_MAX);
}

/* The kernel gives page cache back, but neither anonymous memory nor the files of a tmpfs. */
static uint64_t memory_version1(const char *folder) {
    return left_of(read_number(folder, "memory.limit_in_bytes", "", 0, UNLIMITED),
                   read_number(folder, "memory.stat", "total_rss ", 0, 0) +
                       read_number(folder, "memory.stat", "total_shmem ", 0, 0));
}

static uint64_t memory_version2(const char *folder) {
    return left_of(read_number(folder, "memory.max", "", 0, UNLIMITED),
                   read_number(folder, "memory.stat", "anon ", 0, 0) +
                       read_number(folder, "memory.stat", "shmem ", 0, 0));
}

/* A team may be started again once the keys are made. */
static uint64_t address_space_left(const char *root) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur == RLIM_INFINITY)
        return UNLIMITED;
    uint64_t taken = read_number(root, "proc/self/status", "VmSize:", 0, 0) << 10;
    return left_of(limit.rlim_cur, taken + ROOM_FOR_THREADS);
}

struct memory_limit limit_memory(const char *root) {
    const struct memory_limit limits[] = {
        {read_number(root, "proc/meminfo", "MemAvailable:", 0, UNLIMITED >> 10) << 10,
         "free memory"},
        {cgroup_limit(root, "memory", memory_version1, memory_version2), "the cgroup's limit"},
        {address_space_left(root), "ulimit -v"},
    };
    struct memory_limit tightest = limits[0];
    for (size_t i = 1; i < sizeof limits / sizeof *limits; i++)
        if (limits[i].bytes < tightest.bytes)
            tightest = limits[i];
    return tightest;
}

uint64_t node_available_bytes(const char *root, unsigned node) {
    static const char *const parts[] = {"MemFree", "Active(file)", "Inactive(file)"};
    char name[64], label[48];
    uint64_t kibibytes = 0;
    snprintf(name, sizeof name, "sys/devices/system/node/node%u/meminfo", node);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        snprintf(label, sizeof label, "Node %u %s:", node, parts[i]);
        uint64_t part = read_number(root, name, label, 0, UNLIMITED);
        if (part == UNLIMITED)
            return UNLIMITED;
        kibibytes += part;
    }
    return kibibytes << 10;
}

struct settings system_settings(const char *root) {
    uint64_t balancing = read_number(root, "proc/sys/kernel/numa_balancing", "", 0, UNLIMITED);
    struct settings settings = {balancing == UNLIMITED ? -1 : (int)balancing, "never"};
    FILE *file = open_in(root, "sys/kernel/mm/transparent_hugepage/enabled");
    char line[LINE];
    const char *chosen = file && fgets(line, sizeof line, file) ? strchr(line, '[') : NULL;
    if (chosen)
        snprintf(settings.huge_pages, sizeof settings.huge_pages, "%.*s",
                 (int)strcspn(chosen + 1, "]"), chosen + 1);
    if (file)
        fclose(file);
    return settings;
}

uint64_t peak_resident_bytes(void) {
    return read_number("", "proc/self/status", "VmHWM:", 0, 0) << 10;
}

uint64_t resident_bytes(void) {
    return read_number("", "proc/self/status", "VmRSS:", 0, 0) << 10;
}

void reset_peak_resident_bytes(void) {
    FILE *file = fopen("/proc/self/clear_refs", "we");
    if (file) {
        fputs("5", file);
        fclose(file);
    }
}
