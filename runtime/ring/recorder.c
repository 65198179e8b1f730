#include "runtime/ring/recorder.h"

#include "sched/planner.h"

#include <math.h>

struct poly poly_restrict(struct poly x, basis primes) {
    FOR_EACH_PRIME (i, x.primes & ~primes)
        x.rows[i] = 0;
    x.primes &= primes;
    x.aux &= primes;
    return x;
}

struct poly poly_automorphism(const struct recorder *r, struct poly x, uint32_t galois) {
    x.galois = ring_compose(r->ring, x.galois, galois);
    return x;
}

struct poly poly_new(struct recorder *r, basis primes, unsigned log_repeat) {
    struct poly x = {
        .primes = primes, .aux = primes & r->ring->aux, .galois = 1, .log_repeat = log_repeat};
    FOR_EACH_PRIME (i, primes)
        x.rows[i] = graph_value(&r->graph, r->ring->row_bytes >> log_repeat);
    return x;
}

size_t poly_bind(struct recorder *r, struct poly x, uint32_t port, size_t offset) {
    FOR_EACH_PRIME (i, x.primes) {
        graph_bind(&r->graph, x.rows[i], port, offset);
        offset += r->ring->row_bytes;
    }
    return offset;
}

double portion_workers(const struct recorder *r) {
    return r->crew->pools[r->graph.stage].count *
           (double)(r->graph.portion.end - r->graph.portion.begin);
}

double wanted_tasks(const struct recorder *r) {
    double workers = portion_workers(r);
    return workers > 1.01 ? workers * r->grain.tasks_per_worker : 1;
}

unsigned pieces_for(const struct recorder *r, unsigned tasks, double nanos, unsigned most) {
    double pieces = fmin(wanted_tasks(r) / tasks + 0.01, nanos / r->grain.least_nanos);
    return (unsigned)fmax(1, fmin(pieces, most));
}

unsigned pieces_for_idle(const struct recorder *r, unsigned tasks, double nanos, unsigned rows,
                         unsigned most) {
    nanos += (double)(rows * r->ring->row_bytes) / typical_costs.link_bandwidth[SAME_NODE];
    double pieces = fmin(portion_workers(r) / tasks + 0.01, nanos / r->grain.least_nanos);
    return (unsigned)fmax(1, fmin(pieces, most));
}

void record_part(struct recorder *r, struct task task, unsigned part, unsigned parts) {
    struct portion whole = r->graph.portion;
    r->graph.portion = portion_part(whole, part, 1, parts);
    graph_add(&r->graph, task);
    r->graph.portion = whole;
}

double recorder_transforms(const struct recorder *r) {
    double total = 0;
    for (unsigned stage = 0; stage < MAX_STAGES; stage++)
        total += r->transforms[stage];
    return total;
}

double pass_nanos(const struct recorder *r, double rate) {
    return rate * (double)r->ring->n;
}

static double butterflies(const struct recorder *r, unsigned log_repeat) {
    return (double)(r->ring->n >> (log_repeat + 1)) * (r->ring->log_n - log_repeat);
}

double forward_nanos(struct recorder *r, unsigned log_repeat) {
    r->transforms[r->graph.stage] += butterflies(r, log_repeat) / butterflies(r, 0);
    return butterflies(r, log_repeat) * r->rates.butterfly;
}

double inverse_nanos(struct recorder *r) {
    r->transforms[r->graph.stage] += 1;
    return butterflies(r, 0) * r->rates.inverse_butterfly;
}

static unsigned most_pieces(const struct recorder *r) {
    return (unsigned)(r->ring->n / TILE / TILES_AT_ONCE);
}

static struct pieces cut_into(struct recorder *r, const void *job, unsigned count) {
    size_t unit = (size_t)TILES_AT_ONCE * TILE, units = most_pieces(r);
    struct piece *at = graph_args(&r->graph, count * sizeof *at);
    for (size_t i = 0; at && i < count; i++)
        at[i] = (struct piece){job, units * i / count * unit, units * (i + 1) / count * unit};
    return (struct pieces){at, at ? count : 0};
}

struct pieces cut_job(struct recorder *r, const void *job, struct task whole, unsigned jobs) {
    double nanos = task_nanos(&whole, typical_costs.core_bandwidth);
    return cut_into(r, job, jobs ? pieces_for(r, jobs, nanos, most_pieces(r)) : 1);
}

struct pieces cut_pass(struct recorder *r, const void *job, unsigned jobs, unsigned rows) {
    return cut_into(r, job,
                    pieces_for_idle(r, jobs, pass_nanos(r, rows * r->typical_rates.limb), rows,
                                    most_pieces(r)));
}
