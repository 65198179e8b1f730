#include "tests/runtime/bootstraps.h"

void assert_refreshes(struct set set, double least_bits) {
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

void assert_batches(struct set set) {
    struct party party = party_of(set);
    assert_batch_equals_singles(&party, EXHAUSTIVE ? 3 : 2);
    if (EXHAUSTIVE || set.slots == 1 || set.cosets > 1)
        assert_batch_equals_singles(&party, largest_batch(&set) + 1);
    party_free(&party);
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

void assert_one_digest(struct set set) {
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

void assert_one_digest_among(struct set set, unsigned threads) {
    double values[MOST_VALUES];
    random_values(values, set_values(&set), -1, 1);
    assert_int_equal(bootstrap_digest(set, finely_cut(runtime_with(threads, NULL)), values),
                     bootstrap_digest(set, runtime_with(1, NULL), values));
}
