/* Encrypting for a program, and ciphertexts whose values each have a unit. */
#include "runtime/compiler/graph/terms.h"
#include "tests/runtime/programs.h"

enum { LENGTH = 3 };

/* The program squares what its slots hold, so these inputs give those outputs. */
static const struct unit input_units[2 * LENGTH] = {{0, 1}, {0, 1},       {0, 1},
                                                    {5, 0}, {1e9, 0.001}, {-200, 1000}},
                                         output_units[LENGTH] = {{7, 0}, {1, -0.01}, {0, 1e6}};
static const double inputs[LENGTH] = {5, 1e9 + 0.001, 300}, outputs[LENGTH] = {7, 0.99, 250000};

static tutti_program *plain, *scaled;
static struct party party;

static struct unit *copy_of(const struct unit *units, size_t count) {
    struct unit *copy;
    assert_true(copy_units(units, count, &copy, &(struct fault){0}));
    return copy;
}

static tutti_program *new_square(const char *const *names) {
    struct set set = set_with("tiny64", "slots = 4");
    tutti_program *p = new_program();
    tutti_node zero = tutti_program_input(p, LENGTH, -1, 1),
               x = tutti_program_add(p, zero, tutti_program_input(p, LENGTH, -1, 1));
    tutti_program_output(p, tutti_program_multiply(p, x, x));
    if (names)
        assert_done(tutti_program_name_columns(p, names, COUNT(input_units), &error));
    assert_done(compile_for(p, &set, &error));
    return p;
}

static int begin(void **state) {
    (void)state;
    plain = new_square(NULL);
    scaled = new_square((const char *[]){"a", "b", "c", "kind", "time", "balance"});
    scaled->inputs.units = copy_of(input_units, COUNT(input_units));
    scaled->outputs.units = copy_of(output_units, COUNT(output_units));
    party = party_for(scaled, 1);
    return 0;
}

static int end(void **state) {
    (void)state;
    party_free(&party);
    tutti_program_free(plain);
    tutti_program_free(scaled);
    return 0;
}

static tutti_status encrypt_for(const tutti_program *p, size_t port, const double *values,
                                size_t count, tutti_ciphertext *x, tutti_error *error) {
    return tutti_program_encrypt(party.runtime, party.secret, p, port, values, count, x, error);
}

/* With zeros for its first input. The result replaces x. */
static tutti_status run_on(const tutti_program *p, tutti_ciphertext *x, tutti_error *cause) {
    tutti_ciphertext *zeros = empty_ciphertext();
    assert_ok(encrypt_for(p, 0, (double[LENGTH]){0}, LENGTH, zeros, NULL));
    tutti_status status = tutti_program_run(
        party.runtime, party.keys, p, (const tutti_ciphertext *[]){zeros, x}, 2, &x, 1, cause);
    tutti_ciphertext_free(zeros);
    return status;
}

static tutti_ciphertext *new_result(void) {
    tutti_ciphertext *x = empty_ciphertext();
    assert_done(encrypt_for(scaled, 1, inputs, LENGTH, x, &error));
    assert_done(run_on(scaled, x, &error));
    return x;
}

static void assert_holds(const tutti_ciphertext *x, const double *expected,
                         const struct unit *units) {
    double found[LENGTH + 1], errors[LENGTH];
    assert_done(tutti_decrypt(party.runtime, party.secret, x, found, LENGTH + 1, &error));
    tutti_ciphertext_errors(x, errors);
    for (size_t i = 0; i < LENGTH; i++) {
        /* The second input is a double only to within 1e-4 of its unit. */
        assert_near(found[i], expected[i], errors[i] + (i == 1 ? 3e-4 * fabs(units[i].scale) : 0));
        assert_true(errors[i] < 1e-3 * fabs(units[i].scale) + 1e-14);
    }
    assert_near(found[LENGTH], 0, 1e-3);
    assert_true(tutti_ciphertext_error(x) == fmax(errors[1], errors[2]));
}

TEST(values_keep_their_units_through_bytes_copies_and_a_run) {
    tutti_ciphertext *x = empty_ciphertext(), *y = new_result();
    tutti_public_key *key;
    assert_ok(tutti_public_key_create(party.runtime, party.secret, &key, NULL));
    assert_ok(tutti_program_public_encrypt(party.runtime, key, scaled, 1, inputs, LENGTH, x, NULL));
    assert_holds(x, inputs, input_units + LENGTH);
    size_t size = tutti_ciphertext_bytes(y);
    char *bytes = test_malloc(size);
    assert_ok(tutti_ciphertext_write(y, bytes, size, NULL));
    assert_ok(tutti_ciphertext_read(bytes, size, x, NULL));
    assert_ok(tutti_lower(party.runtime, party.keys, x, tutti_ciphertext_levels(x), y, NULL));
    assert_ok(tutti_lower(party.runtime, party.keys, y, 0, y, NULL));
    assert_holds(y, outputs, output_units);
    assert_ok(tutti_encrypt(party.runtime, party.secret, &(double){0}, 1, y, NULL));
    assert_false(tutti_ciphertext_has_units(y));
    test_free(bytes);
    tutti_public_key_free(key);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

TEST(estimates_and_statements_are_in_the_users_units) {
    tutti_ciphertext *x = empty_ciphertext();
    double low, high, found[LENGTH];
    assert_ok(encrypt_for(scaled, 1, inputs, LENGTH, x, NULL));
    assert_true(tutti_ciphertext_range(x, &low, &high));
    assert_true(low == -1200 && high == 1e9 + 0.001);
    assert_near(tutti_ciphertext_precision(x), log2(high / tutti_ciphertext_error(x)), 1e-9);
    assert_ok(tutti_ciphertext_state_range(x, 0, 2e9, NULL));
    assert_holds(x, inputs, input_units + LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        x->units[i] = (struct unit){10, -4}; /* which makes them 10, 6 and 8 */
    x->facts.witness = 0.5;
    assert_ok(tutti_ciphertext_state_error(x, tutti_ciphertext_error(x) / 2, NULL));
    assert_ok(tutti_ciphertext_state_range(x, 7, 12, NULL));
    tutti_ciphertext_range(x, &low, &high);
    assert_true(low == 7 && high == 12 && x->facts.witness == 0.5);
    assert_refused(tutti_decrypt(party.runtime, party.secret, x, found, LENGTH, &error),
                   "beyond the ciphertext's range [7, 12]");
    tutti_ciphertext_free(x);
}

TEST(nothing_else_computes_on_units) {
    tutti_runtime *r = party.runtime;
    tutti_ciphertext *x = new_result(), *y = encrypted_some(&party, (double[LENGTH]){0}, LENGTH);
    assert_refused(tutti_add(r, party.keys, y, x, y, &error), "a unit of its own");
    assert_refused(tutti_multiply_constant(r, party.keys, x, 2, y, &error), "a unit of its own");
    assert_refused(tutti_bootstrap(r, party.keys, x, y, &error), "a unit of its own");
    assert_refused(run_on(plain, x, &error), "the units of another program");
    assert_refused(run_on(scaled, x, &error), "encrypt it for the program");
    assert_refused(run_on(scaled, y, &error), "encrypt it for the program");
    assert_holds(x, outputs, output_units);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

TEST(encryption_names_what_does_not_suit_the_program) {
    tutti_ciphertext *x = empty_ciphertext();
    assert_refused(encrypt_for(scaled, 1, (double[]){5, 1e9, 801}, LENGTH, x, &error),
                   "column 'balance' is 801, outside the range [-1200, 800]");
    assert_refused(encrypt_for(scaled, 1, (double[]){5.001, 1e9, 0}, LENGTH, x, &error), "[5, 5]");
    assert_refused(encrypt_for(plain, 0, (double[]){0, NAN, 0}, LENGTH, x, &error),
                   "value 2 of input 0 is nan");
    assert_refused(encrypt_for(plain, 2, inputs, LENGTH, x, &error), "no input 2");
    assert_refused(encrypt_for(plain, 0, inputs, 2, x, &error), "2 values were given");
    struct party other = party_of(set_with("tiny", "slots = 4"));
    assert_refused(
        tutti_program_encrypt(party.runtime, other.secret, plain, 0, inputs, LENGTH, x, &error),
        "make a key for this program");
    party_free(&other);
    plain->rows = 2;
    assert_refused(encrypt_for(plain, 0, inputs, LENGTH, x, &error), "only batches");
    assert_refused(tutti_program_run(party.runtime, party.keys, plain,
                                     (const tutti_ciphertext *[]){x, x}, 2, &x, 1, &error),
                   "only batches");
    plain->rows = 1;
    tutti_ciphertext_free(x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_units_through_bytes_copies_and_a_run),
        cmocka_unit_test(estimates_and_statements_are_in_the_users_units),
        cmocka_unit_test(nothing_else_computes_on_units),
        cmocka_unit_test(encryption_names_what_does_not_suit_the_program),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
