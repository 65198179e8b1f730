#include "runtime/ckks/linear.h"

#include "kernels/scalar.h"
#include "runtime/ckks/steps.h"
#include "runtime/ring/lift.h"

#include <stdlib.h>

struct steps steps_for(const struct matrix *matrix) {
    unsigned babies =
        matrix->babies ? matrix->babies : baby_steps_for(matrix->diagonals, matrix->ratio);
    return (struct steps){*matrix, babies, (matrix->diagonals + babies - 1) / babies};
}

struct grouping grouping_of_babies(const struct set *set, const struct matrix *m, unsigned level) {
    if (m->keys != KEYS_OWN)
        return rotation_grouping(set, level);
    return grouping_within(set, level, m->tolerance > 0 ? m->tolerance : unnoticed_variance(set));
}

struct grouping grouping_of_giants(const struct set *set, const struct matrix *m, unsigned level) {
    if (m->keys != KEYS_OWN)
        return rotation_grouping(set, level);
    return m->tolerance > 0 ? grouping_within(set, level, m->tolerance * m->scale * m->scale)
                            : giant_grouping(set, level, steps_for(m).giants, m->spare_variance);
}

/* ---- Baby steps ---- */

/* Babies [first, first + count) in one pass over the digits. */
static void hoisted_steps(struct computation *c, const struct steps *s,
                          const struct decomposition *digits, unsigned first, unsigned count,
                          struct cipher *babies) {
    struct portion whole = c->r.graph.portion;
    struct accumulation *sums = computation_scratch(c, count, sizeof *sums);
    for (unsigned i = 0; sums && i < count; i++)
        add_image(c, &sums[i], babies[0], digits,
                  ring_rotation(c->r.ring, baby_offset(s, first + i)));
    if (sums)
        poly_accumulate(&c->r, sums, count, digits->extended);
    for (unsigned i = 0; i < count; i++) {
        take_portion(c, whole, i, count);
        struct cipher baby = sums ? cipher_of(&sums[i]) : babies[0];
        babies[first + i] = s->matrix.divides_late ? baby : ckks_mod_down(c, baby);
    }
    free(sums);
}

/* x times P, which is 0 on the primes of P and has the same rows on the others. */
static struct poly times_aux(struct computation *c, struct poly x, basis aux) {
    struct poly zeros = poly_sum(&c->r, aux, &(struct poly_product){.x = x}, 1);
    FOR_EACH_PRIME (i, aux)
        x.rows[i] = zeros.rows[i];
    x.primes |= aux;
    x.aux = aux;
    return x;
}

/* Hoisted digits that exceed a core's cache are made prime by prime, for all the babies at once. */
static void baby_steps(struct computation *c, const struct steps *s, struct cipher x,
                       struct cipher *babies) {
    enum { CACHED_BYTES = 2 << 20 };
    struct portion whole = c->r.graph.portion;
    struct decomposition digits;
    bool hoists = c->set->circuit == CIRCUIT_FAST && s->babies > 1;
    unsigned run = 1;
    if (hoists) {
        decompose(c, &digits, x.a, grouping_of_babies(c->set, &s->matrix, cipher_level(c, x)));
        if (digits.grouping.count * basis_size(digits.extended) * c->r.ring->row_bytes >
            CACHED_BYTES)
            run = s->babies - 1;
        else
            hoist(c, &digits);
    }
    babies[0] = x;
    for (unsigned baby = 1; baby < s->babies; baby += run) {
        c->r.graph.portion = portion_part(whole, baby - 1, run, s->babies - 1);
        if (hoists)
            hoisted_steps(c, s, &digits, baby, run, babies);
        else
            babies[baby] = ckks_apply(c, x, ring_rotation(c->r.ring, baby_offset(s, baby)));
    }
    c->r.graph.portion = whole;
    if (hoists && s->matrix.divides_late)
        babies[0] = (struct cipher){times_aux(c, x.b, digits.grouping.aux),
                                    times_aux(c, x.a, digits.grouping.aux)};
}

/* Each baby comes from an earlier one. Those of one source share its decomposition. */
static void doubling_babies(struct computation *c, const struct steps *s, struct cipher x,
                            struct cipher *babies) {
    babies[0] = x;
    for (unsigned source = 0; source < s->babies / 2 && !computation_failed(c); source++) {
        struct decomposition digits;
        unsigned first = 1U << bit_length(source);
        decompose(c, &digits, babies[source].a, rotation_grouping(c->set, cipher_level(c, x)));
        if (2 * first < s->babies)
            hoist(c, &digits);
        for (unsigned step = first; step < s->babies; step *= 2)
            babies[source + step] =
                ckks_apply_decomposed(c, babies[source], &digits, ring_rotation(c->r.ring, step));
    }
}

/* ---- Giant steps ---- */

/* A balanced tree of sums, whose right halves are rotated by powers of two. */
static struct cipher doubling_giants(struct computation *c, const struct steps *s,
                                     struct cipher *inner) {
    for (unsigned width = 1; width < s->giants; width *= 2)
        for (unsigned left = 0; left + width < s->giants; left += 2 * width) {
            uint32_t galois = ring_rotation(c->r.ring, giant_offset(s, width));
            inner[left] = ckks_add(c, inner[left], ckks_apply(c, inner[left + width], galois));
        }
    return inner[0];
}

/* The fast circuit makes one dot product of them all, and leaves it on PQ. */
static struct cipher fused_giants(struct computation *c, const struct steps *s, unsigned first,
                                  const struct cipher *inner) {
    struct portion whole = c->r.graph.portion;
    struct grouping grouping =
        grouping_of_giants(c->set, &s->matrix, cipher_level(c, inner[first]));
    struct accumulation sum = {0};
    struct decomposition digits = {0};
    unsigned count = giants_from(s, first);
    if (count == 1 && ring_rotation(c->r.ring, giant_offset(s, first)) == 1)
        return ckks_mod_down(c, inner[first]);
    for (unsigned i = 0; i < count; i++) {
        uint32_t galois = ring_rotation(c->r.ring, giant_offset(s, first + i));
        take_portion(c, whole, i, count);
        struct cipher x = inner[first + i];
        if (x.b.aux != grouping.aux) /* What is not switched can wait for the same P. */
            x = ckks_mod_down(c, x);
        if (galois != 1)
            decompose(c, &digits, x.a.aux ? poly_divide(&c->r, x.a, x.a.aux) : x.a, grouping);
        add_image(c, &sum, x, &digits, galois);
    }
    c->r.graph.portion = whole;
    poly_accumulate(&c->r, &sum, 1, digits.extended);
    return cipher_of(&sum);
}

static struct cipher separate_giants(struct computation *c, const struct steps *s, unsigned first,
                                     const struct cipher *inner) {
    struct portion whole = c->r.graph.portion;
    struct cipher moved[GIANTS_TOGETHER];
    unsigned count = giants_from(s, first);
    for (unsigned i = 0; i < count; i++) {
        take_portion(c, whole, i, count);
        moved[i] =
            ckks_apply(c, inner[first + i], ring_rotation(c->r.ring, giant_offset(s, first + i)));
    }
    c->r.graph.portion = whole;
    return ckks_sum(c, moved, count);
}

/* `inner` has room for the giants of every lane. Each group's sum takes the place of an earlier
 * giant. */
static void sum_giants(struct computation *c, const struct steps *s, const struct cipher *babies,
                       struct cipher *inner, struct lanes *out) {
    struct portion whole = c->r.graph.portion;
    unsigned groups = (s->giants + GIANTS_TOGETHER - 1) / GIANTS_TOGETHER;
    bool is_fast = c->set->circuit == CIRCUIT_FAST, doubles = s->matrix.keys == KEYS_DOUBLING;
    if (s->matrix.ratio)
        geometric_sums(c, s, babies, out->count, inner);
    for (unsigned group = 0; group < groups; group++) {
        take_portion(c, whole, group, groups);
        if (!s->matrix.ratio)
            dense_sums(c, s, group * GIANTS_TOGETHER, babies, out->count, inner);
        for (size_t lane = 0; lane < out->count && !doubles && !computation_failed(c); lane++)
            inner[lane * s->giants + group] = (is_fast ? fused_giants : separate_giants)(
                c, s, group * GIANTS_TOGETHER, inner + lane * s->giants);
    }
    c->r.graph.portion = whole;
    for (size_t lane = 0; lane < out->count && !computation_failed(c); lane++) {
        struct cipher sum = doubles ? doubling_giants(c, s, inner + lane * s->giants)
                                    : ckks_sum(c, inner + lane * s->giants, groups);
        out->at[lane] = s->matrix.is_rescaled ? ckks_rescale(c, sum) : ckks_mod_down(c, sum);
    }
}

void ckks_linear_each(struct computation *c, const struct lanes *x, const struct matrix *matrices,
                      unsigned count, struct lanes *out) {
    struct portion whole = c->r.graph.portion;
    struct steps s = steps_for(matrices);
    size_t baby_count = (size_t)x->count * s.babies;
    struct cipher *babies =
        computation_scratch(c, baby_count + (size_t)x->count * s.giants, sizeof *babies);
    for (size_t lane = 0; babies && lane < x->count; lane++)
        (s.matrix.keys == KEYS_DOUBLING ? doubling_babies : baby_steps)(c, &s, x->at[lane],
                                                                        babies + lane * s.babies);
    for (unsigned i = 0; i < count; i++) {
        out[i] = *x;
        s.matrix = matrices[i];
        take_portion(c, whole, i, count);
        if (babies)
            sum_giants(c, &s, babies, babies + baby_count, &out[i]);
    }
    c->r.graph.portion = whole;
    free(babies);
}

void ckks_linear(struct computation *c, struct lanes *x, const struct matrix *matrix) {
    ckks_linear_each(c, x, matrix, 1, x);
}
