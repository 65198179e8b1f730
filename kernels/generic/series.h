/* Power series at the odd powers of X^(N / G). At one position of the rows, that monomial is a
 * 2G-th root of unity, so the values are a negacyclic NTT of G points across the rows, in an order
 * that depends on the position. */
#pragma once

#include "kernels/generic/windows.h"

INLINE void series_level(const struct network *net, item x[][2], unsigned half, unsigned blocks,
                         bool recentres, bool is_first) {
    for (unsigned block = 0; block < blocks; block++) {
        twiddle w = twiddle_at(net, blocks, block, 1);
        for (unsigned i = 2 * block * half, end = i + half; i < end; i++)
            UNROLLED_FOR (k, 2) {
                if (recentres)
                    x[i][k] =
                        recentre(&net->field, x[i][k], net->centring, net->headroom, is_first);
                forward_pair(&net->field, &x[i][k], &x[i + half][k], w);
            }
    }
}

/* From `count` coefficients to the values at `points` points, in bit-reversed order. Levels that
 * would only add zeros are copies. */
INLINE void evaluate_series(const struct network *net, item x[][2], unsigned count,
                            unsigned points) {
    for (unsigned i = count; i < points; i++)
        memcpy(x[i], x[i - count], sizeof *x);
    for (unsigned level = 0, half = count / 2; half > 0; level++, half /= 2)
        if (level % net->headroom == 0)
            series_level(net, x, half, points / half / 2, true, level == 0);
        else
            series_level(net, x, half, points / half / 2, false, false);
}

enum { UPDATED_TOGETHER = 4 };

/* x[t][1] is the sum of updates[i] twisted[t + i], for i from 1 up. Zeros follow the last term. */
INLINE void update_block(const struct reducer *r, struct strip updates, struct strip twisted,
                         item x[][2], unsigned first) {
    wide total[UPDATED_TOGETHER];
    UNROLLED_FOR (w, UPDATED_TOGETHER)
        total[w] = wide_zero(r);
    for (size_t i = 1, stop = updates.count - first;;) {
        for (size_t end = stop - i < r->capacity ? stop : i + r->capacity; i < end; i++)
            UNROLLED_FOR (p, PARTS)
                UNROLLED_FOR (w, UPDATED_TOGETHER)
                    total[w].parts[p] =
                        part_mad(total[w].parts[p], updates.at[p * updates.count + i],
                                 twisted.at[p * twisted.count + first + i + w]);
        if (i == stop)
            break;
        UNROLLED_FOR (w, UPDATED_TOGETHER)
            total[w] = folded(&r->field, total[w]);
    }
    UNROLLED_FOR (w, UPDATED_TOGETHER)
        x[first + w][1] = reduce_to_item(r, total[w]);
}

/* x[t] gets coefficient t of both series. */
INLINE void series_coefficients(const struct reducer *r, const struct series_sums *s,
                                const char *tile, item x[][2], size_t vector) {
    part update_parts[PARTS * MAX_SERIES_TERMS],
        twisted_parts[PARTS * (MAX_SERIES_TERMS + UPDATED_TOGETHER)];
    struct strip updates = {update_parts, s->in_count},
                 twisted = {twisted_parts, s->in_count + UPDATED_TOGETHER};
    for (unsigned t = 0; t < s->in_count; t++, tile += term_bytes(s->table.packed)) {
        item pair[2];
        __builtin_prefetch((const word *)s->in[t] + vector * LANES + OPERAND_AHEAD);
        load_key(pair, tile, s->table.packed, vector);
        ASSERT_EACH_BELOW(k, 3, k < 2 ? pair[k] : item_of(v_load(s->in[t], vector)), r->field.p);
        x[t][0] =
            item_of(reduce(r, wide_mad(wide_zero(r), item_of(v_load(s->in[t], vector)), pair[0])));
        strip_store(twisted, t, x[t][0]);
        strip_store(updates, t, pair[1]);
    }
    UNROLLED_FOR (w, UPDATED_TOGETHER)
        strip_store(twisted, s->in_count + w, item_of(v_splat(0)));
    for (unsigned t = 0; t < s->in_count; t += UPDATED_TOGETHER)
        update_block(r, updates, twisted, x, t);
}

static void series(const struct modulus *m, const struct series_sums *s, size_t begin, size_t end) {
    struct reducer r = reducer_within(m, s->in_count), any = reducer_for(m, true);
    struct network net = network_for(m, m->twiddles, NULL, NULL);
    net.headroom = headroom_of(m->p, MAX_LOG_N) == TIGHT ? TIGHT : SNUG;
    net.centring = centring_of(m->p, net.headroom);
    size_t pair_bytes = term_bytes(s->table.packed), tile_bytes = s->table.terms * pair_bytes;
    unsigned points = s->out_count;
    item x[MAX_SERIES_POINTS][2];
    uint16_t reversed[MAX_SERIES_POINTS];
    for (unsigned k = 0; k < points; k++)
        reversed[k] = (uint16_t)reverse_bits(k, floor_log2(points));
    for (size_t vector = begin / LANES; vector < end / LANES; vector++) {
        const char *tile = (const char *)s->table.base + vector * LANES / TILE * tile_bytes;
        uint32_t exponent = 2U * r.reader.reversed[vector] + 1;
        series_coefficients(&r, s, tile, x, vector);
        evaluate_series(&net, x, s->in_count, points);
        tile += s->in_count * pair_bytes;
        for (unsigned k = 0; k < points; k += 2, tile += pair_bytes) {
            item leads[2];
            load_key(leads, tile, s->table.packed, vector);
            ASSERT_EACH_BELOW(i, 2, leads[i], r.field.p);
            UNROLLED_FOR (i, 2) {
                const item *values = x[reversed[exponent * (2 * (k + i) + 1) / 2 & (points - 1)]];
                wide total = wide_mad(wide_mad(wide_zero(&r), item_clean(values[0]), leads[i]),
                                      item_clean(values[1]), item_of(v_splat(1)));
                __builtin_prefetch((word *)s->out[k + i] + vector * LANES + OPERAND_AHEAD, 1);
                v_store(s->out[k + i], vector, reduce(&any, total));
            }
        }
    }
}
