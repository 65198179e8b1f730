#include "runtime/ring/sum.h"

#include <assert.h>

struct row_sum row_sum_of(struct recorder *r, unsigned prime, const struct poly_product *terms,
                          size_t count) {
    struct row_sum sum = {0, graph_args(&r->graph, (count + 1) * sizeof *sum.terms)};
    for (size_t i = 0; sum.terms && i < count; i++)
        if (terms[i].x.primes & basis_of(prime))
            sum.terms[sum.count++] =
                (struct row_product){row_operand_of(&terms[i].x, prime),
                                     row_operand_of(&terms[i].y, prime), terms[i].negate};
    return sum;
}

void row_operand_reads(struct recorder *r, struct row_operand x, unsigned pieces) {
    graph_reads_part(&r->graph, x.row, (r->ring->row_bytes >> x.log_repeat) / pieces);
}

void row_sum_reads(struct recorder *r, struct row_sum sum, unsigned pieces) {
    for (unsigned i = 0; i < sum.count; i++) {
        row_operand_reads(r, sum.terms[i].x, pieces);
        row_operand_reads(r, sum.terms[i].y, pieces);
    }
}

struct sum row_sum_bind(struct row_sum sum, const struct frame *frame, struct product *terms) {
    for (unsigned i = 0; i < sum.count; i++)
        terms[i] = (struct product){row_operand_bind(sum.terms[i].x, frame),
                                    row_operand_bind(sum.terms[i].y, frame), sum.terms[i].negate};
    return (struct sum){terms, sum.count};
}

struct sum_job {
    const struct modulus *modulus;
    struct row_sum sum;
    value out;
};

static void run_sum(const void *args, const struct frame *frame) {
    const struct piece *t = args;
    const struct sum_job *job = t->job;
    job->modulus->kernels->sum_range(job->modulus, frame_at(frame, job->out),
                                     row_sum_bind(job->sum, frame, frame->scratch), t->begin,
                                     t->end);
}

/* A ciphertext's other polynomial is summed at the same time. */
static void record_sum(struct recorder *r, const struct sum_job *job, unsigned index,
                       unsigned count) {
    struct pieces pieces = cut_pass(r, job, 2 * count, job->sum.count + 1);
    double nanos = pass_nanos(r, job->sum.count * r->rates.product + r->rates.reduce);
    count_products(r, job->sum.count);
    for (unsigned i = 0; i < pieces.count; i++) {
        struct task task = {.run = run_sum,
                            .args = &pieces.at[i],
                            .name = "sum",
                            .scratch_bytes = job->sum.count * sizeof(struct product),
                            .compute_nanos = nanos / pieces.count};
        record_part(r, task, index * pieces.count + i, count * pieces.count);
        row_sum_reads(r, job->sum, pieces.count);
        graph_writes(&r->graph, job->out);
    }
}

struct poly poly_sum(struct recorder *r, basis primes, const struct poly_product *terms,
                     size_t count) {
    struct poly out = poly_new(r, primes, 0);
    for (size_t i = 0; i < count; i++) {
        assert(!terms[i].x.aux || !(out.aux & ~terms[i].x.aux)); /* fractions share their P */
        out.aux |= terms[i].x.aux;
    }
    FOR_EACH_PRIME (i, primes) {
        struct sum_job *job = graph_args(&r->graph, sizeof *job);
        if (!job)
            return out;
        *job = (struct sum_job){&r->ring->moduli[i], row_sum_of(r, i, terms, count), out.rows[i]};
        record_sum(r, job, basis_rank(primes, i), basis_size(primes));
    }
    return out;
}

struct poly poly_multiply(struct recorder *r, struct poly x, struct poly y) {
    return poly_sum(r, x.primes, &(struct poly_product){.x = x, .y = y}, 1);
}

struct poly poly_copy(struct recorder *r, struct poly x) {
    return poly_sum(r, x.primes, &(struct poly_product){.x = x}, 1);
}
