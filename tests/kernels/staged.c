/* Transforms that are taken in stages: by several workers, and within a key switch. Their whole
 * forms are checked against the schoolbook in ntt.c and rns.c, and dots in sums.c. */
#include "tests/kernels/harness.h"

/* Limbs of the widest primes, as a digit has, or else rows that no transform takes as they are. */
static struct combination random_combination(const struct subject *s, enum pattern pattern) {
    uint64_t widest = (uint64_t)1 << (s->word_bytes == 4 ? NARROW_BITS : 50);
    struct combination c = {.count = (unsigned)random_below(4) + 1,
                            .constant = value_below(s->p, pattern)};
    for (unsigned i = 0; i < c.count; i++) {
        c.bounds[i] = random_below(2) ? widest : s->p;
        c.rows[i] = row_below(s, c.bounds[i], pattern);
        c.weights[i] = i == 0 && random_below(4) ? 1 : value_below(s->p, pattern);
    }
    return c;
}

/* ---- Parts ---- */

/* Number `step` of the parts of both stages. Each stage's run from the last to the first. */
static struct transform_part part_at(unsigned step, unsigned count, void *between) {
    return (struct transform_part){count - 1 - step % count, count, step >= count, between};
}

static void check_lift_parts(const struct subject *s, unsigned count) {
    struct combination c = random_combination(s, RANDOM);
    struct addend addend = {row_below(s, s->p, RANDOM), random_below(s->p), random_below(s->p)};
    void *between = blank_row(s), *actual = blank_row(s), *expected = blank_row(s);
    bool adds = random_below(2);
    for (unsigned step = 0; step < 2 * count; step++)
        s->kernels->lift_part(s->m, actual, &c, adds ? &addend : NULL,
                              part_at(step, count, between));
    if (adds)
        s->kernels->add_lift(s->m, expected, &c, &addend);
    else
        s->kernels->lift(s->m, expected, &c, s->log_n);
    expect_rows(s, actual, expected, s->n);
}

/* Each part of the first stage finds only its own words of the source, which a ranged sum copies.
 */
static void check_inverse_parts(const struct subject *s, unsigned count) {
    uint64_t scale = random_below(s->p), offset = random_below(s->p);
    void *x = row_below(s, s->p, RANDOM), *between = blank_row(s), *actual = blank_row(s),
         *expected = blank_row(s), *source = blank_row(s);
    for (unsigned step = 0; step < 2 * count; step++) {
        struct transform_part part = part_at(step, count, between);
        size_t words = s->n / count;
        s->kernels->sum_range(s->m, source, (struct sum){&(struct product){.x = {x, 1, 0}}, 1},
                              part.index * words, (part.index + 1) * words);
        s->kernels->inverse_part(s->m, actual, source, scale, offset, part);
    }
    s->kernels->inverse(s->m, expected, x, scale, offset);
    expect_rows(s, actual, expected, s->n);
}

static void check_parts(const struct subject *s) {
    unsigned count = 2U << random_below(floor_log2(most_transform_parts(s->log_n)));
    check_lift_parts(s, count);
    check_inverse_parts(s, count);
}

static void the_parts_of_a_transform_make_the_whole(void **state) {
    static const unsigned sizes[] = {11, 13, 14};
    (void)state;
    for (size_t i = 0; i < COUNT(sizes); i++)
        for_each_subject(sizes[i], check_parts);
}

/* ---- Key switches ---- */

enum { DIGITS = 13, DOTS = 2 };

struct rig {
    struct combination lifts[DIGITS];
    struct key_term terms[DIGITS];
    struct product extra;
    struct dot dot;
};

/* Term 0 is ready, and the last reads the row of term 1 again. */
static void set_up(const struct subject *s, struct rig *r, const char *key, unsigned count,
                   enum pattern pattern) {
    size_t pair_bytes = s->word_bytes * 2 * TILE;
    uint32_t galois = random_below(2) ? 1 : (uint32_t)(2 * random_below(s->n) + 1);
    for (unsigned t = 0; t < count; t++) {
        r->lifts[t] = random_combination(s, pattern);
        r->lifts[t].lazy = true;
        r->terms[t] = (struct key_term){{row_below(s, s->p, pattern), t % 3 ? galois : 1, 0},
                                        key + t * pair_bytes,
                                        (uint32_t)(count * pair_bytes),
                                        0,
                                        t > 0 && t < count - 1 ? &r->lifts[t] : NULL};
    }
    r->terms[count - 1].x = r->terms[1].x;
    r->extra = (struct product){r->terms->x, {r->terms->x.row, galois, 0}, false};
    r->dot =
        (struct dot){r->terms, count, {{&r->extra, 1}}, {blank_row(s), blank_row(s)}, .lazy = true};
}

/* By reduced lifts, and an ordinary dot. */
static void check_result(const struct subject *s, struct rig *r) {
    struct dot apart = r->dot;
    apart.lazy = false;
    for (unsigned t = 0; t < apart.count; t++) {
        r->lifts[t].lazy = false;
        if (r->terms[t].lift)
            s->kernels->lift(s->m, (void *)r->terms[t].x.row, &r->lifts[t], s->log_n);
    }
    for (unsigned k = 0; k < 2; k++)
        apart.out[k] = blank_row(s);
    s->kernels->dot(s->m, &apart, 1, 0, s->n);
    for (unsigned k = 0; k < 2; k++)
        expect_rows(s, r->dot.out[k], apart.out[k], s->n);
}

static void check_switch(const struct subject *s) {
    enum pattern pattern = random_below(2) ? RANDOM : LARGEST;
    unsigned count = random_below(2) ? 3 : DIGITS;
    size_t words = s->n * 2 * count;
    char *key = scratch(words * s->word_bytes);
    struct rig rigs[DOTS];
    struct dot dots[DOTS];
    for (size_t i = 0; i < words; i++)
        put(s, key, i, value_below(s->p, pattern));
    for (unsigned d = 0; d < DOTS; d++) {
        set_up(s, &rigs[d], key, count, pattern);
        dots[d] = rigs[d].dot;
    }
    s->kernels->key_switch(s->m, dots, DOTS);
    for (unsigned d = 0; d < DOTS; d++)
        check_result(s, &rigs[d]);
}

static void a_key_switch_is_a_dot_of_lifts(void **state) {
    static const unsigned sizes[] = {MIN_LOG_N, 9, 11};
    (void)state;
    for (size_t i = 0; i < COUNT(sizes); i++)
        for_each_subject(sizes[i], check_switch);
}

int run_staged_tests(void) {
    const struct CMUnitTest staged[] = {
        cmocka_unit_test(the_parts_of_a_transform_make_the_whole),
        cmocka_unit_test(a_key_switch_is_a_dot_of_lifts),
    };
    return cmocka_run_group_tests(staged, NULL, NULL);
}
