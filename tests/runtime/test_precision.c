/* The precision of S13 and LL13 with their real keys. */
#include "tests/runtime/support.h"

#include "runtime/base/sorting.h"

enum { S13_BOOTSTRAPS = 256, LL13_RUNS = 3, ROUNDS = 20 };

/* Frees x. */
static double bootstrap_bits(const struct party *party, tutti_ciphertext *x, const double *values) {
    assert_ok(tutti_bootstrap(party->runtime, party->keys, x, x, NULL));
    double bits = precision_of(party, x, values);
    tutti_ciphertext_free(x);
    return bits;
}

static double worst_of_uniform_values(const struct party *party) {
    double bits = INFINITY, number;
    for (unsigned i = 0; i < S13_BOOTSTRAPS; i++)
        bits = fmin(bits, bootstrap_bits(party, encrypted_random(party, &number, 0), &number));
    return bits;
}

static double median_on_the_ramp(const struct party *party) {
    double ramp[MOST_VALUES] = {0}, bits[LL13_RUNS];
    for (unsigned run = 0; run < LL13_RUNS; run++) {
        for (unsigned i = 0; i < party->set.slots; i++)
            ramp[i] = 2.0 * i / party->set.slots - 1;
        ramp[0] += run * 1e-12; /* other values get other noise */
        bits[run] = bootstrap_bits(party, encrypted(party, ramp, 0), ramp);
    }
    sort_numbers(bits, LL13_RUNS);
    return bits[LL13_RUNS / 2];
}

/* x^2 - r stays within [-1, 1]. A computed input has noise that a fresh one lacks. Each round is
 * held against its own input, whose error is thus none. */
static void sorted_rounds(const struct party *party, double bits[ROUNDS]) {
    double minus_r[MOST_VALUES], input[MOST_VALUES];
    size_t count = set_values(&party->set);
    random_values(minus_r, count, -0.9, 0);
    tutti_ciphertext *x = encrypted_random(party, input, 1);
    for (unsigned round = 0; round < ROUNDS; round++) {
        assert_ok(tutti_multiply(party->runtime, party->keys, x, x, x, NULL));
        assert_ok(tutti_add_plain(party->runtime, party->keys, x, minus_r, count, x, NULL));
        decrypt_all(party, x, input);
        assert_ok(tutti_ciphertext_state_error(x, 0, NULL));
        assert_ok(tutti_bootstrap(party->runtime, party->keys, x, x, NULL));
        bits[round] = precision_of(party, x, input);
    }
    tutti_ciphertext_free(x);
    sort_numbers(bits, ROUNDS);
}

static void assert_precision(const char *name, const char *circuit, double least_bits,
                             double least_in_any_round) {
    struct party party = party_with(set_with(name, "circuit = %s", circuit), runtime_with(0, NULL),
                                    1, (struct rotations){0});
    double fresh =
        party.set.slots == 1 ? worst_of_uniform_values(&party) : median_on_the_ramp(&party);
    double rounds[ROUNDS];
    sorted_rounds(&party, rounds);
    party_free(&party);
    print_message("%s, %s: %.2f bits; %.2f in the median round and %.2f in the worst\n", name,
                  circuit, fresh, rounds[ROUNDS / 2], rounds[0]);
    check(fresh >= least_bits && rounds[ROUNDS / 2] >= least_bits, "%g bits are required",
          least_bits);
    check(rounds[0] >= least_in_any_round, "every round must keep %g bits", least_in_any_round);
}

TEST(s13_paper) {
    assert_precision("S13", "paper", 6.2, 6.2);
}

TEST(s13_fast) {
    assert_precision("S13", "fast", 6.2, 6.2);
}

/* The published circuit keeps 4.6 bits in the median round, not in every one: its noise has
 * exponential tails, so the worst slot of twenty rounds is about 0.3 bit below that of one. */
TEST(ll13_paper) {
    assert_precision("LL13", "paper", 4.6, 4.3);
}

TEST(ll13_fast) {
    assert_precision("LL13", "fast", 4.6, 4.6);
}

/* P alone is too small to hide the switch's noise, and would leave 6 bits. */
TEST(a_rotation_on_ll13_keeps_its_precision) {
    struct party party = party_with(set_with("LL13", "circuit = fast"), runtime_with(0, NULL), 1,
                                    (struct rotations){&(int64_t){1}, 1});
    double values[MOST_VALUES], rotated[MOST_VALUES];
    tutti_ciphertext *x = encrypted_random(&party, values, set_levels(&party.set));
    for (unsigned i = 0; i < party.set.slots; i++)
        rotated[i] = values[(i + 1) % party.set.slots];
    assert_ok(tutti_rotate(party.runtime, party.keys, x, 1, x, NULL));
    double bits = precision_of(&party, x, rotated);
    tutti_ciphertext_free(x);
    party_free(&party);
    print_message("LL13, one rotation: %.2f bits\n", bits);
    check(bits >= 8.5, "8.5 bits are required");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(s13_paper),
        cmocka_unit_test(s13_fast),
        cmocka_unit_test(ll13_paper),
        cmocka_unit_test(ll13_fast),
        cmocka_unit_test(a_rotation_on_ll13_keeps_its_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
