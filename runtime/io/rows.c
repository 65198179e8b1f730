#include "runtime/io/rows.h"

#include "kernels/scalar.h"
#include "sched/aligned.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Memory packs keys by the same rule today, but files must keep to it for good. */
struct row_format row_format_of(const struct set *set, unsigned prime) {
    size_t word_bytes = set_is_narrow(set) ? 4 : 8;
    bool is_packed =
        set->circuit == CIRCUIT_FAST && bit_length(set->primes[prime]) <= 6 * word_bytes;
    return (struct row_format){set->primes[prime], set_degree(set), word_bytes,
                               is_packed ? word_bytes / 4 * 3 : word_bytes};
}

/* ---- One row ---- */

/* In place: each word overwrites the empty quarter of the one before. `word_bytes` is a constant.
 */
static inline void pack(char *row, size_t count, size_t word_bytes) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = word_at(row, word_bytes, i);
        memcpy(row + i * (word_bytes / 4 * 3), &word, word_bytes);
    }
}

bool write_row(struct writer *writer, struct row_format format, void *row, struct fault *fault) {
    if (format.residue_bytes == 3)
        pack(row, format.count, 4);
    else if (format.residue_bytes == 6)
        pack(row, format.count, 8);
    return write_block(writer, row, row_payload_bytes(format), fault);
}

/* Six bytes are one residue or two, and a row has a multiple of 12. Loads read two bytes more. */
static inline void unpack(char *restrict row, const char *restrict packed, size_t bytes,
                          bool in_pairs) {
    typedef uint64_t two_words __attribute__((vector_size(16)));
#pragma GCC unroll 4
    for (const char *end = packed + bytes; packed < end; packed += 12, row += sizeof(two_words)) {
        uint64_t first, second;
        memcpy(&first, packed, sizeof first);
        memcpy(&second, packed + 6, sizeof second);
        two_words x = {first, second};
        x = in_pairs ? (x & 0xffffff) | (x << 8 & 0xffffff00000000) : x & 0xffffffffffff;
        memcpy(row, &x, sizeof x);
    }
}

/* Moduli leave a word's top bit clear, so x >= p sets it in x or in p - 1 - x. Compilers vectorize
 * that where they would not a comparison. */
static bool is_reduced(struct row_format format, const void *row) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (format.word_bytes == 2)
        for (const uint16_t *x = row, *end = x + format.count; x < end; x++)
            narrow |= (uint32_t)format.modulus - 1 - *x;
    else if (format.word_bytes == 4)
        for (const uint32_t *x = row, *end = x + format.count; x < end; x++)
            narrow |= *x | ((uint32_t)format.modulus - 1 - *x);
    else
        for (const uint64_t *x = row, *end = x + format.count; x < end; x++)
            wide |= *x | (format.modulus - 1 - *x);
    return !(narrow >> 31) && !(wide >> 63);
}

bool decode_row(const struct reader *reader, struct row_format format,
                const struct file_block *block, void *row, struct fault *fault) {
    if (!check_block(reader, block, fault))
        return false;
    if (format.residue_bytes == 3)
        unpack(row, block->payload, block->bytes, true);
    else if (format.residue_bytes == 6)
        unpack(row, block->payload, block->bytes, false);
    else
        memcpy(row, block->payload, block->bytes);
    return is_reduced(format, row) || reader_fail(reader, fault,
                                                  "is malformed: the row at byte %" PRIu64
                                                  " has a residue that is not below its prime",
                                                  block->offset);
}

/* ---- Lists of rows ---- */

static size_t row_count(struct row_list list) {
    return list.repeats * basis_size(list.primes);
}

static struct row_format format_at(struct row_list list, size_t index) {
    basis rest = list.primes;
    for (index %= basis_size(list.primes); index > 0; index--)
        rest &= rest - 1;
    struct row_format format = row_format_of(list.set, (unsigned)__builtin_ctzll(rest));
    format.count = list.residues;
    return format;
}

static uint64_t row_list_file_bytes(struct row_list list) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < basis_size(list.primes); i++)
        bytes += block_bytes(row_payload_bytes(format_at(list, i)));
    return list.repeats * bytes;
}

uint64_t row_file_bytes(struct row_file file) {
    uint64_t bytes = sizeof(struct file_header) + row_list_file_bytes(file.list);
    for (size_t i = 0; i < MOST_LEADING_BLOCKS; i++)
        bytes += file.blocks[i].bytes ? block_bytes(file.blocks[i].bytes) : 0;
    return bytes;
}

bool write_row_file(struct destination to, struct file_label label, struct row_file file,
                    struct fault *fault) {
    /* Before the first byte, since neither a pipe nor the caller's memory can be rolled back. */
    char *copy = malloc(file.list.pitch);
    if (!copy)
        return out_of_memory(fault, "writing a file");
    struct writer writer;
    bool written = writer_open(&writer, to, file.kind, label, row_file_bytes(file), fault);
    for (size_t i = 0; written && i < MOST_LEADING_BLOCKS; i++)
        written = !file.blocks[i].bytes ||
                  write_block(&writer, file.blocks[i].at, file.blocks[i].bytes, fault);
    for (size_t i = 0; written && i < row_count(file.list); i++) {
        memcpy(copy, file.rows + i * file.list.pitch, file.list.pitch);
        written = write_row(&writer, format_at(file.list, i), copy, fault);
    }
    free(copy);
    return writer_close(&writer, written, fault);
}

struct growing_rows {
    char *at;
    size_t capacity;
};

/* A file has shown its length. A stream earns its memory, which doubles as its rows arrive. */
static bool make_room(struct growing_rows *rows, struct row_list list, size_t index, bool is_stream,
                      struct fault *fault) {
    if (index < rows->capacity)
        return true;
    size_t capacity = is_stream && 2 * index + 1 < row_count(list)
                          ? 2 * index + 1
                          : row_count(list) + list.room * basis_size(list.primes);
    char *larger = allocate_aligned(ROW_ALIGN, capacity * list.pitch);
    if (!larger)
        return out_of_memory(fault, "reading a file");
    if (rows->at)
        memcpy(larger, rows->at, index * list.pitch);
    free(rows->at);
    *rows = (struct growing_rows){larger, capacity};
    return true;
}

static bool read_row(struct reader *reader, struct row_list list, size_t index, void *spare,
                     struct growing_rows *rows, struct fault *fault) {
    struct row_format format = format_at(list, index);
    struct file_block block = next_block(reader, spare, row_payload_bytes(format));
    if (!fetch_block(reader, &block, fault) ||
        !make_room(rows, list, index, reader->input.is_stream, fault))
        return false;
    char *row = rows->at + index * list.pitch;
    size_t used = format.count * format.word_bytes;
    memset(row + used, 0, list.pitch - used);
    return decode_row(reader, format, &block, row, fault);
}

bool read_rows(struct reader *reader, struct row_list list, char **rows, struct fault *fault) {
    if (!expect_rest(reader, row_list_file_bytes(list), fault))
        return false;
    struct growing_rows found = {0};
    void *spare = malloc(list.pitch);
    bool read = spare || out_of_memory(fault, "reading a file");
    for (size_t i = 0; read && i < row_count(list); i++)
        read = read_row(reader, list, i, spare, &found, fault);
    read = read && expect_end(reader, fault);
    free(spare);
    if (read)
        *rows = found.at;
    else
        free(found.at);
    return read;
}
