/* Sums of products that accumulate unreduced, and fold only when the next term could overflow. */
#pragma once

#include "kernels/generic/ntt.h"
#include "kernels/generic/operand.h"

enum {
    GROUP = (int)LANES == (int)TILE ? 1 : 2, /* vectors that share one walk over the terms */
    MOST_TOGETHER = 4,                       /* and that hide the latency of a reduction */
};

struct reducer {
    struct reader reader;
    struct field field;
    unsigned capacity; /* products that fit on top of a reduced value */
    bool is_small;
};

INLINE struct reducer reducer_for(const struct modulus *m, bool lazy) {
    return (struct reducer){reader_for(m), field_of(m->p), capacity_of(m->p, lazy), false};
}

/* For sums of at most `products` products of residues. */
INLINE struct reducer reducer_within(const struct modulus *m, size_t products) {
    struct reducer r = reducer_for(m, false);
    r.is_small = is_small_sum(m->p, products);
    return r;
}

INLINE item reduce_to_item(const struct reducer *r, wide total) {
    return r->is_small ? reduce_small_sum(&r->field, total) : reduce_lazily(&r->field, total);
}

INLINE wide empty_wide(const struct field *f) {
    wide total;
    UNROLLED_FOR (p, PARTS)
        total.parts[p] = empty_sum(f);
    return total;
}

INLINE wide wide_zero(const struct reducer *r) {
    return empty_wide(&r->field);
}

INLINE wide wide_mad(wide total, item x, item y) {
    UNROLLED_FOR (p, PARTS)
        total.parts[p] = part_mad(total.parts[p], v_part(x, p), v_part(y, p));
    return total;
}

/* out: [0, p) */
INLINE vec reduce(const struct reducer *r, wide total) {
    return settle_sum(&r->field, reduce_to_item(r, total));
}

INLINE void fold(const struct reducer *r, wide *total, unsigned count) {
    UNROLLED_FOR (g, count)
        total[g] = folded(&r->field, total[g]);
}

/* `count` vectors in a row, with one decision for all. */
INLINE void read_group(const struct reducer *r, vec *out, unsigned count, const struct operand *x,
                       size_t vector) {
    if (__builtin_expect(x->galois == 1 && x->log_repeat == 0, true))
        UNROLLED_FOR (g, count)
            out[g] = v_load(x->row, vector + g);
    else
        UNROLLED_FOR (g, count)
            out[g] = x->log_repeat ? read_repeated(r->reader, x->row, x->log_repeat, vector + g)
                                   : read_permuted(r->reader, x->row, x->galois, vector + g);
    ASSERT_EACH_BELOW(g, count, out[g], r->field.p);
}

/* out: [0, p] */
INLINE void read_signed(const struct reducer *r, vec *out, unsigned count,
                        const struct product *term, size_t vector) {
    read_group(r, out, count, &term->x, vector);
    if (__builtin_expect(term->negate, false))
        UNROLLED_FOR (g, count)
            out[g] = r->field.p - out[g];
}

INLINE void add_product(const struct reducer *r, wide *total, unsigned count,
                        const struct product *term, size_t vector) {
    vec x[MOST_TOGETHER], y[MOST_TOGETHER];
    read_signed(r, x, count, term, vector);
    if (term->y.row)
        read_group(r, y, count, &term->y, vector);
    else
        UNROLLED_FOR (g, count)
            y[g] = v_splat(1);
    UNROLLED_FOR (g, count)
        total[g] = wide_mad(total[g], item_of(x[g]), item_of(y[g]));
}

/* Starts `total` with any sum, and returns how many more products fit. */
INLINE unsigned start_with(const struct reducer *r, wide *total, unsigned count, struct sum sum,
                           size_t vector) {
    unsigned room = r->capacity;
    UNROLLED_FOR (g, count)
        total[g] = wide_zero(r);
    for (unsigned i = 0; i < sum.count; i++) {
        add_product(r, total, count, &sum.terms[i], vector);
        if (__builtin_expect(--room == 0, false)) {
            fold(r, total, count);
            room = r->capacity;
        }
    }
    return room;
}

static bool has_products(struct sum sum) {
    for (unsigned i = 0; i < sum.count; i++)
        if (sum.terms[i].y.row)
            return true;
    return false;
}

INLINE void add_rows(const struct reducer *r, void *dst, struct sum sum, size_t begin, size_t end) {
    for (size_t v = begin; v < end; v += MOST_TOGETHER) {
        vec total[MOST_TOGETHER] = {0}, x[MOST_TOGETHER];
        for (unsigned i = 0; i < sum.count; i++) {
            read_signed(r, x, MOST_TOGETHER, &sum.terms[i], v);
            UNROLLED_FOR (g, MOST_TOGETHER)
                total[g] = v_trim(total[g] + x[g], r->field.p);
        }
        UNROLLED_FOR (g, MOST_TOGETHER)
            v_store(dst, v + g, total[g]);
    }
}

/* Half of all sums. */
INLINE void multiply_rows(const struct reducer *r, void *dst, struct product term, size_t begin,
                          size_t end) {
    for (size_t v = begin; v < end; v += MOST_TOGETHER) {
        wide total[MOST_TOGETHER];
        UNROLLED_FOR (g, MOST_TOGETHER)
            total[g] = wide_zero(r);
        add_product(r, total, MOST_TOGETHER, &term, v);
        UNROLLED_FOR (g, MOST_TOGETHER)
            v_store(dst, v + g, reduce(r, total[g]));
    }
}

ONE_COPY void sum_range(const struct modulus *m, void *dst, struct sum sum, size_t first_word,
                        size_t end_word) {
    struct reducer r = reducer_within(m, sum.count);
    size_t begin = first_word / LANES, end = end_word / LANES;
    if (!has_products(sum)) {
        add_rows(&r, dst, sum, begin, end);
        return;
    }
    if (sum.count == 1) {
        multiply_rows(&r, dst, *sum.terms, begin, end);
        return;
    }
    for (size_t v = begin; v < end; v += GROUP) {
        wide total[GROUP];
        start_with(&r, total, GROUP, sum, v);
        UNROLLED_FOR (g, GROUP)
            v_store(dst, v + g, reduce(&r, total[g]));
    }
}

static void sum_products(const struct modulus *m, void *dst, struct sum sum) {
    sum_range(m, dst, sum, 0, (size_t)1 << m->log_n);
}
