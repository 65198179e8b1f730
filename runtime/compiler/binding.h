/* Running a compiled program compiles nothing: its nodes only get their ciphertexts. */
#pragma once

#include "runtime/compiler/graph/terms.h"

struct binding {
    const tutti_ciphertext *const *inputs; /* these two have one for each port, or are NULL */
    tutti_ciphertext *const *outputs;
    const struct rotations *at_hand; /* or NULL for all */
};

/* Into an empty list, whose set takes the program's ciphertexts. The program must outlive it. */
void bind_program(const tutti_program *p, struct binding binding, struct nodes *list);
