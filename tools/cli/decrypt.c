#include "tools/cli/files.h"
#include "tools/cli/stored.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* One of the two arrays is filled. */
struct cleartext {
    size_t count;
    double *values;
    uint8_t *bits;
    double *errors; /* of the values, if they are to be rounded; or NULL */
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

/* To the largest power of ten that moves it by no more than its error. Adding 0 turns -0 into 0. */
static void write_rounded(FILE *file, double x, double error) {
    double exponent = floor(log10(2 * error)), step = pow(10, exponent);
    fprintf(file, "%.*f\n", (int)fmax(0, -exponent), round(x / step) * step + 0.0);
}

/* Seventeen digits give back the same double. The command never leaves the C locale. */
static void write_cleartext(FILE *file, const void *cleartext) {
    const struct cleartext *clear = cleartext;
    for (size_t i = 0; i < clear->count; i++)
        if (clear->errors && clear->errors[i] > 0)
            write_rounded(file, clear->values[i], clear->errors[i]);
        else
            fprintf(file, "%.17g\n", clear->bits ? clear->bits[i] : clear->values[i]);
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

static int run_decrypt(const struct arguments *arguments) {
    const char *path = only_operand(&decrypt_command, arguments),
               *output = text_of(arguments, FLAG_OUTPUT, 0);
    struct cleartext clear = {0};
    check_one_standard_input(arguments, FLAGS(FLAG_SECRET));
    enum text_kind kind = given(arguments, FLAG_ROUND) ? TEXT_ROUNDED_VALUES : TEXT_VALUES;
    tutti_ciphertext *x = can_write(arguments, output, kind) ? load_ciphertext(path) : NULL;
    tutti_runtime *runtime = x ? open_runtime(arguments, 1) : NULL;
    tutti_secret *secret = runtime ? load_secret(arguments, runtime) : NULL;
    bool done = secret && decrypt(runtime, secret, x, given(arguments, FLAG_RAW), &clear) &&
                (!given(arguments, FLAG_ROUND) || find_errors(x, &clear)) &&
                save_file(output ? output : "-", write_cleartext, &clear);
    free(clear.values);
    free(clear.errors);
    free(clear.bits);
    tutti_secret_free(secret);
    tutti_runtime_free(runtime);
    tutti_ciphertext_free(x);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command decrypt_command = {
    .name = "decrypt",
    .summary = "Print the values of a ciphertext, one a line.\n"
               "Real numbers get a mask of noise, and a result that shows an overflow is refused.",
    .operands = "CIPHERTEXT",
    .example = "tutti decrypt --secret my.secret x.ct",
    .flags = FLAGS(FLAG_SECRET, FLAG_INSECURE, FLAG_ROUND, FLAG_RAW, RESULT_FLAGS),
    .required = FLAGS(FLAG_SECRET),
    .run = run_decrypt,
};
