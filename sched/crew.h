/* A crew says which CPU each worker has, and which workers serve each stage. */
#pragma once

#include "sched/graph.h"
#include "sched/topology.h"

enum { MAX_WORKERS = 1024 };

/* A pool is the workers from `first` up to, but without, first + count. */
struct pool {
    unsigned first, count;
};

struct crew {
    const struct topology *topology;
    unsigned workers;
    uint16_t cpu_of[MAX_WORKERS]; /* indices into the topology's CPUs */
    struct pool pools[MAX_STAGES];
};

/* Gives the workers CPUs in the topology's order, but starts with the socket that has most cores,
 * and starts over when the CPUs run out. Every stage's pool gets all the workers. */
void crew_init(struct crew *crew, const struct topology *topology, unsigned workers);

/* The leading workers that have a physical core each. */
struct pool crew_physical_pool(const struct crew *crew);
/* The longest run of such workers that all lie within `reach` of each other. */
struct pool crew_pool_within(const struct crew *crew, enum distance reach);

static inline struct pool crew_socket_pool(const struct crew *crew) {
    return crew_pool_within(crew, SAME_PACKAGE);
}

/* The greatest distance between a pool's workers. */
enum distance crew_reach(const struct crew *crew, struct pool pool);

/* Reseats the physical cores' workers evenly over the nodes, in place of filling one node first. */
void crew_spread(struct crew *crew);
/* The first worker that has the same L3 as this one. */
unsigned crew_cache_leader(const struct crew *crew, unsigned worker);
unsigned crew_node_count(const struct crew *crew);
unsigned crew_core_count(const struct crew *crew);

static inline const struct cpu *crew_cpu(const struct crew *crew, unsigned worker) {
    return &crew->topology->cpus[crew->cpu_of[worker]];
}

static inline enum distance crew_distance(const struct crew *crew, unsigned a, unsigned b) {
    return cpu_distance(crew_cpu(crew, a), crew_cpu(crew, b));
}

static inline bool pool_has(struct pool pool, unsigned worker) {
    return worker - pool.first < pool.count;
}

/* Whether `thief` may run a task meant for `owner`. It must be in the stage's pool and on the
 * owner's socket, and for an anchored task on the owner's node. A task's rows take about as long to
 * cross between sockets as the task takes to run. */
static inline bool crew_may_steal(const struct crew *crew, unsigned thief, unsigned owner,
                                  unsigned stage, bool anchored) {
    const struct cpu *here = crew_cpu(crew, thief), *there = crew_cpu(crew, owner);
    return pool_has(crew->pools[stage], thief) && here->package == there->package &&
           (!anchored || here->node == there->node);
}
