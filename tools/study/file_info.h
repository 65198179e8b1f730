/* What a file of any kind holds. */
#pragma once

#include "runtime/batch/head.h"
#include "runtime/ckks/user_units.h"

struct file_info {
    enum file_kind kind;
    unsigned version;
    struct set set;
    uint64_t key, bytes;
    bool is_test;
    struct facts facts; /* this and the next three are of a ciphertext */
    struct user_estimate estimate;
    bool has_units;
    struct word_facts words;
    bool can_bootstrap; /* of evaluation keys */
    int64_t *rotations;
    size_t rotation_count;
    tutti_program *program;
    struct batch_head batch;
};

/* Checks every checksum in one read, and allocates no keys. After a failure, nothing needs freeing.
 */
bool file_info_read(const char *path, struct file_info *info, struct fault *fault);
void file_info_free(struct file_info *info);
