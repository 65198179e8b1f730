/* Seeded random programs, deeper than their sets, against their runs in the clear. */
#include "tests/runtime/random_programs.h"

#include "runtime/compiler/passes/passes.h"
#include "runtime/nodes/verify.h"

enum { SLOTS = LONGEST_DRAWN, PROGRAMS = 200, ALLOWED_MISSES = 2 };

TEST(outputs_lie_within_their_predicted_errors) {
    const struct set sets[] = {
        set_with("tiny", "slots = %d\nbase = 30\nmult = 23 x 4\nboot = 29 x 4", SLOTS),
        set_with("tiny64", "slots = %d\nmult = 39 x 3", SLOTS),
        set_with("tiny64", "slots = %d\nmult = 39 x 6\ncircuit = paper", 2 * SLOTS)};
    unsigned misses = 0, useful = 0;
    for (unsigned i = 0; i < PROGRAMS; i++) {
        tutti_program *p = NULL;
        do {
            tutti_program_free(p);
            p = random_program(12 + (unsigned)below(20), false);
            assert_done(compile_for(p, &sets[i % COUNT(sets)], &error));
        } while (tutti_program_cost_of(p).bootstraps == 0);
        struct party party = party_for(p, 1);
        tutti_port port;
        double ratio = error_over_prediction(&party, p);
        assert_true(tutti_program_output_port(p, 0, &port));
        misses += ratio > 1;
        useful += port.error < fmax(-port.low, port.high) / 8;
        party_free(&party);
        tutti_program_free(p);
    }
    print_message("%u beyond their prediction; %u predicted to keep 3 bits\n", misses, useful);
    assert_true(misses <= ALLOWED_MISSES && useful > PROGRAMS / 2);
}

/* A set of one level leaves the least room for scalings. */
TEST(every_pass_leaves_valid_nodes) {
    for (unsigned i = 0; i < PROGRAMS / 4; i++) {
        struct fault fault;
        tutti_program *p = random_program(2 + (unsigned)below(12), false);
        p->set = set_with("tiny64", "slots = %d\nmult = 39 x %u", SLOTS, i % 2 ? 1 : 4);
        p->code.set = &p->set;
        struct compilation c = {p,
                                &fault,
                                {SLOTS, SLOTS, 1},
                                {1, i % 2 ? 1 : 7, true, NULL},
                                {1, 0.5, i % 3},
                                .wants_trials = true,
                                .prices.bootstrap = 1};
        for (enum pass_id id = 0; id < PASS_COUNT; id++)
            check(passes[id]->run(&c) && verify_nodes(&p->code, &fault), "%s: %s", passes[id]->name,
                  fault.message);
        compilation_free(&c);
        tutti_program_free(p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(outputs_lie_within_their_predicted_errors),
                                       cmocka_unit_test(every_pass_leaves_valid_nodes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
