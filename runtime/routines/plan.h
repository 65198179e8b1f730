/* A plan changes only time: who runs each stage, how finely it is cut, and where key rows live. */
#pragma once

#include "runtime/boot/boot.h"

enum plan_kind {
    PLAN_FIXED,   /* as it stands, for every set */
    PLAN_DEFAULT, /* these two are fitted to each set; see plan_bootstrap */
    PLAN_PAPER,
};

struct plan {
    enum plan_kind kind;
    struct crew crew;
    struct grain grain;
    /* A bit for each stage whose key rows are spread over all nodes, not kept with their readers.
     */
    unsigned interleaved_stages;
    unsigned rank, ranks; /* that share each bootstrap; 0 or 1 rank for one process */
};

/* AccMul on one worker per physical core; the other stages on those of the fullest socket. */
void plan_default(struct plan *plan, const struct topology *topology, unsigned threads);
/* The default's pools, for the workers that `plan` has seated. */
void plan_default_pools(struct plan *plan);
/* The product's pool is also that of the trace and C2S, and the switch's that of Im2. */
void plan_set_pool(struct plan *plan, enum stage stage, struct pool pool);
/* The TUTTI paper's: S2C on every thread, and only AccMul's key rows on their readers' nodes. */
void plan_paper(struct plan *plan, const struct topology *topology, unsigned threads);
/* Drops the workers beyond the last that a pool has. */
void plan_trim(struct plan *plan);

/* "default" (or NULL), "paper" or a plan file. With 0 threads, a file says how many, and the others
 * take default_threads. Returns in *threads how many there are. */
bool plan_open(struct plan *plan, const char *name, const struct topology *topology,
               unsigned *threads, struct fault *fault);

/* One thread per physical core, within the cgroup's quota. */
unsigned default_threads(const struct topology *topology);

/* This machine for NULL, or a description in hwloc's XML. */
bool topology_open(struct topology *topology, const char *path, struct fault *fault);
