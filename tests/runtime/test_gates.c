/* Gates on a tiny ring; and the published sets as far as that needs no keys. */
#include "runtime/fhew/methods.h"
#include "runtime/params/gates.h"
#include "tests/runtime/circuits.h"
#include "tools/study/gate_trial.h"

#include <unistd.h>

/* Every method with each secret that it allows, and the edges of the window and of the bases. */
static const char *const variants[] = {
    "scheme = ap\nap_base = 2",
    "scheme = ap\nsecret = gaussian\nap_base = 16\nlwe_modulus = 512",
    "scheme = ginx",
    "scheme = ginx\nlwe_modulus = 512\ngadget_base = 646\nswitch_base = 2\nswitch_modulus = 65536",
    "scheme = lmkcdey\nwindow = 1",
    "scheme = lmkcdey\nsecret = gaussian\ngadget_base = 101",
    "scheme = signed\nwindow = 128\ngadget_base = 4",
    "scheme = signed\nsecret = gaussian\nswitch_base = 64",
};

static void for_each_variant(void (*test)(struct set)) {
    for (size_t i = 0; i < COUNT(variants); i++)
        test(set_with("tinygates", "%s", variants[i]));
}

static void assert_gates(struct set set) {
    struct party party = party_of(set);
    assert_truth_tables(&party);
    assert_random_circuit(&party, 60, 6, 3);
    party_free(&party);
}

TEST(every_method_computes_every_gate) {
    for_each_variant(assert_gates);
}

TEST(tables_of_up_to_six_inputs_are_right) {
    struct party party = party_of(set_with("tinygates", "scheme = ginx"));
    assert_random_circuit(&party, 600, 3, TUTTI_GATE_INPUTS);
    party_free(&party);
}

static uint64_t circuit_digest(struct set set, tutti_runtime *runtime) {
    struct party party = party_with(set, runtime, 1, (struct rotations){0});
    uint64_t digest = assert_random_circuit(&party, 20, 20, 2);
    party_free(&party);
    return digest;
}

static void assert_one_digest(struct set set) {
    uint64_t expected = circuit_digest(set, runtime_with(1, "portable"));
    for (enum isa isa = 0; isa < ISA_COUNT; isa++)
        if (isa_available(isa))
            assert_int_equal(circuit_digest(set, runtime_with(3, isa_name(isa))), expected);
}

TEST(threads_and_instruction_sets_change_no_bit) {
    for_each_variant(assert_one_digest);
}

static void assert_predicted_noise(struct set set) {
    struct party party = party_of(set);
    struct subject subject = {&party.set, party.secret, party.keys, &(uint64_t){1}, 0, false};
    struct gate_statistics measured;
    struct fault fault;
    check(measure_gates(party.runtime, &subject, 200, &measured, &fault), "%s", fault.message);
    double ratio = sqrt(measured.variance / predicted_noise(&set).total);
    check(fabs(ratio - 1) < 0.2, "%s has %.2f times the predicted noise", set.recipe, ratio);
    assert_near(measured.products, expected_operations(&set).products, 0.02 * measured.products);
    assert_near(measured.automorphisms, expected_operations(&set).automorphisms, 1.5);
    party_free(&party);
}

/* The formulas take the secret's norm at its mean, which a longer secret is nearer to. */
TEST(noise_and_counts_are_as_predicted) {
    for (size_t i = 1; i < COUNT(variants); i += 2)
        assert_predicted_noise(set_with("tinygates", "lwe_dimension = 128\n%s", variants[i]));
}

/* ---- The steps, against Algorithms 1 and 2 of the paper ---- */

enum { N = 1024, ORDER = 2 * N };

/* The inner loop of both algorithms, which counts their automorphisms. */
static unsigned automorphisms_of_loop(const bool *occupied, unsigned window) {
    unsigned count = 0;
    for (unsigned l = N / 2 - 1, v = 0; l > 0; l--)
        if (++v == window || occupied[l - 1] || l == 1) {
            count++;
            v = 0;
        }
    return count;
}

static unsigned automorphisms_in_the_clear(const struct set *set, const uint16_t *a) {
    bool present[ORDER] = {0}, plus[N / 2], minus[N / 2], either[N / 2];
    for (unsigned i = 0; i < set->gates.dimension; i++)
        present[a[i]] = true;
    for (unsigned l = 0, power = 1; l < N / 2; l++, power = power * 5 % ORDER) {
        plus[l] = present[power];
        minus[l] = present[ORDER - power];
        either[l] = plus[l] || minus[l];
    }
    if (set->scheme == SCHEME_SIGNED)
        return automorphisms_of_loop(either, set->window);
    return automorphisms_of_loop(minus, set->window) + 1 + automorphisms_of_loop(plus, set->window);
}

/* Returns the number of automorphisms. */
static unsigned assert_steps(const struct set *set) {
    uint16_t a[N], scratch[4 * N];
    struct rotation_step steps[2 * N];
    for (unsigned i = 0; i < set->gates.dimension; i++)
        a[i] = (uint16_t)(random_word() % ORDER | 1);
    size_t count = method_of(set)->list_steps(set, a, steps, scratch);
    unsigned automorphisms = 0;
    for (size_t i = 0; i < count; i++)
        automorphisms += steps[i].kind == STEP_AUTOMORPHISM;
    assert_int_equal(count - automorphisms, set->gates.dimension);
    assert_int_equal(automorphisms, automorphisms_in_the_clear(set, a));
    assert_true(2.0 * set->gates.dimension + automorphisms <= gadget_product_bound(set));
    return automorphisms;
}

TEST(operation_counts_are_those_of_the_algorithms) {
    enum { RUNS = 100 };
    static const struct {
        const char *changes;
        double mean;
    } cases[] = {{"scheme = lmkcdey", 368},
                 {"scheme = signed", 298},
                 {"scheme = lmkcdey\nwindow = 1", N - 1},
                 {"scheme = signed\nwindow = 1", N / 2.0 - 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct set set = set_with("STD128_LMKCDEY-paper", "%s", cases[i].changes);
        double total = 0;
        for (unsigned run = 0; run < RUNS; run++)
            total += assert_steps(&set);
        assert_near(total / RUNS, cases[i].mean, 2);
    }
}

TEST(key_sizes_are_those_of_the_paper) {
    static const struct {
        const char *name, *changes;
        double mebibytes;
    } rows[] = {{"STD128-paper", "scheme = ap", 1233.43},
                {"STD128-paper", "scheme = ginx", 39.79},
                {"STD128_LMKCDEY-paper", "scheme = ap", 1134.16},
                {"STD128_LMKCDEY-paper", "scheme = lmkcdey", 18.52},
                {"STD128_LMKCDEY-paper", "scheme = signed", 36.71}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        struct set set = set_with(rows[i].name, "%s", rows[i].changes);
        assert_near(counted_key_bytes(&set) * 0x1p-20, rows[i].mebibytes, 0.02);
        assert_int_equal(set.verdict, SECURE);
    }
}

TEST(the_default_set_is_secure_and_seldom_fails) {
    for (enum scheme scheme = SCHEME_LMKCDEY; scheme < SCHEME_COUNT; scheme++) {
        struct set set = set_with(DEFAULT_GATE_SET, "scheme = %s", schemes[scheme].name);
        assert_true(log2_failure(&set, predicted_noise(&set).total) <= -60);
        assert_int_equal(set.verdict, SECURE);
    }
    assert_int_equal(set_with(DEFAULT_GATE_SET, "lwe_dimension = 500").verdict, INSECURE);
    assert_int_equal(set_with(DEFAULT_GATE_SET, "base = 28").verdict, INSECURE);
    assert_int_equal(set_with(DEFAULT_GATE_SET, "degree = 2048\nbase = 30").verdict, UNCHECKED);
}

/* ---- Files and refusals ---- */

TEST(saved_keys_give_the_same_bits) {
    char path[] = "gate-keys-XXXXXX";
    struct party party = party_of(set_with("tinygates", "scheme = lmkcdey"));
    uint64_t expected = assert_random_circuit(&party, 20, 20, 2);
    close(mkstemp(path));
    assert_ok(tutti_keys_save(party.runtime, party.keys, path,
                              &(tutti_save_options){.overwrite = 1}, NULL));
    tutti_keys_free(party.keys);
    assert_ok(tutti_keys_load(party.runtime, path, &(tutti_load_options){.allow_insecure = 1},
                              &party.keys, NULL));
    unlink(path);
    assert_int_equal(assert_random_circuit(&party, 20, 20, 2), expected);
    party_free(&party);
}

TEST(sets_that_cannot_work_are_refused) {
    static const char *const cases[][3] = {
        {"STD128_LMKCDEY-paper", "scheme = ginx", "ternary secrets only"},
        {"STD128", "scheme = signed\nwindow = 0", "window 0: give a whole number from 1 to 512"},
        {"STD128", "scheme = tutti", "is for gates"},
        {"S13", "scheme = ginx", "is for CKKS"},
        {"STD128", "slots = 2", "no such setting"},
        {"STD128", "base = 40", "at most 30 bits"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct recipe recipe = recipe_with(cases[i][0], cases[i][1]);
        struct fault fault;
        assert_false(recipe_resolve(&recipe, &(struct set){0}, &fault));
        assert_mentions(fault.message, cases[i][2]);
    }
}

static void assert_gate_refused(const struct party *party, tutti_gate gate, tutti_status status,
                                const char *cause) {
    tutti_error error;
    assert_int_equal(tutti_gates(party->runtime, party->keys, &gate, 1, &error), status);
    assert_mentions(error.message, cause);
}

TEST(bad_gates_are_refused_and_change_nothing) {
    struct set set = set_with("tinygates", "scheme = signed");
    struct party party = party_of(set),
                 other = party_with(set, runtime_with(1, NULL), 2, (struct rotations){0});
    struct party ckks = party_of(set_with("tiny", "slots = 1"));
    uint8_t bits[] = {1, 0};
    tutti_ciphertext *x = encrypted_bits(&party, bits, 1), *pair = encrypted_bits(&party, bits, 2);
    tutti_ciphertext *foreign = encrypted_bits(&other, bits, 1), *empty = empty_ciphertext();
    assert_gate_refused(&party, (tutti_gate){TUTTI_AND, x, {x, foreign}, 0}, TUTTI_MISMATCH,
                        "is under key");
    assert_gate_refused(&party, (tutti_gate){TUTTI_AND, x, {x, pair}, 0}, TUTTI_MISMATCH, "2 bits");
    assert_gate_refused(&party, (tutti_gate){TUTTI_AND, x, {x, empty}, 0}, TUTTI_INVALID, "empty");
    assert_gate_refused(&party, (tutti_gate){TUTTI_AND, x, {x}, 0}, TUTTI_INVALID,
                        "takes 2 inputs");
    assert_gate_refused(&party, (tutti_gate){TUTTI_MUX, x, {x, NULL, x}, 0}, TUTTI_INVALID,
                        "input 1");
    assert_gate_refused(&party, (tutti_gate){TUTTI_NOT, NULL, {x}, 0}, TUTTI_INVALID, "no output");
    assert_gate_refused(&party, (tutti_gate){0, x, {x}, 0}, TUTTI_INVALID, "unknown kind");
    assert_gate_refused(&party, (tutti_gate){TUTTI_TABLE, x, {x}, 4}, TUTTI_INVALID, "only 2 bits");
    assert_gate_refused(&ckks, (tutti_gate){TUTTI_NOT, x, {x}, 0}, TUTTI_MISMATCH, "has no gates");
    assert_int_equal(tutti_bootstrap(party.runtime, party.keys, x, x, NULL), TUTTI_MISMATCH);
    assert_int_equal(tutti_encrypt(party.runtime, party.secret, &(double){1}, 1, x, NULL),
                     TUTTI_MISMATCH);
    assert_int_equal(tutti_decrypt_bits(party.runtime, other.secret, x, bits, 1, NULL),
                     TUTTI_MISMATCH);
    assert_int_equal(tutti_decrypt_bits(party.runtime, party.secret, x, bits, 2, NULL),
                     TUTTI_INVALID);
    assert_ok(tutti_decrypt_bits(party.runtime, party.secret, x, &bits[1], 1, NULL));
    assert_int_equal(bits[1], 1);
    free_ciphertexts((tutti_ciphertext *[]){x, pair, foreign, empty}, 4);
    party_free(&party);
    party_free(&other);
    party_free(&ckks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_computes_every_gate),
        cmocka_unit_test(tables_of_up_to_six_inputs_are_right),
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(noise_and_counts_are_as_predicted),
        cmocka_unit_test(operation_counts_are_those_of_the_algorithms),
        cmocka_unit_test(key_sizes_are_those_of_the_paper),
        cmocka_unit_test(the_default_set_is_secure_and_seldom_fails),
        cmocka_unit_test(saved_keys_give_the_same_bits),
        cmocka_unit_test(sets_that_cannot_work_are_refused),
        cmocka_unit_test(bad_gates_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
