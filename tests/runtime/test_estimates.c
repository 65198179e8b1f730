/* Estimates against the errors that decryption finds. */
#include "tests/runtime/programs.h"

#include "runtime/base/sorting.h"

enum { SLOTS = 64, KEPT = 4, STEPS = 8, PROGRAMS = 150, MOST_DEGREE = 7 };

struct known {
    tutti_ciphertext *x;
    double clear[SLOTS];
};

static void start(const struct party *p, const tutti_public_key *key, struct known *v) {
    double low = uniform(-1, 0.5), high = uniform(low + 0.3, 1);
    size_t count = random_word() % 2 ? SLOTS : 1 + random_word() % SLOTS;
    memset(v->clear, 0, sizeof v->clear);
    random_values(v->clear, count, low, high);
    struct seeds fresh = numbered_seeds(random_word());
    struct cleartext clear = {
        {v->clear, count}, NULL, p->set.exit_level, &(struct range){low, high}};
    if (key)
        assert_ok(
            tutti_public_encrypt_within(p->runtime, key, v->clear, count, low, high, v->x, NULL));
    else
        assert_true(
            encrypt_with_seeds(p->runtime, p->secret, &fresh, clear, v->x, &(struct fault){0}));
}

static double magnitude(const struct known *v) {
    return magnitude_of(v->x->facts.values.range);
}

static void apply_polynomial(const struct party *p, struct known *v) {
    double c[MOST_DEGREE + 1], reach = ceil(magnitude(v));
    size_t count = 2 + random_word() % MOST_DEGREE, live = tutti_ciphertext_count(v->x);
    bool is_everywhere = tutti_ciphertext_unused_slots(v->x) == TUTTI_UNUSED_COPIES;
    random_values(c, count, -0.3, 0.3);
    if (tutti_chebyshev(p->runtime, p->keys, v->x, c, count, -reach, reach, v->x, NULL))
        return;
    for (size_t i = 0; i < SLOTS; i++) {
        double angle = acos(fmax(-1, fmin(1, v->clear[i] / reach)));
        v->clear[i] = 0;
        for (size_t k = 0; k < count && (i < live || is_everywhere); k++)
            v->clear[i] += c[k] * cos((double)k * angle);
    }
}

static void apply_sum(const struct party *p, struct known *v) {
    size_t terms = tutti_ciphertext_unused_slots(v->x) == TUTTI_UNUSED_MOVED
                       ? SLOTS
                       : tutti_ciphertext_count(v->x);
    double total = 0;
    if (tutti_ciphertext_levels(v->x) < 2)
        return;
    for (size_t i = 0; i < terms; i++)
        total += v->clear[i];
    assert_ok(tutti_sum(p->runtime, p->keys, v->x, v->x, NULL));
    assert_ok(tutti_multiply_constant(p->runtime, p->keys, v->x, 1.0 / (double)terms, v->x, NULL));
    for (size_t i = 0; i < SLOTS; i++)
        v->clear[i] = total / (double)terms;
}

static void apply_rotation(const struct party *p, struct known *v) {
    size_t steps = random_word() % SLOTS;
    struct known before = *v;
    assert_ok(tutti_rotate(p->runtime, p->keys, v->x, (int64_t)steps, v->x, NULL));
    for (size_t i = 0; i < SLOTS; i++)
        v->clear[i] = before.clear[(i + steps) % SLOTS];
}

/* Add, subtract, multiply, multiply by plain values, or by a constant. */
static void apply_arithmetic(const struct party *p, unsigned kind, struct known *v,
                             const struct known *w) {
    double other[SLOTS], constant = uniform(0.2, 1.5);
    random_values(other, SLOTS, kind == 4 ? constant : -1, kind == 4 ? constant : 1);
    if (kind < 3)
        memcpy(other, w->clear, sizeof other);
    tutti_status status =
        kind == 4   ? tutti_multiply_constant(p->runtime, p->keys, v->x, constant, v->x, NULL)
        : kind == 3 ? tutti_multiply_plain(p->runtime, p->keys, v->x, other, SLOTS, v->x, NULL)
                    : (kind == 0   ? tutti_add
                       : kind == 1 ? tutti_subtract
                                   : tutti_multiply)(p->runtime, p->keys, v->x, w->x, v->x, NULL);
    for (size_t i = 0; !status && i < SLOTS; i++)
        v->clear[i] = kind == 0   ? v->clear[i] + other[i]
                      : kind == 1 ? v->clear[i] - other[i]
                                  : v->clear[i] * other[i];
}

static void take_step(const struct party *p, struct known *v, const struct known *w) {
    unsigned kind = (unsigned)(random_word() % 9);
    if (kind < 5 && (kind != 1 || v != w) && magnitude(v) + magnitude(w) < 3)
        apply_arithmetic(p, kind, v, w);
    else if (kind == 5)
        apply_rotation(p, v);
    else if (kind == 6)
        apply_sum(p, v);
    else if (kind == 7)
        apply_polynomial(p, v);
    else if (magnitude(v) <= 1)
        assert_ok(tutti_bootstrap(p->runtime, p->keys, v->x, v->x, NULL));
}

/* log2 of the estimate over the true worst error. */
static double slack_of(const struct party *p, const struct known *v) {
    double found[SLOTS], worst = 0, low, high;
    decrypt_all(p, v->x, found);
    assert_true(tutti_ciphertext_range(v->x, &low, &high));
    for (size_t i = 0; i < tutti_ciphertext_count(v->x); i++) {
        worst = fmax(worst, fabs(found[i] - v->clear[i]));
        check(v->clear[i] > low - 0.01 && v->clear[i] < high + 0.01, "%g is not in [%g, %g]",
              v->clear[i], low, high);
    }
    return log2(tutti_ciphertext_error(v->x) / worst);
}

static void assert_estimates_hold(struct set set) {
    struct party p = party_with(set, runtime_with(1, NULL), 1,
                                (struct rotations){(int64_t[]){1, 2, 4, 8, 16, 32}, 6});
    struct known values[KEPT];
    double slacks[PROGRAMS * KEPT];
    for (size_t k = 0; k < KEPT; k++)
        values[k].x = empty_ciphertext();
    for (size_t program = 0; program < PROGRAMS; program++) {
        for (size_t k = 0; k < KEPT; k++)
            start(&p, NULL, &values[k]);
        for (unsigned step = 0; step < STEPS * KEPT / 2; step++)
            take_step(&p, &values[step % KEPT], &values[random_word() % KEPT]);
        for (size_t k = 0; k < KEPT; k++)
            slacks[program * KEPT + k] = slack_of(&p, &values[k]);
    }
    sort_numbers(slacks, COUNT(slacks));
    print_message("slack in bits: least %.2f, at 1%% %.2f, median %.2f\n", slacks[0],
                  slacks[COUNT(slacks) / 100 - 1], slacks[COUNT(slacks) / 2]);
    assert_true(slacks[0] > 0);
    assert_true(slacks[COUNT(slacks) / 2] < 3);
    for (size_t k = 0; k < KEPT; k++)
        tutti_ciphertext_free(values[k].x);
    party_free(&p);
}

TEST(estimates_hold_on_random_programs) {
    assert_estimates_hold(set_with("tiny", "slots = %d\nmult = 22 x 4\ngamma = 2^7", SLOTS));
    assert_estimates_hold(
        set_with("tiny", "degree = 2^8\nslots = %d\nmult = 20 x 5\nboot = 24 x 4", SLOTS));
    assert_estimates_hold(set_with("tiny64", "slots = %d\nmult = 30 x 4\ncircuit = paper", SLOTS));
}

TEST(an_estimate_is_the_same_for_any_values_and_a_public_key_adds_noise) {
    struct party p = party_of(set_with("tiny", "slots = %d", SLOTS));
    struct known v = {empty_ciphertext(), {0}};
    tutti_ciphertext *y = empty_ciphertext();
    tutti_public_key *key;
    assert_ok(tutti_public_key_create(p.runtime, p.secret, &key, NULL));
    assert_ok(tutti_encrypt(p.runtime, p.secret, (double[]){0}, 1, v.x, NULL));
    assert_ok(tutti_encrypt(p.runtime, p.secret, (double[]){0.9}, 1, y, NULL));
    assert_memory_equal(&v.x->facts.values, &y->facts.values, sizeof y->facts.values);
    start(&p, key, &v);
    assert_true(tutti_ciphertext_error(v.x) > tutti_ciphertext_error(y));
    assert_true(slack_of(&p, &v) > -1);
    assert_int_equal(tutti_encrypt_within(p.runtime, p.secret, (double[]){2}, 1, -1, 1, y, NULL),
                     TUTTI_INVALID);
    assert_int_equal(tutti_ciphertext_state_range(y, 1, NAN, NULL), TUTTI_INVALID);
    free_ciphertexts((tutti_ciphertext *[]){v.x, y}, 2);
    tutti_public_key_free(key);
    party_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(estimates_hold_on_random_programs),
        cmocka_unit_test(an_estimate_is_the_same_for_any_values_and_a_public_key_adds_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
