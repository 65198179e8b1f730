/* Dot products with keys. A term is ten vector operations, so deciding how to read it would cost as
 * much again. Dots are therefore sorted by kind, and each common kind has a loop with no decisions.
 */
#pragma once

#include "kernels/generic/sum.h"

enum {
    OPERAND_AHEAD = 2 * TILE,
    MOST_TWINS = GROUP == 1 ? 4 : 2, /* as the registers allow */
};

/* How all its operands are read. */
enum dot_kind { DOT_IN_ORDER, DOT_PERMUTED, DOT_BROADCAST, DOT_UNWOUND, DOT_MIXED };

INLINE size_t term_bytes(bool packed) {
    return TILE * sizeof(word) / 2 * (packed ? 3 : 4);
}

static enum dot_kind kind_of(const struct dot *dot) {
    const struct key_term *first = dot->terms;
    bool permuted = false;
    for (unsigned t = 0; t < dot->count; t++) {
        const struct key_term *term = &dot->terms[t];
        if (term->x.log_repeat != first->x.log_repeat)
            return DOT_MIXED;
        permuted |= term->x.galois != 1;
    }
    if (dot->count == 0)
        return DOT_MIXED;
    if (dot->orbit)
        return DOT_UNWOUND;
    if (first->x.log_repeat)
        return 1U << first->x.log_repeat >= GROUP * LANES ? DOT_BROADCAST : DOT_MIXED;
    return permuted ? DOT_PERMUTED : DOT_IN_ORDER;
}

/* A group of vectors of the rows, and the tile of the keys that has them. Neighbouring terms mostly
 * share their automorphism, so the last one's permutations are kept. */
struct cursor {
    size_t vector, key_tile;
    uint32_t galois;
    struct permutation permutations[GROUP];
};

INLINE void aim(struct cursor *at, struct reader r, uint32_t galois) {
    at->galois = galois;
    UNROLLED_FOR (g, GROUP)
        at->permutations[g] = permutation_at(r, galois, at->vector + g);
}

INLINE struct cursor cursor_at(struct reader r, const struct orbit_step *orbit, size_t key_vector) {
    struct cursor at = {.vector = key_vector, .key_tile = key_vector / (TILE / LANES)};
    if (orbit) {
        at.vector = orbit[at.key_tile].tile * (size_t)(TILE / LANES) + key_vector % (TILE / LANES);
        aim(&at, r, orbit[at.key_tile].galois);
    }
    return at;
}

typedef __typeof__(_Generic((word)0, uint32_t : (uint16_t)0, uint64_t : (uint32_t)0)) halfword;

/* A plain loop, which each back end's compiler flags turn into a few vector instructions. */
static void pack_tile(void *restrict tile, const void *restrict first,
                      const void *restrict second) {
    const word *x = first, *y = second;
    word *words = tile;
    halfword *rest = (halfword *)(words + TILE);
#pragma GCC unroll 1
    for (size_t i = 0; i < TILE; i++) {
        words[i] = x[i] | y[i] >> WORD_BITS / 2 << WORD_BITS / 4 * 3;
        rest[i] = (halfword)y[i];
    }
}

INLINE void load_key(item key[2], const char *tile, bool packed, size_t vector) {
    size_t within = vector % (TILE / LANES);
    vec first = v_load(tile, within);
    if (!packed) {
        key[0] = item_of(first);
        key[1] = item_of(v_load(tile, TILE / LANES + within));
        return;
    }
    vec rest = v_widen(tile + TILE * sizeof(word) + within * sizeof(vec) / 2);
    key[0] = item_of(first & (word)-1 >> WORD_BITS / 4);
    key[1] = item_of((first >> WORD_BITS / 4 & (word)-1 << WORD_BITS / 2) | rest);
}

/* Vector g of `row`, as `x` is read. `repeated` is the word that a broadcast takes. */
INLINE vec read_as(enum dot_kind kind, struct reader r, const struct operand *x, const word *row,
                   const struct cursor *at, unsigned g, size_t repeated) {
    size_t vector = at->vector + g;
    if (kind == DOT_IN_ORDER) { /* dozens of rows are more streams than the hardware follows */
        if (g == 0)
            __builtin_prefetch(row + vector * LANES + OPERAND_AHEAD);
        return v_load(row, vector);
    }
    if (kind == DOT_PERMUTED || kind == DOT_UNWOUND)
        return read_through(kind == DOT_UNWOUND ? row + at->key_tile * TILE : row,
                            at->permutations[g]);
    return kind == DOT_BROADCAST ? v_splat(row[repeated]) : read_operand(r, x, vector);
}

/* The constants that select a loop. */
struct variant {
    enum dot_kind kind;
    bool packed;
    unsigned twins;
};

/* Adds terms [first, end) of each twin. */
INLINE void add_terms(const struct reducer *r, wide total[][2][GROUP], const struct dot *dots,
                      size_t first, size_t end, struct cursor *at, struct variant v) {
    size_t repeated = at->vector * LANES >> dots->terms->x.log_repeat;
    for (size_t t = first; t < end; t++) {
        const struct key_term *term = &dots->terms[t];
        const char *tile = (const char *)term->key + at->key_tile * term->stride;
        if (v.kind == DOT_PERMUTED && term->x.galois != at->galois)
            aim(at, r->reader, term->x.galois);
        uint32_t ahead = 0;
        UNROLLED_FOR (twin, v.twins)
            ahead |= dots[twin].terms[t].ahead;
        UNROLLED_FOR (line, (term_bytes(v.packed) + ROW_ALIGN - 1) / ROW_ALIGN)
            __builtin_prefetch(tile + ahead + (size_t)line * ROW_ALIGN, 0, 0);
        UNROLLED_FOR (g, GROUP) {
            item key[2];
            load_key(key, tile, v.packed, at->vector + g);
            ASSERT_EACH_BELOW(k, 2, key[k], r->field.p);
            UNROLLED_FOR (twin, v.twins) {
                item x = item_of(read_as(v.kind, r->reader, &term->x, dots[twin].terms[t].x.row, at,
                                         g, repeated));
                ASSERT_BELOW(x, dots->lazy ? v_splat(OPERAND_MAX + 1) : r->field.p);
                total[twin][0][g] = wide_mad(total[twin][0][g], x, key[0]);
                total[twin][1][g] = wide_mad(total[twin][1][g], x, key[1]);
            }
        }
    }
}

INLINE void add_terms_by_kind(const struct reducer *r, wide total[][2][GROUP],
                              const struct dot *dots, size_t first, size_t end, struct cursor *at,
                              struct variant v) {
    if (v.kind == DOT_IN_ORDER)
        add_terms(r, total, dots, first, end, at,
                  (struct variant){DOT_IN_ORDER, v.packed, v.twins});
    else if (v.kind == DOT_PERMUTED)
        add_terms(r, total, dots, first, end, at,
                  (struct variant){DOT_PERMUTED, v.packed, v.twins});
    else if (v.kind == DOT_UNWOUND)
        add_terms(r, total, dots, first, end, at, (struct variant){DOT_UNWOUND, v.packed, v.twins});
    else if (v.kind == DOT_BROADCAST || v.twins > 1)
        add_terms(r, total, dots, first, end, at,
                  (struct variant){DOT_BROADCAST, v.packed, v.twins});
    else
        add_terms(r, total, dots, first, end, at, (struct variant){DOT_MIXED, v.packed, 1});
}

/* Twins have no extras, and so equal room. */
INLINE void dot_group(const struct reducer *r, const struct dot *dots, enum dot_kind kind,
                      unsigned twins, struct cursor at) {
    wide total[MOST_TWINS][2][GROUP];
    size_t room = r->capacity;
    UNROLLED_FOR (i, 2 * twins) {
        size_t left = start_with(r, total[i / 2][i % 2], GROUP,
                                 twins > 1 ? (struct sum){0} : dots->extra[i], at.vector);
        room = left < room ? left : room;
    }
    for (size_t first = 0, end; first < dots->count; first = end, room = r->capacity) {
        if (first > 0)
            UNROLLED_FOR (i, 2 * twins)
                fold(r, total[i / 2][i % 2], GROUP);
        end = dots->count - first < room ? dots->count : first + room;
        if (dots->packed)
            add_terms_by_kind(r, total, dots, first, end, &at, (struct variant){kind, true, twins});
        else
            add_terms_by_kind(r, total, dots, first, end, &at,
                              (struct variant){kind, false, twins});
    }
    UNROLLED_FOR (i, 2 * twins)
        UNROLLED_FOR (g, GROUP)
            v_store(dots[i / 2].out[i % 2], at.vector + g, reduce(r, total[i / 2][i % 2][g]));
}

/* Twins read the same keys in the same way, from other rows: they unpack each key once. */
static bool are_twins(const struct dot *a, const struct dot *b) {
    if (a->count != b->count || a->packed != b->packed || a->orbit != b->orbit ||
        a->extra[0].count + a->extra[1].count + b->extra[0].count + b->extra[1].count > 0)
        return false;
    for (unsigned t = 0; t < a->count; t++) {
        const struct key_term *x = &a->terms[t], *y = &b->terms[t];
        if (x->key != y->key || x->stride != y->stride || x->x.galois != y->x.galois ||
            x->x.log_repeat != y->x.log_repeat)
            return false;
    }
    return true;
}

struct family {
    const struct dot *dots;
    enum dot_kind kind;
    unsigned twins; /* 1, 2 or MOST_TWINS */
};

static struct family family_at(const struct dot *dots, size_t count) {
    struct family family = {dots, kind_of(dots), 1};
    while (family.kind != DOT_MIXED && family.twins < MOST_TWINS && family.twins < count &&
           are_twins(dots, dots + family.twins))
        family.twins++;
    family.twins -= family.twins == 3;
    return family;
}

static void dots_together(const struct modulus *m, const struct dot *dots, unsigned count,
                          size_t begin, size_t end) {
    enum { TOGETHER = 128 };
    struct reducer r = reducer_for(m, dots->lazy);
    for (const struct dot *stop = dots + count; dots < stop;) {
        struct family families[TOGETHER], *last = families;
        for (; last < families + TOGETHER && dots < stop; dots += last++->twins)
            *last = family_at(dots, (size_t)(stop - dots));
        for (size_t group = begin / LANES / GROUP; group < end / LANES / GROUP; group++)
            for (const struct family *f = families; f < last; f++) {
                struct cursor at = cursor_at(r.reader, f->dots->orbit, group * GROUP);
                if (f->twins == 1)
                    dot_group(&r, f->dots, f->kind, 1, at);
                else if (f->twins == 2)
                    dot_group(&r, f->dots, f->kind, 2, at);
                else
                    dot_group(&r, f->dots, f->kind, MOST_TWINS, at);
            }
    }
}
