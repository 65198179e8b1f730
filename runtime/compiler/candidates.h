/* One way to compile a program, and the search for the cheapest that keeps some bits. */
#pragma once

#include "runtime/compiler/compile.h"
#include "runtime/compiler/passes/passes.h"

enum { MOST_UNCUT = 1 << 14 }; /* values of a vector that stays in one ciphertext */

/* Runs the passes on terms, with that closeness, and those after them on the set. */
bool approximate_functions(struct compilation *c, struct closeness closeness);
bool compile_on(struct compilation *c, const struct set *set);

/* The longest term that is needed. */
term_id widest_term(const tutti_program *p);

bool compile_for_bits(struct compilation *c, struct target target);
