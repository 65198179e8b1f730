/* Reads keys, and reads and writes ciphertexts. A function that fails has printed why, and returns
 * NULL or false. */
#pragma once

#include "tools/cli/commands.h"

#include <tutti/program.h>

/* These load the file that their flag names. They warn of test keys, and of sets that are not known
 * to be secure. */
tutti_secret *load_secret(const struct arguments *arguments, tutti_runtime *runtime);
tutti_public_key *load_public_key(const struct arguments *arguments, tutti_runtime *runtime);
tutti_keys *load_keys(const struct arguments *arguments, enum flag flag, tutti_runtime *runtime);
void warn_of_test_keys(void);
tutti_program *load_program(const struct arguments *arguments, const char *path);

tutti_ciphertext *new_ciphertext(void);
tutti_ciphertext *load_ciphertext(const char *path);

/* Exits if standard input is named twice, by the operands and the flags of `inputs`. */
void check_one_standard_input(const struct arguments *arguments, const enum flag *inputs);
/* Checks, before any work, that standard input is named at most once and that each -o can take a
 * ciphertext. */
bool check_paths(const struct arguments *arguments);
/* Saves to the -o of number `output`, and prints the levels that are left. */
bool save_result(const struct arguments *arguments, unsigned output, const tutti_ciphertext *x);
