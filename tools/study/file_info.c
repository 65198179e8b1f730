#include "tools/study/file_info.h"

#include "runtime/batch/batch.h"
#include "runtime/compiler/program_file.h"
#include "runtime/io/key_file.h"
#include "runtime/io/public_key_file.h"
#include "runtime/io/secret_file.h"

#include <sodium.h>
#include <stdlib.h>

static bool describe_keys(struct reader *reader, struct file_info *info, struct fault *fault) {
    struct key_index index = {0};
    bool read = read_key_index(reader, &index, fault) && check_key_rows(reader, &index, fault);
    if (read) {
        info->rotations = index.rotations;
        info->rotation_count = index.summary.rotation_count;
        info->can_bootstrap = bootstrap_records(&index, &reader->set) > 0;
        index.rotations = NULL;
    }
    key_index_free(&index);
    return read;
}

static bool check_secret(struct reader *reader, struct fault *fault) {
    struct seeds seeds;
    bool read = read_secret_file(reader, &seeds, fault);
    sodium_memzero(&seeds, sizeof seeds);
    return read;
}

static bool check_public_key(struct reader *reader, struct fault *fault) {
    uint8_t public_seed[SEED_BYTES];
    char *b = NULL;
    bool read = read_public_key_file(reader, public_seed, &b, fault);
    free(b);
    return read;
}

static bool describe_ciphertext(struct reader *reader, struct file_info *info,
                                struct fault *fault) {
    tutti_ciphertext x = {0};
    if (!read_ciphertext_file(reader, &x, fault))
        return false;
    info->facts = x.facts;
    info->estimate = estimate_for_user(&reader->set, &x.facts, x.units);
    info->has_units = x.units;
    info->words = x.words;
    ciphertext_clear(&x);
    return true;
}

static bool describe_program(struct reader *reader, struct file_info *info, struct fault *fault) {
    return (info->program = read_program_file(reader, fault));
}

static bool describe_batch(struct reader *reader, struct file_info *info, struct fault *fault) {
    if (read_head(reader, &info->batch, fault) && check_batch_body(reader, &info->batch, fault))
        return true;
    file_info_free(info);
    return false;
}

static bool describe(struct reader *reader, struct file_info *info, struct fault *fault) {
    const struct file_header *header = &reader->header;
    *info = (struct file_info){.kind = header->kind,
                               .version = header->version,
                               .set = reader->set,
                               .key = header->key,
                               .bytes = header->file_bytes,
                               .is_test = header->flags & FLAG_TEST_KEY};
    switch (info->kind) {
    case FILE_KEYS:
        return describe_keys(reader, info, fault);
    case FILE_SECRET:
        return check_secret(reader, fault);
    case FILE_PUBLIC_KEY:
        return check_public_key(reader, fault);
    case FILE_PROGRAM:
        return describe_program(reader, info, fault);
    case FILE_BATCH:
        return describe_batch(reader, info, fault);
    default:
        return describe_ciphertext(reader, info, fault);
    }
}

bool file_info_read(const char *path, struct file_info *info, struct fault *fault) {
    struct reader reader;
    *info = (struct file_info){0};
    bool read = reader_open(&reader, path, FILE_ANY, fault) && describe(&reader, info, fault);
    reader_close(&reader);
    return read;
}

void file_info_free(struct file_info *info) {
    free(info->rotations);
    program_destroy(info->program);
    head_free(&info->batch);
    *info = (struct file_info){0};
}
