/* Logistic regression on a table of 10,000 rows, as one batch. One row is far out of range, and is
 * refused while the others keep their scores. */
#include "check.h"

#include <math.h>
#include <tutti/batch.h>

enum { ROWS = 10000, FEATURES = 30, ODD_ROW = 1234 };

static double weights[FEATURES], table[ROWS][FEATURES], scores[ROWS];

static tutti_program *compile_model(void) {
    tutti_compile_options options = TUTTI_OPTIONS(tutti_compile_options);
    tutti_program *p;
    check(tutti_program_create(&p, &error));
    tutti_node row = tutti_program_input(p, FEATURES, -1, 1);
    tutti_program_output(p, tutti_program_matvec(p, weights, 1, FEATURES, row));
    options.bits = 14;
    options.batch = ROWS;
    check(tutti_program_compile(p, &options, &error));
    return p;
}

/* Over the rows that are not refused, which have NaN. */
static double worst_error(void) {
    double worst = 0;
    for (int row = 0; row < ROWS; row++) {
        double score = 0;
        for (int i = 0; i < FEATURES; i++)
            score += weights[i] * table[row][i];
        worst = fmax(worst, fabs(scores[row] - score));
    }
    return worst;
}

int main(void) {
    for (int i = 0; i < FEATURES; i++) {
        weights[i] = cos(3 * i) / 2;
        for (int row = 0; row < ROWS; row++)
            table[row][i] = sin(row * (i + 1));
    }
    table[ODD_ROW][7] = 50;

    tutti_keygen_options options = TUTTI_OPTIONS(tutti_keygen_options);
    tutti_program *program = compile_model();
    tutti_runtime *runtime;
    tutti_secret *secret;
    tutti_keys *keys;
    options.program = program;
    check(tutti_runtime_create(NULL, &runtime, &error));
    check(tutti_keygen(runtime, tutti_program_set(program), &options, &secret, &keys, &error));

    static uint8_t refusals[ROWS];
    tutti_batch *rows, *results;
    double bound;
    check(tutti_batch_encrypt(runtime, secret, program, *table, ROWS, FEATURES, &rows, &error));
    check(tutti_batch_run(runtime, keys, program, rows, &results, &error)); /* on the server */
    tutti_status status =
        tutti_batch_decrypt(runtime, secret, results, scores, ROWS, refusals, &error);
    if (status == TUTTI_UNRELIABLE)
        puts(error.message);
    else
        check(status);
    tutti_batch_errors(results, &bound);
    printf("row 0 has the probability %.3f; scores err by %.1g, within the bound of %.1g\n",
           1 / (1 + exp(-scores[0])), worst_error(), bound);
    printf("each row sent %zu bytes, and got %zu back\n", tutti_batch_bytes(rows) / ROWS,
           tutti_batch_bytes(results) / ROWS);

    tutti_batch_free(rows);
    tutti_batch_free(results);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
    tutti_runtime_free(runtime);
    tutti_program_free(program);
    bool is_right = refusals[ODD_ROW] && !isnan(scores[0]) && worst_error() <= bound;
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
