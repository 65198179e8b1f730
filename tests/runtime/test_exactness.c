/* Each step from the noise to the failure probability, against what is measured. */
#include "runtime/ckks/decryption.h"
#include "tests/runtime/programs.h"

#include "runtime/ckks/strength.h"
#include "runtime/ckks/table.h"
#include "runtime/params/exactness.h"
#include "runtime/params/tables.h"

#include <tutti/table.h>

enum { SLOTS = TINY_DEGREE / 2 };

/* Of tables that have only the least and the largest result, where the worst ones are. */
static double largest_result_error(const struct set *set, double input_error) {
    unsigned p = set->tables.modulus;
    double largest = 0, entries[MAX_MODULUS] = {0};
    for (unsigned pattern = 0; pattern < 1U << p; pattern += p == 16 ? 17 : 1) {
        double series = 0;
        for (unsigned m = 0; m < p; m++)
            entries[m] = (pattern >> m & 1) * (p - 1);
        for (unsigned k = 0; k <= set->tables.degree; k++)
            for (unsigned m = 0; m < p; m++)
                series += (k ? 2 : 1) * flattening(set, k) / p * entries[m] *
                          cos(2 * M_PI * k * (input_error - m) / p);
        largest = fmax(largest, fabs(series - entries[0]));
    }
    return largest;
}

TEST(errors_shrink_below_the_threshold_and_grow_above_it) {
    for (unsigned p = 2; p <= 16; p *= 2) {
        struct set set = set_with("tinytables", "modulus = %u\nslots = 1", p);
        double threshold = error_threshold(&set, 5);
        assert_near(largest_result_error(&set, 0), 0, 1e-12);
        assert_true(5 * largest_result_error(&set, threshold) <= threshold);
        assert_true(5 * largest_result_error(&set, 1.15 * threshold) > 1.15 * threshold);
    }
}

TEST(most_secrets_are_even_and_some_are_not) {
    enum { SECRETS = 200 };
    static const char *const names[] = {"tinytables", "INT13", "INT14", "BIT13"};
    tutti_runtime *runtime = runtime_with(1, NULL);
    for (size_t i = 0; i < COUNT(names); i++) {
        struct set set = set_with(names[i], "slots = 1");
        const struct ring *ring = runtime_ring(runtime, &set, &(struct fault){0});
        struct workbench bench;
        unsigned even = 0;
        assert_true(workbench_open(&bench, ring, ring->n * sizeof(double)));
        for (unsigned number = 0; number < SECRETS; number++) {
            struct seeds seeds = numbered_seeds(number);
            even += secret_is_even(ring, &set, &seeds, &bench);
        }
        assert_in_range(even, SECRETS * 8 / 10, SECRETS - 1);
        workbench_close(&bench);
    }
    tutti_runtime_free(runtime);
}

enum { ROUNDS = 600 };

/* Of one table and one input, whose results span the whole circle. */
static void measure_errors(const struct party *p, double errors[ROUNDS][SLOTS]) {
    static const double entries[] = {0, 7, 1, 6, 2, 5, 3, 4};
    double values[SLOTS] = {0};
    tutti_table *table;
    assert_ok(tutti_table_create(tutti_keys_set(p->keys), entries, 8, &table, NULL));
    for (size_t i = 0; i < p->set.slots; i++)
        values[i] = (double)(i % 8);
    for (size_t round = 0; round < ROUNDS; round++) {
        tutti_ciphertext *x = encrypted_some(p, values, p->set.slots);
        assert_ok(tutti_lookup(p->runtime, p->keys, table, x, x, NULL));
        assert_true(decrypt_values(party_ring(p), &p->set, &p->secret->secret,
                                   halves_of(party_ring(p), x->rows, x->facts.level),
                                   x->facts.level, errors[round], p->set.slots));
        for (size_t i = 0; i < p->set.slots; i++)
            errors[round][i] = remainder(errors[round][i] - entries[i % 8], 8);
        tutti_ciphertext_free(x);
    }
    tutti_table_free(table);
}

TEST(the_worst_slot_keeps_within_the_model_and_has_a_gaussian_tail) {
    static const char *const shapes[] = {"slots = 16\nboot = 19 x 3",
                                         "slots = 256\nboot = 22 x 3\npowers = 26 x 4"};
    static double errors[ROUNDS][SLOTS];
    for (size_t s = 0; s < COUNT(shapes); s++) {
        struct party p = party_of(set_with("tinytables", "%s", shapes[s]));
        double worst = 0, far = 0;
        measure_errors(&p, errors);
        for (size_t i = 0; i < p.set.slots; i++) {
            double variance = 0;
            for (size_t round = 0; round < ROUNDS; round++)
                variance += errors[round][i] * errors[round][i] / ROUNDS;
            for (size_t round = 0; round < ROUNDS; round++)
                far += fabs(errors[round][i]) > 3 * sqrt(variance);
            worst = fmax(worst, sqrt(variance));
        }
        assert_near(worst / unit_deviation(&p.set), 0.6, 0.4);
        assert_near(log2(far / ROUNDS / p.set.slots), log2_beyond(3), 0.7);
        party_free(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_shrink_below_the_threshold_and_grow_above_it),
        cmocka_unit_test(most_secrets_are_even_and_some_are_not),
        cmocka_unit_test(the_worst_slot_keeps_within_the_model_and_has_a_gaussian_tail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
