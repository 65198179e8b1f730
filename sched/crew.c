#include "sched/crew.h"

#include <stdlib.h>

enum { MAX_SEATS = 8192 }; /* the most CPUs that Linux has */

static unsigned cores_on(const struct topology *t, unsigned package) {
    unsigned cores = 0;
    for (unsigned cpu = 0; cpu < t->core_count; cpu++)
        cores += t->cpus[cpu].package == package;
    return cores;
}

static int compare_seats(const void *left, const void *right, void *topology) {
    const struct topology *t = topology;
    unsigned i = *(const uint16_t *)left, j = *(const uint16_t *)right;
    const struct cpu *a = &t->cpus[i], *b = &t->cpus[j];
    bool rivals =
        a->sibling == b->sibling && a->slowness == b->slowness && a->package != b->package;
    int fuller = rivals ? (int)cores_on(t, b->package) - (int)cores_on(t, a->package) : 0;
    return fuller ? fuller : (int)i - (int)j;
}

/* Lists the CPUs in the order in which workers take them. Returns their number. */
static unsigned list_seats(const struct topology *t, uint16_t seats[MAX_SEATS]) {
    unsigned count = t->cpu_count < MAX_SEATS ? t->cpu_count : MAX_SEATS;
    for (unsigned cpu = 0; cpu < count; cpu++)
        seats[cpu] = (uint16_t)cpu;
    qsort_r(seats, count, sizeof *seats, compare_seats, (void *)t);
    return count;
}

void crew_init(struct crew *crew, const struct topology *topology, unsigned workers) {
    uint16_t seats[MAX_SEATS];
    unsigned count = list_seats(topology, seats);
    *crew = (struct crew){.topology = topology, .workers = workers};
    for (unsigned worker = 0; count && worker < workers; worker++)
        crew->cpu_of[worker] = seats[worker % count];
    for (unsigned stage = 0; stage < MAX_STAGES; stage++)
        crew->pools[stage] = (struct pool){0, workers};
}

static bool core_is_taken(const struct crew *crew, unsigned worker) {
    for (unsigned earlier = 0; earlier < worker; earlier++)
        if (crew_distance(crew, earlier, worker) == SAME_CORE)
            return true;
    return false;
}

struct pool crew_physical_pool(const struct crew *crew) {
    unsigned count = 1;
    while (count < crew->workers && !core_is_taken(crew, count))
        count++;
    return (struct pool){0, count};
}

struct pool crew_pool_within(const struct crew *crew, enum distance reach) {
    unsigned physical = crew_physical_pool(crew).count;
    struct pool longest = {0, 1}, run = longest;
    for (unsigned worker = 1; worker < physical; worker++) {
        run = crew_distance(crew, run.first, worker) <= reach
                  ? (struct pool){run.first, run.count + 1}
                  : (struct pool){worker, 1};
        longest = run.count > longest.count ? run : longest;
    }
    return longest;
}

enum distance crew_reach(const struct crew *crew, struct pool pool) {
    enum distance reach = SAME_CORE;
    for (unsigned worker = pool.first; worker < pool.first + pool.count; worker++)
        if (crew_distance(crew, pool.first, worker) > reach)
            reach = crew_distance(crew, pool.first, worker);
    return reach;
}

void crew_spread(struct crew *crew) {
    const struct topology *t = crew->topology;
    unsigned cores[MAX_NODES] = {0}, seats[MAX_NODES] = {0}, worker = 0;
    if (crew->workers >= t->core_count)
        return;
    for (unsigned cpu = 0; cpu < t->core_count; cpu++)
        cores[t->cpus[cpu].node]++;
    for (unsigned node = 0, dealt = 0; dealt < crew->workers; node = (node + 1) % t->node_count)
        if (seats[node] < cores[node]) {
            seats[node]++;
            dealt++;
        }
    uint16_t order[MAX_SEATS];
    for (unsigned i = 0, count = list_seats(t, order); i < count && worker < crew->workers; i++)
        if (seats[t->cpus[order[i]].node] > 0) {
            seats[t->cpus[order[i]].node]--;
            crew->cpu_of[worker++] = order[i];
        }
}

unsigned crew_cache_leader(const struct crew *crew, unsigned worker) {
    unsigned leader = 0;
    while (crew_cpu(crew, leader)->cache != crew_cpu(crew, worker)->cache)
        leader++;
    return leader;
}

unsigned crew_node_count(const struct crew *crew) {
    uint64_t nodes = 0;
    for (unsigned worker = 0; worker < crew->workers; worker++)
        nodes |= (uint64_t)1 << crew_cpu(crew, worker)->node;
    return (unsigned)__builtin_popcountll(nodes);
}

unsigned crew_core_count(const struct crew *crew) {
    unsigned cores = 0;
    for (unsigned worker = 0; worker < crew->workers; worker++)
        cores += !core_is_taken(crew, worker);
    return cores;
}
