/* One dot alone, as a key switch has. With few terms, its time would go to walking them and to the
 * latency of the reduction; so it works on a span of several vectors at once. */
#pragma once

#include "kernels/generic/dot.h"

enum { DOT_SPAN = sizeof(vec) == 64 ? 4 : 2, DOT_SPAN_WORDS = DOT_SPAN * LANES };

struct dot_span {
    size_t vector;
    uint32_t galois;
    struct permutation permutations[DOT_SPAN];
};

INLINE void fetch_span(const struct key_term *term, const char *tile, size_t vector,
                       struct variant v) {
    UNROLLED_FOR (i, (DOT_SPAN_WORDS + TILE - 1) / TILE) {
        UNROLLED_FOR (line, (term_bytes(v.packed) + ROW_ALIGN - 1) / ROW_ALIGN)
            __builtin_prefetch(
                tile + term->ahead + (size_t)i * term->stride + (size_t)line * ROW_ALIGN, 0, 0);
    }
    if (v.kind == DOT_IN_ORDER)
        UNROLLED_FOR (line, (DOT_SPAN * sizeof(vec) + ROW_ALIGN - 1) / ROW_ALIGN)
            __builtin_prefetch((const char *)((const vec *)term->x.row + vector + 2 * DOT_SPAN) +
                               (size_t)line * ROW_ALIGN);
}

INLINE void add_span_term(const struct reducer *r, wide total[2][DOT_SPAN],
                          const struct key_term *term, struct dot_span *at, struct variant v) {
    enum { PER_TILE = TILE / LANES };
    const char *tile = (const char *)term->key + at->vector / PER_TILE * term->stride;
    if (v.kind == DOT_PERMUTED && term->x.galois != at->galois) {
        at->galois = term->x.galois;
        UNROLLED_FOR (g, DOT_SPAN)
            at->permutations[g] = permutation_at(r->reader, at->galois, at->vector + g);
    }
    if (term->ahead)
        fetch_span(term, tile, at->vector, v);
    UNROLLED_FOR (g, DOT_SPAN) {
        item key[2];
        load_key(key, tile + (size_t)(g / PER_TILE) * term->stride, v.packed, at->vector + g);
        ASSERT_EACH_BELOW(k, 2, key[k], r->field.p);
        vec x = v.kind == DOT_PERMUTED ? read_through(term->x.row, at->permutations[g])
                                       : v_load(term->x.row, at->vector + g);
        KEEP_IN_REGISTER(x);
        UNROLLED_FOR (k, 2)
            total[k][g] = wide_mad(total[k][g], item_of(x), key[k]);
    }
}

INLINE void dot_spans(const struct reducer *r, const struct dot *dot, size_t begin, size_t end,
                      struct variant v) {
    const struct key_term *stop = dot->terms + dot->count;
    for (size_t step = begin / DOT_SPAN_WORDS; step < end / DOT_SPAN_WORDS; step++) {
        struct dot_span at = {.vector = step * DOT_SPAN};
        wide total[2][DOT_SPAN];
        unsigned room = r->capacity;
        UNROLLED_FOR (k, 2) {
            unsigned left = start_with(r, total[k], DOT_SPAN, dot->extra[k], at.vector);
            room = left < room ? left : room;
        }
        for (const struct key_term *term = dot->terms;; room = r->capacity) {
            for (const struct key_term *last = stop - term < room ? stop : term + room; term < last;
                 term++)
                add_span_term(r, total, term, &at, v);
            if (term == stop)
                break;
            UNROLLED_FOR (k, 2)
                fold(r, total[k], DOT_SPAN);
        }
        UNROLLED_FOR (i, 2 * DOT_SPAN)
            v_store(dot->out[i / DOT_SPAN], at.vector + i % DOT_SPAN,
                    reduce(r, total[i / DOT_SPAN][i % DOT_SPAN]));
    }
}

ONE_COPY void single_dot(const struct modulus *m, const struct dot *shared, bool permutes,
                         size_t begin, size_t end) {
    struct dot dot = *shared;
    struct reducer r = reducer_for(m, dot.lazy);
    if (!permutes && dot.packed)
        dot_spans(&r, &dot, begin, end, (struct variant){DOT_IN_ORDER, true, 1});
    else if (!permutes)
        dot_spans(&r, &dot, begin, end, (struct variant){DOT_IN_ORDER, false, 1});
    else if (dot.packed)
        dot_spans(&r, &dot, begin, end, (struct variant){DOT_PERMUTED, true, 1});
    else
        dot_spans(&r, &dot, begin, end, (struct variant){DOT_PERMUTED, false, 1});
}

static void dot_products(const struct modulus *m, const struct dot *dots, unsigned count,
                         size_t begin, size_t end) {
    enum dot_kind kind = count == 1 ? kind_of(dots) : DOT_MIXED;
    if (kind <= DOT_PERMUTED && (begin | end) % DOT_SPAN_WORDS == 0)
        single_dot(m, dots, kind == DOT_PERMUTED, begin, end);
    else
        dots_together(m, dots, count, begin, end);
}
