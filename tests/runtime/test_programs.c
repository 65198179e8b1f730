/* What the compiler makes of a program, and what it refuses. */
#include "tests/runtime/programs.h"

#include "runtime/compiler/binding.h"
#include "runtime/routines/excerpt.h"

enum { SLOTS = 8 };

static struct set small_set(void) {
    return set_with("tiny64", "slots = %d", SLOTS);
}

static tutti_program *compiled(tutti_program *p, tutti_node output) {
    struct set set = small_set();
    tutti_program_output(p, output);
    assert_done(compile_for(p, &set, &error));
    return p;
}

static tutti_node squared(tutti_program *p, tutti_node x, unsigned times) {
    while (times--)
        x = tutti_program_add_constant(p, tutti_program_multiply(p, x, x), -0.5);
    return x;
}

static size_t count_nodes(const tutti_program *p, enum operation operation, size_t *excerpts) {
    struct nodes list = {.set = &p->set, .fault = &(struct fault){0}};
    size_t count = 0;
    bind_program(p, (struct binding){0}, &list);
    for (size_t i = 0; i < list.all.count; i++)
        count += list.all.at[i].operation == operation;
    struct excerpt e = excerpts_of(&list);
    while (excerpts && next_excerpt(&e))
        *excerpts += last_node(&e.part)->operation == operation;
    nodes_free(&e.part);
    nodes_free(&list);
    return count;
}

TEST(the_clear_run_is_the_schoolbooks) {
    const double matrix[] = {1, 2, 3, 4, 5, 6}, inputs[] = {1, -2, 3, 0.5};
    const double expected[] = {6, 12, -2, 3, 1, 3, 1, 14, 2.0 / 3, 0.5, -2.5, 2.5};
    double found[COUNT(expected)];
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, 3, -3, 3), y = tutti_program_input(p, 1, 0, 1);
    tutti_node turned = tutti_program_rotate(p, x, -5);
    tutti_program_output(p, tutti_program_matvec(p, matrix, 2, 3, x));
    tutti_program_output(
        p, tutti_program_concatenate(p, turned, tutti_program_slice(p, turned, 1, 2)));
    tutti_program_output(p, tutti_program_dot(p, x, x));
    tutti_program_output(p, tutti_program_mean(p, x));
    tutti_program_output(p, tutti_program_subtract(p, x, y));
    assert_done(tutti_program_evaluate(p, inputs, found, &error));
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_near(found[i], expected[i], 1e-12);
    tutti_program_free(p);
}

TEST(equal_subexpressions_are_one_and_unread_ones_none) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, SLOTS, -1, 1), y = tutti_program_input(p, SLOTS, -1, 1);
    assert_int_equal(tutti_program_multiply(p, x, y), tutti_program_multiply(p, y, x));
    assert_int_not_equal(tutti_program_subtract(p, x, y), tutti_program_subtract(p, y, x));
    compiled(p, tutti_program_add(p, squared(p, x, 2), squared(p, x, 2)));
    assert_int_equal(count_nodes(p, OP_MULTIPLY, NULL), 2);
    assert_int_equal(tutti_program_cost_of(p).bootstraps, 0);
    tutti_program_free(p);
}

TEST(bootstraps_are_fewest_and_share_a_pass) {
    tutti_program *p = new_program();
    tutti_node sum = 0;
    for (unsigned i = 0; i < 4; i++) {
        tutti_node x = squared(p, tutti_program_input(p, SLOTS, -1, 1), 6);
        sum = sum ? tutti_program_add(p, sum, x) : x;
    }
    size_t passes = 0;
    assert_int_equal(count_nodes(compiled(p, sum), OP_BOOTSTRAP, &passes), 4 * 2);
    assert_int_equal(passes, 2);
    struct party party = party_for(p, 2);
    assert_true(error_over_prediction(&party, p) < 1);
    party_free(&party);
    tutti_program_free(p);
}

TEST(scalings_fold_into_matrices) {
    double matrix[SLOTS * SLOTS];
    random_values(matrix, COUNT(matrix), -3, 3);
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, SLOTS, -1, 1);
    for (unsigned i = 0; i < 4; i++)
        x = tutti_program_multiply_constant(p, tutti_program_matvec(p, matrix, SLOTS, SLOTS, x),
                                            0.37);
    assert_int_equal(count_nodes(compiled(p, x), OP_MULTIPLY_CONSTANT, NULL), 0);
    assert_int_equal(tutti_program_cost_of(p).bootstraps, 1);
    tutti_program_free(p);
}

TEST(memory_follows_the_values_that_are_alive) {
    size_t bytes[2];
    for (unsigned i = 0; i < 2; i++) {
        tutti_program *p = new_program();
        compiled(p, squared(p, tutti_program_input(p, SLOTS, -1, 1), i ? 2000 : 20));
        bytes[i] = tutti_program_cost_of(p).memory_bytes;
        tutti_program_free(p);
    }
    assert_int_equal(bytes[0], bytes[1]);
}

static void assert_keeps(struct set set, tutti_program *p, tutti_node output, double error_bound) {
    tutti_port port;
    tutti_program_output(p, output);
    assert_done(compile_for(p, &set, &error));
    struct party party = party_for(p, 1);
    assert_true(tutti_program_output_port(p, 0, &port));
    check(port.error < error_bound, "an error of %g", port.error);
    assert_true(error_over_prediction(&party, p) < 1);
    party_free(&party);
    tutti_program_free(p);
}

static tutti_node mixed(tutti_program *p, double a, tutti_node x, double b, tutti_node y) {
    return tutti_program_add(p, tutti_program_multiply_constant(p, x, a),
                             tutti_program_multiply_constant(p, y, b));
}

TEST(constants_neither_drown_nor_overflow_their_operands) {
    const struct set sets[] = {set_with("tiny", "slots = %d\nmult = 24 x 3", SLOTS),
                               set_with("tiny", "slots = %d\nmult = 24", SLOTS)};
    const double steps[][2] = {{0.5, 0.5}, {1, 0.001}, {0.3, 0.7}, {1e-7, 1}};
    for (size_t i = 0; i < COUNT(sets) * COUNT(steps); i++) {
        double matrix[SLOTS * SLOTS];
        random_values(matrix, COUNT(matrix), -0.2, 0.2);
        tutti_program *p = new_program();
        tutti_node x = tutti_program_matvec(p, matrix, SLOTS, SLOTS,
                                            tutti_program_input(p, SLOTS, -1, 1)),
                   y = x;
        for (unsigned k = 0; k < (i % 2 ? 3 : 24); k++)
            y = mixed(p, steps[i / 2][0], y, steps[i / 2][1], x);
        assert_keeps(sets[i % 2], p, y, 0.1);
    }
}

TEST(a_function_that_is_constant_on_its_range_spends_no_level) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, SLOTS, -1, 1),
               dead = tutti_program_function(p, "relu", tutti_program_add_constant(p, x, -5), 0);
    compiled(p, squared(p, tutti_program_add(p, dead, x), 2));
    assert_int_equal(
        count_nodes(p, OP_MULTIPLY_CONSTANT, NULL) + count_nodes(p, OP_BOOTSTRAP, NULL), 0);
    struct party party = party_for(p, 1);
    assert_true(error_over_prediction(&party, p) < 1);
    party_free(&party);
    tutti_program_free(p);
}

TEST(a_maximum_of_values_that_are_equal_on_all_samples) {
    double samples[] = {1, -2, 0.5, 3};
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, 2, -3, 3), sum = tutti_program_sum(p, x),
               largest = tutti_program_maximum(p, tutti_program_concatenate(p, sum, sum), sum, 0);
    assert_done(tutti_program_fit_ranges(p, samples, 2, 100, &error));
    assert_keeps(small_set(), p, largest, 1.1);

    /* These are equal only on the samples, so the difference may not be taken for a constant. */
    p = new_program();
    x = tutti_program_input(p, 1, -3, 3);
    largest = tutti_program_maximum(p, x, tutti_program_input(p, 1, -3, 3), 0);
    assert_done(tutti_program_fit_ranges(p, (double[]){1, 1, -2, -2}, 2, 100, &error));
    assert_keeps(small_set(), p, largest, 0.6);
}

TEST(a_sign_leaves_the_unused_slots_clear) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_function(p, "sign", tutti_program_input(p, 2, -1, 1), 1e-5);
    assert_keeps(set_with("tiny", "slots = 64\nmult = 24 x 5\ngamma = 2^7%s", ""), p,
                 tutti_program_sum(p, x), 0.3);
}

TEST(a_result_that_the_last_level_cannot_hold) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, 1, 0, 30);
    assert_keeps(set_with("tiny", "slots = 1\nmult = %d", 24), p,
                 tutti_program_multiply_constant(p, tutti_program_multiply(p, x, x), 0.37), 1);
}

TEST(ranges_do_not_contradict_each_other) {
    struct set set = small_set();
    tutti_port port;
    tutti_program *p = new_program();
    tutti_node x = tutti_program_state_range(p, tutti_program_input(p, 1, -9, 9), -1, 1);
    assert_true(tutti_program_input_port(p, 0, &port) && port.high == 1);
    assert_refused(tutti_program_fit_ranges(p, (double[]){2}, 1, 0, &error), "outside its input");
    assert_done(tutti_program_fit_ranges(p, (double[]){0.5}, 1, 0, &error));
    x = tutti_program_multiply(p, x, tutti_program_input(p, SLOTS, 0, 1));
    tutti_program_output(p, tutti_program_state_range(p, x, 5, 6));
    assert_refused(compile_for(p, &set, &error), "never in the stated [5, 6]");
    tutti_program_free(p);
}

static void assert_built_badly(tutti_program *p, tutti_node result, const char *cause) {
    struct set set = small_set();
    assert_int_equal(result, 0);
    assert_refused(tutti_program_check(p, &error), cause);
    assert_refused(compile_for(p, &set, &error), cause);
    tutti_program_free(p);
}

static tutti_program *with_inputs_of_2_and_3(void) {
    tutti_program *p = new_program();
    tutti_program_input(p, 2, -1, 1);
    tutti_program_input(p, 3, -1, 1);
    return p;
}

TEST(bad_nodes_are_refused) {
    tutti_program *p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_add(p, 1, 3), "no cycles");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_add(p, 1, 2), "operands of 2 and 3 values");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_matvec(p, (double[]){1, 2}, 1, 2, 2), "2 columns");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_matvec(p, (double[]){1, NAN}, 1, 2, 1), "nan in row 0");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_slice(p, 2, 2, 2), "slices 2 values from 2 on");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_input(p, TUTTI_MAX_LENGTH + 1, 0, 1), "1 to 16777216");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_input(p, 1, 1, 0), "no range");
    p = with_inputs_of_2_and_3();
    assert_built_badly(p, tutti_program_add_plain(p, 1, NULL, 2), "NULL");
}

TEST(a_failed_compilation_names_its_node_and_may_be_repeated) {
    struct set set = small_set(), gates = set_with("tinygates", "%s", "");
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, SLOTS, -1, 1);
    assert_refused(compile_for(p, &set, &error), "no output");
    tutti_program_output(p, tutti_program_concatenate(p, x, x));
    assert_refused(compile_for(p, &set, &error), "node 2, a concatenation: it has 16 values");
    assert_refused(compile_for(p, &gates, &error), "gates");
    assert_refused(tutti_program_compile(p, NULL, &error), "a set, or");
    set = set_with("tiny", "slots = %d", 2 * SLOTS);
    assert_done(compile_for(p, &set, &error));
    assert_refused(compile_for(p, &set, &error), "compiled already");
    assert_int_equal(tutti_program_sum(p, x), 0);
    assert_ok(tutti_program_check(p, NULL));
    tutti_program_free(p);
}

TEST(other_keys_and_inputs_are_refused) {
    tutti_program *p = new_program(), *other = new_program();
    compiled(p, squared(p, tutti_program_rotate(p, tutti_program_input(p, SLOTS, -1, 1), 3), 3));
    compiled(other, tutti_program_input(other, SLOTS, -1, 1));
    struct party parties[] = {party_for(p, 1), party_for(other, 1),
                              party_of(set_with("tiny", "slots = %d", SLOTS)),
                              party_of(small_set())};
    const char *const causes[] = {"has 2 values", "bootstrap", "make keys for this",
                                  "no rotation by 3"};
    for (size_t i = 0; i < COUNT(parties); i++) {
        tutti_ciphertext *x = encrypted_some(&parties[i], (double[SLOTS]){0}, i ? SLOTS : 2);
        const tutti_ciphertext *in = x;
        assert_refused(
            tutti_program_run(parties[i].runtime, parties[i].keys, p, &in, 1, &x, 1, &error),
            causes[i]);
        tutti_ciphertext_free(x);
        party_free(&parties[i]);
    }
    tutti_program_free(p);
    tutti_program_free(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clear_run_is_the_schoolbooks),
        cmocka_unit_test(equal_subexpressions_are_one_and_unread_ones_none),
        cmocka_unit_test(bootstraps_are_fewest_and_share_a_pass),
        cmocka_unit_test(scalings_fold_into_matrices),
        cmocka_unit_test(memory_follows_the_values_that_are_alive),
        cmocka_unit_test(constants_neither_drown_nor_overflow_their_operands),
        cmocka_unit_test(a_function_that_is_constant_on_its_range_spends_no_level),
        cmocka_unit_test(a_maximum_of_values_that_are_equal_on_all_samples),
        cmocka_unit_test(a_sign_leaves_the_unused_slots_clear),
        cmocka_unit_test(a_result_that_the_last_level_cannot_hold),
        cmocka_unit_test(ranges_do_not_contradict_each_other),
        cmocka_unit_test(bad_nodes_are_refused),
        cmocka_unit_test(a_failed_compilation_names_its_node_and_may_be_repeated),
        cmocka_unit_test(other_keys_and_inputs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
