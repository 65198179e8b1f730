/* Every shape of bootstrap on tiny rings, and that only the seed decides its bits. */
#include "tests/runtime/support.h"

static const char *const yes_no[] = {"no", "yes"};

/* Sanitizers would take minutes over every case, and fewer take the same branches. */
#ifdef __SANITIZE_ADDRESS__
enum { EXHAUSTIVE = false };
#else
enum { EXHAUSTIVE = true };
#endif

/* Both tiny sets have blocks of 32, so that 16 slots fill an accumulator. */
enum { ACCUMULATOR_SLOTS = 16, ALL_SLOTS = TINY_DEGREE / 2 };

static void assert_refreshes(struct set set, double least_bits) {
    struct party party = party_of(set);
    double values[MOST_VALUES];
    random_values(values, set_values(&set), -1, 1);
    values[0] = 1; /* where the sine is worst */
    tutti_ciphertext *x = encrypted(&party, values, 0);
    assert_ok(tutti_bootstrap(party.runtime, party.keys, x, x, NULL));
    assert_int_equal(tutti_ciphertext_levels(x), set_levels(&set));
    double bits = precision_of(&party, x, values);
    check(bits >= least_bits, "%.2f bits, not %.2f, from\n%s", bits, least_bits, set.recipe);
    tutti_ciphertext_free(x);
    party_free(&party);
}

static void assert_both_circuits(const char *name, const char *changes, unsigned slots,
                                 bool is_complex, double least_bits) {
    for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++)
        assert_refreshes(set_with(name, "circuit = %s\nslots = %u\ncomplex = %s\n%s",
                                  circuit_names[circuit], slots, yes_no[is_complex], changes),
                         least_bits);
}

static void assert_slot_counts(const char *name, const char *changes, unsigned least_slots,
                               unsigned most_slots, double least_bits) {
    for (unsigned slots = least_slots; slots <= most_slots; slots *= EXHAUSTIVE ? 2 : 4) {
        assert_both_circuits(name, changes, slots, false, least_bits);
        if (EXHAUSTIVE || slots == least_slots || slots == ACCUMULATOR_SLOTS)
            assert_both_circuits(name, changes, slots, true, least_bits);
    }
}

/* The sine alone leaves 9.3 bits at gamma = 2^6 and 19.3 at 2^11; tiny's second harmonic, which
 * serves one slot only, cancels most of that. */
static const double tiny_bits = 8.9, tiny_harmonic_bits = 11.5, tiny64_bits = 19.1;

TEST(the_second_harmonic_sharpens_one_slot) {
    assert_slot_counts("tiny", "", 1, 1, tiny_harmonic_bits);
}

TEST(tutti_refreshes_every_slot_count) {
    assert_slot_counts("tiny", "", 1, ALL_SLOTS, tiny_bits);
    assert_slot_counts("tiny64", "", 1, ALL_SLOTS, tiny64_bits);
}

static void assert_coset_counts(const char *mask) {
    for (unsigned cosets = 2; cosets <= ALL_SLOTS / ACCUMULATOR_SLOTS;
         cosets *= EXHAUSTIVE ? 2 : 8) {
        char changes[64];
        snprintf(changes, sizeof changes, "cosets = %u\n%s", cosets, mask);
        assert_slot_counts("tiny", changes, cosets * ACCUMULATOR_SLOTS, ALL_SLOTS, tiny_bits);
        if (EXHAUSTIVE)
            assert_slot_counts("tiny64", changes, cosets * ACCUMULATOR_SLOTS, ALL_SLOTS,
                               tiny64_bits);
    }
}

TEST(cosets_refresh_with_a_prime_of_their_own) {
    assert_coset_counts("");
}

TEST(cosets_refresh_by_spending_a_level) {
    assert_coset_counts("mask = none");
}

TEST(spru_refreshes_every_slot_count) {
    const double least_bits[] = {tiny_bits, tiny64_bits};
    for (size_t i = 0; i < COUNT(tiny_sets); i++) {
        assert_slot_counts(tiny_sets[i], "scheme = spru", 1, ACCUMULATOR_SLOTS / 2, least_bits[i]);
        assert_both_circuits(tiny_sets[i], "scheme = spru", ACCUMULATOR_SLOTS, false,
                             least_bits[i]);
    }
}

TEST(the_chain_of_ht15_works_on_a_small_ring) {
    /* HT15 has the gamma of tiny64, and so its precision. The fast circuit's gain adds a bit. */
    assert_refreshes(set_with("HT15", "degree = 2^10"), tiny64_bits + 1);
    if (!EXHAUSTIVE)
        return;
    assert_both_circuits("HT15", "degree = 2^10", 512, false, tiny64_bits);
    assert_both_circuits("HT15", "degree = 2^10\ncosets = 8", 512, false, tiny64_bits);
}

TEST(ship_refreshes_every_slot_count) {
    assert_slot_counts("tiny-ship", "", 1, ALL_SLOTS, tiny_bits);
}

TEST(ship_works_with_any_window_and_columns) {
    static const char *const shapes[] = {"window = 2\ncolumns = 1", "window = 256\ncolumns = 7",
                                         "window = 37\ncolumns = 37\ndigit_primes = 1\naux = 30"};
    for (size_t i = 0; i < COUNT(shapes); i++)
        assert_both_circuits("tiny-ship", shapes[i], ALL_SLOTS, false, tiny_bits);
}

TEST(the_ship_chain_of_ht15_works_on_a_small_ring) {
    assert_both_circuits("HT15-ship", "degree = 2^9\nwindow = 40\ncolumns = 2", 256, false,
                         tiny64_bits);
}

/* An instance has 16 coefficients here: fewer slots need its trace, and more need several. */
TEST(paco_refreshes_every_slot_count) {
    assert_slot_counts("tiny-paco", "", 1, ALL_SLOTS, 8.5);
    assert_both_circuits("tiny-paco", "degree = 2^11\nsparse_weight = 4\nboot = 28 x 2", 64, true,
                         8.5);
}

TEST(s13_refreshes_a_value) {
    assert_refreshes(set_with("S13", "circuit = fast"), 6.2);
}

/* ---- Batches ---- */

enum { MOST_LANES = 40 };

static void assert_batch_equals_singles(const struct party *party, unsigned count) {
    tutti_ciphertext *x[MOST_LANES] = {0}, *out[MOST_LANES] = {0};
    const tutti_ciphertext *const *inputs = (const tutti_ciphertext *const *)x;
    uint64_t singles[MOST_LANES];
    double values[MOST_VALUES];
    check(count <= MOST_LANES, "a batch of %u", count);
    for (unsigned i = 0; i < count; i++) {
        x[i] = encrypted_random(party, values, 0);
        out[i] = empty_ciphertext();
        assert_ok(tutti_bootstrap(party->runtime, party->keys, x[i], out[0], NULL));
        singles[i] = digest_of(out[0]);
    }
    assert_ok(tutti_bootstrap_batch(party->runtime, party->keys, inputs, out, count, NULL));
    assert_ok(tutti_bootstrap_batch(party->runtime, party->keys, inputs, x, count, NULL));
    for (unsigned i = 0; i < count; i++)
        check(digest_of(out[i]) == singles[i] && digest_of(x[i]) == singles[i],
              "output %u of %u differs on %s", i, count, set_title(&party->set).text);
    free_ciphertexts(x, count);
    free_ciphertexts(out, count);
}

/* Between them, these take every branch of the circuits. */
static void for_each_shape(void (*test)(struct set)) {
    static const char *const shapes[][2] = {{"tiny", "slots = 1"},
                                            {"tiny", "slots = 256"},
                                            {"tiny64", "slots = 128"},
                                            {"tiny64", "slots = 64\ncosets = 4\ncomplex = yes"},
                                            {"tiny", "scheme = spru\nslots = 4"},
                                            {"tiny-ship", "complex = yes"},
                                            {"tiny-paco", "slots = 16"}};
    for (size_t i = 0; i < COUNT(shapes); i++)
        for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++)
            test(set_with(shapes[i][0], "circuit = %s\n%s", circuit_names[circuit], shapes[i][1]));
}

static void assert_batches(struct set set) {
    struct party party = party_of(set);
    assert_batch_equals_singles(&party, EXHAUSTIVE ? 3 : 2);
    if (EXHAUSTIVE || set.slots == 1 || set.cosets > 1)
        assert_batch_equals_singles(&party, largest_batch(&set) + 1);
    party_free(&party);
}

TEST(a_batch_equals_single_calls) {
    for_each_shape(assert_batches);
}

/* ---- One answer everywhere ---- */

/* The default plan takes no more workers than cores, and would hardly cut so small a ring. */
static tutti_runtime *finely_cut(tutti_runtime *runtime) {
    struct plan plan = runtime->plan;
    crew_init(&plan.crew, &runtime->topology, runtime->threads);
    plan.grain = (struct grain){.tasks_per_worker = 8, .least_nanos = 1};
    assert_true(runtime_set_plan(runtime, &plan, &(struct fault){0}));
    return runtime;
}

/* From key generation on. Frees the runtime. */
static uint64_t bootstrap_digest(struct set set, tutti_runtime *runtime, const double *values) {
    struct party party = party_with(set, runtime, 1, (struct rotations){0});
    tutti_ciphertext *x = encrypted(&party, values, 0);
    assert_ok(tutti_bootstrap(runtime, party.keys, x, x, NULL));
    uint64_t digest = digest_of(x);
    tutti_ciphertext_free(x);
    party_free(&party);
    return digest;
}

static void assert_one_digest(struct set set) {
    double values[MOST_VALUES];
    random_values(values, set_values(&set), -1, 1);
    uint64_t expected =
        bootstrap_digest(set, runtime_with(1, EXHAUSTIVE ? "portable" : NULL), values);
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!isa_available(isa) || (!EXHAUSTIVE && isa != isa_best()))
            continue;
        const char *name = isa_name(isa);
        assert_int_equal(bootstrap_digest(set, finely_cut(runtime_with(7, name)), values),
                         expected);
        static const unsigned threads[] = {1, 2, 7};
        for (size_t i = 0; EXHAUSTIVE && i < COUNT(threads); i++)
            assert_int_equal(bootstrap_digest(set, runtime_with(threads[i], name), values),
                             expected);
    }
}

TEST(threads_plans_and_instruction_sets_change_no_bit) {
    for_each_shape(assert_one_digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_second_harmonic_sharpens_one_slot),
        cmocka_unit_test(tutti_refreshes_every_slot_count),
        cmocka_unit_test(cosets_refresh_with_a_prime_of_their_own),
        cmocka_unit_test(cosets_refresh_by_spending_a_level),
        cmocka_unit_test(spru_refreshes_every_slot_count),
        cmocka_unit_test(the_chain_of_ht15_works_on_a_small_ring),
        cmocka_unit_test(ship_refreshes_every_slot_count),
        cmocka_unit_test(ship_works_with_any_window_and_columns),
        cmocka_unit_test(the_ship_chain_of_ht15_works_on_a_small_ring),
        cmocka_unit_test(paco_refreshes_every_slot_count),
        cmocka_unit_test(s13_refreshes_a_value),
        cmocka_unit_test(a_batch_equals_single_calls),
        cmocka_unit_test(threads_plans_and_instruction_sets_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
