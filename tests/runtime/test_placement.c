/* The placement of bootstraps, against trying every one. */
#include "tests/runtime/programs.h"

#include "runtime/compiler/passes/passes.h"

enum { GRAPHS = 200, MOST_STEPS = 11 };

/* The brute force has a model of its own: levels count from 0, and prices are by the level. */
struct graph_model {
    unsigned levels, count;
    struct {
        unsigned x, y, depth;
        bool is_large; /* so that its bootstrap needs a level */
        double prices[8];
    } steps[MOST_STEPS + 1];
    double bootstrap;
};

/* Every choice of operands to bootstrap before each step. */
static double cheapest_from(const struct graph_model *g, unsigned id, const unsigned *given) {
    if (id > g->count)
        return 0;
    const unsigned operands[] = {g->steps[id].x, g->steps[id].y};
    double best = INFINITY;
    for (unsigned choice = 0; choice < 4; choice++) {
        unsigned levels[MOST_STEPS + 1], level = g->levels;
        double cost = 0;
        memcpy(levels, given, sizeof levels);
        for (unsigned i = 0; i < 2; i++)
            if (choice >> i & 1) {
                unsigned x = operands[i];
                bool is_possible = x && levels[x] < g->levels && levels[x] >= g->steps[x].is_large;
                cost += is_possible ? g->bootstrap : INFINITY;
                levels[x] = g->levels;
            }
        for (unsigned i = 0; i < 2 && operands[i]; i++)
            level = levels[operands[i]] < level ? levels[operands[i]] : level;
        if (!isfinite(cost) || level < g->steps[id].depth)
            continue;
        levels[id] = level - g->steps[id].depth;
        best = fmin(best, cost + g->steps[id].prices[level] + cheapest_from(g, id + 1, levels));
    }
    return best;
}

static step_id add_settled(struct scaled_steps *steps, struct scaled_step step, double magnitude) {
    step.is_settled = true;
    step.range = (struct range){-magnitude, magnitude};
    return add_step(steps, step);
}

/* Sums, products, scalings and cubics, with operands from anywhere before them. */
static void draw_graph(struct compilation *c, struct graph_model *g) {
    static const double cubic[] = {0, 1, 0, 0.1};
    const struct set *set = &c->program->set;
    *g = (struct graph_model){set_levels(set), MOST_STEPS, .bootstrap = c->prices.bootstrap};
    assert_true(steps_start(&c->steps, c->program, (struct scaling_way){0}));
    c->steps.term = 1;
    for (unsigned id = 1; id <= g->count; id++) {
        unsigned kind = id == 1 || (id == 2 && random_word() % 2) ? 0 : 1 + random_word() % 4;
        const enum step_kind kinds[] = {STEP_INPUT, STEP_ADD, STEP_MULTIPLY, STEP_SCALE,
                                        STEP_SERIES};
        struct scaled_step step = {.kind = kinds[kind]};
        step.x = kind ? id - 1 - (unsigned)random_word() % (id > 3 ? 3 : id - 1) : 0;
        step.y = kind == 1 || kind == 2 ? 1 + (unsigned)random_word() % (id - 1) : 0;
        step.plain = kind == 4 ? (struct values){cubic, 4} : step.plain;
        g->steps[id].x = step.x, g->steps[id].y = step.y;
        g->steps[id].depth = (unsigned[]){0, 0, 1, 1, 2}[kind];
        g->steps[id].is_large = random_word() % 4 == 0;
        for (unsigned level = 0; level <= g->levels; level++)
            g->steps[id].prices[level] =
                (double[]){0, 0, 1, 0, 2}[kind] * c->prices.key_switch[set->entry_level + level] +
                g->steps[id].depth * c->prices.rescaling[set->entry_level + level];
        add_settled(&c->steps, step, g->steps[id].is_large ? 3 : 1);
    }
}

static struct compilation compilation_on(tutti_program *p, unsigned levels, struct fault *fault) {
    struct compilation c = {p, .fault = fault};
    struct estimator estimator;
    tutti_program_input(p, 1, -1, 1);
    p->set = set_with("tiny64", "slots = 8\nmult = 39 x %u", levels);
    assert_true(estimator_open(&estimator, &p->set, fault) &&
                find_prices(&estimator, &c.prices, fault));
    estimator_close(&estimator);
    return c;
}

TEST(random_graphs_get_the_cheapest_placement) {
    size_t bootstraps = 0, possible = 0;
    for (unsigned i = 0; possible < GRAPHS; i++) {
        struct fault fault;
        struct graph_model g;
        struct compilation c = compilation_on(new_program(), 2 + i % 3, &fault);
        draw_graph(&c, &g);
        double cheapest = cheapest_from(&g, 1, (unsigned[MOST_STEPS + 1]){0});
        assert_int_equal(run_passes(&c, PASS_PLACE, PASS_PLACE), isfinite(cheapest));
        if (isfinite(cheapest)) {
            assert_near(c.nanos, cheapest, 1e-9 * cheapest);
            bootstraps += c.refreshes;
            possible++;
        }
        compilation_free(&c);
        tutti_program_free(c.program);
    }
    assert_true(bootstraps > GRAPHS);
}

/* Each block of x + f(x) takes all three levels. Bootstrapping x before the fork serves both of its
 * ways, so one bootstrap a block is enough, however many blocks there are. */
TEST(residual_blocks_take_one_bootstrap_each) {
    enum { BLOCKS = 500 };
    struct fault fault;
    struct compilation c = compilation_on(new_program(), 3, &fault);
    assert_true(steps_start(&c.steps, c.program, (struct scaling_way){0}));
    step_id x = add_settled(&c.steps, (struct scaled_step){.kind = STEP_INPUT}, 1);
    for (unsigned block = 0; block < BLOCKS; block++) {
        step_id y = x;
        for (unsigned i = 0; i < 3; i++)
            y = add_settled(&c.steps, (struct scaled_step){STEP_MULTIPLY, y, .y = y}, 1);
        x = add_settled(&c.steps, (struct scaled_step){STEP_ADD, x, .y = y}, 1);
    }
    assert_true(run_passes(&c, PASS_PLACE, PASS_PLACE));
    assert_int_equal(c.refreshes, BLOCKS - 1);
    compilation_free(&c);
    tutti_program_free(c.program);
}

/* Far more values are alive than the search has columns, and each chain needs two bootstraps. */
TEST(chains_side_by_side_take_no_more_than_each_alone) {
    enum { CHAINS = 100, DEPTH = 8 };
    struct fault fault;
    struct compilation c = compilation_on(new_program(), 3, &fault);
    step_id x[CHAINS];
    assert_true(steps_start(&c.steps, c.program, (struct scaling_way){0}));
    for (unsigned depth = 0; depth <= DEPTH; depth++)
        for (unsigned i = 0; i < CHAINS; i++)
            x[i] = add_settled(&c.steps,
                               depth ? (struct scaled_step){STEP_MULTIPLY, x[i], .y = x[i]}
                                     : (struct scaled_step){.kind = STEP_INPUT},
                               1);
    assert_true(run_passes(&c, PASS_PLACE, PASS_PLACE));
    assert_int_equal(c.refreshes, 2 * CHAINS);
    compilation_free(&c);
    tutti_program_free(c.program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_get_the_cheapest_placement),
        cmocka_unit_test(residual_blocks_take_one_bootstrap_each),
        cmocka_unit_test(chains_side_by_side_take_no_more_than_each_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
