/* Whether the workers got their CPUs while something was timed. It needs the kernel's scheduler
 * statistics, and sees no neighbour that takes only caches, memory bandwidth or an SMT sibling. */
#pragma once

#include "runtime/executor/runtime.h"
#include "sched/array.h"

/* The kernel's running totals for a thread, or for a CPU's stolen time. */
struct delay {
    long id;
    double nanos;
};

struct delays {
    ARRAY(struct delay) threads, cpus;
    uint64_t clock_nanos;
    double caller_cpu_nanos;
};

struct disturbance {
    double queued_nanos, stolen_nanos; /* of the worker and of the CPU that fared worst */
    double watched_nanos;
};

/* `root` is "" except in tests, where it is a folder that stands for "/". */
struct delays delays_now(const char *root);
void delays_free(struct delays *delays);

/* What was lost between two readings. `caller` is the thread that is no worker, or 0. */
struct disturbance disturbance_between(const struct delays *before, const struct delays *after,
                                       long caller, const int *cpus, unsigned cpu_count);
/* Adds what the runtime's workers have lost since `before`, which it frees. */
void disturbance_add(struct disturbance *total, struct delays *before,
                     const tutti_runtime *runtime);

double lost_share(struct disturbance d);
bool is_disturbed(struct disturbance d);

/* Waits until no other thread of this process is running, but only for a short while. */
void wait_for_idle_threads(void);
