/* Tables in a bootstrap, against arithmetic on integers and the functions themselves. */
#include "tests/runtime/circuits.h"
#include "tests/runtime/programs.h"

#include "runtime/params/exactness.h"
#include "runtime/params/tables.h"

#include <tutti/table.h>

enum { MOST_SLOTS = TINY_DEGREE / 2 };

#define BITS "modulus = 2\nseries = 1\ninput_weight = 2\nslots = 256"
#define REALS "series = 16\ngamma = 3\nharmonics = 1\nmult = 24\n"
/* What turns a set of TUTTI into one of the conventional bootstrap. */
#define CONVENTIONAL                                                                               \
    "scheme = conventional\nsubring = 1\nsparse_weight = 32\ns2c = 44\nboot = 38 x 9\nc2s = "      \
    "34\naux = 45 x 2\n"

static const tutti_set *set_of(const struct party *p) {
    return tutti_keys_set(p->keys);
}

static void draw_integers(const struct party *p, double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = (double)(random_word() % p->set.tables.modulus);
}

static tutti_table *random_table(const struct party *p, double *entries) {
    tutti_table *table;
    draw_integers(p, entries, p->set.tables.modulus);
    assert_done(tutti_table_create(set_of(p), entries, p->set.tables.modulus, &table, &error));
    return table;
}

/* Slots beyond `count` must be zero. */
static void assert_integers(const struct party *p, const tutti_ciphertext *x,
                            const double *expected, size_t count) {
    double found[MOST_SLOTS];
    assert_int_equal(tutti_ciphertext_count(x), count);
    assert_ok(tutti_decrypt(p->runtime, p->secret, x, found, p->set.slots, NULL));
    for (size_t i = 0; i < p->set.slots; i++)
        check(found[i] == (i < count ? fmod(expected[i], p->set.tables.modulus) : 0),
              "value %zu is %g modulo %u on %s", i, found[i], p->set.tables.modulus,
              set_title(&p->set).text);
}

/* x becomes table(y - 2x), again and again. */
static void assert_chain(const struct party *p, size_t count) {
    unsigned modulus = p->set.tables.modulus;
    double a[MOST_SLOTS], b[MOST_SLOTS], entries[MAX_MODULUS];
    draw_integers(p, a, count);
    draw_integers(p, b, count);
    tutti_ciphertext *x = encrypted_some(p, a, count), *y = encrypted_some(p, b, count);
    for (unsigned round = 0; round < 6; round++) {
        tutti_table *table = random_table(p, entries);
        assert_done(tutti_multiply_constant(p->runtime, p->keys, x, -2, x, &error));
        assert_done(tutti_add(p->runtime, p->keys, x, y, x, &error));
        assert_done(tutti_lookup(p->runtime, p->keys, table, x, x, &error));
        for (size_t i = 0; i < count; i++)
            a[i] = entries[(unsigned)(b[i] + 2 * (modulus - a[i])) % modulus];
        assert_integers(p, x, a, count);
        tutti_table_free(table);
    }
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

TEST(every_modulus_works_by_slots_and_by_powers) {
    static const unsigned slot_counts[] = {1, 4, MOST_SLOTS};
    for (unsigned bits = 1; bits <= 4; bits++)
        for (size_t i = 0; i < COUNT(slot_counts); i++) {
            struct party p =
                party_of(set_with("tinytables", "modulus = %u\nslots = %u\npowers = 29 x %u",
                                  1U << bits, slot_counts[i], bits + 1));
            assert_true(slot_counts[i] == 4 || (p.set.tables.depth > 0) == (slot_counts[i] > 1));
            assert_chain(&p, slot_counts[i]);
            assert_chain(&p, (slot_counts[i] + 2) / 3);
            party_free(&p);
        }
}

TEST(every_modulus_works_in_the_conventional_bootstrap) {
    for (unsigned bits = 1; bits <= 4; bits++) {
        unsigned slots = bits % 2 ? MOST_SLOTS : 4;
        struct party p = party_of(
            set_with("tinytables", CONVENTIONAL "modulus = %u\nslots = %u\npowers = 29 x %u",
                     1U << bits, slots, bits + 1));
        assert_chain(&p, slots);
        assert_chain(&p, (slots + 2) / 3);
        party_free(&p);
    }
}

static void assert_batch(const struct party *p) {
    enum { TABLES = 5 };
    double values[2][MOST_SLOTS], entries[TABLES][MAX_MODULUS], expected[MOST_SLOTS];
    tutti_ciphertext *inputs[2], *out[TABLES];
    const tutti_ciphertext *x[TABLES];
    tutti_table *tables[TABLES];
    for (size_t i = 0; i < 2; i++) {
        draw_integers(p, values[i], p->set.slots);
        inputs[i] = encrypted_some(p, values[i], p->set.slots);
    }
    for (size_t t = 0; t < TABLES; t++) {
        tables[t] = random_table(p, entries[t]);
        x[t] = inputs[t == 3];
        out[t] = empty_ciphertext();
    }
    assert_done(tutti_lookup_batch(p->runtime, p->keys, (const tutti_table *const *)tables, x, out,
                                   TABLES, &error));
    for (size_t t = 0; t < TABLES; t++) {
        for (size_t i = 0; i < p->set.slots; i++)
            expected[i] = entries[t][(size_t)values[t == 3][i]];
        assert_integers(p, out[t], expected, p->set.slots);
        tutti_table_free(tables[t]);
    }
    free_ciphertexts(inputs, 2);
    free_ciphertexts(out, TABLES);
}

TEST(one_input_takes_several_tables) {
    static const char *const changes[] = {"", "slots = 256\npowers = 29 x 4", BITS "\nshare = 2",
                                          BITS "\nshare = 8", CONVENTIONAL BITS "\npowers = 29"};
    for (size_t i = 0; i < COUNT(changes); i++) {
        struct party p = party_of(set_with("tinytables", "%s", changes[i]));
        assert_batch(&p);
        party_free(&p);
    }
}

TEST(each_value_may_have_its_own_table) {
    struct party p = party_of(set_with("tinytables", "slots = 4"));
    double values[] = {7, 0, 3}, entries[MAX_MODULUS];
    tutti_ciphertext *x = encrypted_some(&p, values, 3);
    tutti_table *parts[3], *table;
    for (size_t i = 0; i < 3; i++) {
        parts[i] = random_table(&p, entries);
        values[i] = entries[(size_t)values[i]];
    }
    assert_ok(
        tutti_table_for_each_value(set_of(&p), (const tutti_table *const *)parts, 3, &table, NULL));
    for (size_t i = 0; i < 3; i++)
        tutti_table_free(parts[i]);
    assert_done(tutti_lookup(p.runtime, p.keys, table, x, x, &error));
    assert_integers(&p, x, values, 3);
    assert_ok(tutti_encrypt(p.runtime, p.secret, values, 2, x, NULL));
    assert_refused(tutti_lookup(p.runtime, p.keys, table, x, x, &error), "tables for 3 values");
    tutti_table_free(table);
    tutti_ciphertext_free(x);
    party_free(&p);
}

TEST(weights_add_and_too_much_is_refused) {
    struct party p = party_of(set_with("tinytables", "slots = 4"));
    tutti_ciphertext *x = encrypted_some(&p, (double[]){1, 5, 7}, 3), *y = empty_ciphertext();
    assert_true(tutti_ciphertext_weight(x) < 1);
    assert_ok(tutti_bootstrap(p.runtime, p.keys, x, x, NULL));
    assert_near(tutti_ciphertext_weight(x), 1, 0.01);
    assert_done(tutti_multiply_constant(p.runtime, p.keys, x, 8e9 + 5, y, &error));
    assert_near(tutti_ciphertext_weight(y), 3, 0.01);
    assert_done(tutti_add_constant(p.runtime, p.keys, y, -17, y, &error));
    assert_integers(&p, y, (double[]){4, 24, 34}, 3);
    assert_refused(tutti_add(p.runtime, p.keys, x, y, y, &error), "a weight of 4");
    assert_refused(tutti_multiply_constant(p.runtime, p.keys, x, 4, y, &error), "a weight of 4");
    assert_refused(tutti_multiply_constant(p.runtime, p.keys, x, 0.5, y, &error), "whole number");
    assert_integers(&p, y, (double[]){4, 24, 34}, 3);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&p);
}

TEST(only_whole_numbers_in_range_are_encrypted_or_tabled) {
    struct party p = party_of(set_with("tinytables", "slots = 4"));
    struct set plain = set_with("tiny", "slots = 4"), other = set_with("tinytables", "slots = 2");
    tutti_ciphertext *x = encrypted_some(&p, (double[]){1}, 1);
    static const double wrong[] = {8, -1, 0.5, NAN, INFINITY};
    double entries[9] = {0};
    tutti_table *table;
    assert_refused(tutti_table_create(set_of(&p), entries, 9, &table, &error), "8 entries, not 9");
    assert_refused(tutti_table_create((tutti_set *)&plain, entries, 8, &table, &error),
                   "no tables");
    assert_refused(tutti_table_of_name(set_of(&p), "relu", &table, &error), "holds integers");
    assert_ok(tutti_table_create((tutti_set *)&other, entries, 8, &table, NULL));
    assert_refused(tutti_lookup(p.runtime, p.keys, table, x, x, &error), "another set");
    tutti_table_free(table);
    for (size_t i = 0; i < COUNT(wrong); i++) {
        entries[2] = wrong[i];
        assert_refused(tutti_table_create(set_of(&p), entries, 8, &table, &error), "takes 2 to");
        assert_int_equal(tutti_encrypt(p.runtime, p.secret, entries, 3, x, NULL), TUTTI_INVALID);
    }
    tutti_ciphertext_free(x);
    party_free(&p);
}

TEST(gates_run_on_integers_modulo_two) {
    struct party p = party_of(set_with("tinytables", BITS));
    assert_truth_tables(&p);
    assert_random_circuit(&p, 120, 1, 3);
    assert_random_circuit(&p, 120, 30, TUTTI_GATE_INPUTS);
    party_free(&p);
}

static double wave(double x, void *frequency) {
    return cos(*(double *)frequency * x);
}

static double relu(double x, void *context) {
    (void)context;
    return fmax(x, 0);
}

static void assert_function(const struct party *p, tutti_table *table,
                            double (*truth)(double, void *), void *context, double most_error) {
    double values[MOST_SLOTS] = {1, -1}, found[MOST_SLOTS];
    size_t count = p->set.slots - 1;
    random_values(values + 2, count - 2, -1, 1);
    tutti_ciphertext *x = encrypted_some(p, values, count);
    assert_done(tutti_lookup(p->runtime, p->keys, table, x, x, &error));
    assert_int_equal(tutti_ciphertext_levels(x), set_levels(&p->set));
    check(tutti_ciphertext_error(x) < 2 * most_error, "%g", tutti_ciphertext_error(x));
    decrypt_all(p, x, found);
    for (size_t i = 0; i <= count; i++)
        assert_near(found[i], i < count ? truth(values[i], context) : 0,
                    fmin(most_error, tutti_ciphertext_error(x)));
    tutti_ciphertext_free(x);
    tutti_table_free(table);
}

TEST(real_functions_keep_within_their_estimate) {
    struct set sets[] = {set_with("tiny", REALS "slots = 8"), set_with("FUN13", "slots = 128"),
                         set_with("tiny", REALS "slots = 256\npowers = 28 x 5"),
                         set_with("tiny", REALS CONVENTIONAL "slots = 256\npowers = 28 x 5")};
    for (size_t i = 0; i < COUNT(sets); i++) {
        struct party p = party_of(sets[i]);
        tutti_table *table;
        assert_done(tutti_table_of_name(set_of(&p), "relu", &table, &error));
        assert_function(&p, table, relu, NULL, 0.035);
        assert_done(tutti_table_of_function(set_of(&p), wave, &(double){5}, &table, &error));
        assert_function(&p, table, wave, &(double){5}, 0.035);
        assert_refused(tutti_table_of_name(set_of(&p), "log", &table, &error), "no finite value");
        party_free(&p);
    }
}

TEST(the_compiler_fuses_activations) {
    struct set set = set_with("tiny", REALS "slots = 16");
    tutti_program *program = new_network((unsigned[]){16, 12, 8, 3}, 3);
    assert_done(compile_for(program, &set, &error));
    assert_int_equal(tutti_program_cost_of(program).bootstraps, 2);
    struct party p = party_for(program, 2);
    for (unsigned i = 0; i < 10; i++)
        assert_true(error_over_prediction(&p, program) < 1);
    party_free(&p);
    tutti_program_free(program);
}

static double lowest_bit(double m, void *context) {
    (void)context;
    return fmod(m, 2);
}

/* A table of small results is light, so a sum of many creeps up to the limit. */
TEST(sums_stop_at_the_sets_weight) {
    struct party p = party_of(set_with("tinytables", "slots = 1"));
    tutti_ciphertext *sum = encrypted(&p, &(double){1}, set_levels(&p.set)),
                     *step = empty_ciphertext();
    assert_ok(tutti_bootstrap(p.runtime, p.keys, sum, sum, NULL));
    tutti_table *table;
    assert_ok(tutti_table_of_function(tutti_keys_set(p.keys), lowest_bit, NULL, &table, NULL));
    assert_ok(tutti_lookup(p.runtime, p.keys, table, sum, step, NULL));
    double weight = tutti_ciphertext_weight(sum), each = tutti_ciphertext_weight(step);
    while (tutti_add(p.runtime, p.keys, sum, step, sum, NULL) == TUTTI_OK)
        weight += each;
    check(weight <= 1.002 * p.set.tables.weight && weight + each > p.set.tables.weight,
          "the sum stops at %g", weight);
    tutti_table_free(table);
    free_ciphertexts((tutti_ciphertext *[]){sum, step}, 2);
    party_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_modulus_works_by_slots_and_by_powers),
        cmocka_unit_test(every_modulus_works_in_the_conventional_bootstrap),
        cmocka_unit_test(one_input_takes_several_tables),
        cmocka_unit_test(each_value_may_have_its_own_table),
        cmocka_unit_test(weights_add_and_too_much_is_refused),
        cmocka_unit_test(only_whole_numbers_in_range_are_encrypted_or_tabled),
        cmocka_unit_test(gates_run_on_integers_modulo_two),
        cmocka_unit_test(real_functions_keep_within_their_estimate),
        cmocka_unit_test(the_compiler_fuses_activations),
        cmocka_unit_test(sums_stop_at_the_sets_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
