/* Wide integers and forests, against C's own arithmetic; and their errors against their bounds. */
#include "tests/runtime/support.h"

#include "runtime/ckks/decryption.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/order.h"
#include "runtime/words/adder.h"

#include <stdio.h>
#include <tutti/forest.h>

enum { MOST = 10000 };

static struct party party;
static tutti_error error;
static size_t random_count = 24;
static uint64_t xs[MOST], ys[MOST], found[MOST];

#define SUCCEEDS(function, ...)                                                                    \
    check(function(__VA_ARGS__, &error) == TUTTI_OK, "%s", error.message)

static void open_party(const char *name, const char *changes) {
    party = party_of(set_with(name, "%s", changes));
}

static tutti_ciphertext *array_of(tutti_type type, const uint64_t *values, size_t length) {
    tutti_ciphertext *x = empty_ciphertext();
    SUCCEEDS(tutti_encrypt_integers, party.runtime, party.secret,
             &(tutti_integers){type, values, .length = length}, x);
    return x;
}

static void decrypt_array_of(const tutti_ciphertext *x) {
    SUCCEEDS(tutti_decrypt_integers, party.runtime, party.secret, x, found,
             tutti_ciphertext_count(x));
}

static void operate(const char *name, const tutti_ciphertext *x, const tutti_ciphertext *y,
                    tutti_ciphertext *out) {
    SUCCEEDS(tutti_operate, party.runtime, party.keys, name,
             (tutti_operand[]){{.encrypted = x}, {.encrypted = y}}, tutti_operator_arity(name),
             out);
}

/* ---- Truth, on integers that are too wide to wrap ---- */

__extension__ typedef __int128 wide;

static wide widened(tutti_type type, uint64_t x) {
    return tutti_type_is_signed(type) ? (wide)(int64_t)x : (wide)x;
}

static wide floor_quotient(wide x, wide y) {
    return y ? x / y - (x % y && (x < 0) != (y < 0)) : 0;
}

#define RULES(X)                                                                                   \
    X(add, x + y)                                                                                  \
    X(subtract, x - y)                                                                             \
    X(multiply, (uint64_t)x *(uint64_t)y)                                                          \
    X(floor_divide, floor_quotient(x, y))                                                          \
    X(remainder, y ? x - y *floor_quotient(x, y) : 0)                                              \
    X(bitwise_xor, x ^ y)                                                                          \
    X(left_shift, y >= 0 && y < 64 ? (uint64_t)x << y : 0)                                         \
    X(right_shift, x >> (y >= 0 && y < 64 ? y : 64))                                               \
    X(equal, x == y)                                                                               \
    X(less, x < y)                                                                                 \
    X(greater_equal, x >= y)                                                                       \
    X(maximum, x > y ? x : y)

#define DEFINE(name, expression)                                                                   \
    static wide true_##name(wide x, wide y) {                                                      \
        return expression;                                                                         \
    }
RULES(DEFINE)

#define ROW(name, expression) {#name, true_##name},
static const struct rule {
    const char *name;
    wide (*truth)(wide x, wide y);
} rules[] = {RULES(ROW)};

/* All pairs of edge values, and then random ones of all lengths. Returns their number. */
static size_t draw_pairs(tutti_type type, size_t randoms) {
    uint64_t top = (uint64_t)1 << (type_bits(type) - 1), edges[] = {0, 1, UINT64_MAX, top, top - 1};
    size_t pairs = COUNT(edges) * COUNT(edges),
           count = pairs + randoms < MOST ? pairs + randoms : MOST;
    for (size_t i = 0; i < count; i++) {
        xs[i] = wrapped(type, i < pairs ? edges[i / COUNT(edges)] : random_word());
        ys[i] = wrapped(type, i < pairs ? edges[i % COUNT(edges)] : random_word() >> i % 64);
    }
    return count;
}

static void check_rule(struct rule rule, tutti_type type, const tutti_ciphertext *x,
                       tutti_operand y) {
    tutti_ciphertext *z = empty_ciphertext();
    SUCCEEDS(tutti_operate, party.runtime, party.keys, rule.name,
             (tutti_operand[]){{.encrypted = x}, y}, 2, z);
    decrypt_array_of(z);
    for (size_t i = 0; i < tutti_ciphertext_count(x); i++) {
        wide truth = rule.truth(widened(type, xs[i]), widened(type, ys[i]));
        check(found[i] == wrapped(type, (uint64_t)truth), "%s of %s, at %zu", rule.name,
              tutti_type_name(type), i);
    }
    tutti_ciphertext_free(z);
}

static void check_type(tutti_type type, size_t randoms, bool divides) {
    size_t count = draw_pairs(type, randoms);
    tutti_ciphertext *x = array_of(type, xs, count), *y = array_of(type, ys, count);
    for (const struct rule *rule = rules; rule < rules + COUNT(rules); rule++)
        if (divides || (rule->truth != true_floor_divide && rule->truth != true_remainder)) {
            check_rule(*rule, type, x, (tutti_operand){.encrypted = y});
            check_rule(*rule, type, x, (tutti_operand){.plain = {type, ys, .length = count}});
        }
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

TEST(operators_are_exact) {
    open_party("tinywords", "");
    check_type(TUTTI_INT8, random_count, true);
    check_type(TUTTI_UINT16, random_count, random_count == MOST);
    for (tutti_type type = TUTTI_UINT32; random_count == MOST && type <= TUTTI_INT64; type++)
        check_type(type, random_count, true);
    party_free(&party);
}

/* ---- Errors ---- */

struct errors {
    double worst, count;
    size_t beyond, wrong; /* the bound that was given; and half */
};

/* Of every slot that holds a bit of those values. */
static void measure(const tutti_ciphertext *x, const uint64_t *values, double bound,
                    struct errors *e) {
    const struct set *set = &party.set;
    const struct ring *ring = party_ring(&party);
    struct word_layout layout = layout_in(set, &x->words);
    double *slots = calloc(set->slots, sizeof *slots);
    for (size_t part = 0; part < layout_parts(layout); part++) {
        const char *rows = x->rows + part * word_part_bytes(set, &x->words);
        assert_true(decrypt_values(ring, set, &party.secret->secret,
                                   halves_of(ring, rows, x->words.level), x->words.level, slots,
                                   set->slots));
        for (unsigned slot = 0; slot < layout.period; slot++) {
            struct digit_place at = digit_in(layout, part, slot);
            if (at.lane >= layout.count)
                continue;
            double off = fabs(slots[slot] - (double)(values[at.lane] >> at.plane & 1));
            *e = (struct errors){fmax(e->worst, off), e->count + 1, e->beyond + (off > bound),
                                 e->wrong + (off > 0.5)};
        }
    }
    free(slots);
}

/* A Gaussian passes six deviations once in 2^29. The bias is that of noise at fourteen. */
static void check_bound(const tutti_ciphertext *x, const uint64_t *values, const char *what) {
    struct errors e = {0};
    double bound = x->words.bias * (36 / (DEVIATIONS * DEVIATIONS)) + 6 * x->words.deviation;
    measure(x, values, bound, &e);
    check(!e.beyond, "%s errs by %g, beyond %g", what, e.worst, bound);
}

/* Every plane passes a carry on, or ties, which gathers the most noise. */
static void check_chain(size_t count, unsigned steps) {
    for (size_t i = 0; i < count; i++)
        ys[i] = ~(xs[i] = random_word()) + i % 2;
    tutti_ciphertext *x = array_of(TUTTI_UINT64, xs, count), *y = array_of(TUTTI_UINT64, ys, count),
                     *z = empty_ciphertext();
    for (unsigned step = 0; step < steps; step++) {
        operate("add", x, y, z);
        for (size_t i = 0; i < count; i++)
            found[i] = xs[i] + ys[i];
        check_bound(z, found, "a sum");
        operate("subtract", z, y, z);
        check_bound(z, xs, "a difference");
        operate("greater_equal", z, x, x);
        for (size_t i = 0; i < count; i++)
            found[i] = 1;
        check_bound(x, found, "a comparison");
        operate("uint64", z, NULL, x);
    }
    operate("multiply", x, y, z);
    for (size_t i = 0; i < count; i++)
        found[i] = xs[i] * ys[i];
    check_bound(z, found, "a product");
    free_ciphertexts((tutti_ciphertext *[]){x, y, z}, 3);
}

TEST(errors_keep_within_their_bounds) {
    open_party("tinywords", "");
    for (size_t count = 1; count <= 64; count *= 4)
        check_chain(count, 3);
    party_free(&party);
}

TEST(the_published_set_keeps_within_its_bounds) {
    open_party("WORDS", "");
    check_chain(1, 3);
    check_chain(16, 1);
    if (random_count == MOST) {
        check_chain(1024, 3);
        check_type(TUTTI_INT64, 100, false);
    }
    party_free(&party);
}

/* Adds bootstrapped bits as the library does, but allows for only so many deviations. Returns the
 * bound on the sum's error then, or NaN if even that is refused. */
static double add_allowing(double deviations, tutti_ciphertext *const *x, tutti_ciphertext *sum) {
    struct fault fault;
    struct circuit c;
    struct digits terms[2];
    circuit_open(&c, &party.keys->lineage.set, 1, &fault);
    c.deviations = deviations;
    for (unsigned k = 0; k < 2; k++) {
        struct facts facts = {x[k]->words.level, .count = party.set.slots};
        terms[k] = new_digits(&c, layout_in(&party.set, &x[k]->words));
        FOR_EACH_PART (i, &c, terms[k])
            terms[k].parts[i].node = nodes_input(&c.list, facts, x[k]->rows);
        terms[k].error.deviation = x[k]->words.deviation;
        terms[k] = refreshed(&c, terms[k]);
    }
    struct digits z = added(&c, terms[0], terms[1], false);
    double bound = error_reach(&c, z.error);
    FOR_EACH_PART (i, &c, z)
        nodes_output(&c.list, z.parts[i].node, sum);
    circuit_close(&c);
    (void)drop_unread(&c.list);
    bool is_done = execute(party.runtime, party.keys, &c.list);
    sum->words = x[0]->words;
    return is_done ? bound : NAN;
}

/* A sum's bit has the square of the error that its bootstrap saw, so its tail is the adder's. */
static struct errors tail_of_sums(double deviations) {
    enum { TRIALS = 60, LANES = 32 };
    struct errors e = {0};
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        for (size_t i = 0; i < LANES; i++) {
            xs[i] = random_word() % 256;
            ys[i] = (i % 2 ? -xs[i] : random_word()) % 256;
            found[i] = xs[i] + ys[i];
        }
        tutti_ciphertext *x[] = {array_of(TUTTI_UINT8, xs, LANES), array_of(TUTTI_UINT8, ys, LANES),
                                 empty_ciphertext()};
        double bound = add_allowing(deviations, x, x[2]);
        if (!isnan(bound))
            measure(x[2], found, bound, &e);
        free_ciphertexts(x, 3);
    }
    return e;
}

/* Returns how many digits were wrong. */
static size_t check_tail(const char *changes, unsigned most_deviations) {
    party =
        party_of(set_with("tinywords", "mult = 16 x 8\nboot = 17 x 2\nladder = none\n%s", changes));
    size_t wrong = 0;
    for (unsigned deviations = 1; deviations <= most_deviations; deviations++) {
        struct errors e = tail_of_sums(deviations);
        double share = (double)e.beyond / e.count, gaussian = erfc(deviations * M_SQRT1_2);
        check(share <= gaussian && (deviations > 1 || share > gaussian / 20),
              "%g of the errors pass %u deviations, and %g of a Gaussian's", share, deviations,
              gaussian);
        wrong += e.wrong;
    }
    tutti_ciphertext *x = array_of(TUTTI_UINT8, xs, 4);
    assert_int_equal(tutti_bootstrap(party.runtime, party.keys, x, x, &error), TUTTI_UNRELIABLE);
    assert_mentions(error.message, "too noisy");
    tutti_ciphertext_free(x);
    party_free(&party);
    return wrong;
}

TEST(a_set_that_fails_is_refused_and_its_tail_is_within_the_bound) {
    check_tail("base = 14\ns2c = 14\ndigit_bits = 2", 3);
    assert_in_range(check_tail("base = 15\ns2c = 15\ndigit_bits = 5", 1), 1, 200);
}

/* ---- Programs ---- */

TEST(a_program_sums_the_chosen_values) {
    enum { ROWS = 70 };
    open_party("tinywords", "");
    uint64_t expected = 0, evaluated, both[2 * ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        both[i] = random_word() >> 32, both[ROWS + i] = random_word() % 100;
        expected += both[ROWS + i] >= 40 ? both[i] : 0;
    }
    tutti_program *p;
    SUCCEEDS(tutti_program_create, &p);
    tutti_node amounts = tutti_program_integer_input(p, TUTTI_UINT32, ROWS),
               test[] = {tutti_program_integer_input(p, TUTTI_UINT8, ROWS),
                         tutti_program_integer_constant(
                             p, &(tutti_integers){TUTTI_UINT8, &(uint64_t){40}, .length = 1})},
               factors[] = {tutti_program_operate(p, "greater_equal", test, 2), amounts},
               chosen = tutti_program_operate(p, "multiply", factors, 2);
    tutti_program_output(p, tutti_program_operate(p, "sum", &chosen, 1));
    SUCCEEDS(tutti_program_compile, p, &(tutti_compile_options){.set = tutti_keys_set(party.keys)});
    assert_int_equal(tutti_program_output_type(p, 0), TUTTI_UINT64);
    tutti_ciphertext *x[] = {array_of(TUTTI_UINT32, both, ROWS),
                             array_of(TUTTI_UINT8, both + ROWS, ROWS), empty_ciphertext()};
    SUCCEEDS(tutti_program_run, party.runtime, party.keys, p, (const tutti_ciphertext *const *)x, 2,
             x + 2, 1);
    SUCCEEDS(tutti_program_evaluate_integers, p, both, &evaluated);
    decrypt_array_of(x[2]);
    assert_int_equal(*found, expected);
    assert_int_equal(evaluated, expected);
    free_ciphertexts(x, 3);
    tutti_program_free(p);
    party_free(&party);
}

enum { TREES = 40, DEPTH = 3, NODES = 2 * (1 << DEPTH) - 1, FEATURES = 5, FOREST_ROWS = 6 };

static double walk(const tutti_tree *tree, const double *row, bool is_strict) {
    const tutti_tree_node *node = tree->nodes;
    while (node->left) {
        double x = row[node->feature];
        bool goes_left = isnan(x)    ? node->missing_goes_left
                         : is_strict ? x < node->threshold
                                     : x <= node->threshold;
        node = tree->nodes + (goes_left ? node->left : node->right);
    }
    return tree->scores[node - tree->nodes];
}

/* Features and thresholds are the same few quarters, so that many tests tie. */
static double quarter(void) {
    return (double)(random_word() % 7) / 4 - 0.75;
}

static void check_forest(bool is_strict) {
    static tutti_tree_node nodes[TREES][NODES];
    static double scores[TREES][NODES];
    tutti_tree trees[TREES];
    double rows[FOREST_ROWS][FEATURES], results[FOREST_ROWS];
    for (unsigned t = 0; t < TREES; t++) {
        for (uint32_t i = 0; i < NODES / 2; i++)
            nodes[t][i] =
                (tutti_tree_node){2 * i + 1, 2 * i + 2, (uint32_t)(random_word() % FEATURES),
                                  random_word() % 2, .threshold = quarter()};
        random_values(scores[t], NODES, -1, 1);
        trees[t] = (tutti_tree){nodes[t], NODES, scores[t]};
    }
    for (unsigned i = 0; i < FOREST_ROWS * FEATURES; i++)
        rows[i / FEATURES][i % FEATURES] = i % 7 ? quarter() : NAN;
    tutti_program *p;
    tutti_ciphertext *x = empty_ciphertext();
    SUCCEEDS(tutti_program_create, &p);
    SUCCEEDS(tutti_program_forest, p,
             &(tutti_forest){trees, TREES, FEATURES, 1, .keeps_doubles = !is_strict,
                             .is_strict = is_strict});
    SUCCEEDS(tutti_program_compile, p, &(tutti_compile_options){.set = tutti_keys_set(party.keys)});
    SUCCEEDS(tutti_program_encrypt, party.runtime, party.secret, p, 0, (const double *)rows,
             sizeof rows / sizeof(double), x);
    SUCCEEDS(tutti_program_run, party.runtime, party.keys, p, (const tutti_ciphertext *[]){x}, 1,
             &x, 1);
    SUCCEEDS(tutti_decrypt, party.runtime, party.secret, x, results, FOREST_ROWS);
    for (unsigned row = 0; row < FOREST_ROWS; row++) {
        double expected = 0;
        for (unsigned t = 0; t < TREES; t++)
            expected += walk(&trees[t], rows[row], is_strict);
        assert_near(results[row], expected, 1e-13);
    }
    tutti_ciphertext_free(x);
    tutti_program_free(p);
}

TEST(a_row_reaches_the_leaves_that_it_reaches_in_the_clear) {
    open_party("tinywords", "");
    check_forest(false);
    check_forest(true);
    party_free(&party);
}

TEST(a_tree_with_a_cycle_or_a_stray_feature_is_refused) {
    const struct {
        tutti_tree_node root;
        const char *cause;
    } cases[] = {{{.left = 1}, "deeper than 32"},
                 {{.left = 1, 2}, "has no node 2"},
                 {{1, 1, .feature = 3}, "feature 3 of 1"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        tutti_program *p;
        tutti_tree tree = {(tutti_tree_node[2]){cases[i].root}, 2, (double[2]){0}};
        SUCCEEDS(tutti_program_create, &p);
        assert_int_equal(tutti_program_forest(p, &(tutti_forest){&tree, 1, 1, .scores = 1}, &error),
                         TUTTI_INVALID);
        assert_mentions(error.message, cases[i].cause);
        tutti_program_free(p);
    }
}

TEST(tables_compare_all_pairs_of_small_integers) {
    open_party("tinytables", "slots = 8");
    double counting[8], same[8], holds[8];
    tutti_ciphertext *z = empty_ciphertext();
    for (unsigned y = 0; y < 8; y++) {
        for (unsigned i = 0; i < 8; i++)
            counting[i] = i, same[i] = y;
        tutti_ciphertext *x[] = {empty_ciphertext(), empty_ciphertext()};
        SUCCEEDS(tutti_encrypt, party.runtime, party.secret, counting, 8, x[0]);
        SUCCEEDS(tutti_encrypt, party.runtime, party.secret, same, 8, x[1]);
        for (const struct rule *rule = rules + 8; rule < rules + 11; rule++) {
            operate(rule->name, x[0], x[1], z);
            SUCCEEDS(tutti_decrypt, party.runtime, party.secret, z, holds, 8);
            for (unsigned i = 0; i < 8; i++)
                check(holds[i] == (double)rule->truth(i, y), "%s of %u and %u", rule->name, i, y);
        }
        free_ciphertexts(x, 2);
    }
    tutti_ciphertext_free(z);
    party_free(&party);
}

/* With "published" it tests WORDS, and with "full" everything, on 10,000 values. */
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_are_exact),
        cmocka_unit_test(errors_keep_within_their_bounds),
        cmocka_unit_test(a_set_that_fails_is_refused_and_its_tail_is_within_the_bound),
        cmocka_unit_test(a_program_sums_the_chosen_values),
        cmocka_unit_test(a_row_reaches_the_leaves_that_it_reaches_in_the_clear),
        cmocka_unit_test(a_tree_with_a_cycle_or_a_stray_feature_is_refused),
        cmocka_unit_test(tables_compare_all_pairs_of_small_integers),
        cmocka_unit_test(the_published_set_keeps_within_its_bounds),
    };
    if (argc == 1)
        cmocka_set_skip_filter("the_published*");
    else if (strcmp(argv[1], "published") == 0)
        cmocka_set_test_filter("the_published*");
    else
        random_count = MOST;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
