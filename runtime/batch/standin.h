#pragma once

#include "runtime/batch/head.h"

static inline bool unpack_part(const struct batch_head *head, uint64_t part, const void *bytes,
                               tutti_ciphertext *x, struct fault *fault) {
    struct reader reader;
    bool read = reader_open_memory(&reader, bytes, part_bytes(port_of_part(head, part)),
                                   FILE_CIPHERTEXT, fault) &&
                read_ciphertext_file(&reader, x, fault);
    return read;
}
