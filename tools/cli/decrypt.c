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
    double step; /* the power of ten to round to, or 0 */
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

/* Seventeen digits give back the same double. The command never leaves the C locale. */
static void write_cleartext(FILE *file, const void *cleartext) {
    const struct cleartext *clear = cleartext;
    for (size_t i = 0; i < clear->count; i++)
        if (clear->step > 0) /* adding 0 turns -0 into 0 */
            fprintf(file, "%.*f\n", (int)fmax(0, -round(log10(clear->step))),
                    round(clear->values[i] / clear->step) * clear->step + 0.0);
        else
            fprintf(file, "%.17g\n", clear->bits ? clear->bits[i] : clear->values[i]);
}

/* The largest power of ten that moves a value by no more than its error. */
static bool choose_step(const tutti_ciphertext *x, struct cleartext *clear) {
    if (clear->bits || tutti_set_modulus(tutti_ciphertext_set(x)))
        return true;
    clear->step = pow(10, floor(log10(2 * tutti_ciphertext_error(x))));
    return clear->step > 0 || !complain("--round needs an estimate of the error, and what comes of "
                                        "a file of tutti 0.1 has none; leave it out");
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
                (!given(arguments, FLAG_ROUND) || choose_step(x, &clear)) &&
                save_file(output ? output : "-", write_cleartext, &clear);
    free(clear.values);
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
