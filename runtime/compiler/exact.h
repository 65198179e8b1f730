/* Programs of exact integers, and forests: compiling them, and their files. */
#pragma once

#include "runtime/compiler/code_file.h"
#include "runtime/compiler/compile.h"
#include "runtime/compiler/graph/exact_terms.h"

#define EXACT_VALIDITY ((tutti_program_validity){.is_proved = true, .is_error_proved = true})

bool compile_exact(tutti_program *p, struct target target, struct fault *fault);

/* The blocks after the header. A program's set tells whether it has these. */
bool put_exact(struct sink *sink, const tutti_program *p, bool is_description);
bool read_exact(struct reader *reader, tutti_program *p, struct fault *fault);
