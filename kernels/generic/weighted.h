/* Many weighted sums of the same rows: a matrix product, and tuned like one. A few cache lines of
 * each row are first laid out as the multiplier takes them, a batch of terms at a time, and a block
 * of sums then accumulates in registers. Later batches add to what the first has stored. */
#pragma once

#include "kernels/generic/long_sums.h"

enum {
    SPAN = 256 / sizeof(word), /* the words that are gathered from each row at a time */
    ROWS_AHEAD = 4,
    /* Terms in a batch: what one block reads of them stays in L1. */
    SCALAR_BATCH = 256,
    PLAIN_BATCH = 32,
};

INLINE void store_sum(const struct long_sums *s, void *row, size_t vector, vec x, bool adds) {
    v_store(row, vector, adds ? v_trim(x + v_load(row, vector), s->reducer.field.p) : x);
}

/* Terms [first, first + count) of the sums. */
struct batch {
    const struct weighted_sums *sums;
    size_t first, count;
    part *strip;
};

INLINE struct batch batch_from(const struct weighted_sums *sums, size_t first, size_t most) {
    return (struct batch){sums, first, sums->terms - first < most ? sums->terms - first : most,
                          sums->scratch};
}

INLINE void prefetch_span(const word *first) {
    UNROLLED_FOR (line, SPAN * sizeof(word) / ROW_ALIGN)
        __builtin_prefetch((const char *)first + line * ROW_ALIGN);
}

/* ---- Scalars ---- */

/* A block is two parts wide, and WINDOWS_TOGETHER sums tall. The odd pitch staggers cache sets. */
enum { BLOCK_VECTORS = 2 / PARTS, SCALAR_PITCH = 2 * (SCALAR_BATCH + 2) };
enum { SCALAR_STRIP = SPAN / LANES / BLOCK_VECTORS * SCALAR_PITCH };

_Static_assert(SCALAR_STRIP * sizeof(part) + sizeof(word[MAX_WEIGHTED_SUMS][SCALAR_BATCH]) <=
                   WEIGHTED_SCRATCH_BYTES,
               "the strip and the weights fit the scratch");

/* As one lane of an item each. */
INLINE void gather_scalars(const struct batch *b, word *weights) {
    for (size_t i = 0; i < b->sums->count; i++)
        for (size_t t = 0; t < b->count; t++) {
            item weight = item_of(v_splat(((const word *)b->sums->weights[i])[b->first + t]));
            memcpy(&weights[i * SCALAR_BATCH + t], &weight, sizeof(word));
        }
}

APART void gather_rows(struct batch b, unsigned k, size_t begin, size_t end) {
    const void *const *in = b.sums->in + 2 * b.first + k;
    for (size_t t = 0; t < b.count; t++) {
        if (t + ROWS_AHEAD < b.count)
            prefetch_span((const word *)in[2 * (t + ROWS_AHEAD)] + begin);
        const void *row = in[2 * t];
        part *at = b.strip + 2 * t;
        for (size_t v = begin / LANES; v < end / LANES; v += BLOCK_VECTORS, at += SCALAR_PITCH)
            UNROLLED_FOR (i, 2)
                at[i] = v_part(item_of(v_load(row, v + i / PARTS)), i % PARTS);
    }
}

/* Every second row of `out` is one of the block's. */
INLINE void scalar_block(const struct long_sums *s, const struct batch *b, const part *x,
                         const word *weights, void *const *out, size_t vector, unsigned height) {
    wide total[WINDOWS_TOGETHER][BLOCK_VECTORS];
    UNROLLED_FOR (row, height)
        __builtin_prefetch((vec *)out[2 * (size_t)row] + vector, 1);
    UNROLLED_FOR (i, height * BLOCK_VECTORS)
        total[i / BLOCK_VECTORS][i % BLOCK_VECTORS] = wide_zero(&s->reducer);
    for (size_t t = 0;;) {
        for (size_t end = b->count - t < s->run ? b->count : t + s->run; t < end; t++) {
            part operands[2] = {x[2 * t], x[2 * t + 1]};
            KEEP_IN_REGISTER(operands[0]);
            KEEP_IN_REGISTER(operands[1]);
            UNROLLED_FOR (row, height) {
                part weight = v_part((item)v_splat(weights[(size_t)row * SCALAR_BATCH + t]), 0);
                UNROLLED_FOR (i, 2) {
                    part_sum *sum = &total[row][i / PARTS].parts[i % PARTS];
                    *sum = part_mad(*sum, operands[i], weight);
                }
            }
        }
        if (t == b->count)
            break;
        UNROLLED_FOR (row, height)
            UNROLLED_FOR (v, BLOCK_VECTORS)
                total[row][v] = with_room(s, total[row][v]);
    }
    UNROLLED_FOR (row, height)
        UNROLLED_FOR (v, BLOCK_VECTORS)
            store_sum(s, out[2 * (size_t)row], vector + v, reduce_long(s, total[row][v]),
                      b->first > 0);
}

#define SCALAR_BLOCK(name, height)                                                                 \
    APART void name(const struct long_sums *restrict s, const struct batch *restrict b,            \
                    const part *x, const word *weights, void *const *out, size_t vector) {         \
        scalar_block(s, b, x, weights, out, vector, height);                                       \
    }
SCALAR_BLOCK(tall_block, WINDOWS_TOGETHER)
SCALAR_BLOCK(flat_block, 1)

INLINE void scalar_span(const struct long_sums *s, const struct batch *b, const word *weights,
                        unsigned k, size_t begin, size_t end) {
    const part *x = b->strip;
    size_t count = b->sums->count;
    gather_rows(*b, k, begin, end);
    for (size_t v = begin / LANES; v < end / LANES; v += BLOCK_VECTORS, x += SCALAR_PITCH) {
        size_t i = 0;
        for (; i + WINDOWS_TOGETHER <= count; i += WINDOWS_TOGETHER)
            tall_block(s, b, x, weights + i * SCALAR_BATCH, b->sums->out + 2 * i + k, v);
        for (; i < count; i++)
            flat_block(s, b, x, weights + i * SCALAR_BATCH, b->sums->out + 2 * i + k, v);
    }
}

static void scalar_sums(const struct modulus *m, const struct weighted_sums *sums, size_t begin,
                        size_t end) {
    word *weights = (word *)((part *)sums->scratch + SCALAR_STRIP);
    for (size_t first = 0; first < sums->terms; first += SCALAR_BATCH) {
        struct batch b = batch_from(sums, first, SCALAR_BATCH);
        struct long_sums s = long_sums_for(m, b.count);
        gather_scalars(&b, weights);
        for (unsigned k = 0; k < 2; k++)
            for (size_t at = begin; at < end; at += SPAN)
                scalar_span(&s, &b, weights, k, at, end - at < SPAN ? end : at + SPAN);
    }
}

/* ---- Real plaintexts ---- */

/* A vector of a weight meets four: that of each row of the pair, and their mirror images. */
enum { FACES = 4, FACE_PARTS = FACES * PARTS, PLAIN_PITCH = FACE_PARTS * (PLAIN_BATCH + 1) };

_Static_assert(sizeof(part[SPAN / LANES][PLAIN_PITCH]) <= WEIGHTED_SCRATCH_BYTES,
               "the strip fits the scratch");

struct mirror {
    size_t last; /* vector v is the image of vector last - v */
    vec selector;
    struct reader reader;
};

/* Not APART: for AArch64, GCC 12 takes the mirrored load for one from a null pointer, concludes
 * that such a function stores nothing, and drops its calls. */
INLINE void gather_faces(struct batch b, struct mirror mirror, size_t begin, size_t end) {
    const void *const *in = b.sums->in + 2 * b.first;
    for (size_t i = 0; i < 2 * b.count; i++) {
        if (i + ROWS_AHEAD < 2 * b.count) {
            prefetch_span((const word *)in[i + ROWS_AHEAD] + begin);
            prefetch_span((const word *)in[i + ROWS_AHEAD] + (mirror.last + 1) * LANES - end);
        }
        const void *row = in[i];
        part *at = b.strip + i * 2 * PARTS;
        for (size_t v = begin / LANES; v < end / LANES; v++, at += PLAIN_PITCH) {
            item x = item_of(v_load(row, v)),
                 image = item_of(v_permute(v_load(row, mirror.last - v), mirror.selector));
            UNROLLED_FOR (p, PARTS)
                at[p] = v_part(x, p), at[PARTS + p] = v_part(image, p);
        }
    }
}

/* One vector of one sum. The weights' next tile is fetched meanwhile. */
APART void plain_block(const struct long_sums *restrict s, const struct batch *restrict b,
                       const struct mirror *restrict mirror, size_t sum, const part *x,
                       size_t vector) {
    unsigned log_repeat = b->sums->log_repeat;
    size_t terms = b->sums->terms, at = vector * LANES >> log_repeat;
    const word *weights =
        (const word *)b->sums->weights[sum] + (at / TILE * terms + b->first) * TILE + at % TILE;
    vec *out[FACES];
    wide total[FACES];
    UNROLLED_FOR (f, FACES) {
        out[f] = (vec *)b->sums->out[2 * sum + f / 2] + (f % 2 ? mirror->last - vector : vector);
        __builtin_prefetch(out[f], 1);
        total[f] = wide_zero(&s->reducer);
    }
    for (size_t t = 0;;) {
        for (size_t end = b->count - t < s->run ? b->count : t + s->run; t < end; t++) {
            item weight = item_of(
                log_repeat ? read_repeated(mirror->reader, weights + t * TILE, log_repeat, 0)
                           : v_load(weights + t * TILE, 0));
            __builtin_prefetch(weights + (terms + t) * TILE, 0, 2);
            UNROLLED_FOR (i, FACE_PARTS) {
                part_sum *face = &total[i / PARTS].parts[i % PARTS];
                *face = part_mad(*face, x[t * FACE_PARTS + i], v_part(weight, i % PARTS));
            }
        }
        if (t == b->count)
            break;
        UNROLLED_FOR (f, FACES)
            total[f] = with_room(s, total[f]);
    }
    UNROLLED_FOR (f, FACES) {
        vec y = reduce_long(s, total[f]);
        store_sum(s, out[f], 0, f % 2 ? v_permute(y, mirror->selector) : y, b->first > 0);
    }
}

INLINE void plain_span(const struct long_sums *s, const struct batch *b,
                       const struct mirror *mirror, size_t begin, size_t end) {
    gather_faces(*b, *mirror, begin, end);
    for (size_t tile = begin; tile < end; tile += TILE)
        for (size_t sum = 0; sum < b->sums->count; sum++)
            for (size_t v = tile / LANES; v < (tile + TILE) / LANES; v++)
                plain_block(s, b, mirror, sum, b->strip + (v - begin / LANES) * PLAIN_PITCH, v);
}

static void plain_sums(const struct modulus *m, const struct weighted_sums *sums, size_t begin,
                       size_t end) {
    struct permutation conjugation = permutation_at(reader_for(m), (2U << m->log_n) - 1, 0);
    struct mirror mirror = {conjugation.source, conjugation.selector, reader_for(m)};
    for (size_t first = 0; first < sums->terms; first += PLAIN_BATCH) {
        struct batch b = batch_from(sums, first, PLAIN_BATCH);
        struct long_sums s = long_sums_for(m, b.count);
        for (size_t at = begin; at < end; at += SPAN)
            plain_span(&s, &b, &mirror, at, end - at < SPAN ? end : at + SPAN);
    }
}
