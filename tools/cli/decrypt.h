/* What the decryption of a ciphertext and that of a batch share. */
#pragma once

#include <stdio.h>
#include <tutti/batch.h>

struct decryption {
    tutti_runtime *runtime;
    tutti_secret *secret;
    const char *output;
    bool is_raw, rounds;
};

/* The largest power of ten that moves a value by no more than its error. */
double rounding_step(double error);
/* Rounded to `step`, unless that is 0. */
void print_value(FILE *file, double value, double step);

/* For a set with words. It writes rows as CSV, and returns the exit status. */
int decrypt_exactly(const struct decryption *d, const tutti_ciphertext *x);
/* Writes CSV, and returns the exit status. */
int decrypt_to_table(const struct decryption *d, const tutti_batch *batch);
