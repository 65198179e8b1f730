/* A program's code and its report, in its file. docs/formats.md is the reference. */
#pragma once

#include "runtime/compiler/graph/terms.h"
#include "runtime/io/container.h"

/* With no writer, the blocks are only counted. */
struct sink {
    struct writer *writer;
    uint64_t bytes;
    struct fault *fault;
};

bool put_block(struct sink *sink, const void *payload, size_t bytes);
bool put_code(struct sink *sink, const tutti_program *p);
/* Every node passes the verifier as it is read. The program has its ports and its plain operands.
 */
bool read_code(struct reader *reader, tutti_program *p, struct fault *fault);
