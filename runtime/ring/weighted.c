#include "runtime/ring/weighted.h"

#include "kernels/scalar.h"
#include "runtime/ring/slots.h"

#include <string.h>

static unsigned repeat_of(const struct ring *ring, size_t period) {
    return ring->log_n - slots_in(ring, NULL, period).log_n;
}

size_t plain_weight_bytes(const struct ring *ring, size_t period, size_t terms) {
    return terms * ring->row_bytes / 2 >> repeat_of(ring, period);
}

void store_plain_weight(const struct ring *ring, size_t period, void *weights, size_t terms,
                        size_t term, const void *row) {
    unsigned log_repeat = repeat_of(ring, period);
    for (size_t i = 0; i < ring->n / 2 >> log_repeat; i++)
        set_word(weights, ring->word_bytes, (i / TILE * terms + term) * TILE + i % TILE,
                 word_at(row, ring->word_bytes, i << log_repeat));
}

/* All the sums on one prime. */
struct weighted_job {
    const struct ring *ring;
    enum weight_kind kind;
    unsigned prime, terms, count, log_repeat;
    size_t offset;  /* of this prime's weights */
    value values[]; /* the inputs' rows, the outputs' rows, and the weights */
};

static size_t rows_of(const struct weighted_job *job) {
    return 2 * ((size_t)job->terms + job->count);
}

/* Scratch holds the kernel's own, and then the address of each value. */
static void run_weighted(const void *args, const struct frame *frame) {
    const struct piece *piece = args;
    const struct weighted_job *job = piece->job;
    const struct modulus *m = &job->ring->moduli[job->prime];
    void **at = (void **)((char *)frame->scratch + WEIGHTED_SCRATCH_BYTES);
    size_t rows = rows_of(job);
    for (size_t i = 0; i < rows + job->count; i++)
        at[i] = frame_at(frame, job->values[i]);
    for (size_t i = rows; i < rows + job->count; i++)
        at[i] = (job->kind == PLAIN_WEIGHTS ? *(char **)at[i] : (char *)at[i]) + job->offset;
    struct weighted_sums sums = {(const void *const *)at,
                                 at + 2 * (size_t)job->terms,
                                 (const void *const *)at + rows,
                                 job->terms,
                                 job->count,
                                 frame->scratch,
                                 job->log_repeat};
    if (job->kind == PLAIN_WEIGHTS)
        m->kernels->plain_sums(m, &sums, piece->begin / 2, piece->end / 2);
    else
        m->kernels->scalar_sums(m, &sums, piece->begin, piece->end);
}

static struct task costed_task(const struct rates *rates, const struct weighted_job *job,
                               size_t words) {
    size_t products = (size_t)job->terms * job->count;
    double per_word = 2 * ((double)products * rates->window_product + job->terms * rates->limb +
                           job->count * rates->reduce);
    return (struct task){
        .run = run_weighted,
        .name = "weighted",
        .scratch_bytes = WEIGHTED_SCRATCH_BYTES + (rows_of(job) + job->count) * sizeof(void *),
        .overlapped_nanos = (double)words * per_word,
        .streamed_bytes = job->kind == PLAIN_WEIGHTS
                              ? products * words / 2 * job->ring->word_bytes >> job->log_repeat
                              : 0};
}

static void declare_accesses(struct recorder *r, const struct weighted_job *job, unsigned pieces) {
    size_t inputs = 2 * (size_t)job->terms;
    for (size_t i = 0; i < inputs; i++)
        graph_reads_part(&r->graph, job->values[i], r->ring->row_bytes / pieces);
    for (size_t i = 0; i < job->count; i++)
        graph_reads(&r->graph, job->values[rows_of(job) + i]);
    for (size_t i = inputs; i < rows_of(job); i++)
        graph_writes(&r->graph, job->values[i]);
}

static void record_job(struct recorder *r, const struct weighted_job *job, basis primes) {
    struct pieces pieces =
        cut_job(r, job, costed_task(&r->typical_rates, job, r->ring->n), basis_size(primes));
    count_products(r, 2.0 * job->count * job->terms);
    for (unsigned i = 0; i < pieces.count; i++) {
        struct task task = costed_task(&r->rates, job, pieces.at[i].end - pieces.at[i].begin);
        task.args = &pieces.at[i];
        record_part(r, task, basis_rank(primes, job->prime) * pieces.count + i,
                    basis_size(primes) * pieces.count);
        declare_accesses(r, job, pieces.count);
    }
}

void poly_weighted_sums(struct recorder *r, struct weighting w, struct poly *out) {
    basis primes = w.in->primes;
    size_t inputs = 2 * (size_t)w.terms, outputs = 2 * (size_t)w.count;
    for (size_t i = 0; i < outputs; i++)
        out[i] = poly_new(r, primes, 0);
    FOR_EACH_PRIME (prime, primes) {
        struct weighted_job *job =
            graph_args(&r->graph, sizeof *job + (inputs + outputs + w.count) * sizeof(value));
        if (!job)
            return;
        size_t bytes = w.kind == PLAIN_WEIGHTS ? plain_weight_bytes(r->ring, w.period, w.terms)
                                               : w.terms * r->ring->word_bytes;
        *job = (struct weighted_job){r->ring,
                                     w.kind,
                                     prime,
                                     w.terms,
                                     w.count,
                                     repeat_of(r->ring, w.period),
                                     basis_rank(primes, prime) * bytes};
        for (size_t i = 0; i < inputs + outputs; i++)
            job->values[i] = (i < inputs ? &w.in[i] : &out[i - inputs])->rows[prime];
        memcpy(job->values + inputs + outputs, w.weights, w.count * sizeof(value));
        record_job(r, job, primes);
    }
}
