/* The conventional bootstrap. test_circuits.c takes it to the largest overflow. */
#include "runtime/boot/prediction.h"
#include "runtime/params/security.h"
#include "runtime/sets/precision.h"
#include "runtime/sizing/choose.h"
#include "tests/runtime/bootstraps.h"

static const char *const yes_no[] = {"no", "yes"};

/* The ramp that the sine errs most on keeps 20.5 bits here. */
static const double tiny_fft_bits = 19.5;

TEST(it_refreshes_every_slot_count) {
    for (unsigned slots = 1; slots <= ALL_SLOTS; slots *= EXHAUSTIVE ? 2 : 16)
        for (unsigned is_complex = 0; is_complex < 2; is_complex++)
            assert_refreshes(
                set_with("tinyfft", "slots = %u\ncomplex = %s", slots, yes_no[is_complex]),
                tiny_fft_bits);
}

TEST(the_recipe_decides_the_factors_and_the_squarings) {
    static const struct {
        const char *changes;
        double bits;
    } shapes[] = {
        {"degree = 2^11\nc2s = 45\ncomplex = yes", 18.5},
        {"degree = 2^11\ns2c = 36 x 3\nc2s = 38 x 4", 18.5},
        {"harmonics = 1\nboot = 46 x 9\nsine_gamma = 2^10.5\nc2s = 44 x 2\ns2c = 48", 19},
        {"harmonics = 1\nboot = 40 x 8\nsine_gamma = 2^5", 7},
        {"sparse_weight = 64\nboot = 44 x 11", 19.5},
        {"base = 56\ns2c = 50 x 2\nmult = 44\nboot = 55 x 11\nc2s = 50 x 2\naux = 60 x 2\n"
         "sine_gamma = 2^9",
         30},
        {"base = 28\ns2c = 24 x 2\nmult = 20\nboot = 29 x 9\nc2s = 26 x 2\naux = 30 x 2\n"
         "gamma = 2^8\nsine_gamma = 2^4",
         7.5},
    };
    for (size_t i = 0; i < COUNT(shapes); i++)
        assert_refreshes(set_with("tinyfft", "%s", shapes[i].changes), shapes[i].bits);
}

TEST(batches_threads_and_instruction_sets_change_no_bit) {
    static const char *const shapes[] = {"complex = yes", "slots = 8"};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        assert_batches(set_with("tinyfft", "%s", shapes[i]));
        assert_one_digest(set_with("tinyfft", "%s", shapes[i]));
    }
}

/* Each change makes another step the noisiest. */
TEST(the_noise_of_each_step_is_predicted) {
    static const char *const changes[] = {"mult = 26\ngamma = 2^18",
                                          "s2c = 32",
                                          "digit_bits = 8\nbase = 38\ngamma = 2^7",
                                          "c2s = 32 x 2",
                                          "aux = 30, 48 x 2",
                                          "boot = 38 x 10",
                                          "boot = 44 x 9",
                                          "slots = 4\nboot = 36 x 10",
                                          "slots = 16\nc2s = 30 x 2"};
    for (size_t i = 0; i < COUNT(changes); i++) {
        struct party p = party_of(set_with("tinyfft", "complex = yes\n%s", changes[i]));
        double values[MOST_VALUES], found[MOST_VALUES], squares = 0;
        size_t count = set_values(&p.set), rounds = 1 + 256 / count;
        for (size_t round = 0; round < rounds; round++) {
            tutti_ciphertext *x = encrypted_random(&p, values, 0);
            assert_ok(tutti_bootstrap(p.runtime, p.keys, x, x, NULL));
            decrypt_all(&p, x, found);
            for (size_t k = 0; k < count; k++)
                squares += (found[k] - values[k]) * (found[k] - values[k]);
            tutti_ciphertext_free(x);
        }
        double off = log2(squares / (double)(rounds * count) / bootstrap_noise(&p.set).total) / 2;
        check(fabs(off) < 0.5, "with %s, the error is %.2f bits above the model's", changes[i],
              off);
        party_free(&p);
    }
}

TEST(the_built_in_sets_are_secure_and_keep_19_bits) {
    static const struct {
        const char *name;
        unsigned slots, levels;
        double cap, sparse_cap;
    } rows[] = {{"CV15", 16384, 4, 868, 162}, {"CV16", 32768, 15, 1746, 342}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct set set = set_with(rows[i].name, "complex = yes");
        assert_true(set.verdict == SECURE && !is_disputed(&set) && !set.dense_weight);
        assert_true(set.slots == rows[i].slots && set_levels(&set) == rows[i].levels);
        assert_true(set_log_modulus(&set) <= rows[i].cap && predicted_bits(&set) > 19.3);
        assert_near(assess_security(&set).sparse_cap, rows[i].sparse_cap, 0);
    }
    assert_int_equal(set_with("CV15", "mult = 36.4 x 5").verdict, INSECURE);
    assert_int_equal(set_with("CV15", "sparse_weight = 16").verdict, INSECURE);
    assert_int_equal(set_with("CV16", "sparse_weight = 128\nboot = 45 x 12").verdict, UNCHECKED);
}

TEST(fields_that_do_not_suit_it_are_refused) {
    static const char *const cases[][2] = {
        {"circuit = paper", "only the fast circuit"},
        {"revision = 3", "revision = 4"},
        {"boot = 43 x 8", "boot"},
        {"boot = 60 x 9", "61 bits"},
        {"c2s = 30 x 5", "c2s"},
        {"c2s = 60 x 2\naux = 60 x 2\nboot = 58 x 11\nbase = 30\nslots = 1", "60 bits"},
        {"subring = 2", "subring"},
        {"cosets = 2", "only the tutti scheme"},
        {"words = yes", "no such setting"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct recipe recipe = recipe_with("tinyfft", cases[i][0]);
        struct fault fault;
        check(!recipe_resolve(&recipe, &(struct set){0}, &fault), "%s is accepted", cases[i][0]);
        assert_mentions(fault.message, cases[i][1]);
    }
}

TEST(a_set_of_the_other_bootstrap_is_refused_with_one_that_fits) {
    static const char *const cases[][3] = {{"HT15", "scheme = conventional", "CV15"},
                                           {"S13", "scheme = conventional", "CV15"},
                                           {"CV15", "scheme = tutti", "S13"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct recipe recipe = recipe_with(cases[i][0], cases[i][1]);
        struct fault fault;
        assert_false(recipe_resolve(&recipe, &(struct set){0}, &fault));
        assert_mentions(fault.message, cases[i][2]);
    }
}

static enum scheme scheme_chosen(struct needs needs, size_t threads) {
    struct choosing *c = calloc(1, sizeof *c);
    *c = (struct choosing){needs, .threads = threads};
    assert_true(choose_sets(c, &(struct fault){0}));
    const struct set *set = &c->choices[0].set;
    assert_true(set->verdict == SECURE && assured_bits(set) >= needs.bits &&
                set_levels(set) >= needs.levels);
    enum scheme scheme = set->scheme;
    free(c);
    return scheme;
}

TEST(choose_takes_it_for_many_values_on_few_cores) {
    struct needs many = {8192, 1, .bits = 15};
    assert_int_equal(scheme_chosen((struct needs){32768, 8, .bits = 28}, 0), SCHEME_CONVENTIONAL);
    assert_int_equal(scheme_chosen((struct needs){16, 1, .bits = 6}, 0), SCHEME_TUTTI);
    if (!EXHAUSTIVE)
        return;
    assert_int_equal(scheme_chosen(many, 0), SCHEME_CONVENTIONAL);
    assert_int_equal(scheme_chosen(many, 192), SCHEME_TUTTI);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_refreshes_every_slot_count),
        cmocka_unit_test(the_recipe_decides_the_factors_and_the_squarings),
        cmocka_unit_test(batches_threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(the_noise_of_each_step_is_predicted),
        cmocka_unit_test(the_built_in_sets_are_secure_and_keep_19_bits),
        cmocka_unit_test(fields_that_do_not_suit_it_are_refused),
        cmocka_unit_test(a_set_of_the_other_bootstrap_is_refused_with_one_that_fits),
        cmocka_unit_test(choose_takes_it_for_many_values_on_few_cores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
