/* Batches, through the public calls, against formulas in the clear. */
#include "runtime/compiler/graph/terms.h"
#include "tests/runtime/programs.h"

#include <tutti/batch.h>

enum { COLUMNS = 3, RESULTS = 2 };

/* Of a row (x0, x1, y) in [-2, 2]^2 x [0, 1], the results are x y + shift. */
static tutti_program *new_product(double shift) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, 2, -2, 2), y = tutti_program_input(p, 1, 0, 1);
    tutti_program_output(p, tutti_program_add_constant(p, tutti_program_multiply(p, x, y), shift));
    struct set set = set_with("tiny64", "slots=16");
    assert_done(compile_for(p, &set, &error));
    return p;
}

TEST(rows_out_of_range_are_refused) {
    enum { ROWS = 9 };
    double rows[ROWS][COLUMNS], found[ROWS][RESULTS], errors[RESULTS];
    uint8_t refusals[ROWS];
    tutti_program *p = new_product(1);
    struct party party = party_for(p, 2);
    tutti_public_key *key;
    assert_done(tutti_public_key_create(party.runtime, party.secret, &key, &error));
    random_values(*rows, (size_t)ROWS * COLUMNS, 0, 1);
    rows[4][2] = -0.1;
    for (int is_public = 0; is_public < 2; is_public++) {
        tutti_batch *inputs, *results;
        assert_done(is_public ? tutti_batch_public_encrypt(party.runtime, key, p, *rows, ROWS,
                                                           COLUMNS, &inputs, &error)
                              : tutti_batch_encrypt(party.runtime, party.secret, p, *rows, ROWS,
                                                    COLUMNS, &inputs, &error));
        assert_done(tutti_batch_run(party.runtime, party.keys, p, inputs, &results, &error));
        assert_refused(tutti_batch_decrypt(party.runtime, party.secret, results, *found,
                                           (size_t)ROWS * RESULTS, refusals, &error),
                       "1 of 9 rows is refused: row 4, where a value is outside");
        tutti_batch_errors(results, errors);
        for (size_t r = 0; r < ROWS; r++)
            for (size_t i = 0; i < RESULTS; i++)
                if (r == 4)
                    assert_true(isnan(found[r][i]) && refusals[r] == TUTTI_REFUSED_INPUT);
                else
                    assert_near(found[r][i], rows[r][i] * rows[r][2] + 1, errors[i]);
        tutti_batch_free(inputs);
        tutti_batch_free(results);
    }
    tutti_public_key_free(key);
    party_free(&party);
    tutti_program_free(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
