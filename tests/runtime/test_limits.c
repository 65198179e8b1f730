/* The largest sets: every prime that a basis holds, and the largest degree. */
#include "tests/runtime/support.h"

#include "runtime/params/identity.h"

#include <unistd.h>

/* The base, the s2c prime, two for the product and one of P leave the rest for levels. */
#define LONG_CHAIN                                                                                 \
    "degree = 2^8\nslots = 2\nsparse_weight = 4\nsubring = 32\nboot = 46 x 2\nmult = 39 x %u\n"
enum { OTHER_PRIMES = 5 };

static void pass_through_files(struct party *party, tutti_ciphertext *x) {
    char path[] = "/tmp/tutti-limits-XXXXXX";
    tutti_save_options saving = {.overwrite = 1};
    tutti_load_options loading = {.allow_insecure = 1};
    assert_int_equal(close(mkstemp(path)), 0);
    assert_ok(tutti_keys_save(party->runtime, party->keys, path, &saving, NULL));
    tutti_keys_free(party->keys);
    assert_ok(tutti_keys_load(party->runtime, path, &loading, &party->keys, NULL));
    assert_ok(tutti_secret_save(party->secret, path, &saving, NULL));
    tutti_secret_free(party->secret);
    assert_ok(tutti_secret_load(party->runtime, path, &loading, &party->secret, NULL));
    assert_ok(tutti_ciphertext_save(x, path, &saving, NULL));
    assert_ok(tutti_ciphertext_load(path, x, NULL));
    assert_int_equal(unlink(path), 0);
}

/* Squares two values at the top level, bootstraps them, and squares them again. */
static void assert_computes(struct set set, double least_bits) {
    struct party party = party_of(set);
    tutti_ciphertext *x = encrypted(&party, (double[]){0.75, -0.5}, set_levels(&set));
    pass_through_files(&party, x);
    assert_ok(tutti_multiply(party.runtime, party.keys, x, x, x, NULL));
    assert_true(precision_of(&party, x, (double[]){0.5625, 0.25}) >= least_bits);
    assert_ok(tutti_bootstrap(party.runtime, party.keys, x, x, NULL));
    assert_int_equal(tutti_ciphertext_levels(x), set_levels(&set));
    assert_ok(tutti_multiply(party.runtime, party.keys, x, x, x, NULL));
    assert_true(precision_of(&party, x, (double[]){0.31640625, 0.0625}) >= least_bits);
    tutti_ciphertext_free(x);
    party_free(&party);
}

TEST(a_set_may_have_more_primes_than_a_header_holds) {
    for (unsigned primes = 49; primes <= 64; primes += 15) {
        struct set set = set_with("tiny64", LONG_CHAIN, primes - OTHER_PRIMES);
        assert_int_equal(set_prime_count(&set), primes);
        assert_computes(set, 16);
    }
}

TEST(primes_beyond_the_header_tell_sets_apart) {
    struct set a = set_with("tiny64", LONG_CHAIN, 50),
               b = set_with("tiny64", LONG_CHAIN "aux = 52", 50);
    assert_memory_equal(a.primes, b.primes, 48 * sizeof *a.primes);
    assert_false(sets_share_ciphertexts(&a, &b));
    assert_int_not_equal(set_digest(&a), set_digest(&b));
    assert_memory_not_equal(a.hash, b.hash, sizeof a.hash);
}

TEST(a_65th_prime_is_refused) {
    struct recipe recipe =
        recipe_with("tiny64", "sparse_weight = 4\nboot = 46 x 2\nmult = 39 x 60");
    struct fault fault;
    assert_false(recipe_resolve(&recipe, &(struct set){0}, &fault));
    assert_mentions(fault.message, "at most 64 primes");
}

TEST(the_largest_degree_computes) {
    assert_computes(set_with("tiny64", "degree = 2^16\nslots = 2\nsparse_weight = 4\nsubring = "
                                       "2^12\nmult = 39\nboot = 50 x 2\naux = 58"),
                    14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_may_have_more_primes_than_a_header_holds),
        cmocka_unit_test(primes_beyond_the_header_tell_sets_apart),
        cmocka_unit_test(a_65th_prime_is_refused),
        cmocka_unit_test(the_largest_degree_computes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
