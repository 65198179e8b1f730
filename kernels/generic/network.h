/* The butterfly network of the NTT and the FFT, for any number of lanes.
 *
 * Runs of vectors form a binary tree: node 1 is the row, node k has halves 2k and 2k + 1, and
 * twiddle k. Passes of up to three levels walk the tree depth first, so that large rows settle into
 * cache. A leaf of eight vectors finishes in registers. There, each perfect shuffle of a pair of
 * vectors brings the next level's partners into opposite vectors, and its twiddles into a repeating
 * pattern that one broadcast load supplies; one more shuffle restores the order.
 *
 * The including file defines LOG_LANES, ABREAST (the leaves, or the columns of a pass, that go
 * together: 1 or 2), the types `item`, `twiddle` and `struct network`, and
 *   item_load, item_store, item_zip, item_unzip, twiddle_at,
 *   forward_open, forward_butterfly, forward_close, inverse_load, inverse_butterfly,
 *   stripe_start, stripe_width  if that is not 0, the only vectors of each block that a pass takes
 *   between_steps(net)     called after the forward work on every few vectors
 *   SPECIALISED(net, call) makes the call, with whatever of *net should be known to the compiler */
#pragma once

#include "kernels/generic/inline.h"

/* A block is a node of eight leaves. */
enum {
    LOG_RADIX = 3,
    RADIX = 1 << LOG_RADIX,
    LOG_BLOCK = 2 * LOG_RADIX,
    BLOCK = 1 << LOG_BLOCK,
    STEPS_IN_BLOCK = 2 * RADIX / ABREAST,
};

/* The twiddles from `node` down. A pass holds them for all its columns, as a tree of their own from
 * index 1. Leaves have no registers for that, and each has the node after its neighbour's. */
struct twiddles {
    size_t node;
    const twiddle *held;
};

/* That of butterfly group `group` on `level`, counted across the columns or the leaves. */
INLINE twiddle twiddle_of(const struct network *net, struct twiddles w, unsigned level,
                          unsigned group) {
    return w.held ? w.held[(1U << level) + group % (1U << level)]
                  : twiddle_at(net, w.node << level, group, 1);
}

/* Those of a pair of vectors, `level` levels into its lanes. */
INLINE twiddle twiddles_in_lanes(const struct network *net, size_t leaf, unsigned level,
                                 unsigned pair) {
    return twiddle_at(net, leaf * (RADIX / 2) << level, pair << level, 1U << level);
}

/* On `columns` runs of 2^levels vectors. `root` says that the top level is the tree's. */
INLINE void forward_levels(const struct network *net, item *v, struct twiddles w, unsigned levels,
                           unsigned columns, bool root) {
    UNROLLED_FOR (level, levels) {
        unsigned half = 1U << (levels - 1 - level);
        UNROLLED_FOR (k, columns << (levels - 1)) {
            unsigned group = k / half, i = k + group * half;
            forward_butterfly(net, &v[i], &v[i + half], twiddle_of(net, w, level, group), level,
                              root && level == 0);
        }
    }
}

INLINE void inverse_levels(const struct network *net, item *v, struct twiddles w, unsigned levels,
                           unsigned columns, bool root) {
    UNROLLED_FOR (height, levels) {
        unsigned half = 1U << height, level = levels - 1 - height;
        UNROLLED_FOR (k, columns << (levels - 1)) {
            unsigned group = k / half, i = k + group * half;
            inverse_butterfly(net, &v[i], &v[i + half], twiddle_of(net, w, level, group),
                              root && level == 0);
        }
    }
}

/* `leaves` neighbours go together. */
INLINE void forward_leaves(const struct network *net, size_t start, size_t node, unsigned leaves,
                           bool root) {
    item v[ABREAST * RADIX];
    size_t places[ABREAST * RADIX];
    UNROLLED_FOR (i, leaves * RADIX)
        v[i] = item_load(net, root, places[i] = start + i);
    if (root)
        forward_open(net, v, leaves * RADIX, places);
    forward_levels(net, v, (struct twiddles){.node = node}, LOG_RADIX, leaves, root);
    UNROLLED_FOR (level, LOG_LANES + 1) {
        UNROLLED_FOR (pair, leaves * RADIX / 2) {
            item *x = &v[2 * pair], *y = x + 1;
            if (level > 0)
                forward_butterfly(net, x, y, twiddles_in_lanes(net, node, level, pair),
                                  LOG_RADIX + level - 1, false);
            item_zip(x, y);
        }
    }
    forward_close(net, v, leaves * RADIX, start);
    UNROLLED_FOR (i, leaves * RADIX)
        item_store(net, start + i, v[i]);
}

INLINE void inverse_leaves(const struct network *net, size_t start, size_t node, unsigned leaves,
                           bool root) {
    item v[ABREAST * RADIX];
    UNROLLED_FOR (i, leaves * RADIX)
        v[i] = inverse_load(net, start, i);
    UNROLLED_FOR (height, LOG_LANES + 1) {
        unsigned level = LOG_LANES - height;
        UNROLLED_FOR (pair, leaves * RADIX / 2) {
            item *x = &v[2 * pair], *y = x + 1;
            item_unzip(x, y);
            if (level > 0)
                inverse_butterfly(net, x, y, twiddles_in_lanes(net, node, level, pair), false);
        }
    }
    inverse_levels(net, v, (struct twiddles){.node = node}, LOG_RADIX, leaves, root);
    UNROLLED_FOR (i, leaves * RADIX)
        item_store(net, start + i, v[i]);
}

/* The columns of a pass from `begin` to `end`. */
INLINE void pass_columns(const struct network *net, bool forward, bool root, unsigned levels,
                         struct twiddles w, size_t stride, size_t begin, size_t end) {
    ROLLED
    for (size_t at = begin; at < end; at += ABREAST) {
        item v[ABREAST * RADIX];
        size_t places[ABREAST * RADIX];
        UNROLLED_FOR (i, (unsigned)ABREAST << levels) {
            places[i] = at + (i >> levels) + i % (1U << levels) * stride;
            v[i] = item_load(net, forward && root, places[i]);
        }
        if (forward && root)
            forward_open(net, v, (unsigned)ABREAST << levels, places);
        if (forward)
            forward_levels(net, v, w, levels, ABREAST, root);
        else
            inverse_levels(net, v, w, levels, ABREAST, root);
        UNROLLED_FOR (i, (unsigned)ABREAST << levels)
            item_store(net, places[i], v[i]);
        if (forward && !root)
            between_steps(net);
    }
}

/* One pass over the 2^log_size vectors at `start`, or over the network's stripes of them. */
INLINE void pass(const struct network *net, bool forward, bool root, unsigned levels, size_t start,
                 unsigned log_size, size_t node) {
    size_t stride = (size_t)1 << (log_size - levels), width = stripe_width(net),
           at = start + stripe_start(net);
    __asm__("" : "+r"(stride)); /* or GCC shifts anew for each address */
    twiddle held[RADIX];
    UNROLLED_FOR (level, levels)
        UNROLLED_FOR (group, 1U << level)
            held[(1U << level) + group] = twiddle_at(net, node << level, group, 1);
    do
        pass_columns(net, forward, root, levels, (struct twiddles){node, held}, stride, at,
                     at + (width ? width : stride));
    while (__builtin_expect(width && (at += BLOCK) < start + stride, false));
}

/* The root's pass takes the levels that passes of LOG_RADIX leave over. */
static inline unsigned log_size_below_root(unsigned log_vectors) {
    return (log_vectors - 1) / LOG_RADIX * LOG_RADIX;
}

INLINE void root_pass(const struct network *net, bool forward, unsigned log_vectors) {
    unsigned levels = log_vectors - log_size_below_root(log_vectors);
    if (log_vectors == LOG_RADIX && forward)
        forward_leaves(net, 0, 1, 1, true);
    else if (log_vectors == LOG_RADIX)
        inverse_leaves(net, 0, 1, 1, true);
    else if (levels == 1)
        pass(net, forward, true, 1, 0, log_vectors, 1);
    else if (levels == 2)
        pass(net, forward, true, 2, 0, log_vectors, 1);
    else
        pass(net, forward, true, 3, 0, log_vectors, 1);
}

/* The leaves of up to a block, in a row of that many vectors. */
INLINE void leaves_of_block(const struct network *net, bool forward, size_t start, size_t vectors) {
    size_t end = start + (vectors < BLOCK ? vectors : BLOCK);
    ROLLED
    for (size_t at = start; at < end; at += ABREAST * RADIX) {
        if (forward)
            forward_leaves(net, at, (vectors + at) / RADIX, ABREAST, false);
        else
            inverse_leaves(net, at, (vectors + at) / RADIX, ABREAST, false);
        if (forward)
            between_steps(net);
    }
}

/* ---- Forward: from the source, in natural order, to the destination, in bit-reversed order ----
 */

/* Each of these takes a copy of the network, which no store can alias. */
ONE_COPY void forward_root(const struct network *shared, unsigned log_vectors) {
    struct network net = *shared;
    SPECIALISED(&net, root_pass(&net, true, log_vectors));
}

ONE_COPY void forward_pass(const struct network *shared, size_t at, unsigned log_size,
                           size_t vectors) {
    struct network net = *shared;
    SPECIALISED(&net, pass(&net, true, false, LOG_RADIX, at, log_size, (vectors + at) >> log_size));
}

ONE_COPY void forward_block(const struct network *shared, size_t at, size_t vectors) {
    struct network net = *shared;
    if (vectors > BLOCK)
        forward_pass(shared, at, LOG_BLOCK, vectors);
    SPECIALISED(&net, leaves_of_block(&net, true, at, vectors));
}

/* The passes between the root's and a block's own that start at `at`. */
INLINE void forward_above_block(const struct network *net, size_t at, unsigned log_vectors) {
    for (unsigned log_size = log_size_below_root(log_vectors); log_size > LOG_BLOCK;
         log_size -= LOG_RADIX)
        if (at % ((size_t)1 << log_size) == 0)
            forward_pass(net, at, log_size, (size_t)1 << log_vectors);
}

INLINE void forward_down_to_blocks(const struct network *net, unsigned log_n) {
    forward_root(net, log_n - LOG_LANES);
    for (size_t at = 0; at < (size_t)1 << (log_n - LOG_LANES); at += BLOCK)
        forward_above_block(net, at, log_n - LOG_LANES);
}

static void forward_network(const struct network *net, unsigned log_n) {
    size_t vectors = (size_t)1 << (log_n - LOG_LANES);
    forward_root(net, log_n - LOG_LANES);
    for (size_t at = 0; at < vectors && vectors > RADIX; at += BLOCK) {
        forward_above_block(net, at, log_n - LOG_LANES);
        forward_block(net, at, vectors);
    }
}

/* ---- And back ---- */

ONE_COPY void inverse_block_leaves(const struct network *shared, size_t at, size_t vectors) {
    struct network net = *shared;
    leaves_of_block(&net, false, at, vectors);
}

ONE_COPY void inverse_pass(const struct network *shared, size_t at, unsigned log_size,
                           size_t vectors) {
    struct network net = *shared;
    pass(&net, false, false, LOG_RADIX, at, log_size, (vectors + at) >> log_size);
}

INLINE void inverse_block(const struct network *net, size_t at, size_t vectors) {
    inverse_block_leaves(net, at, vectors);
    if (vectors > BLOCK)
        inverse_pass(net, at, LOG_BLOCK, vectors);
}

/* The passes between a block's own and the root's that end with the block at `at`. */
INLINE void inverse_above_block(const struct network *net, size_t at, unsigned log_vectors) {
    for (unsigned log_size = LOG_BLOCK + LOG_RADIX; log_size <= log_size_below_root(log_vectors);
         log_size += LOG_RADIX)
        if ((at + BLOCK) % ((size_t)1 << log_size) == 0)
            inverse_pass(net, at + BLOCK - ((size_t)1 << log_size), log_size,
                         (size_t)1 << log_vectors);
}

ONE_COPY void inverse_root(const struct network *shared, unsigned log_vectors) {
    struct network net = *shared;
    root_pass(&net, false, log_vectors);
}

static void inverse_network(const struct network *net, unsigned log_n) {
    size_t vectors = (size_t)1 << (log_n - LOG_LANES);
    for (size_t at = 0; at < vectors && vectors > RADIX; at += BLOCK) {
        inverse_block(net, at, vectors);
        inverse_above_block(net, at, log_n - LOG_LANES);
    }
    inverse_root(net, log_n - LOG_LANES);
}
