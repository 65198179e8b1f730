/* Sets without a bootstrap: those that are built for a need, and computing on them. */
#include "tests/runtime/programs.h"

#include "runtime/ckks/ciphertext.h"
#include "runtime/params/grouping.h"
#include "runtime/sets/precision.h"
#include "runtime/sizing/forecast.h"
#include "runtime/sizing/leveled.h"

/* For a uniform ternary secret, from N = 2^12 up. */
static const double caps[] = {106, 214, 430, 868};

static struct set set_for(struct leveled_needs needs) {
    struct set set;
    assert_true(leveled_set(&set, needs));
    return set;
}

static void assert_meets(const struct set *set, struct leveled_needs needs) {
    struct grouping rotations = rotation_grouping(set, set->exit_level);
    assert_true(set->verdict == SECURE && set->is_allowed && !set_has_bootstrap(set));
    assert_true(set_log_modulus(set) <= caps[needs.log_n - 12]);
    assert_int_equal(set_levels(set), needs.levels);
    assert_int_equal(set->slots, needs.slots);
    assert_true(log2(level_capacity(set, set->entry_level) / 2) >= needs.room_bits);
    for (unsigned level = set->entry_level; level <= set->exit_level; level++)
        check(log2(set->scales[level]) >= needs.scale_bits, "%s", set->recipe);
    assert_true(!needs.switches_keys ||
                switch_variance(set, &rotations, set->exit_level) <= rounding_variance(set));
    check(set_is_narrow(set) || needs.scale_bits > 29.9 ||
              set_log_modulus(set) > caps[needs.log_n - 12] - 30,
          "%s", set->recipe);
}

/* Needs are met whenever their bits leave the cap a fair margin, and never beyond the cap. */
TEST(built_sets_meet_their_needs) {
    for (unsigned round = 0; round < 400; round++) {
        unsigned log_n = 12 + round % 4;
        struct leveled_needs needs = {log_n, 1U << random_word() % log_n,
                                      (unsigned)(random_word() % (2U << (log_n - 11))),
                                      uniform(12, 55), .switches_keys = round % 3 > 0};
        needs.room_bits = uniform(0, 30);
        double least = needs.scale_bits * (needs.levels + 1) + needs.room_bits,
               wide = fmax(needs.scale_bits, log_n + 9);
        struct set set;
        if (leveled_set(&set, needs))
            assert_meets(&set, needs);
        else
            check(wide * needs.levels + fmax(needs.scale_bits + needs.room_bits, wide) + wide + 24 >
                      caps[log_n - 12],
                  "no set at 2^%u for %u levels of %g bits, %g in all", log_n, needs.levels,
                  needs.scale_bits, least);
    }
}

TEST(impossible_needs_have_no_set) {
    static const struct leveled_needs impossible[] = {
        {11, 1, 1, 20, 1, false}, {17, 1, 1, 20, 1, false},  {13, 8192, 1, 20, 1, false},
        {13, 3, 1, 20, 1, false}, {13, 1, 9, 24, 1, false},  {15, 1, 1000, 20, 1, false},
        {15, 1, 1, 61, 1, false}, {15, 1, 1, NAN, 1, false}, {15, 1, 1, 20, INFINITY, false}};
    for (size_t i = 0; i < COUNT(impossible); i++)
        check(!leveled_set(&(struct set){0}, impossible[i]), "case %zu has a set", i);
}

TEST(fifty_rotation_keys_are_small) {
    struct set set = set_for((struct leveled_needs){13, 4096, 1, 28, 10, true});
    struct key_needs needs = {0};
    struct forecast forecast;
    struct fault fault;
    tutti_runtime *runtime = runtime_with(1, NULL);
    assert_true(collect_rotations(&needs.rotations, &set, NULL, 0, false, &fault));
    for (int64_t steps = 1; steps <= 50; steps++)
        add_rotation(&needs.rotations, steps);
    assert_true(forecast_needs(&forecast, &set, &runtime->plan, needs, &fault));
    assert_in_range(forecast.file_bytes, 1 << 20, 12 << 20);
    free(needs.rotations.steps);
    tutti_runtime_free(runtime);
}

/* Each level rotates, and multiplies by a vector that a public key encrypted. */
static void assert_computes(struct set set) {
    static double a[MOST_VALUES], b[MOST_VALUES], expected[MOST_VALUES];
    struct party p =
        party_with(set, runtime_with(2, NULL), 1, (struct rotations){(int64_t[]){1}, 1});
    tutti_ciphertext *x = encrypted_random(&p, a, set_levels(&set)), *y = empty_ciphertext();
    tutti_public_key *key;
    random_values(b, set.slots, -1, 1);
    assert_done(tutti_public_key_create(p.runtime, p.secret, &key, &error));
    assert_done(tutti_public_encrypt(p.runtime, key, b, set.slots, y, &error));
    for (unsigned level = 0; level <= set_levels(&set); level++) {
        assert_done(tutti_rotate(p.runtime, p.keys, x, 1, x, &error));
        assert_done((level ? tutti_multiply : tutti_add)(p.runtime, p.keys, x, y, x, &error));
        for (size_t i = 0; i < set.slots; i++)
            expected[i] = level ? a[(i + 1) % set.slots] * b[i] : a[(i + 1) % set.slots] + b[i];
        memcpy(a, expected, sizeof a);
        assert_near(precision_of(&p, x, expected), predicted_bits(&set) - 1, 1.5);
    }
    assert_done(tutti_decrypt(p.runtime, p.secret, x, a, set.slots, &error));
    assert_refused(tutti_multiply(p.runtime, p.keys, x, y, x, &error), "level");
    assert_refused(tutti_bootstrap(p.runtime, p.keys, x, x, &error), "has no bootstrap");
    tutti_public_key_free(key);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&p);
}

TEST(operations_keep_the_predicted_bits) {
    assert_computes(set_with("LEV13", "slots = 4096"));
    assert_computes(set_for((struct leveled_needs){12, 2048, 0, 26, 1, true}));
    assert_computes(set_for((struct leveled_needs){12, 64, 1, 24, 2, true}));
    assert_computes(set_for((struct leveled_needs){13, 4096, 2, 40, 15, true}));
}

static tutti_program *new_power(unsigned squarings) {
    tutti_program *program = new_program();
    tutti_node x =
        tutti_program_multiply_constant(program, tutti_program_input(program, 8, -1, 1), 0.75);
    for (unsigned i = 0; i < squarings; i++)
        x = tutti_program_multiply(program, x, x);
    tutti_program_output(program, x);
    return program;
}

TEST(a_program_compiles_if_the_levels_suffice) {
    struct set set = set_with("LEV13", "slots = 8");
    tutti_program *shallow = new_power(2), *deep = new_power(4);
    assert_done(compile_for(shallow, &set, &error));
    assert_refused(compile_for(deep, &set, &error), "levels than the 3 of LEV13");
    struct party p = party_for(shallow, 1);
    assert_true(error_over_prediction(&p, shallow) < 1);
    party_free(&p);
    tutti_program_free(shallow);
    tutti_program_free(deep);
}

TEST(a_program_without_switches_needs_no_keys) {
    struct set set = set_for((struct leveled_needs){12, 8, 1, 24, 4, false});
    tutti_program *program = new_program();
    tutti_program_output(
        program, tutti_program_multiply_plain(program, tutti_program_input(program, 2, -1, 1),
                                              (double[]){0.3, -2}, 2));
    assert_done(compile_for(program, &set, &error));
    struct party p = party_for(program, 1);
    assert_int_equal(p.keys->keyring.count, 0);
    assert_true(error_over_prediction(&p, program) < 1);
    party_free(&p);
    tutti_program_free(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_sets_meet_their_needs),
        cmocka_unit_test(impossible_needs_have_no_set),
        cmocka_unit_test(fifty_rotation_keys_are_small),
        cmocka_unit_test(operations_keep_the_predicted_bits),
        cmocka_unit_test(a_program_compiles_if_the_levels_suffice),
        cmocka_unit_test(a_program_without_switches_needs_no_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
