/* Bytes from a file, a pipe or memory. */
#pragma once

#include "runtime/base/fault.h"

#include <stddef.h>
#include <stdint.h>

struct input {
    char name[200]; /* for messages */
    int descriptor; /* or -1 */
    const char *memory;
    bool is_stream; /* of unknown length, and to be read in order */
    uint64_t start, length;
};

/* The path "-" is standard input. Call input_close even after a failure. */
bool input_open(struct input *input, const char *path, struct fault *fault);
struct input input_from_memory(const void *bytes, size_t size);
void input_close(struct input *input);

/* Finds fewer than `bytes` only at the end of the input. A stream ignores the offset and gives its
 * next bytes. Several threads may read at once from an input that is no stream. */
bool input_read(const struct input *input, uint64_t offset, void *data, size_t bytes, size_t *found,
                struct fault *fault);

/* Sets a fault whose message is the input's name, followed by the formatted cause. */
__attribute__((format(printf, 3, 4))) void
input_blame(const struct input *input, struct fault *fault, const char *format, ...);
#define input_fail(...) (input_blame(__VA_ARGS__), false)
