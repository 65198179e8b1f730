/* What a runtime keeps, and that dropping it changes no result. */
#include "tests/runtime/support.h"

#include "runtime/executor/execute.h"
#include "runtime/nodes/compose.h"

enum { SLOTS = 8 };

static void assert_line(const struct party *party, const tutti_ciphertext *x, const double *values,
                        double slope) {
    double expected[SLOTS];
    tutti_ciphertext *y = empty_ciphertext();
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = 0.25 + slope * values[i];
    assert_ok(tutti_chebyshev(party->runtime, party->keys, x, (double[]){0.25, slope}, 2, -1, 1, y,
                              NULL));
    assert_true(precision_of(party, y, expected) > 8);
    tutti_ciphertext_free(y);
}

TEST(a_polynomial_is_one_routine_and_constants_share_one) {
    struct party party = party_of(set_with("tiny", "slots = %d", SLOTS));
    const struct cache *cache = &party.runtime->cache;
    double values[SLOTS], expected[SLOTS];
    tutti_ciphertext *x = encrypted_random(&party, values, 1), *y = empty_ciphertext();
    size_t before = cache->routines.count;
    assert_line(&party, x, values, 0.5);
    assert_line(&party, x, values, 0.5);
    assert_int_equal(cache->routines.count, before + 1);
    for (int k = 1; k < 4; k++) {
        for (size_t i = 0; i < SLOTS; i++)
            expected[i] = values[i] + 0.125 * k;
        assert_ok(tutti_add_constant(party.runtime, party.keys, x, 0.125 * k, y, NULL));
        assert_true(precision_of(&party, y, expected) > 8);
    }
    assert_int_equal(cache->routines.count, before + 2);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&party);
}

TEST(five_hundred_operations_leave_a_bounded_cache) {
    struct party party = party_of(set_with("tiny", "slots = %d", SLOTS));
    double values[SLOTS];
    tutti_ciphertext *x = encrypted_random(&party, values, 1);
    for (int k = 0; k < 1000; k++)
        assert_line(&party, x, values, 0.1 + 0.001 * (k % 500));
    assert_int_equal(party.runtime->cache.routines.count, MOST_CACHED_ROUTINES + 1);
    assert_ok(tutti_bootstrap(party.runtime, party.keys, x, x, NULL));
    assert_true(precision_of(&party, x, values) > 3);
    tutti_ciphertext_free(x);
    party_free(&party);
}

/* Each part is the same few nodes, and then a line of that slope plus `drift` for each part before.
 * Returns the routines that the call had to plan. */
static size_t run_parts(const struct party *party, const tutti_ciphertext *x, size_t parts,
                        unsigned additions, double drift, tutti_ciphertext **out) {
    struct fault fault;
    struct nodes list = {.set = &party->set, .fault = &fault};
    const struct cache *cache = &party->runtime->cache;
    for (size_t part = 0; part < parts; part++) {
        double *line = nodes_values(&list, 2);
        node_id y = nodes_input(&list, x->facts, x->rows);
        for (unsigned i = 0; i < additions; i++)
            y = nodes_add_constant(&list, y, 0.001);
        line[1] = 0.5 + drift * (double)part;
        y = nodes_add(
            &list, (struct node){OP_SERIES, {y}, .level = x->facts.level - 1, .values = {line, 2}});
        nodes_output(&list, nodes_add(&list, (struct node){OP_COPY, {y}, .port = part}), out[part]);
    }
    size_t before = cache->planned;
    check(execute(party->runtime, party->keys, &list), "%s", fault.message);
    return cache->planned - before;
}

TEST(the_second_run_of_a_long_list_plans_nothing) {
    enum { PARTS = 784 };
    struct party party = party_of(set_with("tiny", "slots = %d", SLOTS));
    double values[SLOTS], expected[SLOTS];
    tutti_ciphertext *x = encrypted_random(&party, values, 1), *out[PARTS];
    for (size_t part = 0; part < PARTS; part++)
        out[part] = empty_ciphertext();
    assert_in_range(run_parts(&party, x, PARTS, 23, 0, out), 1, 30);
    assert_int_equal(run_parts(&party, x, PARTS, 23, 0, out), 0);
    assert_true(run_parts(&party, x, PARTS, 23, 1e-4, out) > MOST_CACHED_ROUTINES);
    assert_int_equal(run_parts(&party, x, PARTS, 23, 1e-4, out), 0);
    for (size_t i = 0; i < SLOTS; i++)
        expected[i] = (0.5 + 1e-4 * (PARTS - 1)) * (values[i] + 0.023);
    assert_true(precision_of(&party, out[PARTS - 1], expected) > 8);
    assert_line(&party, x, values, 0.7);
    assert_true(party.runtime->cache.routines.count <= MOST_CACHED_ROUTINES + 1);
    free_ciphertexts(out, PARTS);
    tutti_ciphertext_free(x);
    party_free(&party);
}

TEST(keys_outlive_their_set_in_the_cache_and_a_borrowed_ring_stays) {
    struct party party = party_of(set_with("tiny", "slots = %d", SLOTS));
    struct set lent = set_with("tiny64", "slots = 1");
    struct fault fault;
    double values[SLOTS];
    tutti_ciphertext *x = encrypted_random(&party, values, 0), *y = empty_ciphertext();
    const struct ring *ring = borrow_ring(party.runtime, &lent, &fault);
    assert_ok(tutti_bootstrap(party.runtime, party.keys, x, y, NULL));
    uint64_t digest = digest_of(y);
    for (int k = 0; k < 2 * MOST_CACHED_SETS; k++) {
        struct set other = set_with("tiny", "slots = 1\ngamma = %d", 20 + k);
        assert_non_null(runtime_bootstrap(party.runtime, &other, &fault));
    }
    assert_int_equal(party.runtime->cache.sets.count, MOST_CACHED_SETS);
    assert_int_equal(party.runtime->cache.routines.count, MOST_CACHED_SETS - 1);
    assert_int_equal(ring->moduli[0].p, lent.primes[0]);
    return_ring(ring, true);
    assert_ok(tutti_bootstrap(party.runtime, party.keys, x, y, NULL));
    assert_int_equal(digest_of(y), digest);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polynomial_is_one_routine_and_constants_share_one),
        cmocka_unit_test(five_hundred_operations_leave_a_bounded_cache),
        cmocka_unit_test(the_second_run_of_a_long_list_plans_nothing),
        cmocka_unit_test(keys_outlive_their_set_in_the_cache_and_a_borrowed_ring_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
