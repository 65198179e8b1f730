/* Programs that are fitted to samples, and vectors that span many ciphertexts. The truth is
 * schoolbook arithmetic. */
#include "tests/runtime/programs.h"

#include <tutti/batch.h>

static tutti_program *fitted(tutti_program *p, const double *samples, size_t count,
                             tutti_compile_options options) {
    assert_done(tutti_program_fit(p, samples, count, NULL, &error));
    assert_done(tutti_program_compile(p, &options, &error));
    return p;
}

/* Returns the number of rows that are refused. */
static size_t run_rows(const tutti_program *p, const double *table, size_t rows, size_t columns,
                       double *found, size_t capacity) {
    struct party party = party_for(p, 1);
    tutti_batch *inputs, *results;
    uint8_t *refusals = test_calloc(rows, 1);
    size_t refused = 0;
    assert_done(
        tutti_batch_encrypt(party.runtime, party.secret, p, table, rows, columns, &inputs, &error));
    assert_done(tutti_batch_run(party.runtime, party.keys, p, inputs, &results, &error));
    tutti_status status =
        tutti_batch_decrypt(party.runtime, party.secret, results, found, capacity, refusals, NULL);
    for (size_t i = 0; i < rows; i++)
        refused += refusals[i] != 0;
    assert_int_equal(status, refused ? TUTTI_UNRELIABLE : TUTTI_OK);
    test_free(refusals);
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    party_free(&party);
    return refused;
}

static tutti_program *linear_model(const double *weights, size_t rows, size_t columns) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, columns, -INFINITY, INFINITY);
    tutti_program_output(p, tutti_program_matvec(p, weights, rows, columns, x));
    return p;
}

static double dot(const double *x, const double *y, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += x[i] * y[i];
    return sum;
}

TEST(features_and_targets_of_any_size_keep_their_bits) {
    enum { ROWS = 200, BITS = 10 };
    const double weights[2][3] = {{1e-2, 5e4, 1e7}, {1e-10, -0.01, 3}}, spreads[] = {2e5, 0.03};
    double table[ROWS][3], found[ROWS][2], errors[2];
    for (size_t i = 0; i < ROWS; i++) {
        table[i][0] = uniform(1.7e9, 1.71e9);
        table[i][1] = uniform(0, 2);
        table[i][2] = uniform(-2e-3, 2e-3);
    }
    tutti_program *p = fitted(linear_model(*weights, 2, 3), *table, ROWS,
                              (tutti_compile_options){.bits = BITS, .batch = ROWS});
    assert_true(tutti_program_validity_of(p).is_proved);
    assert_int_equal(run_rows(p, *table, ROWS, 3, *found, 2 * (size_t)ROWS), 0);
    tutti_program_output_errors(p, errors);
    for (size_t k = 0; k < 2; k++) {
        assert_true(errors[k] < ldexp(12 * spreads[k], -BITS));
        for (size_t i = 0; i < ROWS; i++)
            assert_true(fabs(found[i][k] - dot(weights[k], table[i], 3)) <= errors[k]);
    }
    tutti_program_free(p);
}

/* Pareto features have tails that no fixed margin covers. */
TEST(margins_follow_the_rate_of_refusals) {
    enum { SAMPLES = 2000, TRIED = 20000, COLUMNS = 20 };
    static double table[SAMPLES + TRIED][COLUMNS];
    const double weights[COLUMNS] = {1, -1, 0.5}, rates[] = {0.02, 0.005};
    for (size_t i = 0; i < SAMPLES + TRIED; i++)
        for (size_t k = 0; k < COLUMNS; k++)
            table[i][k] = ldexp(pow(uniform(1e-300, 1), -0.2), (int)k);
    for (size_t k = 0; k < COUNT(rates); k++) {
        tutti_program *p = linear_model(weights, 1, COLUMNS);
        assert_done(tutti_program_fit(p, *table, SAMPLES,
                                      &(tutti_fit_options){.refusals = rates[k]}, &error));
        assert_done(tutti_program_compile(p, &(tutti_compile_options){.bits = 8}, &error));
        double refused = 0;
        for (size_t i = SAMPLES; i < SAMPLES + TRIED; i++)
            refused += tutti_program_check_inputs(p, table[i], NULL) != TUTTI_OK;
        assert_true(tutti_program_validity_of(p).refusals == rates[k]);
        check(refused / TRIED <= rates[k] && refused / TRIED > rates[k] / 20, "%g rows", refused);
        tutti_program_free(p);
    }
}

TEST(a_classifier_keeps_its_agreement) {
    enum { SAMPLES = 1000, ROWS = 4000 };
    static double table[SAMPLES + ROWS][4], found[ROWS][3];
    double weights[3][4];
    size_t flips = 0;
    random_values(*weights, 12, -1, 1);
    random_values(*table, 4 * COUNT(table), -1, 1);
    tutti_program *p = fitted(linear_model(*weights, 3, 4), *table, SAMPLES,
                              (tutti_compile_options){.batch = ROWS, .agreement = 0.999});
    assert_int_equal(run_rows(p, table[SAMPLES], ROWS, 4, *found, 3 * (size_t)ROWS), 0);
    for (size_t i = 0; i < ROWS; i++) {
        const double *row = table[SAMPLES + i];
        size_t clear = 0, encrypted = 0;
        for (size_t k = 1; k < 3; k++) {
            clear = dot(weights[k], row, 4) > dot(weights[clear], row, 4) ? k : clear;
            encrypted = found[i][k] > found[i][encrypted] ? k : encrypted;
        }
        flips += clear != encrypted;
    }
    assert_true(flips <= ROWS / 1000);
    tutti_program_free(p);
}

enum { LONG = 70001 };
static double columns[4][LONG];

TEST(the_mean_and_variance_of_a_long_vector) {
    double found[2], errors[2], mean = 0, variance = 0;
    random_values(*columns, 4 * (size_t)LONG, 10, 14);
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, LONG, -INFINITY, INFINITY);
    x = tutti_program_subtract(p, x, tutti_program_output(p, tutti_program_mean(p, x)));
    tutti_program_output(p, tutti_program_mean(p, tutti_program_multiply(p, x, x)));
    fitted(p, *columns, 3, (tutti_compile_options){.bits = 12});
    assert_int_equal(run_rows(p, columns[3], 1, LONG, found, 2), 0);
    tutti_program_output_errors(p, errors);
    for (size_t i = 0; i < LONG; i++)
        mean += columns[3][i] / LONG;
    for (size_t i = 0; i < LONG; i++)
        variance += pow(columns[3][i] - mean, 2) / LONG;
    assert_true(fabs(found[0] - mean) <= errors[0] && errors[0] < 1e-4);
    assert_true(fabs(found[1] - variance) <= errors[1] && errors[1] < 1e-4);
    tutti_program_free(p);
}

/* A single value that wraps around leaves no trace in the other slots. */
TEST(a_sum_far_beyond_the_samples_is_right_or_refused) {
    enum { LENGTH = 16 };
    struct set set = set_with("tiny64", "slots = %d\nmult = 39", LENGTH);
    const tutti_compile_options all[] = {{.set = (const tutti_set *)&set}, {.bits = 24}};
    double samples[100][LENGTH], row[LENGTH], found, bound;
    random_values(*samples, sizeof samples / sizeof **samples, -1, 1);
    for (size_t k = 0; k < COUNT(all); k++) {
        tutti_program *p = new_program();
        tutti_node x = tutti_program_input(p, LENGTH, -200, 200);
        tutti_program_output(p, tutti_program_dot(p, x, x));
        fitted(p, *samples, COUNT(samples), all[k]);
        tutti_program_output_errors(p, &bound);
        for (int power = 1; power <= 13; power++) {
            double size = pow(1.5, power);
            for (size_t i = 0; i < LENGTH; i++)
                row[i] = size;
            assert_true(run_rows(p, row, 1, LENGTH, &found, 1) ||
                        fabs(found - LENGTH * size * size) <= bound);
        }
        tutti_program_free(p);
    }
}

/* Without folding, each column would take a diagonal. */
TEST(a_few_long_rows_take_little_memory) {
    double found[3], errors[3];
    random_values(*columns, 4 * (size_t)LONG, -1, 1);
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, LONG, -1, 1);
    tutti_program_output(p, tutti_program_matvec(p, *columns, 3, LONG, x));
    assert_done(tutti_program_compile(p, &(tutti_compile_options){.bits = 12}, &error));
    assert_true(tutti_program_cost_of(p).memory_bytes < 100 << 20);
    assert_int_equal(run_rows(p, columns[3], 1, LONG, found, 3), 0);
    tutti_program_output_errors(p, errors);
    for (size_t k = 0; k < 3; k++)
        assert_true(fabs(found[k] - dot(columns[k], columns[3], LONG)) <= errors[k] &&
                    errors[k] < 1);
    tutti_program_free(p);
}

TEST(bad_requests_are_refused) {
    const double weight = 1, samples[] = {1, 2, NAN};
    tutti_program *p = linear_model(&weight, 1, 1);
    assert_refused(tutti_program_fit(p, samples, 0, NULL, &error), "sample");
    assert_refused(tutti_program_fit(p, samples, 3, NULL, &error), "sample 2");
    assert_refused(tutti_program_fit(p, samples, 2, &(tutti_fit_options){.refusals = 0.7}, &error),
                   "0.7");
    assert_refused(tutti_program_compile(p, &(tutti_compile_options){.agreement = 0.99}, &error),
                   "samples");
    assert_refused(tutti_program_name_columns(p, (const char *[]){"a", "b"}, 2, &error), "2");
    assert_int_equal(tutti_program_input(p, TUTTI_MAX_LENGTH + 1, 0, 1), 0);
    assert_refused(tutti_program_check(p, &error), "16777216");
    tutti_program_free(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(features_and_targets_of_any_size_keep_their_bits),
        cmocka_unit_test(margins_follow_the_rate_of_refusals),
        cmocka_unit_test(a_classifier_keeps_its_agreement),
        cmocka_unit_test(the_mean_and_variance_of_a_long_vector),
        cmocka_unit_test(a_sum_far_beyond_the_samples_is_right_or_refused),
        cmocka_unit_test(a_few_long_rows_take_little_memory),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
