/* Constants, sums, polynomials, managed levels and public keys, against cleartext. */
#include "tests/runtime/support.h"

enum { SLOTS = 64, LIVE = 40, LEVELS = 7 };

static struct party party;
static double x[SLOTS], expected[2 * SLOTS];

static struct party deep_party(const char *changes) {
    static int64_t powers[] = {1, 2, 4, 8, 16, 32};
    return party_with(set_with("tiny64", "slots = 64\nmult = 39 x 7\n%s", changes),
                      runtime_with(1, NULL), 1, (struct rotations){powers, COUNT(powers)});
}

/* Only the first LIVE slots hold values. */
static tutti_ciphertext *some_values(double low, double high) {
    tutti_ciphertext *c = empty_ciphertext();
    memset(x, 0, sizeof x);
    memset(expected, 0, sizeof expected);
    random_values(x, LIVE, low, high);
    x[0] = low;
    x[1] = high;
    assert_ok(tutti_encrypt_within(party.runtime, party.secret, x, LIVE, low, high, c, NULL));
    return c;
}

/* Frees c. */
static void assert_result(tutti_ciphertext *c, unsigned levels, double least_bits) {
    double bits = precision_of(&party, c, expected);
    check(bits >= least_bits, "%.1f bits, not %.1f", bits, least_bits);
    assert_int_equal(tutti_ciphertext_levels(c), levels);
    assert_int_equal(tutti_ciphertext_count(c), LIVE);
    tutti_ciphertext_free(c);
}

static void assert_series(const double *coefficients, size_t count, double low, double high,
                          unsigned spent) {
    tutti_ciphertext *c = some_values(low, high);
    for (size_t i = 0; i < LIVE; i++)
        for (size_t k = 0; k < count; k++)
            expected[i] +=
                coefficients[k] *
                cos((double)k * acos(fmax(-1, fmin(1, (2 * x[i] - low - high) / (high - low)))));
    assert_ok(
        tutti_chebyshev(party.runtime, party.keys, c, coefficients, count, low, high, c, NULL));
    assert_result(c, LEVELS - spent, 14);
}

TEST(a_polynomial_of_any_degree_takes_its_least_depth) {
    double coefficients[1 << LEVELS];
    for (size_t count = 1; count <= COUNT(coefficients); count += count < 34 ? 1 : 47) {
        random_values(coefficients, count, -1, 1);
        assert_series(coefficients, count, -1, 1, (unsigned)ceil(log2((double)count)));
    }
}

TEST(zero_coefficients_cost_no_depth) {
    assert_series((double[]){0, 0, 0, 1, 0, 0, 0, 0, 0}, 9, -1, 1, 2);
    assert_series((double[17]){[16] = 2}, 17, -1, 1, 5);
    assert_series((double[]){0, 0}, 2, -1, 1, 0);
}

TEST(an_interval_costs_a_level_unless_its_map_is_whole) {
    double coefficients[32];
    random_values(coefficients, COUNT(coefficients), -1, 1);
    assert_series(coefficients, 32, 1, 5, 6); /* 0 lies far outside, where T_31 would overflow */
    assert_series(coefficients, 8, 0, 1, 3);
}

TEST(constants_and_sums_see_only_the_values) {
    tutti_ciphertext *c = some_values(-1, 1);
    double total = 0;
    assert_ok(tutti_add_constant(party.runtime, party.keys, c, 1000.5, c, NULL));
    assert_ok(tutti_multiply_constant(party.runtime, party.keys, c, -3, c, NULL));
    assert_ok(tutti_multiply_constant(party.runtime, party.keys, c, 0.25, c, NULL));
    assert_ok(tutti_sum(party.runtime, party.keys, c, c, NULL));
    for (size_t i = 0; i < LIVE; i++)
        total += (x[i] + 1000.5) * -0.75;
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = total;
    assert_result(c, LEVELS - 1, 18);
}

/* ---- Unused slots that a rotation or a sum has filled ---- */

static double mean_of_values(void) {
    double total = 0;
    for (size_t i = 0; i < LIVE; i++)
        total += x[i];
    return total / LIVE;
}

/* The values less their mean, which leaves minus the mean in the other slots. Through its bytes,
 * which must say so. */
static tutti_ciphertext *centred_values(double low, double high) {
    tutti_ciphertext *c = some_values(low, high), *mean = empty_ciphertext();
    assert_ok(tutti_sum(party.runtime, party.keys, c, mean, NULL));
    assert_ok(tutti_multiply_constant(party.runtime, party.keys, mean, 1.0 / LIVE, mean, NULL));
    assert_ok(tutti_subtract(party.runtime, party.keys, c, mean, mean, NULL));
    size_t size = tutti_ciphertext_bytes(mean);
    void *bytes = test_malloc(size);
    assert_ok(tutti_ciphertext_write(mean, bytes, size, NULL));
    assert_ok(tutti_ciphertext_read(bytes, size, c, NULL));
    test_free(bytes);
    tutti_ciphertext_free(mean);
    return c;
}

TEST(a_second_sum_sees_only_the_values) {
    tutti_ciphertext *c = centred_values(0, 1);
    double squares = 0;
    assert_ok(tutti_multiply(party.runtime, party.keys, c, c, c, NULL));
    assert_ok(tutti_sum(party.runtime, party.keys, c, c, NULL));
    for (size_t i = 0; i < LIVE; i++)
        squares += pow(x[i] - mean_of_values(), 2);
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = squares;
    assert_result(c, LEVELS - 3, 18);
}

TEST(a_sum_with_no_level_to_clear_is_refused) {
    tutti_ciphertext *c = centred_values(0, 1);
    tutti_error error;
    assert_ok(tutti_bootstrap(party.runtime, party.keys, c, c, NULL));
    assert_ok(tutti_lower(party.runtime, party.keys, c, 0, c, NULL));
    assert_int_equal(tutti_sum(party.runtime, party.keys, c, c, &error), TUTTI_WRONG_LEVEL);
    assert_mentions(error.message, "unused slots");
    tutti_ciphertext_free(c);
}

static const double t_3[] = {0, 0, 0, 1};

TEST(a_polynomial_clears_slots_outside_its_interval) {
    tutti_ciphertext *c = centred_values(500, 500.5);
    assert_ok(tutti_chebyshev(party.runtime, party.keys, c, t_3, 4, -1, 1, c, NULL));
    for (size_t i = 0; i < LIVE; i++)
        expected[i] = cos(3 * acos(x[i] - mean_of_values()));
    assert_result(c, LEVELS - 4, 14);
}

TEST(a_polynomial_of_a_sum_takes_its_least_depth_in_every_slot) {
    tutti_ciphertext *c = some_values(24.99, 25.01);
    assert_ok(tutti_sum(party.runtime, party.keys, c, c, NULL));
    assert_ok(tutti_chebyshev(party.runtime, party.keys, c, t_3, 4, 999, 1001, c, NULL));
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = cos(3 * acos(mean_of_values() * LIVE - 1000));
    assert_result(c, LEVELS - 2, 14);
}

TEST(a_constant_reaches_values_that_were_rotated_away) {
    tutti_ciphertext *c = some_values(-1, 1);
    assert_ok(tutti_rotate(party.runtime, party.keys, c, SLOTS / 2, c, NULL));
    assert_ok(tutti_add_constant(party.runtime, party.keys, c, 0.5, c, NULL));
    assert_ok(tutti_rotate(party.runtime, party.keys, c, SLOTS / 2, c, NULL));
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = x[i] + 0.5;
    assert_result(c, LEVELS, 20);
}

TEST(a_product_with_plain_values_needs_no_clearing) {
    tutti_ciphertext *c = centred_values(0, 1);
    assert_ok(tutti_multiply_plain(party.runtime, party.keys, c, (double[]){2}, 1, c, NULL));
    assert_ok(tutti_sum(party.runtime, party.keys, c, c, NULL));
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = 2 * (x[0] - mean_of_values());
    assert_result(c, LEVELS - 2, 18);
}

/* ---- Complex slots, levels, refusals and public keys ---- */

TEST(a_constant_is_real_in_complex_slots) {
    struct party real = party;
    party = deep_party("complex = yes");
    tutti_ciphertext *c = some_values(-1, 1);
    assert_ok(tutti_add_constant(party.runtime, party.keys, c, 0.5, c, NULL));
    assert_ok(tutti_multiply_constant(party.runtime, party.keys, c, 2, c, NULL));
    for (size_t i = 0; i < LIVE; i++)
        expected[i] = 2 * (x[i] + (i % 2 ? 0 : 0.5));
    assert_result(c, LEVELS, 24);
    party_free(&party);
    party = real;
}

TEST(operands_meet_at_the_lower_level_and_a_bootstrap_takes_any) {
    tutti_ciphertext *high = some_values(-0.5, 0.5), *low = empty_ciphertext();
    assert_ok(tutti_lower(party.runtime, party.keys, high, 2, low, NULL));
    assert_ok(tutti_multiply(party.runtime, party.keys, high, low, low, NULL));
    assert_ok(tutti_subtract(party.runtime, party.keys, low, high, low, NULL));
    assert_int_equal(tutti_ciphertext_levels(low), 1);
    assert_int_equal(tutti_ciphertext_levels(high), LEVELS);
    assert_ok(tutti_bootstrap(party.runtime, party.keys, low, low, NULL));
    for (size_t i = 0; i < LIVE; i++)
        expected[i] = x[i] * x[i] - x[i];
    assert_result(low, LEVELS, 18);
    tutti_ciphertext_free(high);
}

static void assert_polynomial_refused(const double *coefficients, size_t count, double low,
                                      tutti_status status, const char *cause) {
    tutti_ciphertext *c = some_values(-1, 1);
    uint64_t before = digest_of(c);
    tutti_error error;
    assert_int_equal(
        tutti_chebyshev(party.runtime, party.keys, c, coefficients, count, low, 1, c, &error),
        status);
    assert_mentions(error.message, cause);
    assert_int_equal(digest_of(c), before);
    tutti_ciphertext_free(c);
}

TEST(impossible_polynomials_are_refused) {
    static const double deep[129] = {[128] = 1}, line[] = {0, 1};
    assert_polynomial_refused(deep, 129, -1, TUTTI_WRONG_LEVEL,
                              "needs 8 levels, and the ciphertext has 7");
    assert_polynomial_refused(deep, 0, -1, TUTTI_INVALID, "1 to 4096");
    assert_polynomial_refused(line, 2, 1, TUTTI_INVALID, "no interval");
    assert_polynomial_refused(line, 2, -INFINITY, TUTTI_INVALID, "no interval");
    assert_polynomial_refused((double[]){1, NAN}, 2, -1, TUTTI_INVALID, "coefficient 1");
    assert_polynomial_refused((double[]){1, 1e30}, 2, -1, TUTTI_INVALID, "at most 2^52");
}

TEST(factors_that_rounding_would_lose_are_refused) {
    static const double line[] = {0, 1};
    tutti_ciphertext *c = some_values(-1e6, 1e6);
    tutti_error error;
    assert_int_equal(tutti_multiply_constant(party.runtime, party.keys, c, -1e-11, c, &error),
                     TUTTI_INVALID);
    assert_mentions(error.message, "lost in rounding");
    assert_ok(tutti_multiply_constant(party.runtime, party.keys, c, 1e-10, c, NULL));
    for (size_t i = 0; i < LIVE; i++)
        expected[i] = x[i] * 1e-10;
    assert_result(c, LEVELS - 1, log2(64 / 1e-4));
    assert_polynomial_refused(line, 2, -1e11, TUTTI_INVALID, "reaches 1e+11");
}

TEST(the_last_level_holds_its_largest_value) {
    struct party s13 = party_of(set_with("S13", "circuit = fast"));
    double largest = tutti_set_largest_value(tutti_keys_set(s13.keys), 0), root = sqrt(largest);
    tutti_ciphertext *c = empty_ciphertext();
    assert_near(largest, s13.set.gamma / 4, 0.01);
    assert_ok(tutti_encrypt_within(s13.runtime, s13.secret, &root, 1, 0, root, c, NULL));
    assert_ok(tutti_multiply(s13.runtime, s13.keys, c, c, c, NULL));
    assert_true(precision_of(&s13, c, &largest) > 8);
    assert_true(tutti_set_largest_value(tutti_keys_set(s13.keys), 2) == 0);
    tutti_ciphertext_free(c);
    party_free(&s13);
}

TEST(only_seeded_keys_are_for_tests) {
    tutti_secret *secret;
    tutti_keys *keys;
    tutti_public_key *fresh, *seeded;
    assert_ok(tutti_keygen(party.runtime, tutti_keys_set(party.keys), NULL, &secret, &keys, NULL));
    assert_ok(tutti_public_key_create(party.runtime, secret, &fresh, NULL));
    assert_ok(tutti_public_key_create(party.runtime, party.secret, &seeded, NULL));
    assert_true(tutti_keys_are_for_tests(party.keys) && tutti_public_key_is_for_tests(seeded));
    assert_false(tutti_keys_are_for_tests(keys) || tutti_public_key_is_for_tests(fresh));
    tutti_public_key_free(fresh);
    tutti_public_key_free(seeded);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
}

TEST(a_sum_needs_its_keys) {
    struct party bare = party_of(set_with("tiny", "slots = 4"));
    tutti_ciphertext *c = encrypted_random(&bare, x, 0);
    tutti_error error;
    assert_int_equal(tutti_sum(bare.runtime, bare.keys, c, c, &error), TUTTI_MISMATCH);
    assert_mentions(error.message, "no rotation by 1");
    tutti_ciphertext_free(c);
    party_free(&bare);
}

/* The rounding has a deviation of sqrt(N |s|^2 / 24) in a slot's real part. The textbook way has
 * sigma sqrt(24) = 16 times that, which is 4 bits more. */
static void assert_public_encryption(struct set set) {
    struct party p = party_of(set);
    tutti_public_key *key;
    tutti_ciphertext *first = empty_ciphertext(), *second = empty_ciphertext();
    double values[MOST_VALUES], deviation = sqrt(TINY_DEGREE * (2.0 * TINY_DEGREE / 3) / 24);
    random_values(values, set_values(&set), -1, 1);
    assert_ok(tutti_public_key_create(p.runtime, p.secret, &key, NULL));
    assert_ok(tutti_public_encrypt(p.runtime, key, values, set_values(&set), first, NULL));
    assert_ok(tutti_public_encrypt(p.runtime, key, values, set_values(&set), second, NULL));
    assert_near(precision_of(&p, first, values), log2(set.scales[set.exit_level] / deviation) - 2,
                1.5);
    assert_int_not_equal(digest_of(first), digest_of(second));
    assert_ok(tutti_bootstrap(p.runtime, p.keys, first, first, NULL));
    assert_true(precision_of(&p, first, values) > 8.5);
    free_ciphertexts((tutti_ciphertext *[]){first, second}, 2);
    tutti_public_key_free(key);
    party_free(&p);
}

TEST(a_public_key_leaves_only_the_noise_of_rounding) {
    assert_public_encryption(set_with("tiny", "slots = 256"));
    assert_public_encryption(set_with("tiny64", "slots = 256"));
    assert_public_encryption(set_with("tiny-ship", "slots = 256"));
}

TEST(a_public_key_encrypts_bits) {
    struct party p = party_of(set_with("tinygates", "secret = gaussian"));
    tutti_public_key *key;
    tutti_ciphertext *c = empty_ciphertext();
    uint8_t bits[] = {0, 1, 7, 0}, got[4];
    assert_ok(tutti_public_key_create(p.runtime, p.secret, &key, NULL));
    assert_ok(tutti_public_encrypt_bits(p.runtime, key, bits, 4, c, NULL));
    assert_ok(tutti_gates(p.runtime, p.keys, &(tutti_gate){TUTTI_NAND, c, {c, c}, 0}, 1, NULL));
    assert_ok(tutti_decrypt_bits(p.runtime, p.secret, c, got, 4, NULL));
    assert_memory_equal(got, ((uint8_t[]){1, 0, 0, 1}), 4);
    assert_int_equal(tutti_public_encrypt(p.runtime, key, x, 1, c, NULL), TUTTI_MISMATCH);
    tutti_ciphertext_free(c);
    tutti_public_key_free(key);
    party_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polynomial_of_any_degree_takes_its_least_depth),
        cmocka_unit_test(zero_coefficients_cost_no_depth),
        cmocka_unit_test(an_interval_costs_a_level_unless_its_map_is_whole),
        cmocka_unit_test(constants_and_sums_see_only_the_values),
        cmocka_unit_test(a_second_sum_sees_only_the_values),
        cmocka_unit_test(a_sum_with_no_level_to_clear_is_refused),
        cmocka_unit_test(a_polynomial_clears_slots_outside_its_interval),
        cmocka_unit_test(a_polynomial_of_a_sum_takes_its_least_depth_in_every_slot),
        cmocka_unit_test(a_constant_reaches_values_that_were_rotated_away),
        cmocka_unit_test(a_product_with_plain_values_needs_no_clearing),
        cmocka_unit_test(a_constant_is_real_in_complex_slots),
        cmocka_unit_test(operands_meet_at_the_lower_level_and_a_bootstrap_takes_any),
        cmocka_unit_test(impossible_polynomials_are_refused),
        cmocka_unit_test(factors_that_rounding_would_lose_are_refused),
        cmocka_unit_test(the_last_level_holds_its_largest_value),
        cmocka_unit_test(only_seeded_keys_are_for_tests),
        cmocka_unit_test(a_sum_needs_its_keys),
        cmocka_unit_test(a_public_key_leaves_only_the_noise_of_rounding),
        cmocka_unit_test(a_public_key_encrypts_bits),
    };
    party = deep_party("");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    party_free(&party);
    return failures;
}
