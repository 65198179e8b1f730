/* A key switch modulo one prime. Once the upper levels of a transform are done, its blocks are
 * independent, and an automorphism takes whole blocks to blocks. So each block of every digit is
 * finished just before the dot reads it: it is still in L1, the digits share its twiddles, and
 * their arithmetic hides the fetching of its part of the key. */
#pragma once

#include "kernels/generic/rns.h"
#include "kernels/generic/single_dot.h"

enum { BLOCK_BYTES = BLOCK * sizeof(vec), BLOCK_TILES = BLOCK * LANES / TILE };

#define FOR_EACH_TERM(term, dot)                                                                   \
    for (const struct key_term *term = (dot)->terms; term < (dot)->terms + (dot)->count; term++)

/* The first vector of the block that x is read from, for the block at `vector`. */
INLINE size_t source_block(struct reader r, const struct operand *x, size_t vector) {
    return x->galois == 1 ? vector : permutation_at(r, x->galois, vector).source & -(size_t)BLOCK;
}

static void fetch_operand(struct fetcher *f, struct reader r, const struct operand *x,
                          size_t vector) {
    if (x->row && !x->log_repeat)
        fetcher_add(f, (const vec *)x->row + source_block(r, x, vector), BLOCK_BYTES);
}

/* Dots with one key take turns to fetch it. */
struct turn {
    size_t index, count;
};

/* Neighbouring terms of a panel lie in one stretch, which is worth fetching if they fill half. */
static void fetch_keys(struct fetcher *f, const struct dot *dot, size_t vector, struct turn turn) {
    for (const struct key_term *first = dot->terms, *end = first + dot->count, *next; first < end;
         first = next) {
        size_t bytes = 0, share = BLOCK_TILES * (size_t)first->stride / turn.count;
        for (next = first; next < end && next->key == (const char *)first->key + bytes; next++)
            bytes += term_bytes(dot->packed);
        if (2 * bytes >= first->stride)
            fetcher_add(f,
                        (const char *)first->key + vector * LANES / TILE * first->stride +
                            turn.index * share,
                        share);
    }
}

/* The rows of this block, in the order of their use, and the keys of the next. */
static void fetch_block(struct transform *t, const struct dot *dot, size_t vector,
                        struct turn turn) {
    struct fetcher *f = &t->fetcher;
    struct reader r = reader_for(t->modulus);
    size_t lifts = 0;
    fetcher_clear(f);
    FOR_EACH_TERM (term, dot) {
        lifts += term->lift != NULL;
        fetch_operand(f, r, &term->x, vector);
    }
    for (unsigned k = 0; k < 2; k++) {
        for (unsigned i = 0; i < dot->extra[k].count; i++) {
            fetch_operand(f, r, &dot->extra[k].terms[i].x, vector);
            fetch_operand(f, r, &dot->extra[k].terms[i].y, vector);
        }
        fetcher_add(f, (const vec *)dot->out[k] + vector, BLOCK_BYTES);
    }
    if (vector + BLOCK < vector_count(t->modulus))
        fetch_keys(f, dot, vector + BLOCK, turn);
    fetcher_spread(f, lifts * STEPS_IN_BLOCK + 1);
}

/* Each digit fetches the limbs of the next, unless they would drive its own row out of the L2. */
static void open_digits(struct transform *t, const struct dot *dot) {
    enum { FETCHED_ROW_BYTES = 256 << 10 };
    size_t row_bytes = sizeof(word) << t->log_n;
    FOR_EACH_TERM (term, dot) {
        if (!term->lift)
            continue;
        const struct key_term *next = term + 1;
        while (next < dot->terms + dot->count && !next->lift)
            next++;
        fetcher_clear(&t->fetcher);
        for (unsigned i = 0; next < dot->terms + dot->count && i < next->lift->count &&
                             row_bytes <= FETCHED_ROW_BYTES;
             i++)
            fetcher_add(&t->fetcher, next->lift->rows[i], row_bytes);
        fetcher_spread(&t->fetcher, vector_count(t->modulus) / RADIX / ABREAST);
        open_whole(t, (void *)term->x.row, term->lift);
        forward_down_to_blocks(&t->net, t->log_n);
    }
}

static void switch_block(struct transform *t, const struct dot *dot, size_t vector,
                         struct turn turn) {
    struct reader r = reader_for(t->modulus);
    fetch_block(t, dot, vector, turn);
    FOR_EACH_TERM (term, dot)
        if (term->lift) {
            t->net.dst = (void *)term->x.row;
            forward_block(&t->net, source_block(r, &term->x, vector), vector_count(t->modulus));
        }
    dot_products(t->modulus, dot, 1, vector * LANES, (vector + BLOCK) * LANES);
}

static void key_switch(const struct modulus *m, const struct dot *dots, unsigned count) {
    if (vector_count(m) <= BLOCK) {
        for (const struct dot *dot = dots; dot < dots + count; dot++)
            FOR_EACH_TERM (term, dot)
                if (term->lift)
                    lift(m, (void *)term->x.row, term->lift, m->log_n);
        dot_products(m, dots, count, 0, (size_t)1 << m->log_n);
        return;
    }
    static const struct closing lazy = {.lazy = true};
    bool shares_key = dots[0].terms->key == dots[count - 1].terms->key;
    struct transform t;
    start_transform(&t, m, m->log_n, &lazy);
    for (const struct dot *dot = dots; dot < dots + count; dot++)
        FOR_EACH_TERM (term, dot)
            if (term->lift)
                make_room(&t, term->lift);
    for (const struct dot *dot = dots; dot < dots + count; dot++)
        open_digits(&t, dot);
    for (size_t vector = 0; vector < vector_count(m); vector += BLOCK)
        for (unsigned d = 0; d < count; d++)
            switch_block(&t, &dots[d], vector,
                         shares_key ? (struct turn){d, count} : (struct turn){0, 1});
}
