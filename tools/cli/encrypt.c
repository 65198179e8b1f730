#include "runtime/base/range.h"
#include "tools/cli/integers.h"
#include "tools/cli/program_inputs.h"
#include "tools/cli/stored.h"

#include <float.h>
#include <stdlib.h>

/* One of the two keys is NULL. */
struct encrypter {
    tutti_runtime *runtime;
    tutti_secret *secret;
    tutti_public_key *key;
    bool is_stated;
    double range[2];
};

static bool encrypt_as_bits(const struct encrypter *e, const struct value_list *values,
                            tutti_ciphertext *out) {
    tutti_error error;
    uint8_t *bits = allocate(values->count, sizeof *bits);
    if (!bits)
        return false;
    for (size_t i = 0; i < values->count; i++)
        bits[i] = values->at[i] != 0;
    tutti_status status =
        e->secret ? tutti_encrypt_bits(e->runtime, e->secret, bits, values->count, out, &error)
                  : tutti_public_encrypt_bits(e->runtime, e->key, bits, values->count, out, &error);
    free(bits);
    return check_status(status, &error);
}

static bool encrypt_as_reals(const struct encrypter *e, const struct value_list *values,
                             tutti_ciphertext *out) {
    tutti_error error;
    const double *v = values->at;
    size_t n = values->count;
    double low = e->range[0], high = e->range[1];
    tutti_status status;
    if (e->is_stated)
        status =
            e->secret
                ? tutti_encrypt_within(e->runtime, e->secret, v, n, low, high, out, &error)
                : tutti_public_encrypt_within(e->runtime, e->key, v, n, low, high, out, &error);
    else
        status = e->secret ? tutti_encrypt(e->runtime, e->secret, v, n, out, &error)
                           : tutti_public_encrypt(e->runtime, e->key, v, n, out, &error);
    return check_status(status, &error);
}

/* The library would also refuse a value beyond the range, but cannot name its line. */
static bool check_range(const struct encrypter *e, const struct cli_operand *input) {
    const struct value_list *values = &input->values;
    const char *remedy = e->is_stated ? "the stated range"
                                      : "the default range; state a public one that holds every "
                                        "value with --range LOW,HIGH, or give --program";
    struct range taken = range_with_roundoff((struct range){e->range[0], e->range[1]});
    for (size_t i = 0; i < values->count; i++)
        if (!(values->at[i] >= taken.low && values->at[i] <= taken.high))
            return !complain_that("%s, line %u: %.15g is outside [%.15g, %.15g], %s", input->name,
                                  values->lines[i], values->at[i], e->range[0], e->range[1],
                                  remedy);
    return true;
}

static bool encrypt_integers(const struct arguments *arguments, const struct encrypter *e,
                             const tutti_integers *integers) {
    if (e->is_stated)
        return !complain("exact integers have no range; leave out --range");
    tutti_ciphertext *x = new_ciphertext();
    tutti_error error;
    bool done =
        x &&
        check_status(e->secret
                         ? tutti_encrypt_integers(e->runtime, e->secret, integers, x, &error)
                         : tutti_public_encrypt_integers(e->runtime, e->key, integers, x, &error),
                     &error) &&
        save_result(arguments, 0, x);
    tutti_ciphertext_free(x);
    return done;
}

static bool encrypt_input(const struct arguments *arguments, const struct encrypter *e,
                          struct cli_operand *input) {
    const tutti_set *set = e->secret ? tutti_secret_set(e->secret) : tutti_public_key_set(e->key);
    tutti_integers integers;
    if (type_for(arguments))
        return parse_integers(arguments, input, type_for(arguments), 0, &integers) &&
               encrypt_integers(arguments, e, &integers);
    if (tutti_set_has_words(set))
        return !complain_that("the integers of %s have a type; give one, such as --type uint64",
                              tutti_set_name(set));
    bool holds_reals = !tutti_set_has_gates(set) && !tutti_set_modulus(set);
    struct value_rules rules = rules_for(arguments, set);
    rules.largest = holds_reals ? DBL_MAX : rules.largest; /* their range is the nearer limit */
    if (!operand_parse(input, rules))
        return false;
    if (e->is_stated && !holds_reals)
        return !complain_that("%s is for %s have no range; leave out --range", tutti_set_name(set),
                              tutti_set_modulus(set) ? "integers, which" : "gates, and bits");
    if (holds_reals && !check_range(e, input))
        return false;
    tutti_ciphertext *x = new_ciphertext();
    bool done = x &&
                (tutti_set_has_gates(set) ? encrypt_as_bits(e, &input->values, x)
                                          : encrypt_as_reals(e, &input->values, x)) &&
                save_result(arguments, 0, x);
    tutti_ciphertext_free(x);
    return done;
}

static bool load_key(const struct arguments *arguments, struct encrypter *e, size_t threads) {
    if (!(e->runtime = open_runtime(arguments, threads)))
        return false;
    if (given(arguments, FLAG_SECRET))
        return (e->secret = load_secret(arguments, e->runtime));
    return (e->key = load_public_key(arguments, e->runtime));
}

static bool encrypt_without_program(const struct arguments *arguments, struct encrypter *e) {
    struct cli_operand input = {0};
    bool done = operand_read_values(&input, arguments->operands[0]) && load_key(arguments, e, 1) &&
                encrypt_input(arguments, e, &input);
    operand_free(&input);
    return done;
}

/* ---- For a program ---- */

static bool encrypt_port(const struct arguments *arguments, struct encrypter *e,
                         const tutti_program *p, size_t port) {
    struct input_rows row = {0};
    tutti_ciphertext *x = NULL;
    tutti_error error;
    bool done =
        (tutti_program_is_forest(p) ? read_table_of_inputs(arguments, p, &row)
                                    : read_port_of_inputs(arguments, p, port, &row)) &&
        load_key(arguments, e, 1) && (x = new_ciphertext()) &&
        check_status(e->secret
                         ? tutti_program_encrypt(e->runtime, e->secret, p, port, row.values,
                                                 row.count * row.columns, x, &error)
                         : tutti_program_public_encrypt(e->runtime, e->key, p, port, row.values,
                                                        row.count * row.columns, x, &error),
                     &error) &&
        save_result(arguments, 0, x);
    tutti_ciphertext_free(x);
    free(row.values);
    return done;
}

static bool encrypt_exact_port(const struct arguments *arguments, struct encrypter *e,
                               const tutti_program *p, size_t port) {
    struct cli_operand file = {0};
    tutti_integers integers;
    size_t length = input_length(p, port);
    bool done = operand_read_values(&file, arguments->operands[0]) &&
                parse_integers(arguments, &file, tutti_program_input_type(p, port),
                               given(arguments, FLAG_ROWS) ? length : 0, &integers) &&
                (integers.length == length ||
                 !complain_that("%s has %zu value%s, but the program takes %zu", file.name,
                                integers.length, plural(integers.length), length)) &&
                load_key(arguments, e, 1) && encrypt_integers(arguments, e, &integers);
    operand_free(&file);
    return done;
}

static bool encrypt_batch(const struct arguments *arguments, struct encrypter *e,
                          const tutti_program *p, bool is_table) {
    const char *path = text_of(arguments, FLAG_OUTPUT, 0);
    struct input_rows rows = {0};
    tutti_save_options options;
    tutti_error error;
    bool done =
        (is_table ? read_table_of_inputs : read_row_of_inputs)(arguments, p, &rows) &&
        load_key(arguments, e, number_of(arguments, FLAG_THREADS, 0)) &&
        options_for_batch(arguments, &options) &&
        check_status(
            e->secret
                ? tutti_batch_encrypt_file(e->runtime, e->secret, p, rows.values, rows.count,
                                           rows.columns, path, &options, &error)
                : tutti_batch_public_encrypt_file(e->runtime, e->key, p, rows.values, rows.count,
                                                  rows.columns, path, &options, &error),
            &error);
    if (done)
        fprintf(stderr, "rows: %zu\n", rows.count);
    free(rows.values);
    return done;
}

static bool encrypt_table(const struct arguments *arguments, struct encrypter *e,
                          const tutti_program *p) {
    if (arguments->operand_count > 1 || given(arguments, FLAG_COLUMN))
        return !complain("the rows of a batch come from all the columns of one table; give one "
                         "file, and no --column");
    return encrypt_batch(arguments, e, p, true);
}

static bool encrypt_for_exact(const struct arguments *arguments, struct encrypter *e,
                              const tutti_program *p, size_t port) {
    size_t inputs = shape_of(p).inputs;
    if (arguments->operand_count > 1 || (inputs > 1 && !given(arguments, FLAG_INPUT)))
        return !complain_that("the program has %zu input%s, with a ciphertext for each; give one "
                              "file at a time, and --input, which counts them from 0",
                              inputs, plural(inputs));
    return (tutti_program_is_forest(p) ? encrypt_port : encrypt_exact_port)(arguments, e, p, port);
}

_Noreturn static void refuse_rows(void) {
    usage_error(
        "a row has all the inputs of a program; give --rows with --program, and without --input");
}

/* The program and the flags decide what is made. The file's contents have no say. */
static bool encrypt_for(const struct arguments *arguments, struct encrypter *e,
                        const tutti_program *p) {
    struct program_shape shape = shape_of(p);
    size_t port = number_of(arguments, FLAG_INPUT, 0);
    if (given(arguments, FLAG_INPUT) && tutti_program_rows(p) > 1)
        return !complain("the program takes a table as a batch; leave out --input");
    if (port >= shape.input_ports)
        return !complain_that("the program has %zu input%s; --input counts them from 0",
                              shape.input_ports, plural(shape.input_ports));
    if (is_exact_program(p))
        return encrypt_for_exact(arguments, e, p, port);
    if (given(arguments, FLAG_INPUT) && given(arguments, FLAG_ROWS))
        refuse_rows();
    if (given(arguments, FLAG_INPUT))
        return encrypt_port(arguments, e, p, port);
    if (given(arguments, FLAG_ROWS) || shape.is_for_tables)
        return encrypt_table(arguments, e, p);
    if (arguments->operand_count != shape.inputs)
        return !complain_that("the program has %zu input%s; give a file for each, one file and "
                              "--input, which counts them from 0, or a table and --rows",
                              shape.inputs, plural(shape.inputs));
    return shape.inputs == 1 && !shape.has_long_vector ? encrypt_port(arguments, e, p, 0)
                                                       : encrypt_batch(arguments, e, p, false);
}

static bool encrypt_with_program(const struct arguments *arguments, struct encrypter *e) {
    tutti_program *program = load_program(arguments, text_of(arguments, FLAG_PROGRAM, 0));
    bool done = program && encrypt_for(arguments, e, program);
    tutti_program_free(program);
    return done;
}

static void check_usage(const struct arguments *arguments) {
    bool has_program = given(arguments, FLAG_PROGRAM), has_input = given(arguments, FLAG_INPUT);
    if (given(arguments, FLAG_SECRET) == given(arguments, FLAG_PUBLIC))
        usage_error("encrypt needs either --secret or --public; for example: %s",
                    encrypt_command.example);
    if (has_input && !has_program)
        usage_error("--input numbers the inputs of a program; give --program too");
    if (given(arguments, FLAG_ROWS) && !has_program)
        refuse_rows();
    if (type_for(arguments) && has_program)
        usage_error("a program has its own types; leave out --type");
    if (!has_program || has_input || !arguments->operand_count)
        only_operand(&encrypt_command, arguments);
}

static int run_encrypt(const struct arguments *arguments) {
    check_usage(arguments);
    struct encrypter e = {.range = {-1, 1}};
    e.is_stated = range_of(arguments, e.range);
    bool done = check_paths(arguments) &&
                (given(arguments, FLAG_PROGRAM) ? encrypt_with_program(arguments, &e)
                                                : encrypt_without_program(arguments, &e));
    tutti_public_key_free(e.key);
    tutti_secret_free(e.secret);
    tutti_runtime_free(e.runtime);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command encrypt_command = {
    .name = "encrypt",
    .summary =
        "Encrypt a file of values, with the secret or the public key.\n"
        "Values stand one a line or in one row. Complex slots take pairs, the real\n"
        "part first, and gates take 0 and 1. Real values must lie in [-1, 1], in --range,\n"
        "or in the range of the input of --program. With --rows, or if that program was\n"
        "compiled for a batch or names its columns, a table becomes a batch. A file for each\n"
        "of several inputs, or a long vector, becomes a batch of one row.\n"
        "On a set such as WORDS, the values are exact integers of --type.",
    .operands = "VALUES...",
    .example = "tutti encrypt --secret my.secret values.csv -o x.ct",
    .flags = FLAGS(FLAG_SECRET, FLAG_PUBLIC, FLAG_INSECURE, FLAG_RANGE, FLAG_TYPE, FLAG_PROGRAM,
                   FLAG_INPUT, FLAG_ROWS, FLAG_THREADS, VALUE_FLAGS, RESULT_FLAGS),
    .required = FLAGS(FLAG_OUTPUT),
    .run = run_encrypt,
};
