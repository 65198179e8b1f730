#include "runtime/ring/windows.h"

#include "runtime/ring/lift.h"

#include <stdlib.h>

/* All the sums on one prime. */
struct window_job {
    const struct ring *ring;
    struct key key;
    unsigned prime, operand_count, count;
    struct row_operand *operands;
    struct row_window {
        unsigned first;
        value out[2];
    } * windows;
};

/* Scratch holds the kernel's own, and then its descriptions. */
static size_t kernel_bytes(const struct window_job *job) {
    return windows_scratch_bytes(job->operand_count, job->key.shape.terms);
}

static void run_windows(const void *args, const struct frame *frame) {
    const struct piece *t = args;
    const struct window_job *job = t->job;
    const struct modulus *m = &job->ring->moduli[job->prime];
    struct operand *operands = (void *)((char *)frame->scratch + kernel_bytes(job));
    struct window *windows = (void *)(operands + job->operand_count);
    for (unsigned i = 0; i < job->operand_count; i++)
        operands[i] = row_operand_bind(job->operands[i], frame);
    for (unsigned i = 0; i < job->count; i++) {
        const struct row_window *w = &job->windows[i];
        windows[i] =
            (struct window){w->first, {frame_at(frame, w->out[0]), frame_at(frame, w->out[1])}};
    }
    struct window_dots dots = {panel_of(job->ring, frame_at(frame, job->key.rows), job->prime),
                               operands,
                               windows,
                               job->operand_count,
                               job->count,
                               frame->scratch};
    m->kernels->window_dots(m, &dots, t->begin, t->end);
}

static unsigned first_use(const struct coeffs *plains, unsigned index) {
    unsigned first = 0;
    while (plains[first].limbs[0] != plains[index].limbs[0])
        first++;
    return first;
}

static void transform_operands(struct recorder *r, struct window_job *job,
                               const struct coeffs *plains) {
    struct portion whole = r->graph.portion;
    unsigned distinct = 0, done = 0;
    for (unsigned i = 0; i < job->operand_count; i++)
        distinct += first_use(plains, i) == i;
    for (unsigned i = 0; i < job->operand_count; i++) {
        unsigned first = first_use(plains, i);
        value row = job->operands[first].row;
        if (first == i) {
            r->graph.portion = portion_part(whole, done++, 1, distinct);
            row = coeffs_transform(r, &plains[i], basis_of(job->prime)).rows[job->prime];
        }
        job->operands[i] = (struct row_operand){row, plains[i].known.galois, 0};
    }
    r->graph.portion = whole;
}

static struct task costed_task(const struct rates *rates, const struct window_job *job,
                               size_t words) {
    unsigned terms = job->key.shape.terms;
    double per_word = 2.0 * job->count * terms * rates->window_product;
    return (struct task){
        .run = run_windows,
        .name = "windows",
        .scratch_bytes = kernel_bytes(job) + job->operand_count * sizeof(struct operand) +
                         job->count * sizeof(struct window),
        .overlapped_nanos = (double)words * per_word,
        .streamed_bytes = words / TILE * terms * panel_term_bytes(job->ring, job->prime)};
}

static void record_job(struct recorder *r, const struct window_job *job) {
    struct pieces pieces = cut_job(r, job, costed_task(&r->typical_rates, job, r->ring->n), 1);
    count_products(r, 2.0 * job->count * job->key.shape.terms);
    for (unsigned i = 0; i < pieces.count; i++) {
        const struct piece *piece = &pieces.at[i];
        struct task task = costed_task(&r->rates, job, piece->end - piece->begin);
        task.args = piece;
        task.stream = panel_stream(job->key.rows, job->prime, 0, piece->begin);
        task.anchor = key_anchor(r, &job->key, job->prime, piece->begin, piece->end);
        record_part(r, task, i, pieces.count);
        for (unsigned x = 0; x < job->operand_count; x++)
            row_operand_reads(r, job->operands[x], pieces.count);
        for (unsigned k = 0; k < 2 * job->count; k++)
            graph_writes(&r->graph, job->windows[k / 2].out[k % 2]);
    }
}

static int by_first(const void *a, const void *b) {
    const struct row_window *x = a, *y = b;
    return (x->first > y->first) - (x->first < y->first);
}

/* Prime by prime, so that transformed rows are read while they are in cache. */
void poly_windows(struct recorder *r, struct key key, const struct coeffs *plains,
                  unsigned plain_count, struct window_sum *sums, unsigned count) {
    struct portion whole = r->graph.portion;
    basis primes = key.shape.primes;
    for (unsigned k = 0; k < 2 * count; k++)
        sums[k / 2].out[k % 2] = poly_new(r, primes, 0);
    FOR_EACH_PRIME (i, primes) {
        struct window_job *job = graph_args(&r->graph, sizeof *job);
        struct row_operand *operands = graph_args(&r->graph, plain_count * sizeof *operands);
        struct row_window *windows = graph_args(&r->graph, count * sizeof *windows);
        if (!job || !operands || !windows)
            continue;
        *job = (struct window_job){r->ring, key, i, plain_count, count, operands, windows};
        for (unsigned w = 0; w < count; w++)
            windows[w] = (struct row_window){sums[w].first,
                                             {sums[w].out[0].rows[i], sums[w].out[1].rows[i]}};
        qsort(windows, count, sizeof *windows, by_first); /* neighbours share their products */
        r->graph.portion = portion_part(whole, basis_rank(primes, i), 1, basis_size(primes));
        transform_operands(r, job, plains);
        record_job(r, job);
    }
    r->graph.portion = whole;
}
