/* Saving keys takes long: it reports progress, and others may take its name meanwhile. */
#include "tests/io/fixture.h"

#include <string.h>
#include <unistd.h>

static const tutti_save_options overwrite = {.overwrite = 1};
static const struct bytes precious = {"precious", 8};

static tutti_runtime *runtime_reporting_to(void (*progress)(void *, const char *, double),
                                           void *context) {
    tutti_runtime_options options = {.progress = progress, .progress_context = context};
    tutti_runtime *runtime;
    assert_ok(tutti_runtime_create(&options, &runtime, NULL));
    return runtime;
}

static void take_the_name(void *path, const char *activity, double fraction) {
    (void)activity, (void)fraction;
    write_file(path, precious.at, precious.count);
}

static void keeps_a_file_that_appears_meanwhile(void **state) {
    struct fixture *f = *state;
    tutti_runtime *runtime = runtime_reporting_to(take_the_name, f->path);
    unlink(f->path);
    assert_int_equal(tutti_keys_save(runtime, f->keys, f->path, NULL, NULL), TUTTI_INVALID);
    assert_file_holds(f->path, precious);
    tutti_runtime_free(runtime);
}

static void refuses_unusable_paths(void **state) {
    struct fixture *f = *state;
    char path[700];
    snprintf(path, sizeof path, "%s/missing/keys", f->directory);
    assert_int_equal(tutti_keys_save(f->runtime, f->keys, path, NULL, NULL), TUTTI_SYSTEM);
    assert_int_equal(tutti_keys_save(f->runtime, f->keys, f->directory, &overwrite, NULL),
                     TUTTI_INVALID);
    assert_int_equal(tutti_keys_save(f->runtime, f->keys, "", NULL, NULL), TUTTI_INVALID);
    assert_int_equal(tutti_keys_save(f->runtime, f->keys, NULL, NULL, NULL), TUTTI_INVALID);
}

static void count_completions(void *count, const char *activity, double fraction) {
    *(int *)count += fraction == 1 && strstr(activity, " keys");
}

static void saving_and_loading_report_progress(void **state) {
    struct fixture *f = *state;
    int completions = 0;
    tutti_runtime *runtime = runtime_reporting_to(count_completions, &completions);
    tutti_keys *keys;
    assert_ok(tutti_keys_save(runtime, f->keys, f->path, &overwrite, NULL));
    assert_int_equal(completions, 1);
    assert_ok(load_insecure(runtime, f->path, &keys, NULL));
    assert_int_equal(completions, 2);
    tutti_keys_free(keys);
    tutti_runtime_free(runtime);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void a_call_that_is_stopped_changes_nothing(void **state) {
    struct fixture *f = *state;
    tutti_runtime_options options = {.threads = 1, .should_stop = always};
    tutti_runtime *runtime;
    tutti_secret *secret;
    tutti_keys *keys = NULL;
    assert_ok(tutti_runtime_create(&options, &runtime, NULL));
    assert_ok(tutti_secret_create(runtime, tutti_keys_set(f->keys), &secret, NULL));
    assert_int_equal(tutti_keys_create(runtime, secret, NULL, &keys, NULL), TUTTI_STOPPED);
    assert_null(keys);
    write_file(f->path, precious.at, precious.count);
    assert_int_equal(tutti_keys_save(runtime, f->keys, f->path, &overwrite, NULL), TUTTI_STOPPED);
    assert_file_holds(f->path, precious);
    tutti_secret_free(secret);
    tutti_runtime_free(runtime);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up_tiny, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(keeps_a_file_that_appears_meanwhile),
        TEST(refuses_unusable_paths),
        TEST(a_call_that_is_stopped_changes_nothing),
        TEST(saving_and_loading_report_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
