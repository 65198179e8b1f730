/* Files of compiled programs. docs/formats.md is the reference. */
#pragma once

#include "runtime/compiler/graph/terms.h"
#include "runtime/io/container.h"

/* A description leaves out the terms. */
bool write_program_file(struct destination to, const tutti_program *p, bool is_description,
                        struct fault *fault);
/* NULL on failure. */
tutti_program *read_program_file(struct reader *reader, struct fault *fault);
