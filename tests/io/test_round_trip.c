/* Loaded keys are the keys that were saved. */
#include "runtime/ckks/ciphertext.h"
#include "tests/io/fixture.h"

#include <sys/stat.h>

static tutti_ciphertext *rotate_and_bootstrap(tutti_runtime *runtime, const tutti_keys *keys,
                                              const tutti_ciphertext *x) {
    tutti_ciphertext *y;
    assert_ok(tutti_ciphertext_create(&y, NULL));
    assert_ok(tutti_rotate(runtime, keys, x, -3, y, NULL));
    assert_ok(tutti_lower(runtime, keys, y, 0, y, NULL));
    assert_ok(tutti_bootstrap(runtime, keys, y, y, NULL));
    return y;
}

static size_t word_bytes_of(const struct set *set) {
    return set_is_narrow(set) ? 4 : 8;
}

static void assert_same_results(struct fixture *f, tutti_runtime *runtime, const tutti_keys *keys) {
    const struct set *set = &f->set->set;
    tutti_ciphertext *x;
    assert_ok(tutti_ciphertext_create(&x, NULL));
    assert_ok(tutti_encrypt(f->runtime, f->secret, (double[]){0.5}, 1, x, NULL));
    tutti_ciphertext *expected = rotate_and_bootstrap(f->runtime, f->keys, x);
    tutti_ciphertext *found = rotate_and_bootstrap(runtime, keys, x);
    assert_int_equal(found->facts.level, expected->facts.level);
    assert_memory_equal(found->rows, expected->rows,
                        ciphertext_bytes(set_degree(set) * word_bytes_of(set), found->facts.level));
    tutti_ciphertext_free(x);
    tutti_ciphertext_free(expected);
    tutti_ciphertext_free(found);
}

static void check_loading(struct fixture *f, enum isa isa, size_t threads) {
    tutti_runtime_options options = {.threads = threads, .isa = isa_name(isa)};
    tutti_runtime *runtime;
    tutti_keys *keys;
    assert_ok(tutti_runtime_create(&options, &runtime, NULL));
    assert_ok(load_insecure(runtime, f->path, &keys, NULL));
    assert_same_keys(keys, f->keys);
    assert_same_results(f, runtime, keys);
    tutti_keys_free(keys);
    tutti_runtime_free(runtime);
}

static void check_everywhere(const char *set, const char *scheme, const char *circuit) {
    struct fixture *f = fixture_create(set, scheme, circuit);
    for (enum isa isa = 0; isa < ISA_COUNT; isa++)
        for (size_t threads = 1; threads <= 3 && isa_available(isa); threads += 2)
            check_loading(f, isa, threads);
    fixture_free(f);
}

static void tiny_keys_load_on_every_isa_and_thread_count(void **state) {
    (void)state;
    for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++) {
        check_everywhere("tiny", "tutti", circuit_names[circuit]);
        check_everywhere("tiny64", "tutti", circuit_names[circuit]);
    }
}

static void the_rivals_keys_load(void **state) {
    static const char *const names[] = {"spru", "ship", "paco"};
    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        struct fixture *f = fixture_create("tiny", names[i], "fast");
        check_loading(f, isa_best(), 2);
        fixture_free(f);
    }
}

static void s13_keys_load(void **state) {
    (void)state;
    struct fixture *f = fixture_create("S13", NULL, NULL);
    check_loading(f, isa_best(), 0);
    fixture_free(f);
}

static size_t bytes_without_tables(const struct fixture *f) {
    size_t bytes = 0;
    for (size_t i = 0; i < f->keys->keyring.count; i++) {
        const struct stored_key *key = &f->keys->keyring.keys[i];
        if (!key_is_table(key->id))
            bytes += key_bytes(&f->ring, key->rows.shape);
    }
    return bytes;
}

static void check_file_size(const char *set, const char *circuit) {
    struct fixture *f = fixture_create(set, NULL, circuit);
    size_t half = bytes_without_tables(f) / 2;
    struct stat status;
    assert_int_equal(stat(f->path, &status), 0);
    assert_in_range(status.st_size, half, half + half / 100);
    fixture_free(f);
}

static void the_file_is_half_the_keys(void **state) {
    (void)state;
    for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++) {
        check_file_size("tiny", circuit_names[circuit]);
        check_file_size("tiny64", circuit_names[circuit]);
    }
}

static void keys_are_matched_by_id_not_by_order(void **state) {
    struct fixture *f = *state;
    tutti_keys reversed = *f->keys, *loaded;
    size_t count = reversed.keyring.count;
    reversed.keyring.keys = test_calloc(count, sizeof *reversed.keyring.keys);
    for (size_t i = 0; i < count; i++)
        reversed.keyring.keys[i] = f->keys->keyring.keys[count - 1 - i];
    tutti_save_options options = {.overwrite = 1};
    assert_ok(tutti_keys_save(f->runtime, &reversed, f->path, &options, NULL));
    assert_ok(load_insecure(f->runtime, f->path, &loaded, NULL));
    assert_same_keys(loaded, f->keys);
    tutti_keys_free(loaded);
    test_free(reversed.keyring.keys);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_keys_load_on_every_isa_and_thread_count),
        cmocka_unit_test(the_rivals_keys_load),
        cmocka_unit_test(s13_keys_load),
        cmocka_unit_test(the_file_is_half_the_keys),
        cmocka_unit_test_setup_teardown(keys_are_matched_by_id_not_by_order, set_up_tiny,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
