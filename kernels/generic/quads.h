/* window_dots by two levels of Karatsuba's method, for windows that come in quads of neighbours.
 *
 * Two neighbouring windows on two terms are a Toeplitz product, which needs three multiplications:
 *     x0 k0 + x1 k1 = x1 (k0 + k1) + (x0 - x1) k0
 *     x1 k0 + x2 k1 = x1 (k0 + k1) + (x2 - x1) k1
 * Branch 0 is the common product, and branches 1 and 2 are the others. Applied twice, this does a
 * step of four terms on a quad with nine products of leaves, in place of sixteen. The leaves of one
 * vector are laid out in L1, and each then accumulates over all steps, for several quads at once.
 *
 * Leaves have signs. A back end includes signed_leaves.h or double_leaves.h for their arithmetic:
 *   leaves_suit(p, terms)    whether it is exact on such windows, and pays
 *   struct leaf_field        its constants, with `field` among them
 *   leaf_key(l, x)           a key's residue, centred
 *   leaf_operand(l, x)       the one leaf of the operands that is no difference, made as small
 *   leaf_mad, leaf_capacity  part_mad on leaves, and the products that a sum holds
 *   leaf_carry(l, total)     the same sum, with room for as many again
 *   leaf_plus(x, y)          the sum of two that were carried
 *   leaf_start               where a total starts, given the keys that meet leaf_operand */
#pragma once

#include "kernels/generic/key_stream.h"

enum {
    QUAD = 4,
    BRANCHES = 3,
    LEAVES = BRANCHES * BRANCHES,
    QUADS_TOGETHER = WINDOWS_TOGETHER / PARTS,
    QUAD_BLOCK = QUAD * QUADS_TOGETHER,
};

/* The leaves of one step. Leaf 3a + b is branch b of branch a. */
typedef item operand_leaves[LEAVES];
typedef item key_leaves[LEAVES][2];

/* One sum for each quad of a block and each key row. */
struct block_sums {
    wide at[QUADS_TOGETHER][2];
};

struct quads {
    struct leaf_field leaves;
    struct reader reader;
    struct key_stream stream;
    size_t steps;
    key_leaves *keys; /* at the start of the scratch; the operands' leaves follow */
    operand_leaves *operands[QUADS_TOGETHER];
    wide starts[2];
};

/* ---- Laying out the leaves ---- */

INLINE item key_branch(unsigned branch, item k0, item k1) {
    if (branch == 0)
        return k0 + k1;
    return branch == 1 ? k0 : k1;
}

INLINE item operand_branch(unsigned branch, const item x[3]) {
    if (branch == 0)
        return x[1];
    return x[branch == 1 ? 0 : 2] - x[1];
}

INLINE void split_keys(const struct quads *q, const char *tile, bool packed, size_t vector) {
    const struct leaf_field l = q->leaves;
    for (key_leaves *out = q->keys, *end = out + q->steps; out < end; out++) {
        item key[QUAD][2];
        UNROLLED_FOR (t, QUAD) {
            load_key(key[t], tile, packed, vector);
            tile += term_bytes(packed);
            ASSERT_EACH_BELOW(k, 2, key[t][k], l.field.p);
            UNROLLED_FOR (k, 2)
                key[t][k] = leaf_key(&l, key[t][k]);
        }
        UNROLLED_FOR (leaf, LEAVES)
            UNROLLED_FOR (k, 2)
                (*out)[leaf][k] =
                    key_branch(leaf % BRANCHES, key_branch(leaf / BRANCHES, key[0][k], key[1][k]),
                               key_branch(leaf / BRANCHES, key[2][k], key[3][k]));
    }
}

APART void lay_out_keys(struct quads *q, const char *tile, bool packed, size_t vector) {
    if (packed)
        split_keys(q, tile, true, vector);
    else
        split_keys(q, tile, false, vector);
    UNROLLED_FOR (k, 2)
        q->starts[k] = leaf_start(&q->leaves, (item *)q->keys + k, q->steps, (size_t)2 * LEAVES);
}

INLINE void read_items(item *out, unsigned count, const struct operand *x, struct permutation now) {
    UNROLLED_FOR (i, count)
        out[i] = item_of(read_through(x[i].row, now));
}

/* A step has seven operands, and its last three are the next step's first. */
APART void lay_out_operands(const struct quads *restrict q, operand_leaves *restrict out,
                            const struct operand *restrict x, size_t steps, size_t vector) {
    struct permutation now = permutation_at(q->reader, x->galois, vector);
    item in[7], branches[BRANCHES][3];
    read_items(in + 4, 3, x, now);
    UNROLLED_FOR (a, BRANCHES)
        branches[a][2] = operand_branch(a, in + 4);
    for (operand_leaves *end = out + steps; out < end; out++) {
        UNROLLED_FOR (i, 3)
            in[i] = in[4 + i];
        read_items(in + 3, 1, x + 3, now);
        x += QUAD;
        now = permutation_at(q->reader, x->galois, vector);
        read_items(in + 4, 3, x, now);
        ASSERT_EACH_BELOW(i, 7, in[i], q->leaves.field.p);
        UNROLLED_FOR (a, BRANCHES) {
            branches[a][0] = branches[a][2];
            branches[a][1] = operand_branch(a, in + 2);
            branches[a][2] = operand_branch(a, in + 4);
        }
        UNROLLED_FOR (leaf, LEAVES) {
            item value = operand_branch(leaf % BRANCHES, branches[leaf / BRANCHES]);
            (*out)[leaf] = leaf ? value : leaf_operand(&q->leaves, value);
        }
    }
}

/* A quad that follows another reads the same leaves, one step later. */
INLINE void lay_out_block(struct quads *q, const struct operand *operands,
                          const struct window *windows, size_t vector) {
    operand_leaves *out = (operand_leaves *)(q->keys + q->steps);
    for (size_t i = 0; i < QUADS_TOGETHER;) {
        size_t first = windows[QUAD * i].first, run = 0;
        do
            q->operands[i++] = out + run++;
        while (i < QUADS_TOGETHER && windows[QUAD * i].first == first + QUAD * run);
        lay_out_operands(q, out, operands + first, q->steps + run - 1, vector);
        out += q->steps + run - 1;
    }
}

/* ---- Multiplying them ---- */

/* The micro-kernel: steps [step, end) of one leaf. */
INLINE void multiply_steps(struct quads *q, struct block_sums *sums, size_t leaf, size_t step,
                           size_t end) {
    struct key_stream stream = q->stream;
    do {
        fetch_ahead(&stream, 1);
        item key[2];
        UNROLLED_FOR (k, 2) {
            key[k] = q->keys[step][leaf][k];
            KEEP_IN_REGISTER(key[k]);
        }
        UNROLLED_FOR (i, QUADS_TOGETHER) {
            item x = q->operands[i][step][leaf];
            KEEP_IN_REGISTER(x);
            UNROLLED_FOR (p, PARTS)
                UNROLLED_FOR (k, 2)
                    sums->at[i][k].parts[p] =
                        leaf_mad(sums->at[i][k].parts[p], v_part(x, p), v_part(key[k], p));
        }
    } while (++step < end);
    q->stream.ahead = stream.ahead;
}

INLINE void carry_sums(const struct quads *q, struct block_sums *out, const struct block_sums *in) {
    UNROLLED_FOR (i, 2 * QUADS_TOGETHER)
        out->at[i / 2][i % 2] = leaf_carry(&q->leaves, in->at[i / 2][i % 2]);
}

INLINE void add_leaf(struct quads *q, struct block_sums *sums, size_t leaf) {
    size_t capacity = leaf_capacity(&q->leaves);
    for (size_t first = 0, end;; first = end) {
        end = q->steps - first <= capacity ? q->steps : first + capacity;
        multiply_steps(q, sums, leaf, first, end);
        if (end == q->steps)
            return;
        carry_sums(q, sums, sums);
    }
}

/* For a leaf that several windows share. With no `start`, only leaf 0 starts above zero. */
APART void add_shared_leaf(struct quads *restrict q, struct block_sums *out,
                           const struct block_sums *start, size_t leaf) {
    struct block_sums sums;
    UNROLLED_FOR (i, 2 * QUADS_TOGETHER)
        sums.at[i / 2][i % 2] = start       ? start->at[i / 2][i % 2]
                                : leaf == 0 ? q->starts[i % 2]
                                            : empty_wide(&q->leaves.field);
    add_leaf(q, &sums, leaf);
    carry_sums(q, out, &sums);
}

/* Stores x + y + the leaf in one window of each quad; `window` is that of the first. */
APART void finish_windows(struct quads *restrict q, const struct block_sums *x,
                          const struct block_sums *y, size_t leaf,
                          const struct window *restrict window, size_t vector) {
    const struct field *f = &q->leaves.field;
    struct block_sums sums;
    UNROLLED_FOR (i, 2 * QUADS_TOGETHER)
        sums.at[i / 2][i % 2] = leaf_plus(x->at[i / 2][i % 2], y->at[i / 2][i % 2]);
    add_leaf(q, &sums, leaf);
    UNROLLED_FOR (i, 2 * QUADS_TOGETHER) {
        vec *out = (vec *)window[(size_t)i / 2 * QUAD].out[i % 2] + vector;
        __builtin_prefetch((word *)out + OPERAND_AHEAD, 1);
        v_store(out, 0, settle(f, reduce_lazily(f, sums.at[i / 2][i % 2])));
    }
}

/* Window a + 2b of a quad is the sum of branches 0 and 1 + b, of both branches 0 and 1 + a. */
INLINE void multiply_quads(struct quads *q, const struct window *windows, size_t vector) {
    struct block_sums of_a, of_b[2];
    add_shared_leaf(q, &of_a, NULL, 0);
    for (size_t b = 0; b < 2; b++)
        add_shared_leaf(q, &of_b[b], &of_a, 1 + b);
    for (size_t a = 0; a < 2; a++) {
        size_t leaf = BRANCHES * (1 + a);
        add_shared_leaf(q, &of_a, NULL, leaf);
        for (size_t b = 0; b < 2; b++)
            finish_windows(q, &of_a, &of_b[b], leaf + 1 + b, windows + a + 2 * b, vector);
    }
}

/* ---- The kernel ---- */

/* Four neighbours, whose operands share an automorphism four by four. */
static bool is_quad(const struct window_dots *dots, const struct window *windows) {
    const struct operand *x = dots->operands + windows->first;
    for (unsigned i = 1; i < QUAD; i++)
        if (windows[i].first != windows->first + i)
            return false;
    for (unsigned i = 0; i < dots->key.terms + QUAD - 1; i++)
        if (x[i].galois != x[i - i % QUAD].galois)
            return false;
    return true;
}

static bool are_quads(const struct modulus *m, const struct window_dots *dots) {
    unsigned terms = dots->key.terms;
    if (terms % QUAD || terms < 4 * QUAD || dots->count % QUAD_BLOCK || !leaves_suit(m->p, terms))
        return false;
    for (unsigned w = 0; w < dots->count; w += QUAD)
        if (!is_quad(dots, dots->windows + w))
            return false;
    return true;
}

static void quad_dots(const struct modulus *m, const struct window_dots *dots, size_t begin,
                      size_t end) {
    size_t steps = dots->key.terms / QUAD;
    struct quads q = {.leaves = leaf_field_of(m->p),
                      .reader = reader_for(m),
                      .stream = key_stream_of(dots->key, dots->count / QUAD_BLOCK * steps * LEAVES),
                      .steps = steps,
                      .keys = dots->scratch};
    for (size_t vector = begin / LANES; vector < end / LANES; vector++) {
        lay_out_keys(&q, enter_vector(&q.stream, dots->key, vector), dots->key.packed, vector);
        for (size_t w = 0; w < dots->count; w += QUAD_BLOCK) {
            lay_out_block(&q, dots->operands, dots->windows + w, vector);
            multiply_quads(&q, dots->windows + w, vector);
        }
    }
}
