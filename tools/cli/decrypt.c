#include "tools/cli/decrypt.h"

#include "tools/cli/files.h"
#include "tools/cli/stored.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tutti/integers.h>

/* One of the two arrays is filled. */
struct cleartext {
    size_t count;
    double *values;
    uint8_t *bits;
    double *errors; /* of each value, if they are to be rounded */
};

static bool decrypt(tutti_runtime *runtime, const tutti_secret *secret, const tutti_ciphertext *x,
                    bool is_raw, struct cleartext *clear) {
    tutti_error error;
    size_t count = clear->count = tutti_ciphertext_count(x);
    if (tutti_set_has_gates(tutti_ciphertext_set(x)))
        return (clear->bits = allocate(count, sizeof *clear->bits)) &&
               check_status(tutti_decrypt_bits(runtime, secret, x, clear->bits, count, &error),
                            &error);
    return (clear->values = allocate(count, sizeof *clear->values)) &&
           check_status((is_raw ? tutti_decrypt_raw : tutti_decrypt)(runtime, secret, x,
                                                                     clear->values, count, &error),
                        &error);
}

double rounding_step(double error) {
    return pow(10, floor(log10(2 * error)));
}

/* Seventeen digits give back the same double. The command never leaves the C locale. */
void print_value(FILE *file, double value, double step) {
    if (step > 0) /* adding 0 turns -0 into 0 */
        fprintf(file, "%.*f", (int)fmax(0, -round(log10(step))), round(value / step) * step + 0.0);
    else
        fprintf(file, "%.17g", value);
}

static void write_cleartext(FILE *file, const void *cleartext) {
    const struct cleartext *clear = cleartext;
    for (size_t i = 0; i < clear->count; i++) {
        print_value(file, clear->bits ? clear->bits[i] : clear->values[i],
                    clear->errors ? rounding_step(clear->errors[i]) : 0);
        fputc('\n', file);
    }
}

static bool find_errors(const tutti_ciphertext *x, struct cleartext *clear) {
    if (clear->bits || tutti_set_modulus(tutti_ciphertext_set(x)))
        return true;
    if (isnan(tutti_ciphertext_error(x)))
        return !complain("--round needs an estimate of the error, and what comes of a file of "
                         "tutti 0.1 has none; leave it out");
    if ((clear->errors = allocate(clear->count, sizeof *clear->errors)))
        tutti_ciphertext_errors(x, clear->errors);
    return clear->errors;
}

static int decrypt_to_values(const struct decryption *d, const tutti_ciphertext *x) {
    struct cleartext clear = {0};
    bool done = decrypt(d->runtime, d->secret, x, d->is_raw, &clear) &&
                (!d->rounds || find_errors(x, &clear)) &&
                save_file(d->output, write_cleartext, &clear);
    free(clear.values);
    free(clear.bits);
    free(clear.errors);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_decrypt(const struct arguments *arguments) {
    const char *path = only_operand(&decrypt_command, arguments),
               *output = text_of(arguments, FLAG_OUTPUT, 0);
    struct decryption d = {.output = output ? output : "-",
                           .is_raw = given(arguments, FLAG_RAW),
                           .rounds = given(arguments, FLAG_ROUND)};
    struct encrypted e = {0};
    check_one_standard_input(arguments, FLAGS(FLAG_SECRET));
    if (load_encrypted(path, &e) && can_write(arguments, output,
                                              e.batch    ? TEXT_TABLE
                                              : d.rounds ? TEXT_ROUNDED_VALUES
                                                         : TEXT_VALUES))
        d.runtime = open_runtime(arguments, e.batch ? number_of(arguments, FLAG_THREADS, 0) : 1);
    d.secret = d.runtime ? load_secret(arguments, d.runtime) : NULL;
    int status = !d.secret ? EXIT_FAILURE
                 : e.batch ? decrypt_to_table(&d, e.batch)
                 : tutti_set_has_words(tutti_ciphertext_set(e.ciphertext))
                     ? decrypt_exactly(&d, e.ciphertext)
                     : decrypt_to_values(&d, e.ciphertext);
    tutti_secret_free(d.secret);
    tutti_runtime_free(d.runtime);
    tutti_ciphertext_free(e.ciphertext);
    tutti_batch_free(e.batch);
    return status;
}

const struct command decrypt_command = {
    .name = "decrypt",
    .summary = "Print the values of a ciphertext, one a line, or the rows of a batch as CSV.\n"
               "Real numbers get a mask of noise, and a result that shows an overflow is refused.\n"
               "A refused row of a batch is left empty, and the exit status is then 3.",
    .operands = "CIPHERTEXT|BATCH",
    .example = "tutti decrypt --secret my.secret x.ct",
    .flags = FLAGS(FLAG_SECRET, FLAG_INSECURE, FLAG_ROUND, FLAG_RAW, FLAG_THREADS, RESULT_FLAGS),
    .required = FLAGS(FLAG_SECRET),
    .run = run_decrypt,
};
