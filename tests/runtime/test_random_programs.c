/* Seeded random programs, deeper than their sets, against their runs in the clear. */
#include "tests/runtime/programs.h"

#include "runtime/compiler/passes/passes.h"
#include "runtime/nodes/verify.h"

enum { SLOTS = 16, PROGRAMS = 200, ALLOWED_MISSES = 2 };

/* A node, and a bound on its values. */
struct drawn {
    tutti_node node;
    double reach;
};

static size_t below(size_t end) {
    return random_word() % end;
}

static struct drawn times_matrix(tutti_program *p, struct drawn x, size_t rows) {
    double entries[SLOTS * SLOTS];
    size_t columns = tutti_program_length(p, x.node);
    random_values(entries, rows * columns, -2.0 / (double)columns, 2.0 / (double)columns);
    return (struct drawn){tutti_program_matvec(p, entries, rows, columns, x.node), 1.5 * x.reach};
}

static struct drawn of_two(tutti_program *p, struct drawn x, struct drawn y) {
    size_t length = tutti_program_length(p, x.node), other = tutti_program_length(p, y.node);
    if (length + other <= SLOTS && below(3) == 0)
        return (struct drawn){tutti_program_concatenate(p, x.node, y.node), fmax(x.reach, y.reach)};
    y = length == other || length == 1 || other == 1 ? y : times_matrix(p, y, length);
    switch (below(5)) {
    case 0:
        return (struct drawn){tutti_program_add(p, x.node, y.node), x.reach + y.reach};
    case 1:
        return (struct drawn){tutti_program_subtract(p, x.node, y.node), x.reach + y.reach};
    case 2:
        return (struct drawn){tutti_program_maximum(p, x.node, y.node, 0), fmax(x.reach, y.reach)};
    default:
        return (struct drawn){tutti_program_multiply(p, x.node, y.node), x.reach * y.reach};
    }
}

static struct drawn of_one(tutti_program *p, struct drawn x) {
    static const char *const names[] = {"relu", "abs", "sigmoid", "tanh", "gelu"};
    size_t length = tutti_program_length(p, x.node), first = below(length);
    size_t count = length == 1 ? 1 + below(SLOTS) : length;
    double values[SLOTS];
    random_values(values, SLOTS, -1, 1);
    switch (below(9)) {
    case 0:
        return (struct drawn){tutti_program_add_plain(p, x.node, values, count), x.reach + 1};
    case 1:
        return (struct drawn){tutti_program_multiply_plain(p, x.node, values, count), x.reach};
    case 2:
        return (struct drawn){tutti_program_add_constant(p, x.node, values[0]), x.reach + 1};
    case 3:
        return (struct drawn){tutti_program_mean(p, x.node), x.reach};
    case 4:
        return (struct drawn){tutti_program_rotate(p, x.node, (int64_t)below(99) - 50), x.reach};
    case 5:
        return (struct drawn){tutti_program_slice(p, x.node, first, 1 + below(length - first)),
                              x.reach};
    case 6:
        return (struct drawn){tutti_program_function(p, names[below(COUNT(names))], x.node, 0),
                              fmax(x.reach, 1)};
    default:
        return times_matrix(p, x, below(2) ? SLOTS : 1 + below(SLOTS));
    }
}

/* One chain of steps, each of which may also read an earlier node. */
static tutti_program *random_program(unsigned steps) {
    tutti_program *p = new_program();
    struct drawn all[64];
    size_t count = 0;
    for (size_t inputs = 1 + below(3); count < inputs; count++) {
        double reach = exp2(uniform(-3, 3));
        all[count] = (struct drawn){tutti_program_input(p, below(2) ? SLOTS : 1 + below(SLOTS),
                                                        below(3) ? -reach : 0, reach),
                                    reach};
    }
    for (size_t end = count + steps; count < end; count++) {
        struct drawn x = all[count - 1];
        x = below(3) ? of_one(p, x) : of_two(p, x, all[below(count)]);
        double factor = x.reach > 8 ? uniform(0.5, 4) / x.reach : 1;
        all[count] =
            (struct drawn){tutti_program_multiply_constant(p, x.node, factor), x.reach * factor};
    }
    tutti_program_output(p, all[count - 1].node);
    tutti_program_output(p, all[below(count)].node);
    return p;
}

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
            p = random_program(12 + (unsigned)below(20));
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
        tutti_program *p = random_program(2 + (unsigned)below(12));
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
