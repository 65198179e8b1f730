/* A graph of tasks, recorded once and replayed many times.
 *
 * Tasks read and write values. A value is written once, by one task or by several that each fill a
 * part, and all of them are recorded before its first reader: so recording order is a topological
 * order, and it is also the order that the planner prefers. Recording never fails at the call; an
 * allocation that fails sets what graph_failed reports. */
#pragma once

#include "sched/array.h"

#include <stdint.h>

enum { CACHE_LINE = 64, MAX_STAGES = 16 };

/* A value's number. 0 is no value. */
typedef uint32_t value;

struct location {
    uint32_t base;
    size_t offset;
};

/* What a running task sees. */
struct frame {
    char *const *bases; /* the caller's ports, then the workers' buffers */
    const struct location *locations;
    void *scratch;
};

static inline void *frame_at(const struct frame *frame, value v) {
    return v ? frame->bases[frame->locations[v].base] + frame->locations[v].offset : NULL;
}

typedef void task_function(const void *args, const struct frame *frame);

/* A part of the work, as a range within [0, 1). Disjoint portions prefer disjoint workers. */
struct portion {
    float begin, end;
};

/* An anchor is memory that one task alone streams, and that should live on that task's node. */
struct anchor {
    uint32_t port;
    size_t offset, bytes;
};

struct task {
    task_function *run;
    const void *args;
    const char *name;
    size_t scratch_bytes;
    double compute_nanos;
    size_t streamed_bytes;   /* too large to stay in a core's cache; includes the anchor */
    double overlapped_nanos; /* arithmetic that goes on while those bytes arrive */
    uint64_t stream;         /* unless 0, equal for tasks that stream the same bytes */
    struct anchor anchor;
    /* Filled by graph_add: */
    unsigned stage;
    struct portion portion;
    uint32_t first_access, access_count;
};

struct access {
    value value;
    bool writes;
    uint32_t bytes; /* how much of the value a reader takes */
};

struct value_info {
    size_t bytes;
    bool external;
    struct location location; /* if external */
};

struct graph {
    ARRAY(struct task) tasks;
    ARRAY(struct access) accesses;
    ARRAY(struct value_info) values;
    ARRAY(void *) args;
    size_t arg_bytes;
    uint32_t port_count;
    /* These apply to the tasks recorded next. */
    unsigned stage;
    struct portion portion;
};

void graph_init(struct graph *graph);
void graph_free(struct graph *graph);
bool graph_failed(const struct graph *graph);
/* About what the graph itself takes. */
size_t graph_memory(const struct graph *graph);

value graph_value(struct graph *graph, size_t bytes);
/* Adds a port, which is an address that the caller supplies with each replay. */
uint32_t graph_port(struct graph *graph);
/* Puts a value in the caller's memory. A bound value that no task writes is an input. */
void graph_bind(struct graph *graph, value v, uint32_t port, size_t offset);
bool graph_is_bound(const struct graph *graph, value v);

/* Zeroed memory that lives as long as the graph, or NULL. */
void *graph_args(struct graph *graph, size_t bytes);
/* Starts a task. The reads and writes declared next are its own; value 0 is ignored. */
void graph_add(struct graph *graph, struct task task);
void graph_reads(struct graph *graph, value v);
void graph_reads_part(struct graph *graph, value v, size_t bytes);
void graph_writes(struct graph *graph, value v);

/* Cuts `whole` into `parts` equal parts, and returns `count` of them from `first` on. */
struct portion portion_part(struct portion whole, unsigned first, unsigned count, unsigned parts);
