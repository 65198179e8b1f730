#include "runtime/ring/lift.h"

#include "kernels/scalar.h"
#include "runtime/ring/transform.h"

#include <assert.h>

/* ---- To coefficients ---- */

/* The factor from a row of x to that of x times the primes of `gained`. */
static uint64_t row_scale(const struct ring *ring, const struct poly *x, basis gained,
                          unsigned prime) {
    return ring_product(ring, gained | (x->aux & basis_of(prime) ? 0 : x->aux), prime);
}

/* A polynomial on its way to coefficients. */
struct origin {
    struct poly x;
    unsigned crowd;                     /* rows that go that way at the same time */
    basis gained;                       /* it is first multiplied by these primes */
    const struct poly_product *product; /* if not NULL, x's rows are yet to be made from this */
};

static value residues_of(struct recorder *r, const struct origin *from, unsigned prime,
                         uint64_t offset) {
    struct inverse_row row = {&r->ring->moduli[prime],
                              graph_value(&r->graph, r->ring->row_bytes),
                              from->x.rows[prime],
                              row_scale(r->ring, &from->x, from->gained, prime),
                              offset,
                              from->product ? row_sum_of(r, prime, from->product, 1)
                                            : (struct row_sum){0}};
    record_inverse(
        r, &row,
        (struct seat){basis_rank(from->x.primes, prime), basis_size(from->x.primes), from->crowd});
    return row.out;
}

value poly_coefficients(struct recorder *r, struct poly x, unsigned prime) {
    assert(x.galois == 1 && x.log_repeat == 0);
    return residues_of(r, &(struct origin){x, .crowd = 1}, prime, 0);
}

/* Step i turns a residue, and the limbs below it, into limb i + 1. */
struct limb_job {
    unsigned count;
    struct limb_step {
        struct row_lift sum;
        value out;
    } steps[];
};

static void run_limbs(const void *args, const struct frame *frame) {
    const struct piece *t = args;
    const struct limb_job *job = t->job;
    for (const struct limb_step *step = job->steps; step < job->steps + job->count; step++) {
        const struct modulus *m = step->sum.modulus;
        struct combination c = row_lift_bind(&step->sum, frame);
        size_t skipped = t->begin * m->kernels->word_bytes;
        for (unsigned i = 0; i < c.count; i++)
            c.rows[i] = (const char *)c.rows[i] + skipped;
        m->kernels->combine(m, (char *)frame_at(frame, step->out) + skipped, &c, t->end - t->begin);
    }
}

/* Replaces the residues of x, on `primes`, by limbs. */
static const struct limb_job *describe_limbs(struct recorder *r, struct coeffs *x, basis primes) {
    struct limb_job *job = graph_args(&r->graph, sizeof *job + x->radix.count * sizeof *job->steps);
    FOR_EACH_PRIME (i, job ? primes & (primes - 1) : 0) {
        struct limb_step *step = &job->steps[job->count++];
        step->sum = (struct row_lift){
            &r->ring->moduli[i], radix_limb(&x->radix, job->count), {0}, r->ring->log_n};
        memcpy(step->sum.limbs, x->limbs, sizeof x->limbs);
        x->limbs[job->count] = step->out = graph_value(&r->graph, r->ring->row_bytes);
    }
    return job;
}

static void record_limbs(struct recorder *r, struct coeffs *x, basis primes,
                         const struct origin *from) {
    struct coeffs residues = *x;
    unsigned count = x->radix.count, seat = basis_rank(from->x.primes, basis_top(primes));
    const struct limb_job *job = describe_limbs(r, x, primes);
    struct pieces pieces = cut_pass(r, job, (from->crowd + count - 1) / count, 2 * count - 1);
    double nanos = pass_nanos(r, (count * (count + 1) / 2.0 - 1) * r->rates.limb);
    for (unsigned piece = 0; job && piece < pieces.count; piece++) {
        struct task task = {.run = run_limbs,
                            .args = &pieces.at[piece],
                            .name = "limbs",
                            .compute_nanos = nanos / pieces.count};
        record_part(r, task, seat * pieces.count + piece,
                    basis_size(from->x.primes) * pieces.count);
        for (unsigned i = 0; i < count; i++)
            graph_reads_part(&r->graph, residues.limbs[i], r->ring->row_bytes / pieces.count);
        for (unsigned i = 1; i < count; i++)
            graph_writes(&r->graph, x->limbs[i]);
    }
}

static struct coeffs centred_residue(struct recorder *r, const struct origin *from, basis primes) {
    assert(from->x.log_repeat == 0 && basis_size(primes) <= MAX_LIMBS);
    struct coeffs out = {.radix = radix_of_primes(r->ring, primes),
                         .known = poly_restrict(from->x, primes)};
    FOR_EACH_PRIME (i, primes)
        out.limbs[basis_rank(primes, i)] =
            residues_of(r, from, i, radix_offset(&out.radix, r->ring->moduli[i].p));
    if (out.radix.count > 1)
        record_limbs(r, &out, primes, from);
    return out;
}

struct coeffs poly_decompose(struct recorder *r, struct poly x, basis primes) {
    return centred_residue(r, &(struct origin){x, .crowd = basis_size(x.primes)}, primes);
}

struct coeffs poly_decompose_product(struct recorder *r, struct poly x, struct poly y,
                                     basis primes) {
    struct origin from = {poly_new(r, primes, 0), basis_size(x.primes),
                          .product = &(struct poly_product){.x = x, .y = y}};
    assert(!x.aux && !y.aux);
    from.x.primes = x.primes; /* which share the workers */
    return centred_residue(r, &from, primes);
}

struct digit_task {
    const struct modulus *modulus;
    value in, out;
    unsigned bits, index;
};

static void run_digit(const void *args, const struct frame *frame) {
    const struct digit_task *t = args;
    t->modulus->kernels->digit(t->modulus, frame_at(frame, t->out), frame_at(frame, t->in), t->bits,
                               t->index);
}

struct coeffs coefficients_digit(struct recorder *r, value coefficients, unsigned prime,
                                 unsigned bits, unsigned index, unsigned count) {
    /* Both -2^(bits - 1) and 2^(bits - 1) occur. */
    struct coeffs out = {.radix = {1, {((uint64_t)1 << bits) + 1}}, .known = poly_on(0)};
    struct digit_task *t = graph_args(&r->graph, sizeof *t);
    if (!t)
        return out;
    out.limbs[0] = graph_value(&r->graph, r->ring->row_bytes);
    *t = (struct digit_task){&r->ring->moduli[prime], coefficients, out.limbs[0], bits, index};
    struct task task = {.run = run_digit,
                        .args = t,
                        .name = "digit",
                        .compute_nanos = pass_nanos(r, 2 * r->rates.limb)};
    record_part(r, task, index, count);
    graph_reads(&r->graph, t->in);
    graph_writes(&r->graph, t->out);
    return out;
}

/* ---- From coefficients ---- */

/* Transforms that are too short for a task each. */
struct transform_task {
    unsigned count;
    struct {
        struct row_lift lift;
        value out;
    } rows[];
};

static void run_transform(const void *args, const struct frame *frame) {
    const struct transform_task *t = args;
    for (unsigned i = 0; i < t->count; i++) {
        const struct row_lift *lift = &t->rows[i].lift;
        struct combination c = row_lift_bind(lift, frame);
        lift->modulus->kernels->lift(lift->modulus, frame_at(frame, t->rows[i].out), &c,
                                     lift->log_n);
    }
}

static void record_together(struct recorder *r, const struct coeffs *x, const struct poly *out,
                            basis primes) {
    struct transform_task *t =
        graph_args(&r->graph, sizeof *t + basis_size(primes) * sizeof *t->rows);
    if (!t)
        return;
    struct task task = {.run = run_transform, .args = t, .name = "transform"};
    FOR_EACH_PRIME (i, primes) {
        t->rows[t->count].lift = row_lift_of(r, x, i, &task.compute_nanos);
        t->rows[t->count++].out = out->rows[i];
    }
    graph_add(&r->graph, task);
    row_lift_reads(r, &t->rows[0].lift, 1);
    for (unsigned i = 0; i < t->count; i++)
        graph_writes(&r->graph, t->rows[i].out);
}

struct poly coeffs_transform_among(struct recorder *r, const struct coeffs *x, basis primes,
                                   unsigned alike) {
    enum { SHORT_LOG_REPEAT = 3 };
    basis missing = primes & ~x->known.primes;
    struct poly out = poly_new(r, missing, x->known.log_repeat);
    out.primes = primes;
    out.galois = x->known.galois;
    FOR_EACH_PRIME (i, primes & ~missing)
        out.rows[i] = x->known.rows[i];
    if (missing && out.log_repeat >= SHORT_LOG_REPEAT) {
        record_together(r, x, &out, missing);
        return out;
    }
    FOR_EACH_PRIME (i, graph_failed(&r->graph) ? 0 : missing) {
        struct forward_row row = {.out = out.rows[i]};
        row.lift = row_lift_of(r, x, i, &row.nanos);
        record_forward(
            r, &row, "transform",
            (struct seat){basis_rank(primes, i), basis_size(primes), alike * basis_size(missing)});
    }
    return out;
}

/* ---- Division: subtract the centred remainder, and the rest divides exactly ---- */

/* A gained prime has no row to add. */
static void record_quotient(struct recorder *r, const struct poly *x,
                            const struct coeffs *remainder, const struct poly *out,
                            unsigned prime) {
    uint64_t p = r->ring->moduli[prime].p,
             inverse = inverse_mod(ring_product(r->ring, x->primes & ~out->primes, prime), p);
    struct forward_row row = {
        .out = out->rows[prime],
        .addend = x->primes & basis_of(prime) ? x->rows[prime] : 0,
        .scale = mul_mod(row_scale(r->ring, x, out->primes & ~x->primes, prime), inverse, p),
        .weight = p - inverse,
        .nanos = pass_nanos(r, r->rates.limb)};
    row.lift = row_lift_of(r, remainder, prime, &row.nanos);
    if (!row.addend)
        row.lift.combination = radix_extension(&remainder->radix, p, row.weight);
    unsigned rows = basis_size(out->primes);
    record_forward(r, &row, "divide",
                   (struct seat){basis_rank(out->primes, prime), rows, 2 * rows});
}

/* A remainder has at most MAX_LIMBS primes, so more go in several steps. The other
 * polynomial of a ciphertext is divided at the same time. */
struct poly poly_rescale(struct recorder *r, struct poly x, basis target) {
    basis dropped = x.primes & ~target;
    while (basis_size(dropped) > MAX_LIMBS)
        dropped &= dropped - 1;
    struct coeffs remainder = centred_residue(
        r, &(struct origin){x, 2 * basis_size(dropped), .gained = target & ~x.primes}, dropped);
    struct poly out = poly_new(r, (x.primes | target) & ~dropped, 0);
    out.aux = 0;
    out.galois = x.galois;
    FOR_EACH_PRIME (i, graph_failed(&r->graph) ? 0 : out.primes)
        record_quotient(r, &x, &remainder, &out, i);
    return out.primes == target ? out : poly_rescale(r, out, target);
}

struct poly poly_divide(struct recorder *r, struct poly x, basis dropped) {
    assert((x.aux & ~dropped) == 0);
    return poly_rescale(r, x, x.primes & ~dropped);
}
