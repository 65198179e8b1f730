#pragma once

#include "runtime/batch/head.h"

static inline bool unpack_part(const struct batch_head *head, uint64_t part, const void *bytes,
                               tutti_ciphertext *x, struct fault *fault) {
    struct reader reader;
    struct facts facts;
    char *rows;
    bool read = reader_open_memory(&reader, bytes, part_bytes(port_of_part(head, part)),
                                   FILE_CIPHERTEXT, fault) &&
                read_ciphertext_file(&reader, &facts, &rows, fault);
    if (read)
        ciphertext_assign(x, &head->lineage, facts, rows);
    return read;
}
