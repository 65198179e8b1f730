/* One key against overlapping windows of a list of operands. At each position of the rows that is a
 * matrix product, and it is tuned like one: a vector of every operand and of every key row is first
 * laid out in L1 as the multiplier takes it, and blocks of windows then accumulate in registers. */
#pragma once

#include "kernels/generic/key_stream.h"
#include "kernels/generic/long_sums.h"
#ifdef HAS_LEAVES
#include "kernels/generic/quads.h"
#endif

/* Part p of item i is at[p * count + i]. */
struct strip {
    part *at;
    unsigned count;
};

INLINE void strip_store(struct strip strip, unsigned index, item x) {
    UNROLLED_FOR (p, PARTS)
        strip.at[p * strip.count + index] = v_part(x, p);
}

/* Neighbours mostly share their automorphism. */
APART void gather_operands(struct reader r, const struct operand *restrict x, struct strip strip,
                           size_t vector) {
    part *restrict at = strip.at;
    for (const struct operand *end = x + strip.count; x < end;) {
        uint32_t galois = x->galois;
        struct permutation now = permutation_at(r, galois, vector);
        do {
            strip_store((struct strip){at++, strip.count}, 0, item_of(read_through(x->row, now)));
        } while (++x < end && x->galois == galois);
    }
}

/* The key at one vector of the rows. */
struct key_strip {
    item *pairs;
    unsigned terms;
    struct key_stream stream;
};

INLINE void unpack_pairs(struct key_strip *key, const char *tile, bool packed, size_t vector) {
    item *pair = key->pairs;
    for (item *end = pair + 2 * key->terms; pair < end; pair += 2, tile += term_bytes(packed))
        load_key(pair, tile, packed, vector);
}

/* The micro-kernel: `terms` terms of `width` windows, on one part of the vector. */
INLINE void multiply_block(wide total[][2], unsigned p, struct key_strip *key, const part *operands,
                           const struct window *windows, unsigned width, size_t first, size_t end) {
    part_sum sums[WINDOWS_TOGETHER][2];
    const part *x[WINDOWS_TOGETHER];
    UNROLLED_FOR (w, width) {
        x[w] = operands + windows[w].first;
        UNROLLED_FOR (k, 2)
            sums[w][k] = total[w][k].parts[p];
    }
    for (size_t t = first; t < end; t++) {
        fetch_ahead(&key->stream, width);
        UNROLLED_FOR (w, width) {
            part operand = x[w][t];
            KEEP_IN_REGISTER(operand);
            UNROLLED_FOR (k, 2)
                sums[w][k] = part_mad(sums[w][k], operand, v_part(key->pairs[2 * t + k], p));
        }
    }
    UNROLLED_FOR (w, width)
        UNROLLED_FOR (k, 2)
            total[w][k].parts[p] = sums[w][k];
}

INLINE void window_block(const struct long_sums *s, struct key_strip *shared, struct strip operands,
                         const struct window *windows, unsigned width, size_t vector) {
    struct key_strip key = *shared;
    wide total[WINDOWS_TOGETHER][2];
    UNROLLED_FOR (i, 2 * width)
        total[i / 2][i % 2] = wide_zero(&s->reducer);
    for (size_t first = 0, end;; first = end) {
        end = key.terms - first < s->run ? key.terms : first + s->run;
        UNROLLED_FOR (p, PARTS)
            multiply_block(total, p, &key, operands.at + p * operands.count, windows, width, first,
                           end);
        if (end == key.terms)
            break;
        UNROLLED_FOR (i, 2 * width)
            total[i / 2][i % 2] = with_room(s, total[i / 2][i % 2]);
    }
    shared->stream.ahead = key.stream.ahead;
    UNROLLED_FOR (i, 2 * width) {
        vec *out = (vec *)windows[i / 2].out[i % 2] + vector;
        __builtin_prefetch((word *)out + OPERAND_AHEAD, 1);
        v_store(out, 0, reduce_long(s, total[i / 2][i % 2]));
    }
}

#define WINDOW_BLOCK(name, width)                                                                  \
    APART void name(const struct long_sums *restrict s, struct key_strip *key,                     \
                    struct strip operands, const struct window *restrict windows, size_t vector) { \
        window_block(s, key, operands, windows, width, vector);                                    \
    }
WINDOW_BLOCK(full_block, WINDOWS_TOGETHER)
WINDOW_BLOCK(half_block, WINDOWS_TOGETHER / 2)
WINDOW_BLOCK(block_of_one, 1)

INLINE void all_blocks(const struct long_sums *s, struct key_strip *key, struct strip operands,
                       const struct window_dots *dots, size_t vector) {
    const struct window *w = dots->windows, *end = w + dots->count;
    for (; end - w >= WINDOWS_TOGETHER; w += WINDOWS_TOGETHER)
        full_block(s, key, operands, w, vector);
    for (; end - w >= WINDOWS_TOGETHER / 2; w += WINDOWS_TOGETHER / 2)
        half_block(s, key, operands, w, vector);
    for (; w < end; w++)
        block_of_one(s, key, operands, w, vector);
}

static void block_dots(const struct modulus *m, const struct window_dots *dots, size_t begin,
                       size_t end) {
    struct long_sums s = long_sums_for(m, dots->key.terms);
    const struct reducer *r = &s.reducer;
    struct strip operands = {dots->scratch, dots->operand_count};
    struct key_strip key = {
        (item *)(operands.at + PARTS * operands.count), dots->key.terms,
        key_stream_of(dots->key, (size_t)PARTS * dots->count * dots->key.terms)};
    for (size_t vector = begin / LANES; vector < end / LANES; vector++) {
        const char *tile = enter_vector(&key.stream, dots->key, vector);
        gather_operands(r->reader, dots->operands, operands, vector);
        if (dots->key.packed)
            unpack_pairs(&key, tile, true, vector);
        else
            unpack_pairs(&key, tile, false, vector);
        ASSERT_EACH_BELOW(i, operands.count, read_operand(r->reader, dots->operands + i, vector),
                          r->field.p);
        ASSERT_EACH_BELOW(i, 2 * key.terms, key.pairs[i], r->field.p);
        all_blocks(&s, &key, operands, dots, vector);
    }
}

static void window_dots(const struct modulus *m, const struct window_dots *dots, size_t begin,
                        size_t end) {
#ifdef HAS_LEAVES
    if (are_quads(m, dots)) {
        quad_dots(m, dots, begin, end);
        return;
    }
#endif
    block_dots(m, dots, begin, end);
}
