/* Basis extension, alone or as part of a transform or a rounded division. */
#pragma once

#include "kernels/generic/ntt.h"

/* A row from a larger prime can exceed the multiplier; its top bits then get a weight of theirs. */
struct weight {
    struct factor low, high;
    bool split;
};

INLINE struct weight weight_of(const struct modulus *m, uint64_t weight, uint64_t bound) {
    struct weight result = {.low = factor_of(weight, m->p)};
    if ((int)OPERAND_BITS < (int)WORD_BITS && bound > OPERAND_MAX) {
        result.split = true;
        result.high = factor_of(mul_mod(weight, OPERAND_MAX + 1, m->p), m->p);
    }
    return result;
}

/* The result is small. */
INLINE item weigh(const struct field *f, vec x, const struct weight *weight) {
    if ((int)OPERAND_BITS == (int)WORD_BITS || !weight->split)
        return item_times(f, item_of(x), weight->low);
    return item_tighten(f, item_times(f, item_of(x & (word)OPERAND_MAX), weight->low) +
                               item_times(f, item_of(x >> OPERAND_BITS % WORD_BITS), weight->high));
}

#define ASSERT_COMBINATION(c, n, p)                                                                \
    ASSERT_EACH_BELOW(i, c->count + 1, v_splat(i ? c->weights[i - 1] : c->constant), v_splat(p));  \
    ASSERT_EACH_BELOW(k, n / LANES * c->count, v_load(c->rows[k % c->count], k / c->count),        \
                      v_splat(c->bounds[k % c->count]))

INLINE void combine_rows(const struct modulus *m, void *dst, const struct combination *c,
                         unsigned count, size_t n) {
    struct weight weights[MAX_LIMBS];
    const void *rows[MAX_LIMBS];
    for (unsigned i = 0; i < count; i++) {
        weights[i] = weight_of(m, c->weights[i], c->bounds[i]);
        rows[i] = c->rows[i];
    }
    struct field f = field_of(m->p);
    item constant = item_of(v_splat(c->constant));
    for (size_t v = 0; v < n / LANES; v++) {
        item total = constant;
        for (unsigned i = 0; i < count; i++)
            total =
                (i ? item_tighten(&f, total) : total) + weigh(&f, v_load(rows[i], v), &weights[i]);
        v_store(dst, v, settle(&f, total));
    }
}

/* Digits of one and two primes are the common case, and get loops of their own. */
static void combine(const struct modulus *m, void *dst, const struct combination *c, size_t n) {
    ASSERT_COMBINATION(c, n, m->p);
    if (c->count == 1)
        combine_rows(m, dst, c, 1, n);
    else if (c->count == 2)
        combine_rows(m, dst, c, 2, n);
    else
        combine_rows(m, dst, c, c->count, n);
}

/* Whether the combination, with row 0 as it is, stays within `room`. */
static bool sum_fits(const struct combination *c, uint64_t p, uint64_t room) {
    return c->bounds[0] <= room && (2 * c->count - 1) * p <= room - c->bounds[0];
}

/* Whether the transform can make the combination as it reads it. A sum that starts within half of
 * the multiplier's range stays within all of it, if it is lessened before each further product. */
static bool fits_opening(const struct combination *c, uint64_t p) {
    for (unsigned i = 0; i < c->count; i++)
        if (c->bounds[i] > OPERAND_MAX)
            return false;
    return c->weights[0] == 1 && c->bounds[0] + p <= OPERAND_MAX / 2;
}

/* A large row can take the room that a small prime would have. */
static void make_room(struct transform *t, const struct combination *c) {
    uint64_t p = t->modulus->p;
    if (t->net.headroom == ROOMY && fits_opening(c, p) &&
        !sum_fits(c, p, roomy_input_bound(p, t->log_n)))
        set_headroom(t, SNUG);
}

/* Returns false if the caller must first combine the rows into dst. */
static bool aim_at_combination(struct transform *t, void *dst, const struct combination *c) {
    const struct modulus *m = t->modulus;
    if (!fits_opening(c, m->p)) {
        aim_transform(t, dst, dst, 0);
        return false;
    }
    ASSERT_COMBINATION(c, ((size_t)1 << t->log_n), m->p);
    aim_transform(t, dst, c->rows[0], c->constant);
    t->opening.count = c->count - 1;
    t->opening.limbs = c->rows + 1;
    t->opening.overflows = !sum_fits(c, m->p, OPERAND_MAX);
    for (unsigned i = 1; i < c->count; i++)
        t->opening.weights[i - 1] = factor_of(c->weights[i], m->p);
    return true;
}

/* The first pass reads each limb in several streams. With many long limbs, those are more than the
 * caches can follow, so the opening gets a pass of its own. */
static void open_apart(struct transform *t) {
    enum { RUN = 8 };
    struct network net = t->net;
    for (size_t first = 0; first < (size_t)1 << (t->log_n - LOG_LANES); first += RUN) {
        item v[RUN];
        size_t places[RUN];
        UNROLLED_FOR (i, RUN)
            v[i] = item_load(&net, true, places[i] = first + i);
        forward_open(&net, v, RUN, places);
        UNROLLED_FOR (i, RUN)
            v_store(net.dst, places[i], settle_any(&net.field, v[i]));
    }
    aim_transform(t, net.dst, net.dst, 0);
}

/* For a transform that one worker does. */
static void open_whole(struct transform *t, void *dst, const struct combination *c) {
    enum { FEW_LIMBS = 4, SHORT_ROW_BYTES = 64 << 10 };
    if (!aim_at_combination(t, dst, c))
        combine(t->modulus, dst, c, (size_t)1 << t->log_n);
    else if (c->count > FEW_LIMBS && sizeof(word) << t->log_n > SHORT_ROW_BYTES)
        open_apart(t);
}

static void lift_and_close(const struct modulus *m, void *dst, const struct combination *c,
                           unsigned log_n, const struct closing *closing) {
    struct transform t;
    start_transform(&t, m, log_n, closing);
    fetcher_add(&t.fetcher, c->warm, 2 * sizeof(word) << log_n);
    fetcher_spread(&t.fetcher, (STEPS_IN_BLOCK << log_n) / BLOCK / LANES + 1);
    make_room(&t, c);
    open_whole(&t, dst, c);
    forward_network(&t.net, log_n);
}

static void lift(const struct modulus *m, void *dst, const struct combination *c, unsigned log_n) {
    lift_and_close(m, dst, c, log_n, &(struct closing){.lazy = c->lazy});
}

static struct closing closing_with(const struct modulus *m, const struct addend *addend) {
    return (struct closing){.addend = addend->row,
                            .scales = addend->scale != 1,
                            .scale = factor_of(addend->scale, m->p),
                            .weight = factor_of(addend->weight, m->p)};
}

static void add_lift(const struct modulus *m, void *dst, const struct combination *c,
                     const struct addend *addend) {
    struct closing closing = closing_with(m, addend);
    lift_and_close(m, dst, c, m->log_n, &closing);
}
