/* Polynomials that exist only as values of a task graph, and the recorder that their operations
 * add tasks to. Recording touches no data, so it needs no keys. */
#pragma once

#include "runtime/ring/radix.h"
#include "runtime/ring/rates.h"
#include "sched/crew.h"

/* Transformed rows. An automorphism is only noted here, and applied by whoever reads the rows. */
struct poly {
    basis primes; /* 0 for the zero polynomial */
    basis aux;    /* those that it is yet to be divided by; see ring_row_factor */
    uint32_t galois, log_repeat;
    value rows[MAX_PRIMES];
};

/* Small integer coefficients, which can be transformed modulo any prime. `known` has the rows that
 * exist already. A polynomial in X^(2^k) keeps only every 2^k-th coefficient, and k is then
 * known.log_repeat. */
struct coeffs {
    struct radix radix;
    value limbs[MAX_LIMBS];
    struct poly known;
};

/* How finely operations are cut into tasks. It changes no result. */
struct grain {
    double tasks_per_worker; /* an operation aims at this many for each worker in its portion */
    double least_nanos;      /* but cuts nothing shorter than this */
};

struct recorder {
    struct graph graph;
    const struct ring *ring;
    const struct crew *crew;
    struct grain grain;
    struct rates rates;            /* that tasks are priced at */
    struct rates typical_rates;    /* that they are cut by, so that every machine has one graph */
    unsigned anchored_stages;      /* a bit for each stage whose key rows stay with their readers */
    double transforms[MAX_STAGES]; /* recorded so far, in NTTs of N points */
    double products[MAX_STAGES];   /* and in multiply-accumulates of rows */
};

static inline struct poly poly_on(basis primes) {
    return (struct poly){.primes = primes, .galois = 1};
}

static inline struct coeffs coeffs_known(struct poly x) {
    return (struct coeffs){.known = x};
}

struct poly poly_restrict(struct poly x, basis primes);
struct poly poly_automorphism(const struct recorder *r, struct poly x, uint32_t galois);
/* Fresh rows, for tasks to write. Those of the set's P count as auxiliary. */
struct poly poly_new(struct recorder *r, basis primes, unsigned log_repeat);
/* Rows that lie one after the other in the caller's memory. Returns the offset after them. */
size_t poly_bind(struct recorder *r, struct poly x, uint32_t port, size_t offset);

/* The tasks that the grain asks of an operation in the current portion. */
double wanted_tasks(const struct recorder *r);
/* Those of the stage's pool that the current portion prefers; it may be a fraction of one. */
double portion_workers(const struct recorder *r);
/* Into how many pieces to cut each of `tasks` tasks of `nanos`; at most `most`. */
unsigned pieces_for(const struct recorder *r, unsigned tasks, double nanos, unsigned most);
/* The same for tasks that are cut only where workers would idle, and that must fetch `rows`. */
unsigned pieces_for_idle(const struct recorder *r, unsigned tasks, double nanos, unsigned rows,
                         unsigned most);
/* Starts task `part` of an operation's `parts`, which gets that part of the current portion. */
void record_part(struct recorder *r, struct task task, unsigned part, unsigned parts);

double recorder_transforms(const struct recorder *r);

static inline void count_products(struct recorder *r, double rows) {
    r->products[r->graph.stage] += rows;
}

double pass_nanos(const struct recorder *r, double rate);
/* These also count the transform. */
double forward_nanos(struct recorder *r, unsigned log_repeat);
double inverse_nanos(struct recorder *r);

/* A task's arguments: the words [begin, end) of every row of a job, in multiples of TILES_AT_ONCE
 * tiles. */
struct piece {
    const void *job;
    size_t begin, end;
};

struct pieces {
    const struct piece *at;
    unsigned count;
};

/* Names the words from `begin` of a key's rows on one prime, from its term `term` on. */
static inline uint64_t panel_stream(value key, unsigned prime, unsigned term, size_t begin) {
    return (uint64_t)key << 40 | (uint64_t)prime << 32 | (uint64_t)term << 16 | begin / TILE;
}

/* Cuts one of `jobs` like jobs, which costs as much as `whole` at the typical rates. With `jobs` 0
 * it stays whole. */
struct pieces cut_job(struct recorder *r, const void *job, struct task whole, unsigned jobs);
/* Likewise for a light pass over that many rows, which is cut only where workers would idle. */
struct pieces cut_pass(struct recorder *r, const void *job, unsigned jobs, unsigned rows);
