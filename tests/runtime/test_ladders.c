/* The product on primes of its own, with and without a division after AccMul. */
#include "tests/runtime/bootstraps.h"

#include "runtime/params/exactness.h"
#include "runtime/params/identity.h"
#include "runtime/params/ladder.h"
#include "runtime/params/security.h"
#include "runtime/sets/precision.h"
#include "runtime/sizing/forecast.h"

#include <tutti/table.h>

/* The search finds the tiny sets nothing faster than their chains, so these are given. */
static const struct {
    const char *set, *ladder;
    const double *bits;
} ladders[] = {
    {"tiny", "ladder = 27, 28.5, 28, 27, 45", &tiny_bits},
    {"tiny", "ladder = 27, 28.5, 28, 66, 0\ndivide_factors = no", &tiny_bits},
    {"tiny64", "ladder = 44, 45, 47, 46, 60", &tiny64_bits},
    {"tiny64", "ladder = 44, 45, 47, 116, 20\ndivide_factors = no", &tiny64_bits},
};

static struct set on_ladder(size_t index, const char *changes) {
    struct set set = set_with(ladders[index].set, "%s\n%s", ladders[index].ladder, changes);
    assert_true(set_has_ladder(&set));
    return set;
}

/* ---- Bootstraps ---- */

TEST(every_packing_refreshes_on_a_ladder) {
    static const char *const packings[] = {"",           "share = 1",  "cosets = 2",
                                           "slots = 64", "share = 16", "slots = 16\ncomplex = yes",
                                           "subring = 1"};
    for (size_t i = 0; i < COUNT(ladders); i++)
        for (size_t k = 0; k < (EXHAUSTIVE ? COUNT(packings) : 3); k++)
            assert_refreshes(on_ladder(i, packings[k]), *ladders[i].bits);
}

/* A trace rotates the accumulators, which takes a P. */
TEST(few_slots_refresh_on_a_ladder_that_divides) {
    assert_refreshes(on_ladder(0, "slots = 1"), tiny_harmonic_bits);
    assert_refreshes(on_ladder(0, "slots = 2"), tiny_bits);
    assert_refreshes(on_ladder(2, "slots = 4"), tiny64_bits);
}

TEST(batches_threads_and_instruction_sets_change_no_bit) {
    for (size_t i = 0; i < COUNT(ladders); i++) {
        assert_batches(on_ladder(i, ""));
        assert_one_digest(on_ladder(i, i % 2 ? "" : "slots = 4"));
    }
}

/* Only larger rings have keys worth sharing among products, and transforms worth cutting. */
TEST(shared_keys_and_cut_transforms_change_no_bit) {
    assert_one_digest_among(on_ladder(0, "degree = 2^11\nslots = 2\nsubring = 16"), 64);
    assert_one_digest_among(on_ladder(3, "degree = 2^13\nsubring = 128"), 16);
}

/* Without noise, the worst error is that of the sine at 1, and of its gain, which leaves a quarter.
 */
TEST(the_sine_has_a_gamma_of_its_own) {
    double angle = 2 * M_PI / 256, bits = -log2(angle * angle / 6 / 4);
    struct party p = party_of(on_ladder(2, "sine_gamma = 256"));
    double values[MOST_VALUES];
    random_values(values, p.set.slots, -1, 1);
    tutti_ciphertext *x = encrypted(&p, values, 0);
    assert_ok(tutti_bootstrap(p.runtime, p.keys, x, x, NULL));
    assert_near(precision_of(&p, x, values), bits, 0.1);
    tutti_ciphertext_free(x);
    party_free(&p);
}

TEST(a_table_is_exact_on_a_ladder) {
    static const double entries[8] = {3, 1, 4, 1, 5, 2, 6, 7}, inputs[4] = {0, 2, 5, 7};
    static const char *const changes[] = {"ladder = 29, 30, 31, 40",
                                          "ladder = 29, 30, 70, 10\ndivide_factors = no"};
    for (size_t i = 0; i < COUNT(changes); i++) {
        struct party p = party_of(set_with("tinytables", "%s", changes[i]));
        tutti_ciphertext *x = encrypted(&p, inputs, 0);
        tutti_table *table;
        double found[4];
        assert_ok(tutti_table_create(tutti_keys_set(p.keys), entries, 8, &table, NULL));
        assert_ok(tutti_lookup(p.runtime, p.keys, table, x, x, NULL));
        assert_ok(tutti_decrypt(p.runtime, p.secret, x, found, 4, NULL));
        for (size_t k = 0; k < 4; k++)
            assert_true(found[k] == entries[(size_t)inputs[k]]);
        tutti_table_free(table);
        tutti_ciphertext_free(x);
        party_free(&p);
    }
}

/* ---- The built-in sets, beside what they are on their chains ---- */

static const char *const built_in[] = {"S13",  "S13m2", "LL13",  "LL13s", "LL14",  "HT14",
                                       "HT15", "FUN13", "FUN14", "BIT13", "INT13", "INT14"};

static void for_each_built_in(void (*compare)(const struct set *now, const struct set *before)) {
    for (size_t i = 0; i < COUNT(built_in); i++) {
        struct set now = set_with(built_in[i], "%s", ""),
                   before = set_with(built_in[i], "revision = 3");
        compare(&now, &before);
    }
}

static double product_bits(const struct set *set, basis primes) {
    double bits = 0;
    FOR_EACH_PRIME (i, primes)
        bits += log2((double)set->primes[i]);
    return bits;
}

static void compare_security(const struct set *now, const struct set *before) {
    assert_true(sets_share_ciphertexts(now, before));
    assert_true(now->verdict == SECURE && is_disputed(now) == is_disputed(before));
    double cap = fmax(safe_cap(now), set_log_modulus(before));
    for (unsigned i = 0; set_has_ladder(now) && i < set_depth(now); i++) {
        const struct rung *rung = &now->ladder.rungs[i];
        basis accmul = i + 1 == set_depth(now) ? now->ladder.accmul_aux : 0;
        assert_true(product_bits(now, rung->primes | rung->aux) <= cap);
        assert_true(product_bits(now, rung->primes | accmul) <= cap);
    }
}

TEST(built_in_sets_keep_their_ciphertexts_and_their_caps) {
    for_each_built_in(compare_security);
}

static void compare_precision(const struct set *now, const struct set *before) {
    if (!set_has_integers(now)) {
        check(predicted_bits(now) > predicted_bits(before) - 0.3, "%s loses bits", now->name);
        return;
    }
    assert_true(table_log2_failure(now) <= (strcmp(now->name, "INT14") ? -128 : -64));
    assert_true(error_weight(now, now->exit_level, 0, unit_deviation(before)) <= 1 + 1e-9);
}

TEST(built_in_sets_keep_their_bits_and_take_earlier_results) {
    for_each_built_in(compare_precision);
}

static double file_bytes(const struct set *set) {
    tutti_runtime *runtime = runtime_with(1, NULL);
    struct forecast forecast;
    assert_true(forecast_keys(&forecast, set, &runtime->plan, NULL, 0, &(struct fault){0}));
    tutti_runtime_free(runtime);
    return (double)forecast.file_bytes;
}

static void compare_files(const struct set *now, const struct set *before) {
    check(file_bytes(now) <= 1.25 * file_bytes(before), "%s has larger keys", now->name);
}

TEST(built_in_sets_keep_the_size_of_their_keys) {
    for_each_built_in(compare_files);
}

/* ---- Recipes ---- */

TEST(a_ladder_beyond_the_cap_is_insecure) {
    struct set within = set_with("LL13s", "ladder = 20, 20, 21, 21, 21, 22, 25"),
               beyond = set_with("LL13s", "ladder = 20, 20, 21, 21, 21, 30, 30");
    assert_int_equal(within.verdict, SECURE);
    assert_int_equal(beyond.verdict, INSECURE);
    assert_string_equal(within.name, "LL13s");
    assert_string_equal(beyond.name, "LL13s-edited");
}

TEST(slack_keeps_failures_negligible_with_every_share) {
    for (unsigned share = 1; share <= 16; share *= 2) {
        struct set set = set_with("BIT13", "share = %u", share);
        assert_true(table_log2_failure(&set) <= -128);
    }
}

TEST(much_slack_still_finds_a_ladder) {
    struct set set = set_with("LL13s", "slack = 16");
    assert_true(set_has_ladder(&set));
}

TEST(a_trace_gets_a_p_where_there_is_room) {
    struct set set = set_with("S13", "ladder = 18, 18, 18, 18, 72, 25\ndivide_factors = no");
    assert_true(predicted_bits(&set) > 3);
}

TEST(advice_names_the_ladder_that_replaces_boot) {
    struct set set = set_with("LL13s", "ladder = 19 x 6, 26");
    assert_mentions(weakest_setting(&set), "leave out any ladder");
}

/* Or a better search would change what a stored file means. */
TEST(a_stored_recipe_pins_the_ladder) {
    struct set found = set_with("HT14", "%s", ""), again;
    struct recipe recipe;
    assert_mentions(found.recipe, "divide_factors=no");
    assert_true(recipe_of_set(&recipe, &found, &(struct fault){0}));
    recipe_override(&recipe, FIELD_SLACK, "3");
    assert_true(recipe_resolve(&recipe, &again, &(struct fault){0}));
    assert_true(sets_are_equal(&found, &again));
    assert_memory_equal(found.primes, again.primes, sizeof found.primes);
    assert_mentions(set_with("tiny", "%s", "").recipe, "ladder=none");
}

/* Users' files have these ladders, and their digests cover the primes that each must get. */
TEST(stored_ladders_keep_their_primes) {
    static const struct {
        const char *set, *ladder;
        uint64_t digest;
    } stored[] = {
        {"S13", "ladder=20.94, 22.76, 23.76, 24.76, 30.76, 47.04", 0x25f815ac680a3040},
        {"LL13s", "ladder=20.00, 20.17, 20.67, 21.17, 21.67, 27.17, 20.03", 0x6c0c9f8fc8e76910},
        {"LL14", "ladder=38.39, 42.11, 42.61, 43.11, 43.61, 49.11, 49.05", 0x650afecaab7bbe72},
        {"HT14", "ladder=23.09, 24.02, 24.52, 25.02, 25.52, 60.19, 0.05\ndivide_factors=no",
         0x08748f14045a0b87},
        {"HT15", "ladder=43.42, 45.63, 46.13, 46.63, 47.13, 124.02, 75.03\ndivide_factors=no",
         0x81ba8f729414cdf2},
        {"INT14", "ladder=28.60, 29.75, 30.25, 30.75, 31.25, 77.37, 1.04\ndivide_factors=no",
         0x275c1d4342710f97},
    };
    for (size_t i = 0; i < COUNT(stored); i++) {
        struct set set = set_with(stored[i].set, "%s", stored[i].ladder);
        assert_int_equal(set_digest(&set), stored[i].digest);
    }
}

/* Their keys would otherwise share random streams. */
TEST(ladders_differ_in_their_hashes) {
    struct set sets[] = {set_with("tiny", "%s", ""), on_ladder(0, ""), on_ladder(1, ""),
                         on_ladder(0, "sine_gamma = 32"),
                         set_with("tiny", "ladder = 27, 28.5, 28, 27, 44")};
    for (size_t i = 0; i < COUNT(sets); i++)
        for (size_t k = 0; k < i; k++)
            assert_memory_not_equal(sets[i].hash, sets[k].hash, sizeof sets->hash);
}

TEST(a_ladder_that_cannot_be_is_refused_with_the_reason) {
    static const char *const cases[][2] = {
        {"ladder = 27, 28, 28", "5"},
        {"ladder = 27, 28, 3, 27, 45", "a layer spends 10 to"},
        {"ladder = 27, 28, 28, 27, 0", "too small a P"},
        {"ladder = 900 x 4, 30", "ladder"},
        {"ladder = fast", "ladder"},
        {"slack = -1", "slack"},
        {"sine_gamma = 100", "sine_gamma"},
        {"revision = 3\nladder = 27, 28.5, 28, 27, 45", "revision = 4"},
        {"divide_factors = no", "give the ladder too"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct recipe recipe = recipe_with("tiny", cases[i][0]);
        struct set set;
        struct fault fault;
        check(!recipe_resolve(&recipe, &set, &fault), "tiny takes\n%s", cases[i][0]);
        assert_mentions(fault.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packing_refreshes_on_a_ladder),
        cmocka_unit_test(few_slots_refresh_on_a_ladder_that_divides),
        cmocka_unit_test(batches_threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(shared_keys_and_cut_transforms_change_no_bit),
        cmocka_unit_test(the_sine_has_a_gamma_of_its_own),
        cmocka_unit_test(a_table_is_exact_on_a_ladder),
        cmocka_unit_test(built_in_sets_keep_their_ciphertexts_and_their_caps),
        cmocka_unit_test(built_in_sets_keep_their_bits_and_take_earlier_results),
        cmocka_unit_test(built_in_sets_keep_the_size_of_their_keys),
        cmocka_unit_test(a_ladder_beyond_the_cap_is_insecure),
        cmocka_unit_test(slack_keeps_failures_negligible_with_every_share),
        cmocka_unit_test(much_slack_still_finds_a_ladder),
        cmocka_unit_test(a_trace_gets_a_p_where_there_is_room),
        cmocka_unit_test(advice_names_the_ladder_that_replaces_boot),
        cmocka_unit_test(a_stored_recipe_pins_the_ladder),
        cmocka_unit_test(stored_ladders_keep_their_primes),
        cmocka_unit_test(ladders_differ_in_their_hashes),
        cmocka_unit_test(a_ladder_that_cannot_be_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
