/* What the system lets this process use. `root` is "" except in tests, where it is a folder that
 * stands for "/". */
#pragma once

#include <stdint.h>

/* The cgroup's CPU quota, in CPUs, or infinity. */
double cpu_quota(const char *root);
/* The cgroup's CPU quota rounded up, or UINT_MAX. */
unsigned limit_cpus(const char *root);

struct memory_limit {
    uint64_t bytes;
    const char *source;
};

/* How much more the process can take: the tightest of free memory, cgroups and ulimit -v. */
struct memory_limit limit_memory(const char *root);

/* Free and reclaimable memory of one NUMA node, or UINT64_MAX if the system does not say. */
uint64_t node_available_bytes(const char *root, unsigned node);

/* System settings that bear on latency. We report them, and change none. */
struct settings {
    int numa_balancing;  /* -1 if the kernel has none */
    char huge_pages[16]; /* "always", "madvise" or "never" */
};

struct settings system_settings(const char *root);

uint64_t resident_bytes(void);
/* The peak since the process began, or since the last reset if the system allows one. */
uint64_t peak_resident_bytes(void);
void reset_peak_resident_bytes(void);
