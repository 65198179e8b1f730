/* The files that client and server exchange: keys in, ciphertexts in and out. What fails has been
 * reported, and gives NULL or false. */
#pragma once

#include "tools/cli/commands.h"

#include <tutti/program.h>

/* From the file that their flag names. They warn of test keys, and of sets not known to be secure.
 */
tutti_secret *load_secret(const struct arguments *arguments, tutti_runtime *runtime);
tutti_public_key *load_public_key(const struct arguments *arguments, tutti_runtime *runtime);
tutti_keys *load_keys(const struct arguments *arguments, enum flag flag, tutti_runtime *runtime);
void warn_of_test_keys(void);
tutti_program *load_program(const struct arguments *arguments, const char *path);

tutti_ciphertext *new_ciphertext(void);
tutti_ciphertext *load_ciphertext(const char *path);

/* Exits if standard input is named twice, by the operands and the flags of `inputs`. */
void check_one_standard_input(const struct arguments *arguments, const enum flag *inputs);
/* That; and then, before any work, whether each -o can take a ciphertext. */
bool check_paths(const struct arguments *arguments);
/* To the -o of that number. Tells the levels that are left. */
bool save_result(const struct arguments *arguments, unsigned output, const tutti_ciphertext *x);
