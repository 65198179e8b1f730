#include "sched/buffers.h"

#include <math.h>
#include <stdlib.h>

/* A buffer that was reused at once would chain a worker's tasks together, and leave no ready task
 * for another worker to steal. So with several workers, a freed buffer rests for the time of about
 * two transforms. */
enum { REST_NANOS = 15000 };

struct spare {
    value last_value;
    double free_at;
};

typedef ARRAY(struct spare) spare_array;

struct assigner {
    struct schedule *schedule;
    const struct graph *graph;
    const struct flow *flow;
    link_array *waits;
    spare_array *spares; /* by worker, the most recently freed last */
    uint32_t *uses_left; /* by value */
};

/* A buffer takes an odd number of cache lines, so that rows read side by side fall in different
 * cache sets. The padding also serves kernels that load a little past the end. */
static size_t padded_bytes(size_t bytes) {
    return round_up(bytes, (size_t)2 * CACHE_LINE) + CACHE_LINE;
}

static value take_spare(struct assigner *a, unsigned worker, size_t bytes, double start) {
    spare_array *spares = &a->spares[worker];
    for (size_t i = spares->count; i-- > 0;) {
        struct spare spare = spares->at[i];
        if (spare.free_at > start || a->graph->values.at[spare.last_value].bytes != bytes)
            continue;
        for (spares->count--; i < spares->count; i++)
            spares->at[i] = spares->at[i + 1];
        return spare.last_value;
    }
    return 0;
}

static void acquire(struct assigner *a, value v, struct span span) {
    struct schedule *s = a->schedule;
    size_t bytes = a->graph->values.at[v].bytes;
    value previous = take_spare(a, span.worker, bytes, span.start);
    if (!previous) {
        size_t *used = &s->lists[span.worker].buffer_bytes;
        s->locations[v] = (struct location){a->graph->port_count + span.worker, *used};
        *used += padded_bytes(bytes);
        return;
    }
    s->locations[v] = s->locations[previous];
    s->overwritten[v] = previous;
    FOR_EACH_LINK (writer, &a->flow->writers, v)
        FOR_EACH_LINK (user, flow_last_users(a->flow, previous), previous)
            ARRAY_PUSH(*a->waits, (struct link){*writer, *user});
}

static void release(struct assigner *a, value v) {
    const struct schedule *s = a->schedule;
    double free_at = 0;
    FOR_EACH_LINK (user, flow_last_users(a->flow, v), v)
        free_at = fmax(free_at, s->planned[*user].end);
    free_at += s->crew.workers > 1 ? REST_NANOS : 0;
    ARRAY_PUSH(a->spares[s->locations[v].base - a->graph->port_count], (struct spare){v, free_at});
}

static uint32_t use_count(const struct flow *flow, value v) {
    return links_count(&flow->writers, v) + links_count(&flow->readers, v);
}

static void walk(struct assigner *a, const uint32_t *order) {
    const struct graph *graph = a->graph;
    for (value v = 0; v < graph->values.count; v++) {
        a->uses_left[v] = use_count(a->flow, v);
        a->schedule->locations[v] = graph->values.at[v].location;
    }
    for (size_t i = 0; i < graph->tasks.count; i++) {
        FOR_EACH_ACCESS (access, graph, order[i]) {
            value v = access->value;
            if (graph_is_bound(graph, v))
                continue;
            if (a->uses_left[v] == use_count(a->flow, v))
                acquire(a, v, a->schedule->planned[order[i]]);
            if (--a->uses_left[v] == 0)
                release(a, v);
        }
    }
}

bool assign_buffers(struct schedule *schedule, const struct flow *flow, const uint32_t *order,
                    link_array *waits) {
    struct assigner a = {schedule, schedule->graph, flow, waits, NULL, NULL};
    a.spares = calloc(schedule->crew.workers, sizeof *a.spares);
    a.uses_left = calloc(a.graph->values.count, sizeof *a.uses_left);
    bool assigned = a.spares && a.uses_left;
    if (assigned)
        walk(&a, order);
    for (unsigned worker = 0; a.spares && worker < schedule->crew.workers; worker++) {
        assigned &= !a.spares[worker].failed;
        free(a.spares[worker].at);
    }
    free(a.spares);
    free(a.uses_left);
    return assigned;
}
