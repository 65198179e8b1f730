/* The layouts of the fast circuit's keys: every share, and revision 1. */
#include "tests/runtime/bootstraps.h"

/* Every share up to the first that is refused. Returns the largest. */
static unsigned assert_every_share(const char *name, const char *changes, double least_bits) {
    struct recipe recipe = recipe_with(name, changes);
    for (unsigned share = 1;; share *= 2) {
        struct set set;
        struct fault fault;
        recipe_override_count(&recipe, FIELD_SHARE, share);
        if (!recipe_resolve(&recipe, &set, &fault)) {
            check(share > 1, "%s", fault.message);
            assert_mentions(fault.message, share > MAX_SHARE ? "power of two" : "can share");
            return share / 2;
        }
        assert_int_equal(set.share, share);
        set.is_allowed = true;
        assert_refreshes(set, least_bits);
    }
}

static void assert_every_slot_count(const char *name, const char *changes, unsigned least_slots,
                                    double least_bits) {
    for (unsigned slots = ALL_SLOTS; slots >= least_slots; slots /= EXHAUSTIVE ? 2 : 4) {
        char text[RECIPE_TEXT];
        snprintf(text, sizeof text, "slots = %u\n%s", slots, changes);
        unsigned largest = assert_every_share(name, text, least_bits);
        check(slots < ALL_SLOTS || largest > 1, "%s shares nothing with\n%s", name, text);
    }
}

TEST(every_share_refreshes_every_slot_count) {
    assert_every_slot_count("tiny", "", 1, tiny_bits);
    assert_every_slot_count("tiny64", "", 1, tiny64_bits);
}

TEST(every_share_refreshes_complex_slots) {
    assert_every_slot_count("tiny", "complex = yes", 1, tiny_bits);
}

TEST(every_share_refreshes_cosets) {
    assert_every_slot_count("tiny", "cosets = 2", 2 * ACCUMULATOR_SLOTS, tiny_bits);
    assert_every_slot_count("tiny", "cosets = 4\ncomplex = yes\nmask = none", 4 * ACCUMULATOR_SLOTS,
                            tiny_bits);
    assert_every_slot_count("tiny64", "cosets = 8", 8 * ACCUMULATOR_SLOTS, tiny64_bits);
}

/* The subring decides how many offsets have one encoding, and how far apart the messages lie. */
TEST(every_share_refreshes_in_every_subring) {
    static const char *const subrings[] = {"subring = 1", "subring = 2", "subring = 8",
                                           "subring = 16"};
    for (size_t i = 0; i < COUNT(subrings); i++)
        assert_every_slot_count("tiny", subrings[i], ACCUMULATOR_SLOTS / 2, tiny_bits);
}

TEST(all_64_blocks_can_share_a_row) {
    assert_int_equal(
        assert_every_share("tiny64", "sparse_weight = 64\nboot = 46 x 6\nsubring = 2", tiny64_bits),
        64);
}

/* Four blocks with all slots leave guards no room, and in blocks of four a guard is very short. */
TEST(every_share_refreshes_at_the_limits_of_guards) {
    assert_every_share("tiny64", "sparse_weight = 4\nboot = 46 x 2", tiny64_bits);
    assert_every_share("tiny64", "sparse_weight = 128\nboot = 46 x 7\nsubring = 1\nslots = 8",
                       tiny64_bits);
}

TEST(the_first_revision_refreshes_in_every_scheme) {
    for (unsigned slots = 1; slots <= ALL_SLOTS; slots *= EXHAUSTIVE ? 2 : 16) {
        assert_refreshes(set_with("tiny", "revision = 1\nslots = %u", slots), tiny_bits);
        assert_refreshes(set_with("tiny64", "revision = 1\nslots = %u", slots), tiny64_bits);
    }
    assert_refreshes(set_with("tiny", "revision = 1\ncosets = 2\ncomplex = yes"), tiny_bits);
    assert_refreshes(set_with("tiny", "revision = 1\nscheme = spru"), tiny_bits);
    assert_refreshes(set_with("tiny-ship", "revision = 1"), tiny_bits);
    assert_refreshes(set_with("tiny-paco", "revision = 1"), 8.5);
}

/* With a side product or with guards; and with one key for all blocks, several, or one each. */
static void for_each_layout(void (*test)(struct set)) {
    static const char *const layouts[][2] = {
        {"tiny", "revision = 1"},
        {"tiny", "share = 1"},
        {"tiny", "share = 2\nsubring = 1"},
        {"tiny64", "share = 16"},
        {"tiny", "share = 8\nslots = 128\ncomplex = yes"},
        {"tiny", "share = 8\nslots = 64"},
        {"tiny64", "share = 2\nslots = 32"},
        {"tiny", "share = 4\ncosets = 2"},
    };
    for (size_t i = 0; i < COUNT(layouts); i++)
        test(set_with(layouts[i][0], "%s", layouts[i][1]));
}

TEST(a_batch_equals_single_calls) {
    for_each_layout(assert_batches);
}

TEST(threads_plans_and_instruction_sets_change_no_bit) {
    for_each_layout(assert_one_digest);
}

/* One runtime serves them all, so its cache must tell their programs apart. */
TEST(the_layouts_of_one_secret_take_each_others_ciphertexts) {
    static const char *const layouts[] = {"revision = 1", "share = 1", "share = 8", "revision = 1"};
    tutti_runtime *runtime = runtime_with(1, NULL);
    tutti_ciphertext *x = NULL;
    double values[MOST_VALUES];
    for (size_t i = 0; i < COUNT(layouts); i++) {
        struct party party =
            party_with(set_with("tiny64", "%s", layouts[i]), runtime, 1, (struct rotations){0});
        x = x ? x : encrypted_random(&party, values, 0);
        assert_ok(tutti_bootstrap(runtime, party.keys, x, x, NULL));
        double bits = precision_of(&party, x, values);
        check(bits >= tiny64_bits - log2((double)i + 1), "%.2f bits after %s", bits, layouts[i]);
        party.runtime = NULL;
        party_free(&party);
    }
    tutti_ciphertext_free(x);
    tutti_runtime_free(runtime);
}

/* ---- Recipes ---- */

TEST(a_layout_that_cannot_be_is_refused_with_the_reason) {
    static const char *const cases[][3] = {
        {"tiny", "share = 0", "share 0: give a power of two"},
        {"tiny", "share = 3", "share 3: give a power of two"},
        {"tiny", "share = 128", "from 1 to 64"},
        {"tiny", "share = 32", "with 256 slots, at most 16"},
        {"tiny", "share = 2\nslots = 1", "with 1 slot, at most 1"},
        {"tiny", "share = 8\ncosets = 4", "with 64 slots in each coset, at most 4"},
        {"tiny", "share = 2\ncircuit = paper", "only the fast circuit"},
        {"tiny", "share = 2\nscheme = spru", "only the tutti scheme"},
        {"tiny-ship", "share = 2", "only the tutti scheme"},
        {"tiny-paco", "share = 2", "only the tutti scheme"},
        {"tiny", "share = 2\nrevision = 1", "give revision = 4"},
        {"tiny", "revision = 0", "revision 0: give 1 to 4"},
        {"tiny", "revision = 5", "needs a later tutti"},
        {"tinygates", "scheme = ginx\nshare = 1", "no such setting"},
        {"tinygates", "scheme = ginx\nrevision = 2", "no such setting"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct recipe recipe = recipe_with(cases[i][0], cases[i][1]);
        struct set set;
        struct fault fault;
        check(!recipe_resolve(&recipe, &set, &fault), "%s takes\n%s", cases[i][0], cases[i][1]);
        assert_int_equal(fault.kind, FAULT_INVALID);
        assert_mentions(fault.message, cases[i][2]);
    }
}

/* Or a later default would change what a stored file means. */
TEST(a_stored_recipe_pins_the_layout) {
    struct set chosen = set_with("tiny", "slots = 256"), first = set_with("tiny", "revision = 1"),
               paper = set_with("tiny", "circuit = paper\nshare = 1");
    char layout[40];
    snprintf(layout, sizeof layout, "revision=4\nshare=%u\n", chosen.share);
    assert_mentions(chosen.recipe, layout);
    assert_true(!strstr(first.recipe, "revision") && !strstr(first.recipe, "share"));
    assert_true(!strstr(paper.recipe, "revision") && !strstr(paper.recipe, "share"));
}

TEST(a_set_file_without_a_revision_gets_the_latest) {
    struct recipe recipe = recipe_with("tiny", "");
    struct set set;
    recipe_override(&recipe, FIELD_REVISION, "");
    assert_true(recipe_resolve(&recipe, &set, &(struct fault){0}));
    assert_int_equal(set.revision, 4);
    assert_true(set.share > 1);
}

/* A set file that is saved from it must therefore name the revision. */
TEST(a_stored_recipe_without_a_revision_is_of_the_first) {
    struct set first = set_with("tiny", "revision = 1"), again;
    struct recipe recipe;
    struct fault fault;
    assert_true(recipe_of_set(&recipe, &first, &fault));
    assert_true(recipe_resolve(&recipe, &again, &fault));
    assert_string_equal(recipe_text(&recipe, FIELD_REVISION), "1");
    assert_int_equal(again.revision, 1);
    assert_string_equal(again.recipe, first.recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_share_refreshes_every_slot_count),
        cmocka_unit_test(every_share_refreshes_complex_slots),
        cmocka_unit_test(every_share_refreshes_cosets),
        cmocka_unit_test(every_share_refreshes_in_every_subring),
        cmocka_unit_test(all_64_blocks_can_share_a_row),
        cmocka_unit_test(every_share_refreshes_at_the_limits_of_guards),
        cmocka_unit_test(the_first_revision_refreshes_in_every_scheme),
        cmocka_unit_test(a_batch_equals_single_calls),
        cmocka_unit_test(threads_plans_and_instruction_sets_change_no_bit),
        cmocka_unit_test(the_layouts_of_one_secret_take_each_others_ciphertexts),
        cmocka_unit_test(a_layout_that_cannot_be_is_refused_with_the_reason),
        cmocka_unit_test(a_stored_recipe_pins_the_layout),
        cmocka_unit_test(a_set_file_without_a_revision_gets_the_latest),
        cmocka_unit_test(a_stored_recipe_without_a_revision_is_of_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
