#include "runtime/ring/transform.h"

#include "kernels/scalar.h"

#include <math.h>

/* ---- Lifts ---- */

/* A transform takes the first limb as it is, unless that nearly fills its multiplier. */
static unsigned costly_limbs(const struct ring *ring, const struct radix *radix) {
    unsigned free_bits = ring->word_bytes == 4 ? NARROW_BITS : 50;
    return radix->count - (radix->of[0] >> free_bits == 0);
}

struct row_lift row_lift_of(struct recorder *r, const struct coeffs *x, unsigned prime,
                            double *nanos) {
    const struct modulus *m = &r->ring->moduli[prime];
    unsigned log_repeat = x->known.log_repeat;
    struct row_lift lift = {m, radix_extension(&x->radix, m->p, 1), {0}, m->log_n - log_repeat};
    for (unsigned i = 0; i < x->radix.count; i++)
        lift.limbs[i] = x->limbs[i];
    *nanos +=
        forward_nanos(r, log_repeat) +
        ldexp(pass_nanos(r, costly_limbs(r->ring, &x->radix) * r->rates.limb), -(int)log_repeat);
    return lift;
}

void row_lift_reads(struct recorder *r, const struct row_lift *lift, unsigned pieces) {
    for (unsigned i = 0; i < lift->combination.count; i++)
        graph_reads_part(&r->graph, lift->limbs[i], (r->ring->word_bytes << lift->log_n) / pieces);
}

struct combination row_lift_bind(const struct row_lift *lift, const struct frame *frame) {
    struct combination c = lift->combination;
    for (unsigned i = 0; i < c.count; i++)
        c.rows[i] = frame_at(frame, lift->limbs[i]);
    return c;
}

/* ---- Stages ---- */

struct stage_task {
    const void *row;
    value between;
    struct transform_part part;
};

/* The stages of one row, as they are recorded. A whole transform is both stages in one part. */
struct stages {
    struct stage_task *tasks;
    unsigned parts, count;
};

static struct transform_part part_of(const struct stage_task *t, const struct frame *frame) {
    struct transform_part part = t->part;
    part.between = frame_at(frame, t->between);
    return part;
}

static struct stages cut_transform(struct recorder *r, const void *row, size_t row_bytes,
                                   unsigned log_n, unsigned inputs, struct seat seat) {
    double nanos = r->typical_rates.butterfly * (double)r->ring->n * log_n / 2;
    unsigned most = log_n == r->ring->log_n ? most_transform_parts(log_n) : 1;
    unsigned parts = 1U << floor_log2(pieces_for_idle(r, seat.crowd, nanos, inputs, most));
    struct stages s = {.parts = parts, .count = parts > 1 ? 2 * parts : 1};
    s.tasks = graph_args(&r->graph, s.count * sizeof *s.tasks + row_bytes);
    if (!s.tasks)
        return (struct stages){0};
    row = memcpy(s.tasks + s.count, row, row_bytes);
    value between = parts > 1 ? graph_value(&r->graph, r->ring->row_bytes) : 0;
    for (unsigned i = 0; i < s.count; i++)
        s.tasks[i] = (struct stage_task){row, between, {i % parts, parts, i >= parts, NULL}};
    return s;
}

/* Starts the task, and declares what passes between the stages. */
static void record_stage(struct recorder *r, struct task task, const struct stage_task *t,
                         struct seat seat) {
    task.args = t;
    task.compute_nanos /= t->between ? 2 * t->part.count : 1;
    record_part(r, task, seat.index * t->part.count + t->part.index, seat.count * t->part.count);
    if (t->part.is_second)
        graph_reads_part(&r->graph, t->between, r->ring->row_bytes / t->part.count);
    else
        graph_writes(&r->graph, t->between);
}

static bool ends_transform(const struct stage_task *t) {
    return t->part.is_second || !t->between;
}

/* ---- Forward ---- */

static void run_forward(const void *args, const struct frame *frame) {
    const struct stage_task *t = args;
    const struct forward_row *row = t->row;
    const struct modulus *m = row->lift.modulus;
    struct combination c = row_lift_bind(&row->lift, frame);
    struct addend addend = {frame_at(frame, row->addend), row->scale, row->weight};
    void *out = frame_at(frame, row->out);
    if (t->between)
        m->kernels->lift_part(m, out, &c, addend.row ? &addend : NULL, part_of(t, frame));
    else if (addend.row)
        m->kernels->add_lift(m, out, &c, &addend);
    else
        m->kernels->lift(m, out, &c, row->lift.log_n);
}

void record_forward(struct recorder *r, const struct forward_row *row, const char *name,
                    struct seat seat) {
    struct stages s = cut_transform(r, row, sizeof *row, row->lift.log_n,
                                    row->lift.combination.count + (row->addend != 0), seat);
    for (const struct stage_task *t = s.tasks; t < s.tasks + s.count; t++) {
        record_stage(r,
                     (struct task){.run = run_forward, .name = name, .compute_nanos = row->nanos},
                     t, seat);
        if (!t->part.is_second)
            row_lift_reads(r, &row->lift, s.parts);
        if (ends_transform(t)) {
            graph_reads_part(&r->graph, row->addend, r->ring->row_bytes / s.parts);
            graph_writes(&r->graph, row->out);
        }
    }
}

/* ---- Inverse ---- */

static void run_inverse(const void *args, const struct frame *frame) {
    const struct stage_task *t = args;
    const struct inverse_row *row = t->row;
    const struct modulus *m = row->modulus;
    void *out = frame_at(frame, row->out), *in = frame_at(frame, row->in);
    size_t words = ((size_t)1 << m->log_n) / t->part.count, begin = t->part.index * words;
    struct product product;
    if (row->product.count && !t->part.is_second)
        m->kernels->sum_range(m, in, row_sum_bind(row->product, frame, &product), begin,
                              begin + words);
    if (t->between)
        m->kernels->inverse_part(m, out, in, row->scale, row->offset, part_of(t, frame));
    else
        m->kernels->inverse(m, out, in, row->scale, row->offset);
}

void record_inverse(struct recorder *r, const struct inverse_row *row, struct seat seat) {
    struct stages s =
        cut_transform(r, row, sizeof *row, r->ring->log_n, 1 + 2 * row->product.count, seat);
    double nanos =
        inverse_nanos(r) + pass_nanos(r, row->product.count * (r->rates.product + r->rates.reduce));
    count_products(r, row->product.count);
    for (const struct stage_task *t = s.tasks; t < s.tasks + s.count; t++) {
        record_stage(r,
                     (struct task){.run = run_inverse, .name = "inverse", .compute_nanos = nanos},
                     t, seat);
        if (!t->part.is_second && row->product.count) {
            row_sum_reads(r, row->product, s.parts);
            graph_writes(&r->graph, row->in);
        } else if (!t->part.is_second) {
            graph_reads_part(&r->graph, row->in, r->ring->row_bytes / s.parts);
        }
        if (ends_transform(t))
            graph_writes(&r->graph, row->out);
    }
}
