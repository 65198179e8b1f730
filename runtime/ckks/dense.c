/* The inner sums of any matrix. The diagonals of two giant steps form the pairs of a key, so that
 * the sums are dot products like any other: each pair is taken once with the babies' b and once
 * with their a. */
#include "runtime/ckks/steps.h"

#include <stdlib.h>

void encode_diagonal(struct key_job *job, unsigned giant, unsigned baby) {
    const struct steps *s = job->spec->details;
    const struct matrix *m = &s->matrix;
    struct slots slots = slots_in(job->keygen->ring, job->bench.slots, m->period);
    bool present = giant * s->babies + baby < m->diagonals;
    for (size_t i = 0; i < slots.count; i++) {
        int64_t row = (slots.order[i] - giant_offset(s, giant)) & (int64_t)(m->period - 1);
        int64_t column = row + giant_offset(s, giant) + baby_offset(s, baby);
        slots_set(slots, i, present ? m->entry(job->keygen, m, row, column) : (struct complex){0});
    }
    encode_integers(job->keygen->ring, &job->bench, slots, m->scale);
}

void store_half(struct key_job *job, unsigned half) {
    const struct ring *ring = job->keygen->ring;
    load_integers(ring, &job->bench);
    FOR_EACH_PRIME (i, job->spec->shape.primes) {
        transform_integers(ring, &job->bench, i, 1, job->bench.a);
        if (half)
            panel_load_first(ring, job->rows, i, job->term, job->bench.b);
        panel_store(ring, job->rows, i, job->term, half ? job->bench.b : job->bench.a,
                    job->bench.a);
    }
}

static void make_diagonals(struct key_job *job) {
    const struct steps *s = job->spec->details;
    unsigned giant = job->spec->id.variant * GIANTS_TOGETHER + job->term / s->babies * 2;
    for (unsigned half = 0; half < 2; half++) {
        encode_diagonal(job, giant + half, job->term % s->babies);
        store_half(job, half);
    }
}

struct key_spec dense_table(const struct steps *s, unsigned first, basis primes) {
    return (struct key_spec){
        .id = {KEY_DIAGONALS, s->matrix.name, first / GIANTS_TOGETHER},
        .shape = {.primes = primes, .terms = (giants_from(s, first) + 1) / 2 * s->babies},
        .anchored = true,
        .make = make_diagonals,
        .details = s};
}

void dense_sums(struct computation *c, const struct steps *s, unsigned first,
                const struct cipher *babies, unsigned lanes, struct cipher *inner) {
    unsigned giants = giants_from(s, first), pairs = (giants + 1) / 2, count = lanes * pairs * 2;
    struct key_spec table = dense_table(s, first, babies->b.primes);
    table.shape.borrowed = babies->b.aux & ~c->r.ring->aux;
    struct key key = computation_key(c, table, sizeof *s);
    /* sums[(lane * pairs + pair) * 2 + k] has polynomial k of both giant steps of the pair. */
    struct accumulation *sums = computation_scratch(c, count, sizeof *sums);
    if (!sums)
        return;
    for (unsigned i = 0; i < count; i++)
        for (unsigned baby = 0; baby < s->babies; baby++) {
            const struct cipher *x = &babies[i / 2 / pairs * s->babies + baby];
            ARRAY_PUSH(sums[i].keyed, (struct key_product){key, i / 2 % pairs * s->babies + baby,
                                                           coeffs_known(i % 2 ? x->a : x->b)});
        }
    poly_accumulate(&c->r, sums, count, key.shape.primes);
    for (size_t lane = 0; lane < lanes; lane++)
        for (unsigned i = 0; i < giants; i++) {
            const struct accumulation *pair = &sums[(lane * pairs + i / 2) * 2];
            inner[lane * s->giants + first + i] =
                (struct cipher){pair[0].out[i % 2], pair[1].out[i % 2]};
        }
    free(sums);
}
