/* Reads keys, and reads and writes ciphertexts. A function that fails has printed why, and returns
 * NULL or false. */
#pragma once

#include "tools/cli/commands.h"

#include <tutti/batch.h>

/* These load the file that their flag names. They warn of test keys, and of sets that are not known
 * to be secure. */
tutti_secret *load_secret(const struct arguments *arguments, tutti_runtime *runtime);
tutti_public_key *load_public_key(const struct arguments *arguments, tutti_runtime *runtime);
tutti_keys *load_keys(const struct arguments *arguments, enum flag flag, tutti_runtime *runtime);
void warn_of_test_keys(void);
tutti_program *load_program(const struct arguments *arguments, const char *path);

tutti_ciphertext *new_ciphertext(void);
tutti_ciphertext *load_ciphertext(const char *path);

/* One of the two, for the caller to free. */
struct encrypted {
    tutti_ciphertext *ciphertext;
    tutti_batch *batch;
};

bool load_encrypted(const char *path, struct encrypted *encrypted);
/* Like check_status, for a call that read the bytes of the file with that name from memory. */
bool check_status_of_bytes(tutti_status status, const tutti_error *error, const char *name);

/* Exits if standard input is named twice, by the operands and the flags of `inputs`. */
void check_one_standard_input(const struct arguments *arguments, const enum flag *inputs);
/* Checks, before any work, that standard input is named at most once and that each -o can take a
 * ciphertext. */
bool check_paths(const struct arguments *arguments);
/* For a batch that is written to -o as it is made: it replaces only a file that is there now, and
 * has passed check_paths. */
bool options_for_batch(const struct arguments *arguments, tutti_save_options *options);
/* Saves to the -o of number `output`, and prints the levels that are left. */
bool save_result(const struct arguments *arguments, unsigned output, const tutti_ciphertext *x);
