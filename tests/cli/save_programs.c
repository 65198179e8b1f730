/* Saves the programs of test_batches.py in the working directory. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tutti/program.h>

static tutti_error error;

static void check(tutti_status status) {
    if (status != TUTTI_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static tutti_program *new_program(void) {
    tutti_program *p;
    check(tutti_program_create(&p, &error));
    return p;
}

static void save(tutti_program *p, size_t batch, const char *path) {
    check(tutti_program_compile(p, &(tutti_compile_options){.bits = 10, .batch = batch}, &error));
    check(tutti_program_save(p, path, NULL, &error));
    tutti_program_free(p);
}

/* (age + 2 size - dose, size) */
static void save_scores(size_t batch, const char *notes, const char *path) {
    tutti_program *p = new_program();
    tutti_node row = tutti_program_input(p, 3, -4, 4);
    tutti_program_output(p, tutti_program_matvec(p, (double[]){1, 2, -1, 0, 1, 0}, 2, 3, row));
    check(tutti_program_name_columns(p, (const char *[]){"age", "size", "dose"}, 3, &error));
    check(tutti_program_write_notes(p, notes, &error));
    save(p, batch, path);
}

/* exp(x + y), fitted to rows with y within 1 of -x, where x is in [100, 140]. No range that
 * could be proved would leave it any bits. */
static void save_fitted(size_t batch, const char *path) {
    enum { SAMPLES = 201 };
    double samples[SAMPLES][2];
    for (int i = 0; i < SAMPLES; i++) {
        samples[i][0] = 100 + i / 5.0;
        samples[i][1] = -samples[i][0] + (i * 7 % 11 - 5) / 5.0;
    }
    tutti_program *p = new_program();
    tutti_node sum = tutti_program_sum(p, tutti_program_input(p, 2, -INFINITY, INFINITY));
    tutti_program_output(p, tutti_program_function(p, "exp", sum, 0));
    check(tutti_program_fit(p, *samples, SAMPLES, NULL, &error));
    save(p, batch, path);
}

/* x - y, of 40,000 values each. */
static void save_long(const char *path) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, 40000, -1, 1), y = tutti_program_input(p, 40000, 0, 2);
    tutti_program_output(p, tutti_program_subtract(p, x, y));
    save(p, 1, path);
}

int main(void) {
    save_scores(5000, "", "scores");
    save_scores(1, "{\"prepares\": true}", "prepared");
    save_fitted(1000, "fitted");
    save_fitted(1, "fitted-alone");
    save_long("long");
    return EXIT_SUCCESS;
}
