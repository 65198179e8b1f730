/* Every row is right or refused: random fitted programs in every layout, on rows like their samples
 * and on rows that are built to leave the ranges. The truth is the program before it was fitted. */
#include "tests/runtime/random_programs.h"

#include <tutti/batch.h>

enum {
    SAMPLES = 300,
    MOST_ROWS = 64,
    MOST_INPUTS = 3 * LONGEST_DRAWN,
    MOST_OUTPUTS = 2 * LONGEST_DRAWN
};

/* An alternation of usual rows and hostile ones. */
struct table {
    size_t rows, inputs, outputs;
    double values[MOST_ROWS * MOST_INPUTS], truth[MOST_ROWS * MOST_OUTPUTS];
};

struct outcome {
    unsigned programs, witnessed, shared, usual, usual_refused, hostile_refused, wrong, useful;
};

static size_t length_of_ports(const tutti_program *p,
                              __typeof__(tutti_program_input_port) *port_of) {
    size_t length = 0;
    tutti_port port;
    for (size_t i = 0; port_of(p, i, &port); i++)
        length += port.length;
    return length;
}

/* The features of a usual row move together, and those of a hostile one each go to an end. */
static void draw_row(double *row, size_t length, bool is_hostile) {
    double common = uniform(-0.85, 0.85);
    for (size_t i = 0; i < length; i++)
        row[i] = feature_of(i, is_hostile ? (below(2) ? 0.9 : -0.9)
                                          : (i % 2 ? common : -common) + uniform(-0.15, 0.15));
}

static tutti_program *fitted_program(unsigned steps, struct table *t) {
    static double samples[SAMPLES * MOST_INPUTS];
    tutti_program *p = random_program(steps, true);
    t->inputs = length_of_ports(p, tutti_program_input_port);
    t->outputs = length_of_ports(p, tutti_program_output_port);
    for (size_t i = 0; i < SAMPLES; i++)
        draw_row(samples + i * t->inputs, t->inputs, false);
    for (size_t i = 0; i < t->rows; i++) {
        draw_row(t->values + i * t->inputs, t->inputs, i % 2);
        assert_ok(
            tutti_program_evaluate(p, t->values + i * t->inputs, t->truth + i * t->outputs, NULL));
    }
    assert_done(tutti_program_fit(p, samples, SAMPLES, NULL, &error));
    return p;
}

static void run_table(const tutti_program *p, const struct table *t, double *found,
                      uint8_t *refusals) {
    struct party party = party_for(p, 1);
    tutti_batch *inputs, *results;
    assert_done(tutti_batch_encrypt(party.runtime, party.secret, p, t->values, t->rows, t->inputs,
                                    &inputs, &error));
    assert_done(tutti_batch_run(party.runtime, party.keys, p, inputs, &results, &error));
    tutti_status status = tutti_batch_decrypt(party.runtime, party.secret, results, found,
                                              t->rows * t->outputs, refusals, NULL);
    assert_true(status == TUTTI_OK || status == TUTTI_UNRELIABLE);
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    party_free(&party);
}

static void judge(const tutti_program *p, const struct table *t, struct outcome *o) {
    double found[MOST_ROWS * MOST_OUTPUTS], errors[MOST_OUTPUTS], worst = 0;
    uint8_t refusals[MOST_ROWS];
    tutti_program_validity validity = tutti_program_validity_of(p);
    tutti_port port;
    run_table(p, t, found, refusals);
    tutti_program_output_errors(p, errors);
    for (size_t r = 0; r < t->rows; r++) {
        *(r % 2 ? &o->hostile_refused : &o->usual_refused) += refusals[r] == TUTTI_REFUSED_RESULT;
        assert_false(validity.is_proved && refusals[r] == TUTTI_REFUSED_RESULT);
        for (size_t i = 0; !refusals[r] && i < t->outputs; i++)
            worst = fmax(worst, fabs(found[r * t->outputs + i] - t->truth[r * t->outputs + i]) /
                                    errors[i]);
    }
    assert_true(tutti_program_output_port(p, 0, &port));
    o->programs++;
    o->usual += (unsigned)t->rows / 2;
    o->witnessed += validity.has_witness;
    o->shared += tutti_program_rows(p) > 1;
    o->wrong += worst > 1;
    o->useful += port.error < (port.high - port.low) / 8;
}

static struct outcome try_programs(unsigned count, unsigned steps, size_t rows,
                                   tutti_compile_options options) {
    static struct table t;
    struct outcome o = {0};
    t.rows = rows;
    for (unsigned i = 0; i < count; i++) {
        tutti_program *p = fitted_program(2 + (unsigned)below(steps), &t);
        if (tutti_program_compile(p, &options, NULL) == TUTTI_OK)
            judge(p, &t, &o);
        tutti_program_free(p);
    }
    print_message("%u programs, %u with a witness, %u with shared runs, %u useful, %u wrong; "
                  "refused %u usual and %u hostile rows of %u\n",
                  o.programs, o.witnessed, o.shared, o.useful, o.wrong, o.usual_refused,
                  o.hostile_refused, o.usual);
    assert_true(o.programs >= count * 9 / 10 && o.useful >= count * 2 / 3);
    assert_int_equal(o.wrong, 0);
    assert_true(o.usual_refused <= o.usual / 100);
    return o;
}

static tutti_compile_options on(const struct set *set, size_t batch) {
    return (tutti_compile_options){(const tutti_set *)set, .cuts_inputs = true, batch};
}

TEST(one_row_with_polynomials_and_bootstraps) {
    struct set set = set_with("tiny64", "slots = 16\nmult = 39 x 5");
    struct outcome o = try_programs(60, 16, 8, on(&set, 1));
    assert_true(o.witnessed > 20 && o.hostile_refused > 20);
}

TEST(one_row_in_many_ciphertexts) {
    struct set set = set_with("tiny64", "slots = 4\nmult = 39 x 5");
    assert_true(try_programs(60, 12, 4, on(&set, 1)).witnessed > 15);
}

TEST(batches_on_proved_ranges) {
    struct set set = set_with("tiny64", "slots = 64\nmult = 39 x 7");
    for (size_t batch = 4; batch <= 64; batch *= 4)
        assert_true(try_programs(20, 10, 16, on(&set, batch)).shared > 15);
}

TEST(batches_with_tables) {
    struct set set = set_with(
        "tiny64",
        "slots = 64\nseries = 31\ngamma = 3\nharmonics = 1\nmult = 39 x 3\npowers = 44 x 5");
    for (size_t batch = 4; batch <= 64; batch *= 4) {
        struct outcome o = try_programs(20, 10, 24, on(&set, batch));
        assert_true(o.shared > 6 && o.hostile_refused > 10);
    }
}

TEST(chosen_sets) {
    try_programs(12, 5, 4, (tutti_compile_options){.bits = 6, true});
    assert_true(
        try_programs(12, 4, MOST_ROWS, (tutti_compile_options){.bits = 6, .batch = 100}).shared >
        9);
}

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_row_with_polynomials_and_bootstraps),
        cmocka_unit_test(one_row_in_many_ciphertexts),
        cmocka_unit_test(batches_on_proved_ranges),
        cmocka_unit_test(batches_with_tables),
        cmocka_unit_test(chosen_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
