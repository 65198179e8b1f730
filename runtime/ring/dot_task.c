/* Scratch holds the lifted rows, the unwound ones, then the kernel's descriptions. */
#include "runtime/ring/dot_task.h"

#include "runtime/ring/panel.h"

enum { PREFETCH_BYTES = 8192, WARM_BYTES = 1 << 20 };

static size_t unwound_offset(const struct prime_job *job, size_t index) {
    size_t pitch = job->ring->row_bytes + (job->most_shift + 1) * TILE * job->ring->word_bytes;
    return job->lift_count * job->lift_pitch + index * pitch;
}

size_t dot_scratch_bytes(const struct prime_job *job) {
    return unwound_offset(job, job->unwound_count) + job->dot_count * sizeof(struct dot) +
           job->lift_count * sizeof(struct combination) +
           job->term_count * sizeof(struct key_term) + job->plain_count * sizeof(struct product);
}

static struct operand bind_source(const struct prime_job *job, struct source source,
                                  const struct frame *frame) {
    struct operand x = row_operand_bind(source.x, frame);
    if (source.lift != NOT_LIFTED)
        x.row = (char *)frame->scratch + (size_t)source.lift * job->lift_pitch;
    return x;
}

static struct operand bind_unwound(const struct prime_job *job, const struct term *term,
                                   const struct frame *frame) {
    size_t offset = unwound_offset(job, term->unwound) + term->shift * TILE * job->ring->word_bytes;
    return (struct operand){(char *)frame->scratch + offset, 1, 0};
}

static void bind_terms(const struct prime_job *job, const struct row_dot *dot,
                       const struct frame *frame, const struct combination *lifts,
                       struct key_term *bound) {
    size_t tile_bytes = job->key_rows * panel_term_bytes(job->ring, job->prime);
    uint32_t tiles_ahead = (uint32_t)(PREFETCH_BYTES / tile_bytes + TILES_AT_ONCE);
    for (const struct term *term = dot->terms; term < dot->terms + dot->count; term++, bound++) {
        *bound = panel_term(job->ring, frame_at(frame, term->key), job->prime, term->index);
        bound->ahead = term->prefetches ? tiles_ahead * bound->stride : 0;
        bound->x =
            job->unwound ? bind_unwound(job, term, frame) : bind_source(job, term->source, frame);
        bound->lift = term->lifts ? &lifts[term->source.lift] : NULL;
    }
}

/* Transforms fetch the start of each panel into L2, two rows' bytes apiece, while those fit. */
static const void *key_to_warm(const struct prime_job *job, const struct dot *dot, unsigned lift) {
    size_t share = 2 * job->ring->row_bytes;
    unsigned index = lift < dot->count ? job->dots->terms[lift].index : 0;
    if (lift >= dot->count || job->lift_count * share > WARM_BYTES ||
        job->lifts[lift].log_n < job->ring->log_n)
        return NULL;
    return (const char *)dot->terms[lift].key +
           index * (share - panel_term_bytes(job->ring, job->prime));
}

static struct dot *bind_dots(const struct prime_job *job, const struct frame *frame,
                             struct combination *lifts) {
    struct dot *dots = (void *)(lifts + job->lift_count);
    struct key_term *terms = (void *)(dots + job->dot_count);
    struct product *plain = (void *)(terms + job->term_count);

    for (unsigned d = 0; d < job->dot_count; d++) {
        const struct row_dot *dot = &job->dots[d];
        bind_terms(job, dot, frame, lifts, terms);
        dots[d] = (struct dot){.terms = terms,
                               .count = dot->count,
                               .packed = job->ring->packed & basis_of(job->prime),
                               .lazy = job->lift_count > 0};
        dots[d].orbit = job->unwound ? job->ring->orbit : NULL;
        terms += dot->count;
        for (unsigned k = 0; k < 2; k++) {
            dots[d].extra[k] = row_sum_bind(dot->plain[k], frame, plain);
            dots[d].out[k] = frame_at(frame, dot->out[k]);
            plain += dot->plain[k].count;
        }
    }
    return dots;
}

void run_dot(const void *args, const struct frame *frame) {
    const struct piece *t = args;
    const struct prime_job *job = t->job;
    const struct modulus *m = &job->ring->moduli[job->prime];
    char *scratch = frame->scratch;
    struct combination *lifts = (void *)(scratch + unwound_offset(job, job->unwound_count));
    const struct dot *dots = bind_dots(job, frame, lifts);
    for (unsigned i = 0; i < job->lift_count; i++)
        lifts[i] = row_lift_bind(&job->lifts[i], frame);
    if (job->is_fused) {
        m->kernels->key_switch(m, dots, job->dot_count);
        return;
    }
    for (unsigned i = 0; i < job->lift_count; i++) {
        lifts[i].warm = key_to_warm(job, dots, i);
        m->kernels->lift(m, scratch + i * job->lift_pitch, &lifts[i], job->lifts[i].log_n);
    }
    for (size_t i = 0; i < job->unwound_count; i++)
        m->kernels->unwind(m, scratch + unwound_offset(job, i),
                           bind_source(job, job->unwound[i], frame), t->begin / TILE,
                           t->end / TILE + job->most_shift);
    m->kernels->dot(m, dots, job->dot_count, t->begin, t->end);
}
