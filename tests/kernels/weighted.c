#include "tests/kernels/harness.h"

/* Rows are drawn from a few, so that long sums stay cheap to set up. */
enum { STOCK = 7 };

struct trial {
    const struct subject *s;
    struct weighted_sums sums;
    bool is_plain;
};

static uint64_t weight_at(const struct trial *t, size_t sum, size_t term, size_t i) {
    size_t first_half = (i < t->s->n / 2 ? i : t->s->n - 1 - i) >> t->sums.log_repeat;
    return get(t->s, t->sums.weights[sum],
               t->is_plain ? (first_half / TILE * t->sums.terms + term) * TILE + first_half % TILE
                           : term);
}

static struct trial trial_of(const struct subject *s, enum pattern pattern, bool is_plain,
                             unsigned terms, unsigned count) {
    size_t words = terms * (is_plain ? s->n / 2 : 1);
    const void **in = scratch(2 * sizeof *in * terms), **weights = scratch(count * sizeof *weights);
    void **out = scratch(2 * sizeof *out * count);
    for (unsigned i = 0; i < 2 * terms; i++)
        in[i] = i < STOCK ? row_below(s, s->p, pattern) : in[random_below(STOCK)];
    for (unsigned i = 0; i < 2 * count; i++)
        out[i] = blank_row(s);
    for (unsigned sum = 0; sum < count; sum++) {
        void *own = scratch(words * s->word_bytes + ROW_ALIGN);
        for (size_t i = 0; i < words; i++)
            put(s, own, i, value_below(s->p, pattern));
        weights[sum] = own;
    }
    return (struct trial){
        s,
        {in, out, weights, terms, count, scratch(WEIGHTED_SCRATCH_BYTES), is_plain ? count % 6 : 0},
        is_plain};
}

static void check_trial(struct trial t, size_t begin, size_t end) {
    const struct subject *s = t.s;
    (t.is_plain ? s->kernels->plain_sums : s->kernels->scalar_sums)(s->m, &t.sums, begin, end);
    for (unsigned row = 0; row < 2 * t.sums.count; row++) {
        void *expected = blank_row(s);
        for (size_t k = 0; k < (end - begin) << t.is_plain; k++) {
            size_t i = k < end - begin ? begin + k : s->n - 1 - (k - (end - begin) + begin);
            uint64_t total = 0;
            for (size_t term = 0; term < t.sums.terms; term++)
                total = mul_add(get(s, t.sums.in[2 * term + row % 2], i),
                                weight_at(&t, row / 2, term, i), total, s->p);
            put(s, expected, i, total);
        }
        expect_rows(s, t.sums.out[row], expected, s->n);
    }
}

/* The shapes cross the ends of blocks, of spans, of an accumulator's room and of batches. */
static void check_sums(const struct subject *s) {
    static const struct {
        unsigned terms, count, tiles;
    } shapes[] = {{1, 1, 7},  {3, MAX_WEIGHTED_SUMS, 1}, {17, 11, 5}, {33, 2, 2}, {2, 6, 3},
                  {515, 9, 1}};
    for (enum pattern pattern = RANDOM; pattern <= LARGEST; pattern++)
        for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
            bool is_plain = i % 2;
            unsigned terms = shapes[i / 2].terms, tiles = shapes[i / 2].tiles;
            size_t begin = TILE * random_below((s->n >> is_plain) / TILE - tiles + 1);
            check_trial(trial_of(s, pattern, is_plain, is_plain ? terms % 64 + terms / 8 : terms,
                                 shapes[i / 2].count),
                        begin, begin + (size_t)tiles * TILE);
        }
}

static void weighted_sums_are_exact_on_their_range_alone(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N + 1, check_sums);
}

int run_weighted_tests(void) {
    const struct CMUnitTest weighted[] = {
        cmocka_unit_test(weighted_sums_are_exact_on_their_range_alone),
    };
    return cmocka_run_group_tests(weighted, NULL, NULL);
}
