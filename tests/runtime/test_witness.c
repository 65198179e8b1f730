/* The witness in the imaginary parts: what decryption makes of it, and what operations do to it. */
#include "runtime/executor/execute.h"
#include "runtime/nodes/verify.h"
#include "runtime/nodes/witness.h"
#include "tests/runtime/support.h"

enum { SLOTS = 64, COUNT_USED = 40 };
static const double threshold = 1e-3;

static struct party party;
static double values[SLOTS];

static int begin(void **state) {
    (void)state;
    party = party_with(set_with(tiny_sets[1], "slots=%d\n", SLOTS), runtime_with(1, NULL), 1,
                       (struct rotations){(int64_t[]){1}, 1});
    random_values(values, COUNT_USED, -0.5, 0.5);
    return 0;
}

static int end(void **state) {
    (void)state;
    party_free(&party);
    return 0;
}

static tutti_ciphertext *encrypted_within(const double *numbers, size_t count, double magnitude) {
    tutti_ciphertext *x = empty_ciphertext();
    assert_ok(tutti_encrypt_within(party.runtime, party.secret, numbers, count, -magnitude,
                                   magnitude, x, NULL));
    return x;
}

/* The values, with a witness that is `size` in one slot, and half the threshold in the others. */
static tutti_ciphertext *witnessed(size_t slot, double size) {
    double witness[SLOTS];
    for (size_t i = 0; i < SLOTS; i++)
        witness[i] = i == slot ? size : threshold / 2;
    tutti_ciphertext *x = encrypted_within(values, COUNT_USED, 0.5),
                     *w = encrypted_within(witness, SLOTS, 1e4);
    struct fault fault;
    struct nodes list = {&party.set, .fault = &fault};
    node_id first = nodes_input(&list, x->facts, x->rows);
    nodes_output(
        &list, nodes_witnessed(&list, first, nodes_input(&list, w->facts, w->rows), threshold), x);
    check(execute(party.runtime, party.keys, &list), "%s", fault.message);
    tutti_ciphertext_free(w);
    return x;
}

static void assert_decrypts_to(const tutti_ciphertext *x, double factor, double offset) {
    double found[COUNT_USED];
    assert_ok(tutti_decrypt(party.runtime, party.secret, x, found, COUNT_USED, NULL));
    for (size_t i = 0; i < COUNT_USED; i++)
        assert_near(found[i], factor * values[i] + offset, tutti_ciphertext_error(x));
}

static void assert_refused(const tutti_ciphertext *x) {
    tutti_error error;
    double found = 7;
    assert_int_equal(tutti_decrypt(party.runtime, party.secret, x, &found, 1, &error),
                     TUTTI_UNRELIABLE);
    assert_mentions(error.message, "beyond a range that was fitted to its samples");
    assert_true(found == 7);
}

TEST(decryption_refuses_just_the_witnesses_beyond_the_threshold) {
    const size_t slots[] = {0, COUNT_USED - 1, SLOTS - 1};
    for (size_t i = 0; i < COUNT(slots); i++)
        for (int sign = -1; sign <= 1; sign += 2) {
            tutti_ciphertext *x[] = {witnessed(slots[i], sign * 0.95 * threshold),
                                     witnessed(slots[i], sign * 1.05 * threshold)};
            assert_decrypts_to(x[0], 1, 0);
            assert_refused(x[1]);
            free_ciphertexts(x, 2);
        }
}

TEST(a_bad_row_spoils_no_other) {
    enum { ROWS = 8, BAD = 5, KNOWN = 2 };
    tutti_ciphertext *x = witnessed(SLOTS - ROWS + BAD, 1e4);
    bool is_refused[ROWS] = {[KNOWN] = true};
    double found[SLOTS], raw[SLOTS];
    struct fault fault;
    check(decrypt_rows(party_ring(&party), party.secret, x, ROWS, found, is_refused, &fault), "%s",
          fault.message);
    decrypt_all(&party, x, raw);
    for (size_t i = 0; i < SLOTS; i++) {
        bool is_bad = i % ROWS == BAD || i % ROWS == KNOWN;
        assert_int_equal(is_refused[i % ROWS], is_bad);
        check(is_bad ? isnan(found[i]) : fabs(found[i] - values[i]) < 1e-6, "slot %zu", i);
        check(found[i] != raw[i], "slot %zu has no mask", i);
    }
    tutti_ciphertext_free(x);
}

TEST(rows_are_held_to_a_binding_range_and_the_whole_to_its_noise) {
    enum { ROWS = 4 };
    tutti_ciphertext *x[] = {encrypted_within((double[]){0, 0, 0, 0, 0, 9}, 6, 9),
                             witnessed(0, 0.5)};
    bool is_refused[ROWS] = {0};
    double found[SLOTS];
    struct fault fault;
    assert_ok(tutti_ciphertext_state_range(x[0], -1, 1, NULL));
    assert_true(
        decrypt_rows(party_ring(&party), party.secret, x[0], ROWS, found, is_refused, &fault));
    assert_memory_equal(is_refused, ((bool[]){false, true, false, false}), sizeof is_refused);
    assert_ok(tutti_ciphertext_state_range(x[1], -1, 1, NULL));
    assert_false(
        decrypt_rows(party_ring(&party), party.secret, x[1], ROWS, found, is_refused, &fault));
    assert_mentions(fault.message, "far more noise");
    free_ciphertexts(x, 2);
}

/* 3 (x / 4 + 1/8) - y + 0, by way of a file and a lowering, where y has x's values. */
static void compute_linearly(tutti_ciphertext *x) {
    tutti_runtime *r = party.runtime;
    tutti_ciphertext *y = encrypted_within(values, COUNT_USED, 0.5);
    size_t size = tutti_ciphertext_bytes(x);
    char *bytes = test_malloc(size);
    assert_ok(tutti_ciphertext_write(x, bytes, size, NULL));
    assert_ok(tutti_ciphertext_read(bytes, size, x, NULL));
    assert_ok(tutti_multiply_constant(r, party.keys, x, 0.25, x, NULL));
    assert_ok(tutti_add_constant(r, party.keys, x, 0.125, x, NULL));
    assert_ok(tutti_multiply_constant(r, party.keys, x, 3, x, NULL));
    assert_ok(tutti_subtract(r, party.keys, x, y, x, NULL));
    assert_ok(tutti_add_plain(r, party.keys, x, (double[]){0}, 1, x, NULL));
    assert_ok(tutti_lower(r, party.keys, x, 0, x, NULL));
    test_free(bytes);
    tutti_ciphertext_free(y);
}

TEST(the_threshold_follows_linear_operations) {
    tutti_ciphertext *x[] = {witnessed(SLOTS - 1, 0.95 * threshold),
                             witnessed(SLOTS - 1, 1.05 * threshold)};
    compute_linearly(x[0]);
    compute_linearly(x[1]);
    assert_decrypts_to(x[0], -0.25, 0.375);
    assert_refused(x[1]);
    assert_ok(tutti_add(party.runtime, party.keys, x[0], x[0], x[0], NULL));
    assert_decrypts_to(x[0], -0.5, 0.75);
    free_ciphertexts(x, 2);
}

static void assert_would_lose_it(tutti_status status, const tutti_error *error) {
    assert_int_equal(status, TUTTI_UNRELIABLE);
    assert_mentions(error->message, "drop the witness by stating a range");
}

TEST(other_operations_wait_for_a_stated_range) {
    tutti_runtime *r = party.runtime;
    const tutti_keys *k = party.keys;
    tutti_ciphertext *x = witnessed(0, 0), *y = encrypted_within(values, COUNT_USED, 0.5);
    tutti_error e;
    assert_would_lose_it(tutti_multiply(r, k, y, x, y, &e), &e);
    assert_would_lose_it(tutti_multiply_plain(r, k, x, values, COUNT_USED, y, &e), &e);
    assert_would_lose_it(tutti_rotate(r, k, x, 1, y, &e), &e);
    assert_would_lose_it(tutti_conjugate(r, k, x, y, &e), &e);
    assert_would_lose_it(tutti_sum(r, k, x, y, &e), &e);
    assert_would_lose_it(tutti_chebyshev(r, k, x, (double[]){0, 0, 1}, 3, -1, 1, y, &e), &e);
    assert_would_lose_it(tutti_bootstrap(r, k, x, y, &e), &e);
    assert_ok(tutti_ciphertext_state_range(x, -0.5, 0.5, NULL));
    assert_ok(tutti_bootstrap(r, k, x, y, NULL));
    assert_decrypts_to(y, 1, 0);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

TEST(the_verifier_takes_only_a_positive_finite_threshold) {
    const double thresholds[] = {threshold, 0, -1, INFINITY, NAN};
    for (size_t i = 0; i < COUNT(thresholds); i++) {
        struct fault fault;
        struct nodes list = {&party.set, .fault = &fault};
        node_id x = nodes_input(
            &list, fresh_facts(&party.set, 1, party.set.exit_level, true, (struct range){-1, 1}),
            NULL);
        nodes_witnessed(&list, x, x, thresholds[i]);
        assert_int_equal(verify_nodes(&list, &fault), i == 0);
        nodes_free(&list);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decryption_refuses_just_the_witnesses_beyond_the_threshold),
        cmocka_unit_test(a_bad_row_spoils_no_other),
        cmocka_unit_test(rows_are_held_to_a_binding_range_and_the_whole_to_its_noise),
        cmocka_unit_test(the_threshold_follows_linear_operations),
        cmocka_unit_test(other_operations_wait_for_a_stated_range),
        cmocka_unit_test(the_verifier_takes_only_a_positive_finite_threshold),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
