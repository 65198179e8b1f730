/* The rules at the top of tutti.h: what calls refuse, and what they leave alone. */
#include "tests/runtime/support.h"

#include <sys/wait.h>
#include <unistd.h>

enum { SLOTS = 16, LEVELS = 2 };

static struct party party;
static tutti_runtime *runtime;
static tutti_keys *keys;
static tutti_public_key *public_key;
static tutti_ciphertext *fresh, *spent, *out; /* with all levels, with none, and a past result */
static double values[SLOTS + 1];
static tutti_error error;

static struct set api_set(const char *name) {
    return set_with(name, "circuit = fast\nslots = %d", SLOTS);
}

static int set_up(__attribute__((unused)) void **state) {
    party = party_with(api_set("tiny"), runtime_with(2, NULL), 1,
                       (struct rotations){(int64_t[]){1, 2, 4, 8}, 4});
    assert_ok(tutti_public_key_create(party.runtime, party.secret, &public_key, NULL));
    runtime = party.runtime;
    keys = party.keys;
    fresh = encrypted_random(&party, values, LEVELS);
    spent = encrypted_random(&party, values, 0);
    out = encrypted_random(&party, values, 1);
    return 0;
}

/* Ciphertexts outlive their keys, and keys their runtime. */
static int tear_down(__attribute__((unused)) void **state) {
    party_free(&party);
    tutti_public_key_free(public_key);
    free_ciphertexts((tutti_ciphertext *[]){fresh, spent, out}, 3);
    return 0;
}

static uint64_t digest_before;

static uint64_t digest_of_all(void) {
    return digest_of(fresh) + 3 * digest_of(spent) + 5 * digest_of(out);
}

static void check_refusal(int line, tutti_status status, tutti_status expected, const char *cause) {
    check(status == expected && error.status == expected && strstr(error.message, cause),
          "line %d: status %d and '%s', not %d and '%s'", line, status, error.message, expected,
          cause);
    check(digest_of_all() == digest_before, "line %d changed a ciphertext", line);
}

/* A refusal has its status and its cause, and changes no ciphertext. */
#define REFUSES(expected, cause, function, ...)                                                    \
    (error = (tutti_error){0}, digest_before = digest_of_all(),                                    \
     check_refusal(__LINE__, function(__VA_ARGS__, &error), expected, cause))
#define REFUSES_NULL(name, ...) REFUSES(TUTTI_INVALID, ": " name " is NULL", __VA_ARGS__)

typedef __typeof__(tutti_add) binary_call;
typedef __typeof__(tutti_add_plain) plain_call;
typedef __typeof__(tutti_conjugate) unary_call;

static tutti_status rotate_by_one(tutti_runtime *r, const tutti_keys *k, const tutti_ciphertext *x,
                                  tutti_ciphertext *result, tutti_error *e) {
    return tutti_rotate(r, k, x, 1, result, e);
}

static tutti_status lower_fully(tutti_runtime *r, const tutti_keys *k, const tutti_ciphertext *x,
                                tutti_ciphertext *result, tutti_error *e) {
    return tutti_lower(r, k, x, 0, result, e);
}

static tutti_status add_a_half(tutti_runtime *r, const tutti_keys *k, const tutti_ciphertext *x,
                               tutti_ciphertext *result, tutti_error *e) {
    return tutti_add_constant(r, k, x, 0.5, result, e);
}

static tutti_status triple(tutti_runtime *r, const tutti_keys *k, const tutti_ciphertext *x,
                           tutti_ciphertext *result, tutti_error *e) {
    return tutti_multiply_constant(r, k, x, 3, result, e);
}

static binary_call *const binary_calls[] = {tutti_add, tutti_subtract, tutti_multiply};
static plain_call *const plain_calls[] = {tutti_add_plain, tutti_multiply_plain};
static unary_call *const unary_calls[] = {
    tutti_conjugate, rotate_by_one, lower_fully, add_a_half, triple, tutti_sum, tutti_bootstrap};

TEST(evaluation_names_a_null_argument) {
    for (size_t i = 0; i < COUNT(binary_calls); i++) {
        REFUSES_NULL("runtime", binary_calls[i], NULL, keys, fresh, fresh, out);
        REFUSES_NULL("keys", binary_calls[i], runtime, NULL, fresh, fresh, out);
        REFUSES_NULL("x", binary_calls[i], runtime, keys, NULL, fresh, out);
        REFUSES_NULL("y", binary_calls[i], runtime, keys, fresh, NULL, out);
        REFUSES_NULL("out", binary_calls[i], runtime, keys, fresh, fresh, NULL);
    }
    for (size_t i = 0; i < COUNT(plain_calls); i++) {
        REFUSES_NULL("runtime", plain_calls[i], NULL, keys, fresh, values, 1, out);
        REFUSES_NULL("keys", plain_calls[i], runtime, NULL, fresh, values, 1, out);
        REFUSES_NULL("x", plain_calls[i], runtime, keys, NULL, values, 1, out);
        REFUSES_NULL("values", plain_calls[i], runtime, keys, fresh, NULL, 1, out);
        REFUSES_NULL("out", plain_calls[i], runtime, keys, fresh, values, 1, NULL);
    }
    for (size_t i = 0; i < COUNT(unary_calls); i++) {
        REFUSES_NULL("runtime", unary_calls[i], NULL, keys, spent, out);
        REFUSES_NULL("keys", unary_calls[i], runtime, NULL, spent, out);
        REFUSES_NULL("x", unary_calls[i], runtime, keys, NULL, out);
        REFUSES_NULL("out", unary_calls[i], runtime, keys, spent, NULL);
    }
}

TEST(other_calls_name_a_null_argument) {
    tutti_set *set = &(tutti_set){party.set};
    tutti_keygen_options options = {.rotation_count = 1};
    REFUSES_NULL("name", tutti_set_open, NULL, NULL, &set);
    REFUSES_NULL("set", tutti_set_open, "S13", NULL, NULL);
    REFUSES_NULL("runtime", tutti_runtime_create, NULL, NULL);
    REFUSES_NULL("ciphertext", tutti_ciphertext_create, NULL);
    REFUSES_NULL("set", tutti_keygen, runtime, NULL, NULL, &party.secret, &keys);
    REFUSES_NULL("secret", tutti_keygen, runtime, set, NULL, NULL, &keys);
    REFUSES_NULL("keys", tutti_keygen, runtime, set, NULL, &party.secret, NULL);
    REFUSES(TUTTI_INVALID, "rotations is NULL", tutti_keygen, runtime, set, &options, &party.secret,
            &keys);
    assert_ptr_equal(keys, party.keys);
    REFUSES_NULL("secret", tutti_encrypt, runtime, NULL, values, 1, out);
    REFUSES_NULL("values", tutti_encrypt, runtime, party.secret, NULL, 1, out);
    REFUSES_NULL("out", tutti_encrypt, runtime, party.secret, values, 1, NULL);
    REFUSES_NULL("secret", tutti_decrypt, runtime, NULL, fresh, values, 1);
    REFUSES_NULL("x", tutti_decrypt, runtime, party.secret, NULL, values, 1);
    REFUSES_NULL("values", tutti_decrypt, runtime, party.secret, fresh, NULL, 1);
}

TEST(null_needs_no_freeing_and_takes_no_message) {
    tutti_set_free(NULL);
    tutti_runtime_free(NULL);
    tutti_secret_free(NULL);
    tutti_keys_free(NULL);
    tutti_ciphertext_free(NULL);
    assert_int_equal(tutti_multiply(runtime, keys, spent, spent, out, NULL), TUTTI_WRONG_LEVEL);
}

TEST(wrong_levels_are_refused) {
    REFUSES(TUTTI_WRONG_LEVEL, "bootstrap it", tutti_multiply, runtime, keys, spent, spent, spent);
    REFUSES(TUTTI_WRONG_LEVEL, "bootstrap it", tutti_multiply_plain, runtime, keys, spent, values,
            1, out);
    REFUSES(TUTTI_WRONG_LEVEL, "has 0 left", tutti_multiply, runtime, keys, fresh, spent, out);
    REFUSES(TUTTI_WRONG_LEVEL, "has 0 of", tutti_lower, runtime, keys, spent, 1, out);
    REFUSES(TUTTI_WRONG_LEVEL, "has 2 of", tutti_lower, runtime, keys, fresh, -1U, out);
}

TEST(one_bad_member_refuses_a_whole_batch) {
    const tutti_ciphertext *good[] = {spent, spent},
                           *hollow[] = {spent, &(tutti_ciphertext){.rows = NULL}};
    const tutti_ciphertext *missing[] = {spent, NULL};
    tutti_ciphertext *distinct[] = {out, spent}, *same[] = {out, out};
    REFUSES(TUTTI_INVALID, "empty", tutti_bootstrap_batch, runtime, keys, hollow, distinct, 2);
    REFUSES(TUTTI_INVALID, "the same", tutti_bootstrap_batch, runtime, keys, good, same, 2);
    REFUSES_NULL("x[1]", tutti_bootstrap_batch, runtime, keys, missing, distinct, 2);
    assert_ok(tutti_bootstrap_batch(runtime, keys, good, distinct, 0, NULL));
}

static void assert_refused_everywhere(const tutti_ciphertext *x, tutti_status status,
                                      const char *cause) {
    for (size_t i = 0; i < COUNT(binary_calls); i++) {
        REFUSES(status, cause, binary_calls[i], runtime, keys, x, spent, out);
        REFUSES(status, cause, binary_calls[i], runtime, keys, spent, x, out);
    }
    for (size_t i = 0; i < COUNT(plain_calls); i++)
        REFUSES(status, cause, plain_calls[i], runtime, keys, x, values, 1, out);
    for (size_t i = 0; i < COUNT(unary_calls); i++)
        REFUSES(status, cause, unary_calls[i], runtime, keys, x, out);
    REFUSES(status, cause, tutti_chebyshev, runtime, keys, x, values, 2, -1, 1, out);
    REFUSES(status, cause, tutti_decrypt, runtime, party.secret, x, values, 1);
}

static void assert_stranger_refused(const char *name, uint64_t seed, const char *cause) {
    struct party stranger =
        party_with(api_set(name), runtime_with(1, NULL), seed, (struct rotations){0});
    tutti_ciphertext *x = encrypted(&stranger, values, 0);
    party_free(&stranger);
    assert_refused_everywhere(x, TUTTI_MISMATCH, cause);
    tutti_ciphertext_free(x);
}

TEST(foreign_and_empty_ciphertexts_are_refused) {
    assert_stranger_refused("tiny", 2, "under key");
    assert_stranger_refused("tiny64", 1, "is for tiny64");
    tutti_ciphertext *empty = empty_ciphertext();
    assert_refused_everywhere(empty, TUTTI_INVALID, "empty");
    tutti_ciphertext_free(empty);
}

TEST(values_that_do_not_fit_are_refused) {
    static const double unfit[] = {NAN, INFINITY, -INFINITY, 1e300, -0x1p62};
    for (size_t i = 0; i < COUNT(unfit); i++) {
        const double pair[] = {0, unfit[i]};
        REFUSES(TUTTI_INVALID, "value 2", tutti_encrypt, runtime, party.secret, pair, 2, out);
        REFUSES(TUTTI_INVALID, "value 2", tutti_public_encrypt, runtime, public_key, pair, 2, out);
        REFUSES(TUTTI_INVALID, "finite", tutti_add_constant, runtime, keys, fresh, unfit[i], out);
        REFUSES(TUTTI_INVALID, "finite", tutti_multiply_constant, runtime, keys, fresh, unfit[i],
                out);
        for (size_t j = 0; j < COUNT(plain_calls); j++)
            REFUSES(TUTTI_INVALID, "value 2", plain_calls[j], runtime, keys, fresh, pair, 2, out);
    }
    REFUSES(TUTTI_INVALID, "holds 16", tutti_encrypt, runtime, party.secret, values, 17, out);
    REFUSES(TUTTI_INVALID, "holds 16", tutti_add_plain, runtime, keys, fresh, values, 17, out);
    REFUSES(TUTTI_INVALID, "holds 16", tutti_decrypt, runtime, party.secret, fresh, values, 17);
}

TEST(steps_count_modulo_the_slots) {
    assert_ok(tutti_rotate(runtime, keys, fresh, -1, out, NULL));
    assert_ok(tutti_rotate(runtime, keys, fresh, 1 - SLOTS, out, NULL));
    assert_ok(tutti_rotate(runtime, keys, fresh, INT64_MIN, out, NULL));
    assert_int_equal(digest_of(out), digest_of(fresh));
}

static size_t slots_opened(const tutti_set_options *options) {
    tutti_set *set = NULL;
    assert_ok(tutti_set_open("LL13", options, &set, NULL));
    size_t slots = tutti_set_slots(set);
    tutti_set_free(set);
    return slots;
}

TEST(default_options_keep_what_the_set_says) {
    tutti_set_options options = TUTTI_OPTIONS(tutti_set_options);
    assert_int_equal(slots_opened(NULL), 4096);
    assert_int_equal(slots_opened(&options), 4096);
    options.slots = 8;
    assert_int_equal(slots_opened(&options), 8);
}

TEST(unusable_runtime_options_are_refused) {
    tutti_runtime_options crowded = {.threads = SIZE_MAX};
    tutti_runtime_options unknown = {.isa = "mmx"};
    tutti_runtime_options absent = {.isa = isa_available(ISA_NEON) ? "avx2" : "neon"};
    REFUSES(TUTTI_INVALID, "too many", tutti_runtime_create, &crowded, &runtime);
    REFUSES(TUTTI_INVALID, "mmx", tutti_runtime_create, &unknown, &runtime);
    REFUSES(TUTTI_UNSUPPORTED, absent.isa, tutti_runtime_create, &absent, &runtime);
    assert_ptr_equal(runtime, party.runtime);
}

TEST(inputs_survive_success) {
    uint64_t fresh_digest = digest_of(fresh), spent_digest = digest_of(spent);
    for (size_t i = 0; i < COUNT(binary_calls); i++)
        assert_ok(binary_calls[i](runtime, keys, fresh, fresh, out, NULL));
    for (size_t i = 0; i < COUNT(plain_calls); i++)
        assert_ok(plain_calls[i](runtime, keys, fresh, values, SLOTS, out, NULL));
    for (size_t i = 0; i < COUNT(unary_calls); i++)
        assert_ok(unary_calls[i](runtime, keys, spent, out, NULL));
    assert_ok(tutti_chebyshev(runtime, keys, fresh, values, 4, -1, 1, out, NULL));
    assert_ok(tutti_add(runtime, keys, fresh, spent, out, NULL));
    assert_ok(tutti_bootstrap(runtime, keys, fresh, out, NULL));
    assert_int_equal(digest_of(fresh), fresh_digest);
    assert_int_equal(digest_of(spent), spent_digest);
}

TEST(a_forked_child_gets_an_error_in_place_of_a_hang) {
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit((int)tutti_bootstrap(runtime, keys, spent, out, NULL));
    }
    int status = 0;
    check(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status), "the child died");
    assert_int_equal(WEXITSTATUS(status), TUTTI_SYSTEM);
    assert_ok(tutti_bootstrap(runtime, keys, spent, out, NULL));
}

struct caller {
    tutti_runtime *runtime;
    tutti_ciphertext *x;
    bool succeeded; /* cmocka may assert only on its own thread */
};

static void *refresh_and_multiply(void *context) {
    struct caller *c = context;
    c->succeeded = true;
    for (unsigned round = 0; round < 8 && c->succeeded; round++)
        c->succeeded = tutti_bootstrap(c->runtime, keys, c->x, c->x, NULL) == TUTTI_OK &&
                       tutti_multiply(c->runtime, keys, c->x, fresh, c->x, NULL) == TUTTI_OK &&
                       lower_fully(c->runtime, keys, c->x, c->x, NULL) == TUTTI_OK;
    return NULL;
}

/* Two callers share each of two new runtimes, and all share the keys and one input. */
TEST(concurrent_calls_equal_serial_ones) {
    enum { CALLERS = 4 };
    tutti_runtime *runtimes[] = {runtime_with(1, NULL), runtime_with(2, NULL)};
    struct caller serial[CALLERS], concurrent[CALLERS];
    pthread_t threads[CALLERS];
    for (size_t i = 0; i < CALLERS; i++) {
        serial[i] = (struct caller){runtime, encrypted_random(&party, values, 0), false};
        concurrent[i] = (struct caller){runtimes[i % 2], encrypted(&party, values, 0), false};
        refresh_and_multiply(&serial[i]);
    }
    for (size_t i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, refresh_and_multiply, &concurrent[i]),
                         0);
    for (size_t i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < CALLERS; i++) {
        assert_true(serial[i].succeeded && concurrent[i].succeeded);
        assert_int_equal(digest_of(concurrent[i].x), digest_of(serial[i].x));
        free_ciphertexts((tutti_ciphertext *[]){serial[i].x, concurrent[i].x}, 2);
    }
    tutti_runtime_free(runtimes[0]);
    tutti_runtime_free(runtimes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evaluation_names_a_null_argument),
        cmocka_unit_test(other_calls_name_a_null_argument),
        cmocka_unit_test(null_needs_no_freeing_and_takes_no_message),
        cmocka_unit_test(wrong_levels_are_refused),
        cmocka_unit_test(one_bad_member_refuses_a_whole_batch),
        cmocka_unit_test(foreign_and_empty_ciphertexts_are_refused),
        cmocka_unit_test(values_that_do_not_fit_are_refused),
        cmocka_unit_test(steps_count_modulo_the_slots),
        cmocka_unit_test(default_options_keep_what_the_set_says),
        cmocka_unit_test(unusable_runtime_options_are_refused),
        cmocka_unit_test(inputs_survive_success),
        cmocka_unit_test(a_forked_child_gets_an_error_in_place_of_a_hang),
        cmocka_unit_test(concurrent_calls_equal_serial_ones),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
