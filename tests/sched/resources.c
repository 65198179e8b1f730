/* Limits, read from a temporary folder that stands for "/". */
#include "sched/resources.h"
#include "tests/sched/support.h"

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define CGROUP "sys/fs/cgroup/"

static char root[PATH_MAX];

static int make_root(void **state) {
    (void)state;
    const char *folder = getenv("TMPDIR");
    snprintf(root, sizeof root, "%s/tutti-root-XXXXXX", folder ? folder : P_tmpdir);
    return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_root(void **state) {
    (void)state;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void write_file(const char *name, const char *text) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "we");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void assert_memory_limit(uint64_t bytes, const char *source) {
    struct memory_limit limit = limit_memory(root);
    assert_int_equal(limit.bytes, bytes);
    assert_non_null(strstr(limit.source, source));
}

static void version2_cpu_quotas_round_up_and_are_inherited(void **state) {
    (void)state;
    assert_int_equal(limit_cpus(root), UINT_MAX);
    write_file("proc/self/cgroup", "0::/jobs/mine\n");
    write_file(CGROUP "jobs/mine/cpu.max", "max 100000\n");
    write_file(CGROUP "jobs/other/cpu.max", "100000 100000\n");
    assert_int_equal(limit_cpus(root), UINT_MAX);
    assert_true(isinf(cpu_quota(root)));
    write_file(CGROUP "jobs/mine/cpu.max", "450000 100000\n");
    assert_int_equal(limit_cpus(root), 5);
    assert_true(cpu_quota(root) == 4.5);
    write_file(CGROUP "jobs/cpu.max", "150000 50000\n");
    assert_int_equal(limit_cpus(root), 3);
    write_file(CGROUP "cpu.max", "1000 100000\n");
    assert_int_equal(limit_cpus(root), 1);
}

static void version1_cpu_quotas_come_from_the_cpu_controller(void **state) {
    (void)state;
    write_file("proc/self/cgroup", "5:cpuset:/other\n4:cpuacct,cpu:/mine\n0::/\n");
    write_file(CGROUP "cpu/other/cpu.cfs_quota_us", "100000\n");
    write_file(CGROUP "cpu/other/cpu.cfs_period_us", "100000\n");
    write_file(CGROUP "cpu/mine/cpu.cfs_quota_us", "-1\n");
    write_file(CGROUP "cpu/mine/cpu.cfs_period_us", "100000\n");
    assert_int_equal(limit_cpus(root), UINT_MAX);
    write_file(CGROUP "cpu/mine/cpu.cfs_quota_us", "250000\n");
    assert_int_equal(limit_cpus(root), 3);
}

static void version2_memory_counts_what_cannot_be_given_back(void **state) {
    (void)state;
    write_file("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable:    4000 kB\n");
    write_file("proc/self/cgroup", "0::/mine\n");
    write_file(CGROUP "mine/memory.max", "max\n");
    write_file(CGROUP "mine/memory.stat", "anon_thp 7\nanon 300000\nfile 600000\n");
    assert_memory_limit(4096000, "free memory");
    write_file(CGROUP "mine/memory.max", "1000000\n");
    assert_memory_limit(700000, "cgroup");
    write_file(CGROUP "mine/memory.stat", "anon 300000\nfile 600000\nshmem_thp 7\nshmem 500000\n");
    assert_memory_limit(200000, "cgroup");
    write_file(CGROUP "mine/memory.max", "200000\n");
    assert_memory_limit(0, "cgroup");
}

/* A container sees its own group at the mount, under a path that exists only outside. */
static void version1_memory_is_found_in_a_container(void **state) {
    (void)state;
    write_file("proc/meminfo", "MemAvailable: 4000 kB\n");
    write_file("proc/self/cgroup", "7:memory:/docker/1234\n");
    write_file(CGROUP "memory/memory.limit_in_bytes", "9223372036854771712\n");
    write_file(CGROUP "memory/memory.stat", "rss 5\ntotal_rss_huge 7\ntotal_rss 250000\n");
    assert_memory_limit(4096000, "free memory");
    write_file(CGROUP "memory/memory.limit_in_bytes", "1000000\n");
    assert_memory_limit(750000, "cgroup");
    write_file(CGROUP "memory/memory.stat", "shmem 5\ntotal_rss 250000\ntotal_shmem 600000\n");
    assert_memory_limit(150000, "cgroup");
}

static void the_address_space_limit_counts_what_is_mapped(void **state) {
    (void)state;
    const rlim_t bytes = (rlim_t)1 << 60; /* leaves room for a sanitizer's shadow */
    struct rlimit before, now;
    getrlimit(RLIMIT_AS, &before);
    if (setrlimit(RLIMIT_AS, &(struct rlimit){bytes, before.rlim_max}) ||
        getrlimit(RLIMIT_AS, &now) || now.rlim_cur != bytes)
        skip(); /* emulators ignore the call */
    write_file("proc/self/status", "VmPeak:\t 9 kB\nVmSize:\t 4 kB\n");
    assert_memory_limit(bytes - 4096 - (8 << 20), "ulimit -v");
    setrlimit(RLIMIT_AS, &before);
}

static void a_node_offers_its_free_pages_and_its_page_cache(void **state) {
    (void)state;
    write_file("sys/devices/system/node/node12/meminfo",
               "Node 12 MemTotal:  9000 kB\nNode 12 MemFree:  100 kB\nNode 12 Active:  7000 kB\n"
               "Node 12 Active(anon):  5000 kB\nNode 12 Active(file):  20 kB\n"
               "Node 12 Inactive(file):  3 kB\n");
    write_file("sys/devices/system/node/node2/meminfo", "Node 2 MemFree:  100 kB\n");
    assert_int_equal(node_available_bytes(root, 12), 123 * 1024);
    assert_int_equal(node_available_bytes(root, 2), UINT64_MAX);
    assert_int_equal(node_available_bytes(root, 1), UINT64_MAX);
}

static void assert_settings(int numa_balancing, const char *huge_pages) {
    struct settings settings = system_settings(root);
    assert_int_equal(settings.numa_balancing, numa_balancing);
    assert_string_equal(settings.huge_pages, huge_pages);
}

static void settings_are_those_that_the_kernel_marks(void **state) {
    (void)state;
    const char *balancing = "proc/sys/kernel/numa_balancing";
    const char *huge_pages = "sys/kernel/mm/transparent_hugepage/enabled";
    assert_settings(-1, "never");
    write_file(balancing, "0\n");
    write_file(huge_pages, "always [madvise] never\n");
    assert_settings(0, "madvise");
    write_file(balancing, "1\n");
    write_file(huge_pages, "[always] madvise never\n");
    assert_settings(1, "always");
}

#define TEST_IN_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int run_resource_tests(void) {
    const struct CMUnitTest resources[] = {
        TEST_IN_ROOT(version2_cpu_quotas_round_up_and_are_inherited),
        TEST_IN_ROOT(version1_cpu_quotas_come_from_the_cpu_controller),
        TEST_IN_ROOT(version2_memory_counts_what_cannot_be_given_back),
        TEST_IN_ROOT(version1_memory_is_found_in_a_container),
        TEST_IN_ROOT(the_address_space_limit_counts_what_is_mapped),
        TEST_IN_ROOT(a_node_offers_its_free_pages_and_its_page_cache),
        TEST_IN_ROOT(settings_are_those_that_the_kernel_marks),
    };
    return cmocka_run_group_tests(resources, NULL, NULL);
}
