/* Rows of residues in a file, a block each. */
#pragma once

#include "runtime/io/container.h"
#include "runtime/ring/ring.h"

struct row_format {
    uint64_t modulus;
    size_t count;
    size_t word_bytes, residue_bytes; /* in memory, and in a file */
};

/* Of N residues. */
struct row_format row_format_of(const struct set *set, unsigned prime);

static inline size_t row_payload_bytes(struct row_format format) {
    return format.count * format.residue_bytes;
}

/* Uses up the row. */
bool write_row(struct writer *writer, struct row_format format, void *row, struct fault *fault);
/* Checks a fetched block, and its residues. Its payload lies in a buffer as large as the row. */
bool decode_row(const struct reader *reader, struct row_format format,
                const struct file_block *block, void *row, struct fault *fault);

/* For each of `repeats`, a row for each prime. In memory they lie `pitch` bytes apart. */
struct row_list {
    const struct set *set;
    basis primes;
    size_t repeats, residues, pitch;
    size_t room; /* reading leaves memory for so many more repeats */
};

enum { MOST_LEADING_BLOCKS = 6 };

/* A file of some blocks, of which the empty ones are left out, and then rows. */
struct row_file {
    enum file_kind kind;
    struct payload {
        const void *at;
        size_t bytes;
    } blocks[MOST_LEADING_BLOCKS];
    struct row_list list;
    const char *rows;
};

uint64_t row_file_bytes(struct row_file file);
bool write_row_file(struct destination to, struct file_label label, struct row_file file,
                    struct fault *fault);
/* They must end the file. On success, the caller frees *rows. */
bool read_rows(struct reader *reader, struct row_list list, char **rows, struct fault *fault);
