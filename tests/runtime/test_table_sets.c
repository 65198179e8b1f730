/* Real tables by powers, on the sets that batches take. */
#include "tests/runtime/programs.h"

#include "runtime/params/security.h"
#include "runtime/sizing/table_sets.h"

#include <tutti/table.h>

#define TINY_POWERS "series = 15\ngamma = 3\nharmonics = 1\nmult = 24\npowers = 26 x 4\n"

static double relu(double x) {
    return fmax(x, 0);
}

static tutti_table *named_table(const struct party *p, const char *name) {
    tutti_table *table;
    assert_done(tutti_table_of_name(tutti_keys_set(p->keys), name, &table, &error));
    return table;
}

TEST(every_candidate_is_secure_and_has_two_levels) {
    static const unsigned harmonics[] = {15, 31, 63};
    struct set set;
    for (unsigned slots = 256; slots <= 16384; slots *= 2) {
        unsigned count = slots == 16384 ? 2 : COUNT(harmonics);
        for (unsigned i = 0; i < count; i++) {
            assert_true(table_set(&set, slots, i));
            assert_true(set.verdict == SECURE && !is_disputed(&set) && set_is_narrow(&set));
            assert_true(set.slots == slots && set_levels(&set) == 2 && set.tables.depth > 0);
            assert_int_equal(set.tables.degree, harmonics[i]);
        }
        assert_false(table_set(&set, slots, count));
    }
    assert_false(table_set(&set, 128, 0) || table_set(&set, 3000, 0) || table_set(&set, 32768, 0));
}

/* A batch relies on this: a row that has left its ranges must not spoil the others. */
TEST(far_inputs_wrap_around_and_spare_the_other_slots) {
    static double values[MOST_VALUES], found[MOST_VALUES];
    struct set set;
    assert_true(table_set(&set, MOST_VALUES, 0));
    struct party p = party_of(set);
    tutti_table *table = named_table(&p, "relu");
    tutti_ciphertext *x = empty_ciphertext();
    for (size_t i = 0; i < set.slots; i++)
        values[i] = uniform(-1, 1) * (i % 4 ? 500 : 1);
    assert_done(tutti_encrypt_within(p.runtime, p.secret, values, set.slots, -500, 500, x, &error));
    assert_done(tutti_ciphertext_state_range(x, -1, 1, &error));
    assert_done(tutti_lookup(p.runtime, p.keys, table, x, x, &error));
    decrypt_all(&p, x, found);
    double squares = 0;
    for (size_t i = 0; i < set.slots; i++) {
        double wrapped = remainder(values[i], 3);
        if (fabs(wrapped) <= 1)
            assert_near(found[i], relu(wrapped), 0.014);
        assert_near(found[i], 0.5, 0.65);
        squares += i % 4 ? 0 : pow(found[i] - relu(values[i]), 2);
    }
    check(sqrt(squares * 4 / set.slots) < 0x1p-9, "%g", sqrt(squares * 4 / set.slots));
    tutti_ciphertext_free(x);
    tutti_table_free(table);
    party_free(&p);
}

/* The deviation of the results at one point, over the one that was estimated. */
static double noise_over_estimate(const struct party *p, const char *name, double point) {
    double values[TINY_DEGREE / 2], sum = 0, squares = 0, count = p->set.slots;
    for (size_t i = 0; i < p->set.slots; i++)
        values[i] = point;
    tutti_table *table = named_table(p, name);
    tutti_ciphertext *x = encrypted(p, values, 0);
    assert_done(tutti_lookup(p->runtime, p->keys, table, x, x, &error));
    decrypt_all(p, x, values);
    for (size_t i = 0; i < p->set.slots; i++)
        sum += values[i], squares += values[i] * values[i];
    double ratio = sqrt(squares / count - pow(sum / count, 2)) / x->facts.values.deviation;
    tutti_ciphertext_free(x);
    tutti_table_free(table);
    return ratio;
}

TEST(noise_is_as_estimated_where_the_series_is_steepest) {
    static const char *const variants[] = {"", "accmul = 24"};
    for (size_t i = 0; i < COUNT(variants); i++) {
        struct party p = party_of(set_with("tiny", TINY_POWERS "slots = 256\n%s", variants[i]));
        assert_near(log2(noise_over_estimate(&p, "sign", 0)), 0, 0.6);
        assert_near(log2(noise_over_estimate(&p, "exp", 1)), 0, 0.6);
        party_free(&p);
    }
}

TEST(a_prime_for_accmul_serves_every_layout) {
    static const char *const layouts[] = {"slots = 1",
                                          "slots = 2\ngroups = 4",
                                          "slots = 8",
                                          "slots = 32",
                                          "slots = 256\nshare = 1",
                                          "slots = 128",
                                          "slots = 256\naux = 20 x 3"};
    for (size_t i = 0; i < COUNT(layouts); i++) {
        double values[TINY_DEGREE / 2];
        struct party p = party_of(set_with("tiny", TINY_POWERS "accmul = 30\n%s", layouts[i]));
        tutti_table *table = named_table(&p, "tanh");
        tutti_ciphertext *x = encrypted_random(&p, values, 0);
        assert_done(tutti_lookup(p.runtime, p.keys, table, x, x, &error));
        for (size_t k = 0; k < p.set.slots; k++)
            values[k] = tanh(values[k]);
        double worst = exp2(-precision_of(&p, x, values));
        check(worst < fmin(tutti_ciphertext_error(x), 0.01), "%g with %s", worst, layouts[i]);
        tutti_ciphertext_free(x);
        tutti_table_free(table);
        party_free(&p);
    }
}

TEST(a_prime_for_accmul_needs_tables_and_room_in_a_division) {
    struct recipe sine = recipe_with("tiny", "accmul = 30"),
                  crowded = recipe_with("tiny", TINY_POWERS "accmul = 30\naux = 20 x 7");
    struct fault fault;
    assert_false(recipe_resolve(&sine, &(struct set){0}, &fault));
    assert_mentions(fault.message, "give a series too");
    assert_false(recipe_resolve(&crowded, &(struct set){0}, &fault));
    assert_mentions(fault.message, "give 1 to 6 widths");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_candidate_is_secure_and_has_two_levels),
        cmocka_unit_test(far_inputs_wrap_around_and_spare_the_other_slots),
        cmocka_unit_test(noise_is_as_estimated_where_the_series_is_steepest),
        cmocka_unit_test(a_prime_for_accmul_serves_every_layout),
        cmocka_unit_test(a_prime_for_accmul_needs_tables_and_room_in_a_division),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
