#include "runtime/base/range.h"
#include "tools/cli/operand.h"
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
    tutti_program *program; /* or NULL */
    size_t port, length;    /* of its input; the length is 0 without one */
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
    if (e->program)
        status = e->secret ? tutti_program_encrypt(e->runtime, e->secret, e->program, e->port, v, n,
                                                   out, &error)
                           : tutti_program_public_encrypt(e->runtime, e->key, e->program, e->port,
                                                          v, n, out, &error);
    else if (e->is_stated)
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
    const char *remedy = e->length      ? "which is the range of the program's input"
                         : e->is_stated ? "the stated range"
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

static bool encrypt_input(const struct arguments *arguments, const struct encrypter *e,
                          struct cli_operand *input) {
    const tutti_set *set = e->secret ? tutti_secret_set(e->secret) : tutti_public_key_set(e->key);
    if (e->length > tutti_set_values(set))
        return !complain_that(
            "the key is for %s, and not for this program; make one with keygen --program",
            tutti_set_name(set));
    bool holds_reals = !tutti_set_has_gates(set) && !tutti_set_modulus(set);
    struct value_rules rules = rules_for(arguments, set);
    rules.largest = holds_reals ? DBL_MAX : rules.largest; /* their range is the nearer limit */
    if (!operand_parse(input, rules))
        return false;
    if (e->length && input->values.count != e->length)
        return !complain_that("%s has %zu values, but the program takes %zu", input->name,
                              input->values.count, e->length);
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

static bool read_input(struct cli_operand *input, const char *path) {
    return operand_read_file(input, path) &&
           (!input->ciphertext ||
            !complain_that("%s is a ciphertext already; give a file of values", input->name));
}

static bool read_port(const struct arguments *arguments, struct encrypter *e) {
    tutti_program *program = load_program(arguments, text_of(arguments, FLAG_PROGRAM, 0));
    size_t index = number_of(arguments, FLAG_INPUT, 0), count = 0;
    tutti_port port;
    while (program && tutti_program_input_port(program, count, &port))
        count++;
    bool found =
        program && (((given(arguments, FLAG_INPUT) || count == 1) &&
                     tutti_program_input_port(program, index, &port)) ||
                    !complain_that("the program has %zu input%s; --input counts them from 0", count,
                                   plural(count)));
    if (found)
        *e = (struct encrypter){
            .is_stated = true, .range = {port.low, port.high}, .port = index, port.length};
    e->program = program;
    return found;
}

static int run_encrypt(const struct arguments *arguments) {
    if (given(arguments, FLAG_SECRET) == given(arguments, FLAG_PUBLIC))
        usage_error("encrypt needs either --secret or --public; for example: %s",
                    encrypt_command.example);
    if (given(arguments, FLAG_INPUT) && !given(arguments, FLAG_PROGRAM))
        usage_error("--input numbers the inputs of a program; give --program too");
    const char *path = only_operand(&encrypt_command, arguments);
    struct cli_operand input = {0};
    struct encrypter e = {.range = {-1, 1}};
    e.is_stated = range_of(arguments, e.range);
    if (check_paths(arguments) && (!given(arguments, FLAG_PROGRAM) || read_port(arguments, &e)) &&
        read_input(&input, path))
        e.runtime = open_runtime(arguments, 1);
    if (e.runtime && given(arguments, FLAG_SECRET))
        e.secret = load_secret(arguments, e.runtime);
    else if (e.runtime)
        e.key = load_public_key(arguments, e.runtime);
    bool done = (e.secret || e.key) && encrypt_input(arguments, &e, &input);
    tutti_program_free(e.program);
    tutti_public_key_free(e.key);
    tutti_secret_free(e.secret);
    tutti_runtime_free(e.runtime);
    operand_free(&input);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command encrypt_command = {
    .name = "encrypt",
    .summary = "Encrypt a file of values, with the secret or the public key.\n"
               "Values stand one a line or in one row. Complex slots take pairs, the real\n"
               "part first, and gates take 0 and 1. Real values must lie in [-1, 1], in --range,\n"
               "or in the range of the input of --program.",
    .operands = "VALUES",
    .example = "tutti encrypt --secret my.secret values.csv -o x.ct",
    .flags = FLAGS(FLAG_SECRET, FLAG_PUBLIC, FLAG_INSECURE, FLAG_RANGE, FLAG_PROGRAM, FLAG_INPUT,
                   VALUE_FLAGS, RESULT_FLAGS),
    .required = FLAGS(FLAG_OUTPUT),
    .run = run_encrypt,
};
