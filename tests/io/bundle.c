#include "tests/io/bundle.h"

#include <unistd.h>

struct golden_path golden_path(const char *set, enum file_kind kind) {
    static const char *const suffixes[FILE_KINDS] = {[FILE_KEYS] = "keys",
                                                     [FILE_SECRET] = "secret",
                                                     [FILE_PUBLIC_KEY] = "public",
                                                     [FILE_CIPHERTEXT] = "ciphertext"};
    struct golden_path path;
    snprintf(path.text, sizeof path.text, GOLDEN "/%s.%s", set, suffixes[kind]);
    return path;
}

struct bundle *bundle_create(const char *set, enum isa isa, size_t threads) {
    struct bundle *b = test_calloc(1, sizeof *b);
    tutti_runtime_options options = {.threads = threads, .isa = isa_name(isa)};
    make_directory(b->directory, sizeof b->directory);
    snprintf(b->path, sizeof b->path, "%s/file", b->directory);
    assert_ok(tutti_runtime_create(&options, &b->runtime, NULL));
    assert_ok(tutti_ciphertext_create(&b->ciphertext, NULL));
    FOR_EACH_KIND (kind)
        assert_ok(bundle_load(b, kind, golden_path(set, kind).text));
    return b;
}

void bundle_free(struct bundle *b) {
    unlink(b->path);
    assert_int_equal(rmdir(b->directory), 0);
    tutti_keys_free(b->keys);
    tutti_secret_free(b->secret);
    tutti_public_key_free(b->public_key);
    tutti_ciphertext_free(b->ciphertext);
    tutti_runtime_free(b->runtime);
    test_free(b);
}

static tutti_status load(struct bundle *b, enum file_kind kind, const char *path) {
    tutti_load_options options = {.allow_insecure = 1};
    switch (kind) {
    case FILE_KEYS:
        return tutti_keys_load(b->runtime, path, &options, &b->keys, &b->error);
    case FILE_SECRET:
        return tutti_secret_load(b->runtime, path, &options, &b->secret, &b->error);
    case FILE_PUBLIC_KEY:
        return tutti_public_key_load(b->runtime, path, &options, &b->public_key, &b->error);
    default:
        return tutti_ciphertext_load(path, b->ciphertext, &b->error);
    }
}

tutti_status bundle_load(struct bundle *b, enum file_kind kind, const char *path) {
    struct bundle old = *b;
    tutti_status status = load(b, kind, path);
    tutti_keys_free(old.keys == b->keys ? NULL : old.keys);
    tutti_secret_free(old.secret == b->secret ? NULL : old.secret);
    tutti_public_key_free(old.public_key == b->public_key ? NULL : old.public_key);
    return status;
}

tutti_status bundle_save(struct bundle *b, enum file_kind kind, const char *path, bool overwrite) {
    tutti_save_options options = {.overwrite = overwrite};
    switch (kind) {
    case FILE_KEYS:
        return tutti_keys_save(b->runtime, b->keys, path, &options, &b->error);
    case FILE_SECRET:
        return tutti_secret_save(b->secret, path, &options, &b->error);
    case FILE_PUBLIC_KEY:
        return tutti_public_key_save(b->public_key, path, &options, &b->error);
    default:
        return tutti_ciphertext_save(b->ciphertext, path, &options, &b->error);
    }
}

void assert_saves_as(struct bundle *b, enum file_kind kind, struct bytes expected) {
    assert_ok(bundle_save(b, kind, b->path, true));
    assert_file_holds(b->path, expected);
}

int set_up_bundle(void **state) {
    *state = bundle_create("narrow", isa_best(), 3);
    return 0;
}

int tear_down_bundle(void **state) {
    bundle_free(*state);
    return 0;
}
