/* Keys that are made later from one secret, merged, and composed. */
#include "tests/runtime/support.h"

#include <unistd.h>

enum { SLOTS = 64 };

static const char *const layouts[] = {"slots = 64\nrevision = 1", "slots = 64\nrevision = 2",
                                      "slots = 64\ncircuit = paper"};

static tutti_keys *more_keys(const struct party *party, int64_t steps, const tutti_keys *existing,
                             const struct set *layout) {
    tutti_keys_options options = TUTTI_OPTIONS(tutti_keys_options);
    tutti_keys *keys = NULL;
    tutti_error error;
    options.rotations = &steps;
    options.rotation_count = 1;
    options.existing = existing;
    options.set = (const tutti_set *)layout;
    check(!tutti_keys_create(party->runtime, party->secret, &options, &keys, &error), "%s",
          error.message);
    return keys;
}

static tutti_keys *merged(const struct party *party, const tutti_keys *one,
                          const tutti_keys *other) {
    tutti_keys *keys = NULL;
    assert_ok(tutti_keys_merge(party->runtime, (const tutti_keys *[]){one, other}, 2, &keys, NULL));
    return keys;
}

/* Rotates, and then bootstraps. Returns the digest. */
static uint64_t assert_rotates(const struct party *party, const tutti_keys *keys, int64_t steps) {
    double values[SLOTS], moved[SLOTS];
    tutti_error error;
    for (size_t i = 0; i < SLOTS; i++)
        values[i] = sin((double)i);
    for (size_t i = 0; i < SLOTS; i++)
        moved[i] = values[(i + (size_t)steps) % SLOTS];
    tutti_ciphertext *x = encrypted(party, values, set_levels(&party->set));
    check(!tutti_rotate(party->runtime, keys, x, steps, x, &error), "%s", error.message);
    assert_true(precision_of(party, x, moved) > 6);
    check(!tutti_bootstrap(party->runtime, keys, x, x, &error), "%s", error.message);
    assert_true(precision_of(party, x, moved) > 3);
    uint64_t digest = digest_of(x);
    tutti_ciphertext_free(x);
    return digest;
}

static tutti_keys *through_files(const struct party *party, const tutti_keys *one,
                                 const tutti_keys *other) {
    char paths[2][32] = {"/tmp/tutti-keys-XXXXXX", "/tmp/tutti-keys-XXXXXX"};
    tutti_keys *keys = NULL;
    tutti_error error;
    for (unsigned i = 0; i < 2; i++) {
        close(mkstemp(paths[i]));
        assert_ok(tutti_keys_save(party->runtime, i ? other : one, paths[i],
                                  &(tutti_save_options){.overwrite = 1}, NULL));
    }
    tutti_status status =
        tutti_keys_load_merged(party->runtime, (const char *[]){paths[0], paths[1]}, 2,
                               &(tutti_load_options){.allow_insecure = 1}, &keys, &error);
    unlink(paths[0]);
    unlink(paths[1]);
    check(status == TUTTI_OK, "%s", error.message);
    return keys;
}

/* The bootstrap has a narrower key for a rotation by 1, and none for 11. */
TEST(missing_keys_merge_to_what_one_generation_gives) {
    for (size_t i = 0; i < 2 * COUNT(layouts); i++) {
        int64_t steps = i % 2 ? 11 : 1;
        struct party party = party_of(set_with("tiny", "%s", layouts[i / 2]));
        tutti_keys *whole = more_keys(&party, steps, NULL, NULL),
                   *part = more_keys(&party, steps, party.keys, NULL);
        tutti_keys *unions[] = {merged(&party, party.keys, part),
                                merged(&party, part, party.keys),
                                merged(&party, whole, party.keys),
                                through_files(&party, party.keys, part),
                                through_files(&party, part, party.keys),
                                through_files(&party, party.keys, whole),
                                NULL};
        assert_true(part->keyring.count <= 1);
        for (size_t k = 0; unions[k]; k++) {
            assert_int_equal(tutti_keys_memory(unions[k]), tutti_keys_memory(whole));
            assert_int_equal(assert_rotates(&party, unions[k], steps),
                             assert_rotates(&party, whole, steps));
            tutti_keys_free(unions[k]);
        }
        tutti_keys_free(whole);
        tutti_keys_free(part);
        party_free(&party);
    }
}

TEST(a_secret_of_the_first_revision_makes_keys_of_the_second) {
    struct party party = party_of(set_with("tiny", "%s", layouts[0]));
    struct set smaller = set_with("tiny", "%s", layouts[1]), other = set_with("tiny", "slots = 32");
    tutti_keys *keys = more_keys(&party, 5, NULL, &smaller), *refused = NULL;
    tutti_error error;
    assert_true(tutti_keys_memory(keys) < tutti_keys_memory(party.keys));
    assert_rotates(&party, keys, 5);
    assert_int_equal(tutti_keys_merge(party.runtime, (const tutti_keys *[]){party.keys, keys}, 2,
                                      &refused, &error),
                     TUTTI_MISMATCH);
    assert_mentions(error.message, "parts[1] has revision 2");
    tutti_keys_options options = {.set = (const tutti_set *)&other};
    assert_int_equal(tutti_keys_create(party.runtime, party.secret, &options, &refused, NULL),
                     TUTTI_MISMATCH);
    assert_null(refused);
    tutti_keys_free(keys);
    party_free(&party);
}

TEST(a_rotation_is_composed_or_its_key_is_named) {
    struct party party = party_with(set_with("tiny", "%s", layouts[1]), runtime_with(1, NULL), 1,
                                    (struct rotations){(int64_t[]){2, 20}, 2});
    double values[SLOTS];
    tutti_ciphertext *x = encrypted_random(&party, values, 1);
    tutti_keys *part = more_keys(&party, 3, party.keys, NULL);
    tutti_error error;
    assert_rotates(&party, party.keys, 44);
    assert_rotates(&party, party.keys, -2);
    assert_int_equal(tutti_rotate(party.runtime, party.keys, x, 3, x, &error), TUTTI_MISMATCH);
    assert_mentions(error.message, "no rotation by 3");
    assert_ok(tutti_rotate(party.runtime, part, x, 3, x, &error));
    assert_int_equal(tutti_bootstrap(party.runtime, part, x, x, &error), TUTTI_MISMATCH);
    assert_mentions(error.message, "lack the bootstrapping key");
    assert_int_equal(tutti_multiply(party.runtime, part, x, x, x, &error), TUTTI_MISMATCH);
    assert_mentions(error.message, "lack the key for multiplications");
    assert_int_equal(tutti_conjugate(party.runtime, part, x, x, &error), TUTTI_MISMATCH);
    assert_mentions(error.message, "lack the key for conjugation");
    tutti_ciphertext_free(x);
    tutti_keys_free(part);
    party_free(&party);
}

/* ---- Two samples of one secret may share a random stream only if they are the same sample ---- */

/* The first words of one row of a and of b. */
struct row_start {
    uint64_t a[2], b[2];
};

static int compare_a(const void *left, const void *right) {
    return memcmp(left, right, sizeof(uint64_t[2]));
}

static size_t note_rows(const struct party *party, const tutti_keys *keys, struct row_start *rows) {
    const struct ring *ring = runtime_ring(party->runtime, &keys->lineage.set, &(struct fault){0});
    _Alignas(ROW_ALIGN) uint64_t b[TINY_DEGREE], a[TINY_DEGREE];
    size_t count = 0;
    for (size_t i = 0; i < keys->keyring.count; i++) {
        const struct stored_key *key = &keys->keyring.keys[i];
        for (unsigned term = 0; !key_is_table(key->id) && term < key->rows.shape.terms; term++)
            FOR_EACH_PRIME (prime, key->rows.shape.primes) {
                panel_load_first(ring, &key->rows, prime, term, b);
                uniform_row(
                    ring, keys->public_seed,
                    sample_stream(&keys->lineage.set, key->id, key->rows.shape.primes, term), prime,
                    a);
                rows[count++] = (struct row_start){{a[0], a[1]}, {b[0], b[1]}};
            }
    }
    return count;
}

TEST(rows_with_one_stream_are_one_sample_across_generations_and_merges) {
    static struct row_start rows[1 << 17];
    struct party party = party_of(set_with("tiny", "%s", layouts[0]));
    struct set sets[] = {party.set, set_with("tiny", "slots = 64\nshare = 1"),
                         set_with("tiny", "slots = 64\nshare = 4")};
    size_t count = note_rows(&party, party.keys, rows), repeated = 0;
    for (size_t i = 0; i < COUNT(sets); i++) {
        tutti_keys *first = more_keys(&party, 1, NULL, &sets[i]),
                   *second = more_keys(&party, 8, first, NULL);
        tutti_keys *both = through_files(&party, second, first);
        tutti_keys *all[] = {first, second, both, NULL};
        for (size_t k = 0; all[k]; k++) {
            count += note_rows(&party, all[k], rows + count);
            assert_true(count < COUNT(rows) / 2);
            tutti_keys_free(all[k]);
        }
    }
    qsort(rows, count, sizeof *rows, compare_a);
    for (size_t i = 1; i < count; i++)
        if (compare_a(&rows[i - 1], &rows[i]) == 0) {
            assert_memory_equal(rows[i - 1].b, rows[i].b, sizeof rows[i].b);
            repeated++;
        }
    assert_true(repeated > count / 3 && repeated < count * 2 / 3);
    party_free(&party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_keys_merge_to_what_one_generation_gives),
        cmocka_unit_test(a_secret_of_the_first_revision_makes_keys_of_the_second),
        cmocka_unit_test(a_rotation_is_composed_or_its_key_is_named),
        cmocka_unit_test(rows_with_one_stream_are_one_sample_across_generations_and_merges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
