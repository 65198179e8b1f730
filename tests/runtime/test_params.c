/* The built-in sets against the TUTTI paper's tables, and the security verdicts. */
#include "tests/runtime/support.h"

#include "kernels/scalar.h"
#include "runtime/params/attacks.h"
#include "runtime/params/safety.h"
#include "runtime/params/security.h"

static const struct published {
    const char *name;
    unsigned log_n, slots, weight, subring, levels, digit_bits;
    double log_gamma, log_modulus, key_mebibytes;
    double widths[20]; /* from the base prime up to P */
} published[] = {
    /* clang-format off */
    {"S13",   13, 1,     32, 1, 1, 3, 4.5,   208.94, 64,    {24, 20, 27, 27, 27, 27, 27, 30}},
    {"S13m2", 13, 1,     32, 1, 2, 3, 3.7,   213.95, 72,    {23, 20, 20, 24.9, 24.9, 24.9, 24.9, 24.9, 27}},
    {"LL13",  13, 4096,  64, 4, 1, 1, 3.585, 211.81, 1280,  {24, 17, 20, 19.3, 20.2, 21, 22, 22, 22, 25}},
    {"LL14",  14, 8192,  64, 4, 1, 1, 11,    430.00, 10240, {48, 37, 37, 43, 43, 43, 43, 43, 43, 50}},
    {"HT14",  14, 8192,  64, 8, 9, 1, 5,     429.49, 4608,
     {27, 18, 22.8, 22.8, 22.8, 22.8, 22.8, 22.8, 22.8, 22.8, 22.8, 25, 25, 25, 25, 26, 26, 30}},
    {"HT15",  15, 16384, 64, 8, 9, 1, 11,    769.00, 36864,
     {50, 39, 39, 39, 39, 39, 39, 39, 39, 39, 39, 46, 46, 46, 46, 46, 46, 53}},
    /* clang-format on */
};

static struct set paper_set(const char *name) {
    return set_with(name, "circuit = paper");
}

/* By other means than the library's. Fermat's test alone would pass 2^23 - 2^15 + 1. */
static bool is_probable_prime(uint64_t n) {
    for (uint64_t d = 3; d < 1 << 16 && d * d <= n; d += 2)
        if (n % d == 0)
            return false;
    return pow_mod(3, n - 1, n) == 1;
}

static bool is_among(uint64_t p, const uint64_t *primes, unsigned count) {
    while (count && primes[count - 1] != p)
        count--;
    return count > 0;
}

static void assert_primes(const struct published *row) {
    struct set set = paper_set(row->name);
    uint64_t step = (uint64_t)2 << row->log_n;
    unsigned i = 0;
    for (; row->widths[i] > 0; i++) {
        uint64_t p = ((uint64_t)exp2l(row->widths[i]) - 2) / step * step + 1;
        while (!is_probable_prime(p) || is_among(p, set.primes, i))
            p -= step;
        assert_int_equal(set.primes[i], p);
    }
    assert_int_equal(set_prime_count(&set), i);
    assert_near(set_log_modulus(&set), row->log_modulus, 0.0051);
}

TEST(primes_are_the_largest_unused_of_each_width) {
    for (size_t i = 0; i < COUNT(published); i++)
        assert_primes(&published[i]);
}

TEST(sets_have_the_published_shape) {
    for (const struct published *row = published; row < published + COUNT(published); row++) {
        struct set set = paper_set(row->name);
        assert_int_equal(set.log_n, row->log_n);
        assert_int_equal(set.slots, row->slots);
        assert_int_equal(set.weight, row->weight);
        assert_int_equal(set.subring, row->subring);
        assert_int_equal(set_levels(&set), row->levels);
        assert_int_equal(set.digit_bits, row->digit_bits);
        assert_near(log2(set.gamma), row->log_gamma, 0.001);
        assert_int_equal(set.verdict, SECURE);
    }
}

static double key_mebibytes(struct set set) {
    tutti_runtime *runtime = runtime_with(1, NULL);
    struct footprint footprint;
    struct fault fault;
    check(predict_footprint(&footprint, &set, &runtime->plan, &fault), "%s", fault.message);
    tutti_runtime_free(runtime);
    return (double)footprint.key_bytes[KEY_ACCUMULATOR] * 0x1p-20;
}

TEST(bootstrapping_keys_have_the_published_size) {
    for (size_t i = 0; i < COUNT(published); i++)
        assert_near(key_mebibytes(paper_set(published[i].name)), published[i].key_mebibytes, 0);
    assert_near(key_mebibytes(set_with("HT15", "circuit = paper\ncosets = 8")), 4.75 * 1024, 0);
}

/* The side product's key does not shrink, and may take a sixteenth of the paper's 1280 MiB. */
TEST(a_share_divides_the_bootstrapping_key) {
    for (unsigned share = 1; share <= 64; share *= 4) {
        double mebibytes = key_mebibytes(set_with("LL13", "share = %u", share));
        check(mebibytes <= 1280.0 / share + 80, "%g MiB at share %u", mebibytes, share);
    }
}

TEST(attack_costs_match_the_paper) {
    static const struct {
        unsigned degree, weight;
        double log_base, odlyzko, meet_lwe;
    } rows[] = {{2048, 64, 27, 160, 167.1},  {4096, 64, 51, 192, 190.2},
                {8192, 64, 102, 224, 218.0}, {16384, 64, 209, 256, 247.9},
                {8192, 32, 27, 128, 132.8},  {16384, 32, 59, 144, 144.7}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        assert_near(odlyzko_bits(rows[i].degree, rows[i].weight), rows[i].odlyzko, 0.1);
        assert_near(meet_lwe_bits(rows[i].degree, rows[i].weight, rows[i].log_base),
                    rows[i].meet_lwe, 0.1);
    }
}

TEST(a_set_beyond_a_cap_is_insecure_and_refused) {
    static const struct {
        const char *name, *changes, *reason;
    } cases[] = {
        {"S13", "degree = 2^12\nsparse_weight = 4\nboot = 18 x 2", "cap of 106"},
        {"S13", "mult = 26", "cap of 214"},
        {"LL13", "aux = 26", "cap of 212"},
        {"LL14", "aux = 51", "cap of 430"},
        {"HT15", "mult = 39 x 12", "cap of 868"},
        {"S13", "base = 28", "cap of 27"},
        {"HT14", "base = 28\naux = 29", "cap of 27"},
        {"HT15", "base = 52", "cap of 51"},
        {"HT15", "base = 60\nsubring = 2\nsparse_weight = 32\nboot = 46 x 5", "cap of 59"},
        {"LL13", "dense_weight = 16", "search"},
        {"S13", "subring = 2", "search"},
        /* The paper's rounded widths. */
        {"S13m2", "boot = 25 x 5", "log PQ is 214.46"},
        {"HT14", "mult = 23 x 9", "log PQ is 431.63"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct set set = set_with(cases[i].name, "%s", cases[i].changes);
        struct fault fault;
        check(set.verdict == INSECURE, "%s with %s passes", cases[i].name, cases[i].changes);
        set.is_allowed = is_safe(&set);
        assert_false(require_allowed(&set, &fault));
        assert_int_equal(fault.kind, FAULT_INSECURE);
        assert_mentions(fault.message, cases[i].reason);
    }
}

TEST(a_set_that_no_table_covers_is_unchecked) {
    struct set sets[] = {set_with("HT15", "degree = 2^16\nsubring = 2"),
                         set_with("LL13", "dense_weight = 1024"), set_with("HT15", "subring = 1")};
    for (size_t i = 0; i < COUNT(sets); i++) {
        struct fault fault;
        assert_int_equal(sets[i].verdict, UNCHECKED);
        assert_true(require_allowed(&sets[i], &fault));
    }
}

TEST(an_insecure_set_opens_only_on_request) {
    tutti_set_options options = {.allow_insecure = 1};
    tutti_set *set = NULL;
    assert_int_equal(tutti_set_open("tiny", NULL, &set, NULL), TUTTI_INSECURE);
    assert_null(set);
    assert_ok(tutti_set_open("tiny", &options, &set, NULL));
    assert_string_equal(tutti_set_security(set), "insecure");
    tutti_set_free(set);
}

static void assert_cost_of_cosets(const char *name, unsigned primes, unsigned levels) {
    struct set whole = paper_set(name), split = set_with(name, "circuit = paper\ncosets = 2");
    assert_int_equal(set_prime_count(&split), set_prime_count(&whole) + primes);
    assert_int_equal(set_levels(&split), set_levels(&whole) - levels);
    assert_int_equal(split.verdict, SECURE);
}

TEST(cosets_take_a_prime_or_else_a_level) {
    assert_cost_of_cosets("HT15", 1, 0);
    assert_cost_of_cosets("HT14", 0, 1);
    tutti_set_options options = {.cosets = 2};
    tutti_set *set = NULL;
    tutti_error error;
    assert_int_equal(tutti_set_open("LL13", &options, &set, &error), TUTTI_INVALID);
    assert_mentions(error.message, "last level");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primes_are_the_largest_unused_of_each_width),
        cmocka_unit_test(sets_have_the_published_shape),
        cmocka_unit_test(bootstrapping_keys_have_the_published_size),
        cmocka_unit_test(a_share_divides_the_bootstrapping_key),
        cmocka_unit_test(attack_costs_match_the_paper),
        cmocka_unit_test(a_set_beyond_a_cap_is_insecure_and_refused),
        cmocka_unit_test(a_set_that_no_table_covers_is_unchecked),
        cmocka_unit_test(an_insecure_set_opens_only_on_request),
        cmocka_unit_test(cosets_take_a_prime_or_else_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
