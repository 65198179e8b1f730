/* Files hold all the state: each role runs in a process of its own, and inherits no object. */
#include "tests/runtime/support.h"

#include <limits.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { VALUES = 4 };

static const double values[VALUES] = {0.5, -0.25, 0.75, 0};
static const uint8_t bits[VALUES] = {0, 1, 1, 0};
static const tutti_load_options insecure = {.allow_insecure = 1};

/* Each child makes these for itself, and its exit frees them. */
static tutti_set *set;
static tutti_runtime *runtime;
static tutti_secret *secret;
static tutti_keys *keys;
static tutti_public_key *public_key;
static tutti_ciphertext *x;

/* A failed assertion of cmocka's would go on to the next test, in the child. */
static void require(bool condition, const char *complaint) {
    if (condition)
        return;
    fprintf(stderr, "%s\n", complaint);
    _exit(EXIT_FAILURE);
}

static tutti_error error;
#define SUCCEEDS(function, ...) require(function(__VA_ARGS__, &error) == TUTTI_OK, error.message)

static void generate(void) {
    tutti_keygen_options options = {.rotations = &(int64_t){1}, .rotation_count = 1};
    SUCCEEDS(tutti_keygen, runtime, set, &options, &secret, &keys);
    SUCCEEDS(tutti_public_key_create, runtime, secret, &public_key);
    SUCCEEDS(tutti_secret_save, secret, "secret", NULL);
    SUCCEEDS(tutti_keys_save, runtime, keys, "keys", NULL);
    SUCCEEDS(tutti_public_key_save, public_key, "public", NULL);
}

static void encrypt_publicly(void) {
    SUCCEEDS(tutti_public_key_load, runtime, "public", &insecure, &public_key);
    if (tutti_set_has_gates(set))
        SUCCEEDS(tutti_public_encrypt_bits, runtime, public_key, bits, VALUES, x);
    else
        SUCCEEDS(tutti_public_encrypt, runtime, public_key, values, VALUES, x);
    SUCCEEDS(tutti_ciphertext_save, x, "input", NULL);
}

static void evaluate(void) {
    SUCCEEDS(tutti_keys_load, runtime, "keys", &insecure, &keys);
    SUCCEEDS(tutti_ciphertext_load, "input", x);
    if (tutti_set_has_gates(set)) {
        SUCCEEDS(tutti_gates, runtime, keys, &(tutti_gate){TUTTI_NAND, x, {x, x}, 0}, 1);
    } else {
        SUCCEEDS(tutti_multiply, runtime, keys, x, x, x);
        SUCCEEDS(tutti_bootstrap, runtime, keys, x, x);
        SUCCEEDS(tutti_rotate, runtime, keys, x, 1, x);
    }
    SUCCEEDS(tutti_ciphertext_save, x, "output", NULL);
}

static void decrypt_and_compare(void) {
    double rotated_squares[VALUES];
    uint8_t negations[VALUES];
    SUCCEEDS(tutti_secret_load, runtime, "secret", &insecure, &secret);
    SUCCEEDS(tutti_ciphertext_load, "output", x);
    if (tutti_set_has_gates(set)) {
        SUCCEEDS(tutti_decrypt_bits, runtime, secret, x, negations, VALUES);
        for (size_t i = 0; i < VALUES; i++)
            require(negations[i] == !bits[i], "a bit is wrong");
    } else {
        SUCCEEDS(tutti_decrypt, runtime, secret, x, rotated_squares, VALUES);
        for (size_t i = 0; i < VALUES; i++)
            require(fabs(rotated_squares[i] - pow(values[(i + 1) % VALUES], 2)) < 0.02,
                    "a value is wrong");
    }
}

static bool succeeds_in_a_child(void (*role)(void), const char *folder, const char *set_name) {
    pid_t child = fork();
    if (child == 0) {
        tutti_set_options options = {.slots = strcmp(set_name, "tinygates") == 0 ? 0 : VALUES,
                                     .allow_insecure = 1};
        require(chdir(folder) == 0, "cannot enter the folder");
        SUCCEEDS(tutti_set_open, set_name, &options, &set);
        SUCCEEDS(tutti_runtime_create, &(tutti_runtime_options){.threads = 1}, &runtime);
        SUCCEEDS(tutti_ciphertext_create, &x);
        role();
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static void remove_folder(const char *folder) {
    static const char *const files[] = {"secret", "keys", "public", "input", "output"};
    char path[PATH_MAX];
    for (size_t i = 0; i < COUNT(files); i++) {
        snprintf(path, sizeof path, "%s/%s", folder, files[i]);
        unlink(path);
    }
    rmdir(folder);
}

TEST(every_scheme_works_across_processes) {
    static const char *const sets[] = {"tiny",      "tiny64",  "tiny-ship",
                                       "tiny-paco", "tinyfft", "tinygates"};
    static void (*const roles[])(void) = {generate, encrypt_publicly, evaluate,
                                          decrypt_and_compare};
    for (size_t i = 0; i < COUNT(sets); i++) {
        char folder[] = "processes-XXXXXX";
        size_t done = 0;
        assert_non_null(mkdtemp(folder));
        while (done < COUNT(roles) && succeeds_in_a_child(roles[done], folder, sets[i]))
            done++;
        remove_folder(folder);
        check(done == COUNT(roles), "role %zu fails on %s", done, sets[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_scheme_works_across_processes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
