#include "tests/io/fixture.h"

#include "runtime/sets/resolve.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_keys(struct fixture *f) {
    static const int64_t rotations[] = {1, -3, 7};
    static const uint64_t seed = 5;
    tutti_keygen_options options = {.rotations = rotations,
                                    .rotation_count = sizeof rotations / sizeof *rotations,
                                    .test_seed = &seed};
    assert_ok(tutti_keygen(f->runtime, f->set, &options, &f->secret, &f->keys, NULL));
}

void make_directory(char *path, size_t size) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, size, "%s/tutti-io-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(mkdtemp(path));
}

static tutti_set *open_revision(const char *name, const tutti_set_options *options,
                                unsigned revision) {
    tutti_set *set = NULL;
    struct recipe recipe;
    struct fault fault;
    assert_ok(tutti_set_open(name, options, &set, NULL));
    assert_true(recipe_with_options(&recipe, name, options, &fault));
    recipe_override_count(&recipe, FIELD_REVISION, revision);
    assert_true(recipe_resolve(&recipe, &set->set, &fault));
    set->set.is_allowed = true;
    return set;
}

struct fixture *fixture_create(const char *set, const char *scheme, const char *circuit) {
    return fixture_of_revision(set, scheme, circuit, 0);
}

struct fixture *fixture_of_revision(const char *set, const char *scheme, const char *circuit,
                                    unsigned revision) {
    struct fixture *f = test_calloc(1, sizeof *f);
    tutti_set_options options = {.scheme = scheme, .circuit = circuit, .allow_insecure = 1};
    make_directory(f->directory, sizeof f->directory);
    snprintf(f->path, sizeof f->path, "%s/keys", f->directory);
    assert_ok(tutti_runtime_create(NULL, &f->runtime, NULL));
    f->set = open_revision(set, &options, revision);
    assert_true(ring_init(&f->ring, &f->set->set, ISA_PORTABLE));
    make_keys(f);
    assert_ok(tutti_keys_save(f->runtime, f->keys, f->path, NULL, NULL));
    return f;
}

void fixture_free(struct fixture *f) {
    unlink(f->path);
    assert_int_equal(rmdir(f->directory), 0);
    tutti_keys_free(f->keys);
    tutti_secret_free(f->secret);
    ring_free(&f->ring);
    tutti_set_free(f->set);
    tutti_runtime_free(f->runtime);
    test_free(f);
}

int set_up_tiny(void **state) {
    *state = fixture_create("tiny", NULL, NULL);
    return 0;
}

int tear_down(void **state) {
    fixture_free(*state);
    return 0;
}

tutti_status load_insecure(tutti_runtime *runtime, const char *path, tutti_keys **keys,
                           tutti_error *error) {
    tutti_load_options options = {.allow_insecure = 1};
    return tutti_keys_load(runtime, path, &options, keys, error);
}

struct bytes read_file(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    struct bytes bytes = {test_calloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes.at, 1, bytes.count, file), bytes.count);
    fclose(file);
    return bytes;
}

void write_file(const char *path, const void *data, size_t count) {
    unlink(path); /* some file systems flush a file that is rewritten in place */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

void assert_file_holds(const char *path, struct bytes expected) {
    struct bytes found = read_file(path);
    assert_int_equal(found.count, expected.count);
    assert_memory_equal(found.at, expected.at, found.count);
    test_free(found.at);
}

void assert_cause(const char *message, const char *cause) {
    assert_null(strchr(message, '\n'));
    if (!strstr(message, cause))
        assert_string_equal(message, cause);
}

void assert_same_keys(const tutti_keys *x, const tutti_keys *y) {
    assert_string_equal(x->lineage.set.name, y->lineage.set.name);
    assert_int_equal(set_digest(&x->lineage.set), set_digest(&y->lineage.set));
    assert_int_equal(x->lineage.key, y->lineage.key);
    assert_int_equal(x->lineage.is_test, y->lineage.is_test);
    assert_int_equal(x->rotations.count, y->rotations.count);
    assert_memory_equal(x->rotations.steps, y->rotations.steps,
                        x->rotations.count * sizeof *x->rotations.steps);
    assert_int_equal(x->keyring.bytes, y->keyring.bytes);
    struct ring ring;
    assert_true(ring_init(&ring, &x->lineage.set, ISA_PORTABLE));
    for (size_t i = 0; i < x->keyring.count; i++) {
        const struct stored_key *key = &x->keyring.keys[i];
        const struct key_rows *other = keyring_find_exactly(&y->keyring, key->id, key->rows.shape);
        assert_non_null(other);
        assert_memory_equal(key->rows.base, other->base, key_bytes(&ring, key->rows.shape));
    }
    ring_free(&ring);
}
