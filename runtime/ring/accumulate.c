#include "runtime/ring/accumulate.h"

#include "runtime/ring/dot_task.h"
#include "runtime/ring/lift.h"
#include "runtime/ring/orbit.h"

#include <assert.h>
#include <stdlib.h>

static int find_or_add_lift(struct recorder *r, struct prime_job *job, const struct coeffs *x) {
    if (x->known.primes & basis_of(job->prime))
        return NOT_LIFTED;
    for (unsigned i = job->lift_count; i-- > 0;)
        if (job->lifts[i].limbs[0] == x->limbs[0])
            return (int)i;
    size_t pitch =
        (r->ring->row_bytes >> x->known.log_repeat) + ROW_ALIGN; /* staggers cache sets */
    job->lift_pitch = pitch > job->lift_pitch ? pitch : job->lift_pitch;
    job->lifts[job->lift_count] = row_lift_of(r, x, job->prime, &job->lift_nanos);
    job->lifts[job->lift_count].combination.lazy = true;
    return (int)job->lift_count++;
}

static bool sources_equal(struct source a, struct source b) {
    return a.lift == b.lift && a.x.row == b.x.row && a.x.galois == b.x.galois;
}

static void put_in_orbit(struct prime_job *job, struct term *term) {
    struct orbit_move move = orbit_move_of(term->source.x.galois, job->ring->n);
    struct source source = {{term->source.x.row, move.galois, 0}, term->source.lift};
    assert(term->source.x.log_repeat == 0);
    job->unwound[job->unwound_count] = source;
    while (!sources_equal(job->unwound[term->unwound], source))
        term->unwound++;
    job->unwound_count += term->unwound == job->unwound_count;
    term->shift = move.tiles;
    job->most_shift = move.tiles > job->most_shift ? move.tiles : job->most_shift;
}

/* Sums that read the same key rows take turns, so that the stream never pauses. */
static bool is_prefetcher(const struct accumulation *sums, unsigned count, unsigned d, size_t t) {
    const struct key_product *own = &sums[d].keyed.at[t];
    unsigned before = 0, sharers = 0;
    for (unsigned other = 0; other < count; other++) {
        const struct key_product *twin =
            t < sums[other].keyed.count ? &sums[other].keyed.at[t] : NULL;
        bool shares =
            other == d || (twin && twin->key.rows == own->key.rows && twin->term == own->term);
        sharers += shares;
        before += shares && other < d;
    }
    return t % sharers == before;
}

static void describe_dot(struct recorder *r, struct prime_job *job, const struct accumulation *sums,
                         unsigned d) {
    const struct accumulation *sum = &sums[d];
    struct row_dot *dot = &job->dots[d];
    dot->terms = graph_args(&r->graph, (sum->keyed.count + 1) * sizeof *dot->terms);
    for (size_t t = 0; dot->terms && t < sum->keyed.count; t++) {
        const struct key_product *product = &sum->keyed.at[t];
        assert(product->x.known.galois == 1 || product->x.known.log_repeat == 0);
        dot->terms[dot->count++] =
            (struct term){.key = product->key.rows,
                          .index = product->term,
                          .source = {row_operand_of(&product->x.known, job->prime),
                                     find_or_add_lift(r, job, &product->x)},
                          .prefetches = is_prefetcher(sums, job->dot_count, d, t)};
        if (job->unwound)
            put_in_orbit(job, &dot->terms[t]);
        job->key_rows += dot->terms[t].prefetches;
    }
    job->term_count += dot->count;
    for (unsigned k = 0; k < 2; k++) {
        dot->plain[k] = row_sum_of(r, job->prime, sum->plain[k].at, sum->plain[k].count);
        dot->out[k] = sum->out[k].rows[job->prime];
        job->plain_count += dot->plain[k].count;
    }
}

static size_t count_to_lift(const struct accumulation *sums, unsigned count, basis primes) {
    size_t missing = 0;
    for (unsigned d = 0; d < count; d++)
        for (size_t t = 0; t < sums[d].keyed.count; t++)
            missing += basis_size(primes & ~sums[d].keyed.at[t].x.known.primes);
    return missing;
}

/* The kernel can make a row block by block if it is whole, and read through one automorphism. */
static bool can_fuse(const struct prime_job *job, uint32_t *galois) {
    for (const struct row_dot *dot = job->dots; dot < job->dots + job->dot_count; dot++)
        for (const struct term *term = dot->terms; term < dot->terms + dot->count; term++) {
            struct source source = term->source;
            if (source.lift == NOT_LIFTED)
                continue;
            if (source.x.log_repeat ||
                (galois[source.lift] && galois[source.lift] != source.x.galois))
                return false;
            galois[source.lift] = source.x.galois;
        }
    return job->lift_count > 0 && !job->unwound;
}

/* Lifts are numbered in the order of their first use. */
static void fuse_lifts(struct recorder *r, struct prime_job *job) {
    uint32_t *galois = graph_args(&r->graph, (job->lift_count + 1) * sizeof *galois);
    int lifted = 0;
    job->is_fused = galois && can_fuse(job, galois);
    for (struct row_dot *dot = job->dots; job->is_fused && dot < job->dots + job->dot_count; dot++)
        for (struct term *term = dot->terms; term < dot->terms + dot->count; term++) {
            term->lifts = term->source.lift == lifted;
            lifted += term->lifts;
        }
}

static struct prime_job *describe_job(struct recorder *r, const struct accumulation *sums,
                                      unsigned count, unsigned prime) {
    struct prime_job *job = graph_args(&r->graph, sizeof *job);
    struct row_dot *dots = graph_args(&r->graph, count * sizeof *dots);
    struct row_lift *lifts =
        graph_args(&r->graph, (count_to_lift(sums, count, basis_of(prime)) + 1) * sizeof *lifts);
    if (!job || !dots || !lifts)
        return NULL;
    *job = (struct prime_job){
        .ring = r->ring, .prime = prime, .dot_count = count, .dots = dots, .lifts = lifts};
    size_t terms = 0;
    for (unsigned d = 0; d < count; d++)
        terms += sums[d].keyed.count;
    if (sums[0].keyed.at[0].key.shape.in_orbit)
        job->unwound = graph_args(&r->graph, terms * sizeof *job->unwound);
    for (unsigned d = 0; d < count; d++)
        describe_dot(r, job, sums, d);
    fuse_lifts(r, job);
    return job;
}

static void declare_accesses(struct recorder *r, const struct prime_job *job, unsigned pieces) {
    for (unsigned i = 0; i < job->lift_count; i++)
        row_lift_reads(r, &job->lifts[i], 1);
    for (const struct row_dot *dot = job->dots; dot < job->dots + job->dot_count; dot++) {
        for (unsigned t = 0; t < dot->count; t++)
            row_operand_reads(r, dot->terms[t].source.x, pieces);
        for (unsigned k = 0; k < 2; k++) {
            row_sum_reads(r, dot->plain[k], pieces);
            graph_writes(&r->graph, dot->out[k]);
        }
    }
}

/* The job's key bytes and arithmetic for `words` of each row. */
static struct task costed_task(const struct rates *rates, const struct prime_job *job,
                               size_t words) {
    double key_product = job->unwound ? rates->key_product : rates->switch_product;
    double per_word = 2 * (double)job->term_count * key_product +
                      (double)job->plain_count * rates->product +
                      (double)job->unwound_count * rates->limb + 2 * job->dot_count * rates->reduce;
    /* A fused job fetches its key during the transforms' blocks, which are over half of them. */
    double hidden_nanos = job->is_fused ? job->lift_nanos / 2 : 0;
    return (struct task){
        .run = run_dot,
        .name = "dot",
        .scratch_bytes = dot_scratch_bytes(job),
        .compute_nanos = job->lift_nanos - hidden_nanos,
        .overlapped_nanos = (double)words * per_word + hidden_nanos,
        .streamed_bytes = words / TILE * job->key_rows * panel_term_bytes(job->ring, job->prime),
    };
}

struct anchor key_anchor(const struct recorder *r, const struct key *key, unsigned prime,
                         size_t begin, size_t end) {
    size_t tile_bytes = key->shape.terms * panel_term_bytes(r->ring, prime);
    if (!key->anchored || !(r->anchored_stages >> r->graph.stage & 1))
        return (struct anchor){0};
    return (struct anchor){key->port,
                           panel_offset(r->ring, key->shape, prime) + begin / TILE * tile_bytes,
                           (end - begin) / TILE * tile_bytes};
}

/* A job that transforms its own operands stays whole; any other can be cut by coefficients. */
static void record_job(struct recorder *r, const struct prime_job *job, const struct key *key,
                       unsigned first_term, basis primes) {
    struct pieces pieces = cut_job(r, job, costed_task(&r->typical_rates, job, r->ring->n),
                                   job->lift_count ? 0 : basis_size(primes));
    count_products(r, 2.0 * (double)job->term_count + (double)job->plain_count);
    for (unsigned i = 0; i < pieces.count; i++) {
        const struct piece *piece = &pieces.at[i];
        struct task task = costed_task(&r->rates, job, piece->end - piece->begin);
        task.args = piece;
        task.stream = panel_stream(key->rows, job->prime, first_term, piece->begin);
        task.anchor = key_anchor(r, key, job->prime, piece->begin, piece->end);
        record_part(r, task, basis_rank(primes, job->prime) * pieces.count + i,
                    basis_size(primes) * pieces.count);
        declare_accesses(r, job, pieces.count);
    }
}

/* Gives every later use of the same coefficients the rows just made. */
static void share_rows(struct accumulation *sums, unsigned count, value limb, struct poly rows) {
    for (unsigned d = 0; d < count; d++)
        for (size_t t = 0; t < sums[d].keyed.count; t++) {
            struct coeffs *x = &sums[d].keyed.at[t].x;
            rows.galois = x->known.galois;
            if (x->limbs[0] == limb)
                x->known = rows;
        }
}

static void transform_in_own_tasks(struct recorder *r, struct accumulation *sums, unsigned count,
                                   basis primes) {
    struct portion whole = r->graph.portion;
    for (unsigned d = 0; d < count; d++)
        for (size_t t = 0; t < sums[d].keyed.count; t++) {
            const struct coeffs *x = &sums[d].keyed.at[t].x;
            if (!(primes & ~x->known.primes))
                continue;
            /* A short transform stays with its source. Long ones go where their primes' dots are.
             */
            r->graph.portion = whole;
            unsigned terms = (unsigned)sums[d].keyed.count;
            bool stays = x->known.log_repeat || basis_size(primes) == 1;
            if (stays)
                r->graph.portion = portion_part(whole, (unsigned)t, 1, terms);
            share_rows(sums, count, x->limbs[0],
                       coeffs_transform_among(r, x, primes, stays ? 1 : terms));
        }
    r->graph.portion = whole;
}

static void free_terms(struct recorder *r, struct accumulation *sum) {
    r->graph.args.failed |= sum->keyed.failed || sum->plain[0].failed || sum->plain[1].failed;
    free(sum->keyed.at);
    free(sum->plain[0].at);
    free(sum->plain[1].at);
    *sum = (struct accumulation){.out = {sum->out[0], sum->out[1]}};
}

void poly_accumulate(struct recorder *r, struct accumulation *sums, unsigned count, basis primes) {
    basis borrowed = sums[0].keyed.count ? sums[0].keyed.at[0].key.shape.borrowed : 0;
    for (unsigned d = 0; d < count; d++)
        for (unsigned k = 0; k < 2; k++) {
            sums[d].out[k] = sums[0].keyed.count
                                 ? poly_new(r, primes, 0)
                                 : poly_sum(r, primes, sums[d].plain[k].at, sums[d].plain[k].count);
            sums[d].out[k].aux |= borrowed;
        }
    /* Fused, a transform's row never leaves the cache; apart, more workers can help. */
    if (portion_workers(r) > 0.5 * basis_size(primes) && wanted_tasks(r) > 1.5 * basis_size(primes))
        transform_in_own_tasks(r, sums, count, primes);
    FOR_EACH_PRIME (i, sums[0].keyed.count ? primes : 0) {
        const struct prime_job *job = describe_job(r, sums, count, i);
        if (job)
            record_job(r, job, &sums[0].keyed.at[0].key, sums[0].keyed.at[0].term, primes);
    }
    for (unsigned d = 0; d < count; d++)
        free_terms(r, &sums[d]);
}
