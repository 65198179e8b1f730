#include "runtime/keys/placement.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* A bit for each of the topology's nodes. */
typedef uint64_t node_set;

/* Bytes that belong on one of the topology's nodes. */
struct run {
    char *begin, *end;
    unsigned node;
};

/* Where every byte of a keyring belongs. */
struct homes {
    const struct keyring *keyring;
    const struct routine *bootstrap;
    node_set of_worker[MAX_WORKERS]; /* where it runs */
    ARRAY(struct run) runs;          /* by address */
};

static unsigned reader_node(const struct schedule *schedule, size_t task) {
    return crew_cpu(&schedule->crew, schedule->planned[task].worker)->node;
}

/* The nodes on which unpinned workers may run. A single worker is the caller or stands in for it,
 * and is likely to stay on the caller's node. */
static node_set roaming_nodes(const struct crew *crew) {
    const struct topology *t = crew->topology;
    int here = crew->workers == 1 ? sched_getcpu() : -1;
    node_set nodes = 0;
    for (const struct cpu *cpu = t->cpus; cpu < t->cpus + t->cpu_count; cpu++) {
        if ((int)cpu->os_index == here)
            return (node_set)1 << cpu->node;
        nodes |= (node_set)1 << cpu->node;
    }
    return nodes;
}

static void find_workers(struct homes *h) {
    const struct crew *crew = &h->bootstrap->schedule.crew;
    node_set roaming = topology_roams(crew->topology) ? roaming_nodes(crew) : 0;
    for (unsigned i = 0; i < crew->workers; i++)
        h->of_worker[i] = roaming ? roaming : (node_set)1 << crew_cpu(crew, i)->node;
}

static bool workers_change_nodes(const struct homes *h) {
    return __builtin_popcountll(h->of_worker[0]) > 1;
}

/* Returns NULL for keys that belong to another rank's share. */
static const struct key_rows *rows_at(const struct homes *h, uint32_t port) {
    const struct computation *c = &h->bootstrap->computation;
    for (size_t i = 0; i < c->keys.count; i++)
        if (c->keys.at[i].port == port)
            return keyring_find(h->keyring, c->key_specs.at[i].id, c->key_specs.at[i].shape);
    return NULL;
}

static int compare_runs(const void *left, const void *right) {
    const struct run *a = left, *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

static void sort_runs(struct homes *h) {
    if (h->runs.count)
        qsort(h->runs.at, h->runs.count, sizeof *h->runs.at, compare_runs);
}

static void add_anchors(struct homes *h) {
    const struct schedule *schedule = &h->bootstrap->schedule;
    for (size_t i = 0; i < schedule->step_count && !workers_change_nodes(h); i++) {
        struct anchor anchor = schedule->graph->tasks.at[i].anchor;
        const struct key_rows *rows = anchor.bytes ? rows_at(h, anchor.port) : NULL;
        unsigned node = (unsigned)__builtin_ctzll(h->of_worker[schedule->planned[i].worker]);
        if (rows)
            ARRAY_PUSH(h->runs, (struct run){rows->base + anchor.offset,
                                             rows->base + anchor.offset + anchor.bytes, node});
    }
    sort_runs(h);
}

/* The nodes of the pools that read keys in common. A wide stage that has anchored rows reads no
 * other keys, and so is left out. */
static node_set sharing_nodes(const struct homes *h) {
    const struct schedule *schedule = &h->bootstrap->schedule;
    bool runs[MAX_STAGES] = {0}, anchors[MAX_STAGES] = {0};
    for (size_t i = 0; i < schedule->step_count; i++) {
        runs[schedule->steps[i].stage] = true;
        anchors[schedule->steps[i].stage] |= schedule->steps[i].anchored;
    }
    node_set nodes = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (runs[stage] && !(anchors[stage] && stage_is_wide(stage)))
            for (unsigned i = 0; i < schedule->crew.workers; i++)
                nodes |= pool_has(schedule->crew.pools[stage], i) ? h->of_worker[i] : 0;
    return nodes ? nodes : h->of_worker[0];
}

/* The kernel's own interleaving moves no page that is on one of its nodes already, so we give each
 * stripe its node. Each stripe is also a mapping, of which a process may have only so many. */
static void add_stripes(struct homes *h, char *begin, const char *end, node_set nodes) {
    enum { MOST_STRIPES = 2048 };
    size_t stripe = round_up(h->keyring->bytes / MOST_STRIPES + 1, HUGE_PAGE_BYTES);
    while (begin < end) {
        size_t number = (uintptr_t)begin / stripe, rest = stripe - (uintptr_t)begin % stripe;
        char *next = begin + (rest < (size_t)(end - begin) ? rest : (size_t)(end - begin));
        node_set from = nodes;
        for (size_t turn = number % (size_t)__builtin_popcountll(nodes); turn; turn--)
            from &= from - 1;
        ARRAY_PUSH(h->runs, (struct run){begin, next, (unsigned)__builtin_ctzll(from)});
        begin = next;
    }
}

/* Stripes all the keys that lie between the anchored rows. */
static void add_shared(struct homes *h) {
    node_set nodes = sharing_nodes(h);
    char *at = h->keyring->block.base;
    for (size_t i = 0, anchors = h->runs.count; i < anchors; i++) {
        struct run anchor = h->runs.at[i];
        add_stripes(h, at, anchor.begin, nodes);
        at = anchor.end > at ? anchor.end : at;
    }
    add_stripes(h, at, h->keyring->block.base + h->keyring->bytes, nodes);
    sort_runs(h);
}

/* The caller must free the runs, even after a failure. */
static bool find_homes(struct homes *h) {
    find_workers(h);
    add_anchors(h);
    add_shared(h);
    return !h->runs.failed;
}

static int system_node(const struct homes *h, struct run run) {
    return (int)h->bootstrap->schedule.crew.topology->nodes[run.node].os_index;
}

/* Neighbouring runs on one node are placed together, since every boundary costs a huge page. A
 * policy of our own also keeps automatic NUMA balancing away from the keys. */
static bool move_runs(const struct homes *h) {
    const struct run *runs = h->runs.at;
    bool moved = true;
    for (size_t i = 0; i < h->runs.count;) {
        struct run run = runs[i];
        while (++i < h->runs.count && runs[i].node == run.node)
            run.end = runs[i].end > run.end ? runs[i].end : run.end;
        if (i == h->runs.count)
            run.end = h->keyring->block.base + h->keyring->block.bytes;
        moved &= pages_move_to_node(run.begin, (size_t)(run.end - run.begin), system_node(h, run));
    }
    return moved;
}

bool place_keys(const struct keyring *keyring, const struct routine *bootstrap) {
    if (bootstrap->schedule.crew.topology->node_count == 1)
        return true;
    struct homes h = {.keyring = keyring, .bootstrap = bootstrap};
    bool placed = !pages_refusal() && find_homes(&h) && move_runs(&h);
    free(h.runs.at);
    return placed;
}

struct census census_of_keys(const struct keyring *keyring, const struct routine *bootstrap) {
    struct homes h = {.keyring = keyring, .bootstrap = bootstrap};
    struct census census = {0};
    if (!find_homes(&h))
        census.unknown = (double)keyring->bytes;
    else if (!workers_change_nodes(&h))
        for (size_t i = 0; i < h.runs.count; i++) {
            struct run run = h.runs.at[i];
            pages_census(run.begin, (size_t)(run.end - run.begin), system_node(&h, run), &census);
        }
    free(h.runs.at);
    return census;
}

void planned_node_bytes(const struct routine *bootstrap, double bytes[MAX_NODES]) {
    const struct schedule *schedule = &bootstrap->schedule;
    memset(bytes, 0, MAX_NODES * sizeof *bytes);
    for (size_t i = 0; i < schedule->step_count; i++)
        bytes[reader_node(schedule, i)] += (double)schedule->graph->tasks.at[i].anchor.bytes;
}
