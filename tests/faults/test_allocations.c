/* Every public call that allocates survives the failure of any one allocation. */
#include "runtime/api/status.h"
#include "runtime/compiler/graph/terms.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/blocks.h"
#include "tests/faults/sweep.h"
#include "tests/runtime/programs.h"

#include <stdio.h>
#include <tutti/forest.h>
#include <tutti/tensor.h>

static struct party party;
static tutti_public_key *public_key;
static const char *name; /* of the set, plan or file that a call opens */

static const double values[] = {0.5, -0.25}, series[] = {0.1, 0.2, 0.3, 0.1, 0.2};
static const uint8_t bits[] = {1, 0};
static const tutti_save_options overwrite = {.overwrite = 1};
static const tutti_load_options insecure = {.allow_insecure = 1};

/* ---- The calls ---- */

#define CALL(call, function, ...)                                                                  \
    static tutti_status call(struct scene *s) {                                                    \
        return function(__VA_ARGS__, &s->error);                                                   \
    }
#define EVALUATION(call, function, ...) CALL(call, function, s->runtime, party.keys, __VA_ARGS__)
#define OPTIONS(type, ...) (&(type){__VA_ARGS__})

CALL(open_set, tutti_set_open, name, OPTIONS(tutti_set_options, .allow_insecure = 1), &s->made.set)
CALL(create_runtime, tutti_runtime_create,
     OPTIONS(tutti_runtime_options, .threads = 2, .plan = name), &s->made.runtime)
CALL(create_ciphertext, tutti_ciphertext_create, &s->made.ciphertext)

CALL(make_keys, tutti_keygen, s->runtime, tutti_keys_set(party.keys),
     OPTIONS(tutti_keygen_options, .sums = 1), &s->made.secret, &s->made.keys)
CALL(place_keys, tutti_keys_place, s->runtime, party.keys)
CALL(make_public_key, tutti_public_key_create, s->runtime, party.secret, &s->made.public_key)

CALL(encrypt, tutti_encrypt, s->runtime, party.secret, values, 2, s->out)
CALL(encrypt_publicly, tutti_public_encrypt, s->runtime, public_key, values, 2, s->out)
CALL(decrypt, tutti_decrypt, s->runtime, party.secret, s->x, s->made.values, 2)
CALL(encrypt_two_bits, tutti_encrypt_bits, s->runtime, party.secret, bits, 2, s->out)
CALL(encrypt_two_bits_publicly, tutti_public_encrypt_bits, s->runtime, public_key, bits, 2, s->out)
CALL(decrypt_two_bits, tutti_decrypt_bits, s->runtime, party.secret, s->x, s->made.bytes, 2)

EVALUATION(add, tutti_add, s->x, s->x, s->out)
EVALUATION(subtract_across_levels, tutti_subtract, s->x, s->y, s->y)
EVALUATION(multiply_across_levels, tutti_multiply, s->x, s->y, s->x)
EVALUATION(add_values, tutti_add_plain, s->x, values, 2, s->out)
EVALUATION(multiply_plain, tutti_multiply_plain, s->x, values, 2, s->y)
EVALUATION(add_constant, tutti_add_constant, s->x, 0.5, s->x)
EVALUATION(multiply_by_fraction, tutti_multiply_constant, s->x, 0.5, s->out)
EVALUATION(multiply_by_whole, tutti_multiply_constant, s->x, 3, s->out)
EVALUATION(polynomial, tutti_chebyshev, s->x, series, 4, -1, 1, s->x)
EVALUATION(polynomial_on_interval, tutti_chebyshev, s->x, series, 2, -1, 2, s->out)
EVALUATION(constant_polynomial, tutti_chebyshev, s->x, series, 1, -1, 1, s->out)
EVALUATION(sum, tutti_sum, s->x, s->out)
EVALUATION(rotate, tutti_rotate, s->x, 1, s->out)
EVALUATION(conjugate, tutti_conjugate, s->x, s->out)
EVALUATION(lower, tutti_lower, s->x, 0, s->x)
EVALUATION(bootstrap, tutti_bootstrap, s->x, s->out)
EVALUATION(bootstrap_batch, tutti_bootstrap_batch, (const tutti_ciphertext *[]){s->x, s->y},
           (tutti_ciphertext *[]){s->y, s->out}, 2)
EVALUATION(gates, tutti_gates,
           (tutti_gate[]){{TUTTI_NAND, s->out, {s->x, s->y}, 0},
                          {TUTTI_NOT, s->y, {s->x}, 0},
                          {TUTTI_TABLE, s->x, {s->x, s->y, s->out}, 0xe8}},
           3)

/* Only the main diagonal is filled, so that it needs no key. */
static tutti_status times_blocks(struct scene *s, size_t side, uint32_t rows) {
    struct fault fault;
    struct nodes list = {.set = &party.set, .fault = &fault};
    tutti_matrix *matrix = matrix_create((double[]){0.5, 0, 0, 0.25}, side, side, &fault);
    if (!matrix)
        return status_of(false, &fault, &s->error);
    node_id product, operand = nodes_input(&list, s->x->facts, s->x->rows);
    nodes_block_matrix(&list, &operand, matrix, 1, rows, &product);
    nodes_output(&list, product, s->out);
    bool done = execute(s->runtime, party.keys, &list);
    matrix_destroy(matrix);
    return status_of(done, &fault, &s->error);
}

static tutti_status times_scalars(struct scene *s) {
    return times_blocks(s, 1, 2);
}

static tutti_status times_diagonals(struct scene *s) {
    return times_blocks(s, 2, 1);
}

static tutti_program *program;
CALL(encrypt_for_program, tutti_program_encrypt, s->runtime, party.secret, program, 0, values, 2,
     s->out)
EVALUATION(run_program, tutti_program_run, program, (const tutti_ciphertext *[]){s->x}, 1, &s->out,
           1)

CALL(save_keys, tutti_keys_save, s->runtime, party.keys, s->path, &overwrite)
CALL(load_keys, tutti_keys_load, s->runtime, "keys", &insecure, &s->made.keys)
CALL(save_secret, tutti_secret_save, party.secret, s->path, &overwrite)
CALL(load_secret, tutti_secret_load, s->runtime, "secret", &insecure, &s->made.secret)
CALL(save_public_key, tutti_public_key_save, public_key, s->path, &overwrite)
CALL(load_public_key, tutti_public_key_load, s->runtime, "public", &insecure, &s->made.public_key)
CALL(save_ciphertext, tutti_ciphertext_save, s->x, s->path, &overwrite)
CALL(load_ciphertext, tutti_ciphertext_load, "ciphertext", s->out)
CALL(write_ciphertext, tutti_ciphertext_write, s->x, s->made.bytes, sizeof s->made.bytes)

static uint8_t message[sizeof((struct scene *)NULL)->made.bytes];
static size_t message_bytes;
CALL(read_ciphertext, tutti_ciphertext_read, message, message_bytes, s->out)

/* ---- What they work on ---- */

static tutti_ciphertext *x, *y, *out; /* with all levels, with one fewer, and with none */

#define SWEEP(function, ...)                                                                       \
    fail_each_allocation((struct sweep){                                                           \
        .name = #function, .call = function, .x = x, .y = y, .out = out, __VA_ARGS__})

static tutti_ciphertext *encrypted_bits(size_t count) {
    tutti_ciphertext *ciphertext = empty_ciphertext();
    assert_ok(tutti_encrypt_bits(party.runtime, party.secret, bits, count, ciphertext, NULL));
    return ciphertext;
}

static void open_party(const char *set_name, const char *changes) {
    double all[MOST_VALUES];
    party = party_with(set_with(set_name, "%s", changes), runtime_with(1, NULL), 1,
                       (struct rotations){&(int64_t){1}, 1});
    assert_ok(tutti_public_key_create(party.runtime, party.secret, &public_key, NULL));
    bool has_gates = set_has_bits(&party.set);
    x = has_gates ? encrypted_bits(2) : encrypted_random(&party, all, set_levels(&party.set));
    y = has_gates ? encrypted_bits(2) : encrypted_random(&party, all, set_levels(&party.set) - 1);
    out = has_gates ? encrypted_bits(1) : encrypted_random(&party, all, 0);
}

static void close_party(void) {
    party_free(&party);
    tutti_public_key_free(public_key);
    free_ciphertexts((tutti_ciphertext *[]){x, y, out}, 3);
    x = y = out = NULL;
}

/* Short chains and few blocks, since every attempt makes keys or bootstraps. */
#define SMALL "degree = 2^8\nsparse_weight = 4\nboot = 28 x 2\nharmonics = 1\nsubring = 32\n"
#define SMALL_VALUES SMALL "slots = 2\ngroups = 1\nfast_groups = 1"
#define EIGHT_BLOCKS "degree = 2^8\nsparse_weight = 8\nboot = 28 x 3\nsubring = 16\n"
#define SMALL_GATES "lwe_dimension = 16\nswitch_base = 2"

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    check(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

/* ---- Tests ---- */

TEST(sets_runtimes_and_plans) {
    write_text("set.ini", set_with("tiny", "slots = 2").recipe);
    write_text("plan.ini", "[plan]\ncores = 0-1\n");
    static const char *const sets[] = {"tiny", "tinygates", "./set.ini"};
    static const char *const plans[] = {"default", "paper", "./plan.ini"};
    for (size_t i = 0; i < COUNT(sets); i++) {
        name = sets[i];
        SWEEP(open_set);
        name = plans[i];
        SWEEP(create_runtime);
    }
    SWEEP(create_ciphertext);
}

TEST(keys_and_encryption) {
    open_party("tiny", SMALL_VALUES);
    SWEEP(make_keys, .planned = party.keys);
    SWEEP(place_keys, .threads = 2);
    SWEEP(make_public_key);
    SWEEP(encrypt);
    SWEEP(encrypt_publicly);
    SWEEP(decrypt);
    close_party();
}

TEST(evaluation) {
    open_party("tiny", SMALL_VALUES);
    SWEEP(add);
    SWEEP(subtract_across_levels, .planned = party.keys);
    SWEEP(multiply_across_levels, .planned = party.keys);
    SWEEP(add_values, .planned = party.keys);
    SWEEP(multiply_plain, .planned = party.keys);
    SWEEP(times_scalars, .planned = party.keys);
    SWEEP(times_diagonals, .planned = party.keys);
    SWEEP(add_constant, .planned = party.keys);
    SWEEP(multiply_by_fraction, .planned = party.keys);
    SWEEP(multiply_by_whole, .planned = party.keys);
    SWEEP(polynomial, .planned = party.keys);
    SWEEP(polynomial_on_interval, .planned = party.keys);
    SWEEP(constant_polynomial, .planned = party.keys);
    SWEEP(sum, .planned = party.keys);
    SWEEP(rotate, .planned = party.keys);
    SWEEP(conjugate, .planned = party.keys);
    SWEEP(lower, .planned = party.keys, .threads = 2);
    SWEEP(bootstrap_batch, .planned = party.keys);
    close_party();
}

TEST(bootstraps_of_each_scheme) {
    static const char *const shapes[][2] = {
        {"tiny", SMALL_VALUES "\ncircuit = paper"},
        {"tiny", SMALL "slots = 64\ncosets = 2\ncomplex = yes"},
        {"tiny", SMALL "slots = 64\nshare = 2"}, /* guards */
        {"tiny", EIGHT_BLOCKS "share = 4"},      /* a side product, and geometric S2C */
        {"tiny", EIGHT_BLOCKS "revision = 1"},
        {"tiny", SMALL_VALUES "\nscheme = spru"},
        {"tiny-ship", "degree = 2^8\nsparse_weight = 3\nboot = 27 x 2\nwindow = 4\ncolumns = 2"},
        {"tiny-paco", "degree = 2^8\nsparse_weight = 4\nboot = 28 x 2\nslots = 4"},
        {"tinyfft", "degree = 2^8\nsparse_weight = 4\nboot = 40 x 8\nc2s = 38\nmult = 32\naux = "
                    "48\nslots = 2"},
    };
    for (size_t i = 0; i < COUNT(shapes); i++) {
        open_party(shapes[i][0], shapes[i][1]);
        SWEEP(bootstrap);
        close_party();
    }
}

TEST(bits_and_gates) {
    static const char *const shapes[][2] = {
        {"tinygates", SMALL_GATES},
        {"tinytables", "degree = 2^8\nsparse_weight = 4\nboot = 28 x 2\nsubring = 32\n"
                       "slots = 2\nmodulus = 2\nseries = 1\ninput_weight = 2"},
    };
    for (size_t i = 0; i < COUNT(shapes); i++) {
        open_party(shapes[i][0], shapes[i][1]);
        SWEEP(make_keys);
        SWEEP(make_public_key);
        SWEEP(encrypt_two_bits);
        SWEEP(encrypt_two_bits_publicly);
        SWEEP(decrypt_two_bits);
        SWEEP(gates);
        close_party();
    }
}

static void sweep_files(const char *set_name, const char *changes) {
    open_party(set_name, changes);
    assert_ok(tutti_keys_save(party.runtime, party.keys, "keys", &overwrite, NULL));
    SWEEP(save_keys);
    SWEEP(load_keys, .planned = party.keys);
    assert_ok(tutti_secret_save(party.secret, "secret", &overwrite, NULL));
    assert_ok(tutti_public_key_save(public_key, "public", &overwrite, NULL));
    assert_ok(tutti_ciphertext_save(x, "ciphertext", &overwrite, NULL));
    assert_ok(tutti_ciphertext_write(x, message, sizeof message, NULL));
    message_bytes = tutti_ciphertext_bytes(x);
    SWEEP(save_secret);
    SWEEP(load_secret);
    SWEEP(save_public_key);
    SWEEP(load_public_key);
    SWEEP(save_ciphertext);
    SWEEP(load_ciphertext);
    SWEEP(write_ciphertext);
    SWEEP(read_ciphertext);
    close_party();
}

TEST(programs_with_units) {
    static const struct unit units[2] = {{1, 2}, {-3, 4}};
    struct fault fault;
    open_party("tiny", SMALL_VALUES);
    assert_ok(tutti_program_create(&program, NULL));
    tutti_node input = tutti_program_input(program, 2, -1, 1);
    tutti_program_output(program, tutti_program_add(program, input, input));
    assert_ok(tutti_program_compile(
        program, OPTIONS(tutti_compile_options, .set = &(tutti_set){party.set}), NULL));
    assert_true(copy_units(units, 2, &program->inputs.units, &fault) &&
                copy_units(units, 2, &program->outputs.units, &fault));
    assert_ok(tutti_program_encrypt(party.runtime, party.secret, program, 0, values, 2, x, NULL));
    assert_ok(tutti_ciphertext_save(x, "ciphertext", &overwrite, NULL));
    SWEEP(encrypt_for_program);
    SWEEP(run_program);
    SWEEP(lower);
    SWEEP(load_ciphertext);
    assert_ok(tutti_lower(party.runtime, party.keys, x, 0, x, NULL));
    x->kept_bits[0] = x->kept_bits[1] = 40;
    assert_ok(tutti_ciphertext_save(x, "ciphertext", &overwrite, NULL));
    SWEEP(save_ciphertext);
    SWEEP(load_ciphertext);
    tutti_program_free(program);
    close_party();
}

TEST(files) {
    sweep_files("tiny", SMALL_VALUES);
    sweep_files("tinygates", SMALL_GATES);
}

/* ---- Batches ---- */

static tutti_program *program;
static tutti_batch *inputs, *results;
static const double table[] = {0.5, 7}; /* two rows, of which one is out of range */

CALL(encrypt_batch, tutti_batch_encrypt, s->runtime, party.secret, program, table, 2, 1,
     &s->made.batch)
CALL(encrypt_batch_publicly, tutti_batch_public_encrypt_file, s->runtime, public_key, program,
     table, 2, 1, s->path, &overwrite)
EVALUATION(run_batch, tutti_batch_run, program, inputs, &s->made.batch)
EVALUATION(run_batch_file, tutti_batch_run_file, program, "batch", s->path, &overwrite)
CALL(load_batch, tutti_batch_load, "batch", &s->made.batch)

/* A failure may leave some values written. */
static tutti_status decrypt_batch(struct scene *s) {
    double found[2];
    tutti_status status =
        tutti_batch_decrypt(s->runtime, party.secret, results, found, 2, NULL, &s->error);
    if (status != TUTTI_UNRELIABLE)
        return status;
    memcpy(s->made.values, found, sizeof found);
    return TUTTI_OK;
}

TEST(batches) {
    open_party("tiny", SMALL_VALUES);
    program = new_program();
    tutti_node input = tutti_program_input(program, 1, -1, 1);
    tutti_program_output(program, tutti_program_add_constant(program, input, 0.25));
    assert_ok(compile_for(program, &party.set, NULL));
    assert_ok(
        tutti_batch_public_encrypt(party.runtime, public_key, program, table, 2, 1, &inputs, NULL));
    assert_ok(tutti_batch_run(party.runtime, party.keys, program, inputs, &results, NULL));
    assert_ok(tutti_batch_save(inputs, "batch", &overwrite, NULL));
    SWEEP(encrypt_batch);
    SWEEP(encrypt_batch_publicly);
    SWEEP(run_batch, .planned = party.keys);
    SWEEP(run_batch_file, .planned = party.keys);
    SWEEP(decrypt_batch);
    SWEEP(load_batch);
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    tutti_program_free(program);
    close_party();
}

/* ---- Compiling ---- */

/* The sigmoid's range is fitted, so it gets a guard and a witness. */
static tutti_status fit_and_compile(struct scene *s) {
    const double weights[] = {3, -3}, samples[] = {0.5, 0.4, -0.9, -0.8, 0.1, 0.2, 0.7, 0.6};
    const tutti_compile_options options = {.set = &(tutti_set){party.set}};
    tutti_program *p;
    tutti_status status = tutti_program_create(&p, &s->error);
    if (status)
        return status;
    tutti_node sum = tutti_program_matvec(p, weights, 1, 2, tutti_program_input(p, 2, -1, 1));
    tutti_program_output(p, tutti_program_function(p, "sigmoid", sum, 0));
    status = tutti_program_name_columns(p, (const char *[]){"a", "b"}, 2, &s->error);
    status = status ? status : tutti_program_fit(p, samples, 4, NULL, &s->error);
    status = status ? status : tutti_program_compile(p, &options, &s->error);
    if (!status)
        s->made.values[0] = tutti_program_validity_of(p).has_witness;
    tutti_program_free(p);
    return status;
}

static tutti_status build_layers(struct scene *s) {
    const double weights[] = {1, -2, 0.5, 3}, image[] = {1, 2, 3, -4, 5, 6, 7, 8, -9};
    tutti_program *p;
    tutti_status status = tutti_program_create(&p, &s->error);
    if (status)
        return status;
    tutti_tensor t = tutti_tensor_of(p, tutti_program_input(p, 9, -9, 9),
                                     (tutti_shape){4, {1, 1, 3, 3}}),
                 kernel = tutti_tensor_plain(p, weights, (tutti_shape){4, {1, 1, 2, 2}});
    t = tutti_tensor_function(p, "relu", tutti_tensor_convolve(p, t, kernel, NULL, 1), 0);
    t = tutti_tensor_max_pool(p, t, &(tutti_window){.size = {2, 1}}, 0);
    tutti_program_output(p, tutti_tensor_node(p, tutti_tensor_multiply(p, t, t)));
    status = tutti_program_evaluate(p, image, s->made.values, &s->error);
    tutti_program_free(p);
    return status;
}

TEST(fitting_and_compiling) {
    open_party("tiny64", SMALL_VALUES);
    SWEEP(fit_and_compile);
    SWEEP(build_layers);
    close_party();
}

/* ---- Wide integers ---- */

static const tutti_integers two_integers = {TUTTI_UINT8, (const uint64_t[]){200, 7}, .length = 2};

CALL(encrypt_integers, tutti_encrypt_integers, s->runtime, party.secret, &two_integers, s->out)
CALL(decrypt_integers, tutti_decrypt_integers, s->runtime, party.secret, s->x,
     (uint64_t *)s->made.bytes, 2)
EVALUATION(compare_integers, tutti_operate, "less",
           (tutti_operand[]){{.encrypted = s->x}, {.plain = two_integers}}, 2, s->out)

static tutti_status compile_forest(struct scene *s) {
    const tutti_tree tree = {(const tutti_tree_node[3]){{.left = 1, 2}}, 3,
                             (const double[]){0, 1, 2}};
    const tutti_compile_options options = {.set = tutti_keys_set(party.keys)};
    tutti_program *p;
    tutti_status status = tutti_program_create(&p, &s->error);
    if (status)
        return status;
    status = tutti_program_forest(p, &(tutti_forest){&tree, 1, 1, .scores = 1}, &s->error);
    status = status ? status : tutti_program_compile(p, &options, &s->error);
    status = status ? status
                    : tutti_program_encrypt(s->runtime, party.secret, p, 0, values, 1, s->out,
                                            &s->error);
    tutti_program_free(p);
    return status;
}

TEST(integers_and_forests) {
    open_party("tinywords", "");
    assert_ok(tutti_encrypt_integers(party.runtime, party.secret, &two_integers, x, NULL));
    SWEEP(encrypt_integers);
    SWEEP(decrypt_integers);
    SWEEP(compare_integers, .planned = party.keys);
    SWEEP(save_ciphertext);
    SWEEP(compile_forest);
    close_party();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sets_runtimes_and_plans),
        cmocka_unit_test(keys_and_encryption),
        cmocka_unit_test(evaluation),
        cmocka_unit_test(bootstraps_of_each_scheme),
        cmocka_unit_test(bits_and_gates),
        cmocka_unit_test(programs_with_units),
        cmocka_unit_test(files),
        cmocka_unit_test(batches),
        cmocka_unit_test(fitting_and_compiling),
        cmocka_unit_test(integers_and_forests),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
