/* Networks that are compiled for bits, on the secure sets that the compiler chooses. */
#include "tests/runtime/programs.h"

enum { MOST_LAYERS = 6, WIDEST = 128, BITS = 5, SAMPLES = 200 };

/* Dense layers with relu between them. The test keeps the weights, to compute the truth itself. */
struct network {
    const unsigned *widths;
    unsigned layers;
    double weights[MOST_LAYERS][WIDEST * WIDEST], biases[MOST_LAYERS][WIDEST];
    double samples[SAMPLES * WIDEST];
};

static void draw_network(struct network *n) {
    for (unsigned i = 0; i < n->layers; i++) {
        double reach = sqrt(6.0 / n->widths[i]); /* which keeps the variance through a relu */
        random_values(n->weights[i], (size_t)n->widths[i] * n->widths[i + 1], -reach, reach);
        random_values(n->biases[i], n->widths[i + 1], -0.1, 0.2);
    }
    random_values(n->samples, (size_t)SAMPLES * n->widths[0], -1, 1);
}

static void predict(const struct network *n, const double *inputs, double outputs[WIDEST]) {
    double x[WIDEST] = {0};
    memcpy(x, inputs, n->widths[0] * sizeof *x);
    for (unsigned i = 0; i < n->layers; i++) {
        for (unsigned row = 0; row < n->widths[i + 1]; row++) {
            outputs[row] = n->biases[i][row];
            for (unsigned column = 0; column < n->widths[i]; column++)
                outputs[row] += n->weights[i][row * n->widths[i] + column] * x[column];
        }
        for (unsigned row = 0; row < n->widths[i + 1]; row++)
            x[row] = fmax(outputs[row], 0);
    }
}

static double spread_on_samples(const struct network *n) {
    double outputs[WIDEST] = {0}, low = INFINITY, high = -INFINITY;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        predict(n, n->samples + sample * n->widths[0], outputs);
        for (unsigned i = 0; i < n->widths[n->layers]; i++) {
            low = fmin(low, outputs[i]);
            high = fmax(high, outputs[i]);
        }
    }
    return high - low;
}

static tutti_program *program_of(const struct network *n) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, n->widths[0], -1, 1);
    for (unsigned i = 0; i < n->layers; i++) {
        x = tutti_program_matvec(p, n->weights[i], n->widths[i + 1], n->widths[i], x);
        x = tutti_program_add_plain(p, x, n->biases[i], n->widths[i + 1]);
        x = i + 1 < n->layers ? tutti_program_function(p, "relu", x, 0)
                              : tutti_program_output(p, x);
    }
    assert_done(tutti_program_fit_ranges(p, n->samples, SAMPLES, 0.15, &error));
    return p;
}

static void assert_network_keeps_its_bits(const unsigned *widths, unsigned layers) {
    enum { RUNS = 2 };
    static struct network network;
    network.widths = widths;
    network.layers = layers;
    draw_network(&network);
    tutti_program *p = program_of(&network);
    tutti_compile_options options = {.bits = BITS};
    assert_done(tutti_program_compile(p, &options, &error));
    const tutti_set *set = tutti_program_set(p);
    assert_string_equal(tutti_set_security(set), "128-bit");
    assert_false(tutti_set_is_disputed(set));
    struct party party = party_for(p, 2);
    double inputs[WIDEST], truth[WIDEST] = {0}, found[WIDEST], squares = 0;
    for (unsigned run = 0; run < RUNS; run++) {
        random_values(inputs, widths[0], -1, 1);
        predict(&network, inputs, truth);
        run_encrypted(&party, p, inputs, found);
        for (size_t i = 0; i < widths[layers]; i++)
            squares += pow(found[i] - truth[i], 2) / (RUNS * widths[layers]);
    }
    tutti_program_cost cost = tutti_program_cost_of(p);
    double bits = log2(spread_on_samples(&network) / sqrt(squares));
    print_message("%u layers: %.1f bits; N = %zu, %u levels, %zu bootstraps, %.0f ms, %zu MiB\n",
                  layers, bits, tutti_set_degree(set), tutti_set_levels(set), cost.bootstraps,
                  cost.milliseconds, cost.key_bytes >> 20);
    assert_true(bits >= BITS);
    party_free(&party);
    tutti_program_free(p);
}

TEST(a_small_network) {
    assert_network_keeps_its_bits((unsigned[]){20, 32, 7, 3}, 3);
}

TEST(networks_of_any_widths) {
    for (unsigned i = 0; i < 3 * MOST_LAYERS; i++) {
        unsigned widths[MOST_LAYERS + 1];
        for (unsigned k = 0; k <= MOST_LAYERS; k++)
            widths[k] = i < MOST_LAYERS
                            ? WIDEST
                            : 1 + (unsigned)(random_word() % (i < 2 * MOST_LAYERS ? WIDEST : 12));
        assert_network_keeps_its_bits(widths, 1 + i % MOST_LAYERS);
    }
}

/* An argument selects the tests by a pattern. */
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_network),
                                       cmocka_unit_test(networks_of_any_widths)};
    cmocka_set_test_filter(argc > 1 ? argv[1] : "a_small*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
