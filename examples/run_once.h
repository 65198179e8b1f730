/* What the examples of programs share: client and server, in one process. */
#pragma once

#include "check.h"

#include <math.h>
#include <tutti/program.h>

/* Compiles a program of one input and one output for that precision, and runs it encrypted. Prints
 * up to 16 values beside those of the clear run, and returns the worst error. */
static inline double run_once(tutti_program *program, double bits, const double *values) {
    tutti_compile_options compiling = TUTTI_OPTIONS(tutti_compile_options);
    tutti_keygen_options keygen = TUTTI_OPTIONS(tutti_keygen_options);
    tutti_runtime *runtime;
    tutti_secret *secret;
    tutti_keys *keys;
    tutti_ciphertext *x;
    tutti_port in, out;
    double clear[16], decrypted[16], worst = 0;
    compiling.bits = bits;
    keygen.program = program;
    check(tutti_program_compile(program, &compiling, &error));
    tutti_program_input_port(program, 0, &in);
    tutti_program_output_port(program, 0, &out);
    printf("%zu bootstraps; predicted within %.2g\n", tutti_program_cost_of(program).bootstraps,
           out.error);

    check(tutti_runtime_create(NULL, &runtime, &error));
    check(tutti_keygen(runtime, tutti_program_set(program), &keygen, &secret, &keys, &error));
    check(tutti_ciphertext_create(&x, &error));
    check(tutti_program_check_inputs(program, values, &error));
    check(tutti_encrypt_within(runtime, secret, values, in.length, in.low, in.high, x, &error));
    const tutti_ciphertext *input = x;
    check(tutti_program_run(runtime, keys, program, &input, 1, &x, 1, &error));
    check(tutti_decrypt(runtime, secret, x, decrypted, out.length, &error));

    check(tutti_program_evaluate(program, values, clear, &error));
    for (size_t i = 0; i < out.length; i++) {
        printf("%9.4f; in the clear %9.4f\n", decrypted[i], clear[i]);
        worst = fmax(worst, fabs(decrypted[i] - clear[i]));
    }
    tutti_ciphertext_free(x);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
    tutti_runtime_free(runtime);
    return worst;
}
