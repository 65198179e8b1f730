/* What every kind of file shares: a header that names the set, then blocks that each end in a
 * checksum. docs/formats.md is the reference. */
#pragma once

#include "runtime/base/input.h"
#include "runtime/base/output.h"
#include "runtime/params/identity.h"

enum { FILE_VERSION = 1, CHECKSUM_BYTES = 8 };
enum file_kind {
    FILE_ANY = 0, /* for a reader to ask for */
    FILE_KEYS = 1,
    FILE_SECRET = 2,
    FILE_PUBLIC_KEY = 3,
    FILE_CIPHERTEXT = 4,
    FILE_PROGRAM = 5,
    FILE_BATCH = 6,
    FILE_KINDS
};
enum file_flag {
    FLAG_TEST_KEY = 1,
    FLAG_ESTIMATE = 2, /* these say what a ciphertext's blocks have */
    FLAG_DETAILS = 4,
    FLAG_WITNESS = 8,
    FLAG_UNITS = 16,
    FLAG_SEEDED = 32,
    FLAG_ROUNDED = 64,
    FLAG_WORDS = 128,
    CIPHERTEXT_FLAGS = FLAG_ESTIMATE | FLAG_DETAILS | FLAG_WITNESS | FLAG_UNITS | FLAG_SEEDED |
                       FLAG_ROUNDED | FLAG_WORDS,
};

/* "a secret" and the like. */
extern const char *const file_contents[FILE_KINDS];

struct file_header {
    char magic[8];
    uint32_t version, kind;
    uint64_t file_bytes, set_digest;
    uint32_t flags, prime_count;
    uint64_t primes[PRIME_SLOTS]; /* Any further primes are checked by the digest. */
    char recipe[RECIPE_TEXT];
    uint64_t key; /* the fingerprint of the public seed */
    uint64_t checksum;
};

/* Whose file it is. */
struct file_label {
    const struct set *set;
    uint64_t key;
    bool is_test;
    uint32_t flags; /* those of its kind */
};

uint64_t key_fingerprint(const uint8_t *public_seed);

static inline uint64_t block_bytes(uint64_t payload_bytes) {
    return payload_bytes + CHECKSUM_BYTES;
}

/* ---- Writing ---- */

/* A path, or else memory with room for the file. */
struct destination {
    const char *path;
    bool overwrite;
    char *memory;
};

struct writer {
    struct output output;
    char *memory;
    uint64_t header_checksum, offset;
};

/* Writes the header. Whatever the result, writer_close follows. */
bool writer_open(struct writer *writer, struct destination to, enum file_kind kind,
                 struct file_label label, uint64_t file_bytes, struct fault *fault);
bool write_block(struct writer *writer, const void *payload, size_t bytes, struct fault *fault);
/* Keeps the file only if it is whole. Returns whether it did. */
bool writer_close(struct writer *writer, bool is_whole, struct fault *fault);

/* ---- Reading ---- */

/* What the first bytes of a file say that it is, unchecked: FILE_ANY if it is not one of ours, and
 * FILE_KINDS if they name no kind that we know. */
enum file_kind claimed_kind(const void *bytes, size_t size);

struct reader {
    struct input input;
    struct file_header header;
    struct set set;
    uint64_t offset; /* of the next block */
};

/* These check the header, resolve its set and, except in a stream, check the file's length.
 * Whatever the result, reader_close follows. */
bool reader_open(struct reader *reader, const char *path, enum file_kind kind, struct fault *fault);
bool reader_open_memory(struct reader *reader, const void *bytes, size_t size, enum file_kind kind,
                        struct fault *fault);
void reader_close(struct reader *reader);

/* These read the next block and check it. */
bool read_block(struct reader *reader, void *payload, size_t bytes, struct fault *fault);
/* Into memory that grows as the bytes arrive, for the caller to free. NULL on failure. */
void *read_long_block(struct reader *reader, size_t bytes, struct fault *fault);
/* And keeps nothing of it. */
bool skip_block(struct reader *reader, size_t bytes, struct fault *fault);
/* All the bytes of a file of which only the header was read, as read_long_block gives them. Its
 * blocks are not checked. */
void *read_whole_file(struct reader *reader, struct fault *fault);

/* The steps of read_block, for threads to share. Blocks of a stream are fetched in order. */
struct file_block {
    uint64_t offset;
    void *payload;
    size_t bytes;
    uint64_t checksum;
};

/* Moves past it, without reading it. */
struct file_block next_block(struct reader *reader, void *payload, size_t bytes);
bool fetch_block(const struct reader *reader, struct file_block *block, struct fault *fault);
bool check_block(const struct reader *reader, const struct file_block *block, struct fault *fault);

/* Refuses a header that does not leave just `bytes` for the blocks to come. */
bool expect_rest(const struct reader *reader, uint64_t bytes, struct fault *fault);
/* Refuses a seed that is not the one which the header names. */
bool expect_seed(const struct reader *reader, const uint8_t *public_seed, struct fault *fault);
/* After the last block: refuses a stream that goes on. */
bool expect_end(const struct reader *reader, struct fault *fault);

#define reader_fail(reader, ...) input_fail(&(reader)->input, __VA_ARGS__)

/* Returns false. The clause says what is wrong. */
static inline bool is_malformed(const struct reader *reader, const char *clause,
                                struct fault *fault) {
    return reader_fail(reader, fault, "is malformed: %.400s", clause);
}
