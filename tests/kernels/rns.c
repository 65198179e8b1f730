/* Basis extension alone and within a transform or a division. */
#include "tests/kernels/harness.h"

static uint64_t largest_bound(const struct subject *s) {
    return (uint64_t)1 << (s->word_bytes == 4 ? 32 : 63);
}

static uint64_t random_bound(const struct subject *s) {
    const uint64_t bounds[] = {2, s->p, largest_bound(s), largest_bound(s) >> random_below(16)};
    return bounds[random_below(COUNT(bounds))];
}

static void add_limb(const struct subject *s, struct combination *c, uint64_t weight,
                     uint64_t bound, enum pattern pattern) {
    c->rows[c->count] = row_below(s, bound, pattern);
    c->weights[c->count] = weight;
    c->bounds[c->count++] = bound;
}

/* `lifted` is the right transform of c. */
static void check_add_lift(const struct subject *s, const struct combination *c,
                           const void *lifted) {
    const uint64_t factors[] = {0, 1, s->p - 1, random_below(s->p)};
    uint64_t scale = factors[random_below(COUNT(factors))];
    uint64_t weight = factors[random_below(COUNT(factors))];
    void *x = row_below(s, s->p, EXTREMES), *actual = blank_row(s), *expected = blank_row(s);
    for (size_t i = 0; i < s->n; i++)
        put(s, expected, i,
            mul_add(get(s, lifted, i), weight, mul_add(get(s, x, i), scale, 0, s->p), s->p));
    s->kernels->add_lift(s->m, actual, c, &(struct addend){x, scale, weight});
    expect_rows(s, actual, expected, s->n);
}

static void check_lazy_lift(const struct subject *s, struct combination c, unsigned log_n,
                            const void *expected) {
    void *actual = blank_row(s);
    c.lazy = true;
    s->kernels->lift(s->m, actual, &c, log_n);
    for (size_t i = 0; i < (size_t)1 << log_n; i++)
        put(s, actual, i, get(s, actual, i) % s->p);
    expect_rows(s, actual, expected, s->n);
}

static void check_combination(const struct subject *s, const struct combination *c,
                              unsigned log_n) {
    size_t n = (size_t)1 << log_n;
    void *combined = blank_row(s), *lifted = blank_row(s), *expected = blank_row(s);
    for (size_t i = 0; i < n; i++) {
        uint64_t total = c->constant;
        for (unsigned limb = 0; limb < c->count; limb++)
            total = mul_add(get(s, c->rows[limb], i), c->weights[limb], total, s->p);
        put(s, expected, i, total);
    }
    s->kernels->combine(s->m, combined, c, n);
    expect_rows(s, combined, expected, s->n);
    s->kernels->lift(s->m, lifted, c, log_n);
    s->portable->kernels->forward(s->portable, expected, expected, log_n);
    expect_rows(s, lifted, expected, s->n);
    check_lazy_lift(s, *c, log_n, expected);
    if (log_n == s->log_n)
        check_add_lift(s, c, expected);
}

static void check_limb_counts(const struct subject *s) {
    for (enum pattern pattern = 0; pattern < PATTERNS; pattern++) {
        struct combination c = {.constant = value_below(s->p, pattern)};
        check_combination(s, &c, s->log_n); /* a gate with a constant output has no limb */
        while (c.count < MAX_LIMBS) {
            add_limb(s, &c, value_below(s->p, pattern), random_bound(s), pattern);
            check_combination(s, &c, s->log_n);
            check_combination(s, &c, MIN_LOG_N);
        }
    }
}

static void combine_and_lift_take_any_number_of_limbs(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N + 1, check_limb_counts);
}

static void check_unit_weight_below(const struct subject *s, uint64_t bound) {
    if (bound == 0 || bound > largest_bound(s))
        return;
    for (enum pattern pattern = RANDOM; pattern <= LARGEST; pattern++) {
        struct combination c = {.constant = s->p - 1};
        add_limb(s, &c, 1, bound, pattern);
        check_combination(s, &c, s->log_n);
        while (c.count < 4)
            add_limb(s, &c, value_below(s->p, pattern), c.count == 1 ? random_bound(s) : s->p,
                     RANDOM);
        check_combination(s, &c, s->log_n);
        c.count = 2;
        check_combination(s, &c, s->log_n);
    }
}

/* A first row of weight 1 enters the transform unreduced if it fits, so these bounds straddle each
 * point at which it may stop fitting: a few p, and a few p short of the multiplier's range or of
 * its half. */
static void check_unit_weight(const struct subject *s) {
    uint64_t multiplier_range = (uint64_t)1 << (s->word_bytes == 4 ? 32 : 52);
    for (uint64_t k = 0; k <= 2 * s->log_n + 8; k++) {
        check_unit_weight_below(s, k * s->p);
        check_unit_weight_below(s, multiplier_range - k * s->p);
        check_unit_weight_below(s, multiplier_range / 2 - k * s->p);
        check_unit_weight_below(s, largest_bound(s) - k * s->p);
    }
    check_unit_weight_below(s, largest_bound(s));
}

static void lift_takes_a_first_weight_of_one_at_any_bound(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_unit_weight);
}

int run_rns_tests(void) {
    const struct CMUnitTest rns[] = {
        cmocka_unit_test(combine_and_lift_take_any_number_of_limbs),
        cmocka_unit_test(lift_takes_a_first_weight_of_one_at_any_bound),
    };
    return cmocka_run_group_tests(rns, NULL, NULL);
}
