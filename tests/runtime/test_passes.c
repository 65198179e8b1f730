/* Each pass of the compiler by itself, the verifier, and running what they made. */
#include "tests/runtime/programs.h"

#include "runtime/compiler/binding.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"
#include "runtime/nodes/verify.h"

enum { SLOTS = 4, LONG = 10 };

static struct fault fault;

/* The sum of tanh(3 W (x + 1/2))^2, for an x that takes three ciphertexts. Term 7 is not needed. */
static tutti_program *small_network(void) {
    double weights[SLOTS * LONG];
    tutti_program *p = new_program();
    for (size_t i = 0; i < COUNT(weights); i++)
        weights[i] = i % 3 ? 0.0625 : -0.03125;
    tutti_node x = tutti_program_add_constant(p, tutti_program_input(p, LONG, -1, 0), 0.5);
    x = tutti_program_multiply_constant(p, tutti_program_matvec(p, weights, SLOTS, LONG, x), 3);
    x = tutti_program_function(p, "tanh", x, 0);
    tutti_node square = tutti_program_multiply(p, x, x);
    tutti_program_rotate(p, x, 1);
    tutti_program_output(p, tutti_program_sum(p, square));
    return p;
}

static struct set small_set(void) {
    return set_with("tiny64", "slots = %d\nmult = 39 x 3", SLOTS);
}

/* One pass at a time, with the verifier after each. */
static struct compilation compiled_up_to(tutti_program *p, enum pass_id last) {
    struct compilation c = {p,
                            &fault,
                            {SLOTS, SLOTS, 1},
                            {1e-3, 7, false, NULL},
                            .way = {32, 1.0 / 16, WANTED_IF_AS_DEEP}};
    struct estimator estimator;
    p->set = small_set();
    p->code.set = &p->set;
    assert_true(estimator_open(&estimator, &p->set, &fault) &&
                find_prices(&estimator, &c.prices, &fault));
    estimator_close(&estimator);
    for (enum pass_id id = 0; id <= last; id++)
        check(passes[id]->run(&c) && verify_nodes(&p->code, &fault), "%s: %s", passes[id]->name,
              fault.message);
    return c;
}

static void release(struct compilation *c) {
    compilation_free(c);
    tutti_program_free(c->program);
}

static size_t count_steps(const struct compilation *c, enum step_kind kind) {
    size_t count = 0;
    for (step_id id = 1; id < c->steps.all.count; id++)
        count += step_at(&c->steps, id)->kind == kind;
    return count;
}

static node_id first_node(const struct nodes *list, enum operation operation) {
    node_id id = 1;
    while (node_at(list, id)->operation != operation)
        assert_true(++id <= list->all.count);
    return id;
}

/* ---- The passes ---- */

TEST(prune_finds_what_the_outputs_need) {
    struct compilation c = compiled_up_to(small_network(), PASS_PRUNE);
    for (term_id id = 1; id <= 8; id++)
        assert_int_equal(term_at(c.program, id)->is_live, id != 7);
    release(&c);
}

TEST(lay_out_cuts_what_is_longer_than_the_slots) {
    struct compilation c = compiled_up_to(small_network(), PASS_LAY_OUT);
    const tutti_program *p = c.program;
    assert_true(p->rows == 1 && p->width == SLOTS);
    assert_int_equal(parts_of_term(p, term_at(p, 2)), 3);
    assert_true(!term_at(p, 3)->is_spread && term_at(p, 8)->is_spread);
    release(&c);
}

/* Rows need no rotations, and few of them would leave slots idle. */
TEST(lay_out_gives_more_rows_to_a_larger_batch) {
    struct compilation c = compiled_up_to(small_network(), PASS_LAY_OUT);
    c.layouts = (struct layouts){4096, 4096, 100000};
    assert_true(run_passes(&c, PASS_LAY_OUT, PASS_LAY_OUT));
    assert_int_equal(c.program->rows, 4096);
    c.layouts.batch = 20;
    assert_true(run_passes(&c, PASS_LAY_OUT, PASS_LAY_OUT));
    assert_in_range(c.program->width, 2, 128);
    release(&c);
}

/* The heaviest row has seven weights of 1/16 and three of -1/32. */
TEST(ranges_follow_by_interval_arithmetic) {
    struct compilation c = compiled_up_to(small_network(), PASS_RANGES);
    double reach = 3 * 0.5 * (7 / 16.0 + 3 / 32.0);
    assert_near(term_at(c.program, 4)->range.high, reach, 1e-12);
    assert_near(term_at(c.program, 8)->range.high, SLOTS * pow(tanh(reach), 2), 0.05);
    assert_true(term_at(c.program, 8)->range.low == 0 &&
                term_at(c.program, 5)->approximation.error < 1e-3);
    release(&c);
}

TEST(scale_folds_constants_into_matrices) {
    struct compilation c = compiled_up_to(small_network(), PASS_SCALE);
    assert_int_equal(count_steps(&c, STEP_MATRIX), 1);
    assert_int_equal(count_steps(&c, STEP_SCALE) + count_steps(&c, STEP_RAISE), 0);
    release(&c);
}

/* The matrix, the series and the square take five levels, of the set's three. */
TEST(place_bootstraps_the_sum_of_the_parts_and_not_each) {
    struct compilation c = compiled_up_to(small_network(), PASS_PLACE);
    assert_int_equal(c.refreshes, 2);
    for (step_id id = 1; id < c.steps.all.count; id++)
        assert_false(step_at(&c.steps, id)->kind == STEP_MATRIX &&
                     step_at(&c.steps, id)->refreshes);
    release(&c);
}

TEST(fold_gives_a_matrix_its_full_size_where_no_bootstrap_follows) {
    tutti_program *p = new_program();
    tutti_program_output(
        p, tutti_program_matvec(p, (double[]){60, 40}, 1, 2, tutti_program_input(p, 2, -1, 1)));
    struct compilation c = compiled_up_to(p, PASS_EMIT);
    assert_int_equal(count_steps(&c, STEP_RAISE), 1);
    for (node_id id = 1; id <= p->code.all.count; id++)
        assert_int_not_equal(node_at(&p->code, id)->operation, OP_MULTIPLY_WHOLE);
    assert_near(node_at(&p->code, first_node(&p->code, OP_TRANSFORMED))->matrix_use.factor, 1,
                1e-12);
    release(&c);
}

TEST(emit_and_bound_give_the_output_its_range_and_its_error) {
    struct compilation c = compiled_up_to(small_network(), PASS_BOUND);
    const struct facts *facts =
        &node_at(&c.program->code, first_node(&c.program->code, OP_COPY))->facts;
    assert_near(facts->values.range.high, term_at(c.program, 8)->range.high, 1e-12);
    assert_true(facts->count == 1 && facts->bootstraps == 2);
    assert_true(c.program->outputs.all.at->error > term_at(c.program, 5)->approximation.error);
    assert_true(c.program->outputs.all.at->error < 0.02);
    release(&c);
}

TEST(order_makes_neighbours_of_bootstraps_that_are_ready_together) {
    tutti_program *p = new_program();
    for (unsigned chain = 0; chain < 2; chain++) {
        tutti_node x = tutti_program_input(p, SLOTS, -1, 1);
        for (unsigned i = 0; i < 4; i++)
            x = tutti_program_multiply(p, x, x);
        tutti_program_output(p, x);
    }
    struct compilation c = compiled_up_to(p, PASS_VERIFY);
    assert_int_equal(node_at(&p->code, first_node(&p->code, OP_BOOTSTRAP) + 1)->operation,
                     OP_BOOTSTRAP);
    release(&c);
}

/* ---- The verifier ---- */

#define assert_invalid(code, kind, change, cause)                                                  \
    do {                                                                                           \
        struct node *node = node_at(code, first_node(code, kind)), kept = *node;                   \
        change;                                                                                    \
        assert_false(verify_nodes(code, &fault));                                                  \
        assert_mentions(fault.message, cause);                                                     \
        *node = kept;                                                                              \
    } while (0)

TEST(the_verifier_names_what_is_wrong) {
    struct compilation c = compiled_up_to(small_network(), PASS_VERIFY);
    const struct nodes *code = &c.program->code;
    assert_invalid(code, OP_ADD, node->inputs[1] = 9999, "earlier nodes");
    assert_invalid(code, OP_ADD, node->inputs[1] = 1, "out of range");
    assert_invalid(code, OP_ADD, node->operation = OP_SEND, "no kind that programs have");
    assert_invalid(code, OP_ADD, node->constant.beyond = 1, "does not take");
    assert_invalid(code, OP_ADD, node->is_output = true, "only a copy");
    assert_invalid(code, OP_ADD_CONSTANT, node->constant.live.re = node->constant.beyond = 1e300,
                   "at most");
    assert_invalid(code, OP_SERIES, node->level++, "a polynomial");
    assert_invalid(code, OP_DIAGONALS, node->matrix_use.factor = 1e300, "out of range");
    assert_invalid(code, OP_BOOTSTRAP, node->inputs[0] = 1, "a bootstrap");
    assert_invalid(code, OP_ADD_ROTATED, node->steps = SLOTS, "out of range");
    assert_invalid(code, OP_STATED, node->remark.range.low = NAN, "a stated range");
    assert_invalid(code, OP_MULTIPLY, node->facts.values.bias /= 2,
                   "not those that its rule gives");
    c.keys = &(struct key_needs){.bootstrap = true};
    assert_false(run_passes(&c, PASS_VERIFY, PASS_VERIFY));
    assert_mentions(fault.message, "keys that it does not ask for");
    release(&c);
}

TEST(the_verifier_checks_a_band_against_its_matrix) {
    tutti_program *p = new_program();
    const double weights[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    tutti_program_output(p,
                         tutti_program_matvec(p, weights, 3, 3, tutti_program_input(p, 3, -1, 1)));
    struct compilation c = compiled_up_to(p, PASS_VERIFY);
    assert_invalid(&p->code, OP_MATRIX, node->diagonals = 1 << 20, "a matrix product");
    release(&c);
}

/* ---- Running ---- */

static tutti_program *compiled_network(void) {
    struct set set = small_set();
    tutti_program *p = small_network();
    tutti_compile_options options = {.set = (const tutti_set *)&set};
    assert_refused(tutti_program_compile(p, &options, &error), "it has 10 values");
    options.cuts_inputs = true;
    assert_done(tutti_program_compile(p, &options, &error));
    return p;
}

TEST(a_run_needs_nothing_but_the_code) {
    tutti_program *p = compiled_network();
    struct party party = party_for(p, 1);
    double inputs[LONG], truth, found;
    size_t terms = p->terms.count;
    draw_inputs(p, inputs);
    assert_ok(tutti_program_evaluate(p, inputs, &truth, NULL));
    p->terms.count = 0;
    run_encrypted(&party, p, inputs, &found);
    p->terms.count = terms;
    assert_near(found, truth, p->outputs.all.at->error);
    party_free(&party);
    tutti_program_free(p);
}

TEST(other_keys_compose_the_rotations) {
    tutti_program *p = compiled_network();
    struct party party =
        party_with(p->set, runtime_with(1, NULL), 1, (struct rotations){(int64_t[]){1, 2}, 2});
    assert_true(error_over_prediction(&party, p) < 1);
    party_free(&party);
    tutti_program_free(p);
}

TEST(a_noisy_input_adds_to_the_error) {
    struct set set = small_set();
    struct nodes list = {.set = &set, .fault = &fault};
    tutti_program *p = new_program();
    tutti_program_output(p,
                         tutti_program_multiply_constant(p, tutti_program_input(p, 1, -1, 1), 3));
    assert_done(compile_for(p, &set, &error));
    tutti_ciphertext noisy = {
        .facts = fresh_facts(&set, 1, set.exit_level, true, (struct range){-1, 1})};
    noisy.facts.values.bias = 0.01;
    bind_program(p, (struct binding){.inputs = &(const tutti_ciphertext *){&noisy}}, &list);
    assert_near(worst_error(&set, &node_at(&list, first_node(&list, OP_COPY))->facts.values, 1),
                0.03, 1e-6);
    nodes_free(&list);
    tutti_program_free(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prune_finds_what_the_outputs_need),
        cmocka_unit_test(lay_out_cuts_what_is_longer_than_the_slots),
        cmocka_unit_test(lay_out_gives_more_rows_to_a_larger_batch),
        cmocka_unit_test(ranges_follow_by_interval_arithmetic),
        cmocka_unit_test(scale_folds_constants_into_matrices),
        cmocka_unit_test(place_bootstraps_the_sum_of_the_parts_and_not_each),
        cmocka_unit_test(fold_gives_a_matrix_its_full_size_where_no_bootstrap_follows),
        cmocka_unit_test(emit_and_bound_give_the_output_its_range_and_its_error),
        cmocka_unit_test(order_makes_neighbours_of_bootstraps_that_are_ready_together),
        cmocka_unit_test(the_verifier_names_what_is_wrong),
        cmocka_unit_test(the_verifier_checks_a_band_against_its_matrix),
        cmocka_unit_test(a_run_needs_nothing_but_the_code),
        cmocka_unit_test(other_keys_compose_the_rotations),
        cmocka_unit_test(a_noisy_input_adds_to_the_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
