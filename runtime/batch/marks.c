#include "runtime/batch/marks.h"

#include "runtime/batch/envelope.h"

#include <sodium.h>
#include <stdlib.h>

/* Marks come in blocks, so that a server needs no room for all of them. */
enum { WORD_ROWS = 64, BLOCK_WORDS = 512, BLOCK_ROWS = BLOCK_WORDS * WORD_ROWS };

static bool is_public(const struct batch_head *head) {
    return head->summary.flags & BATCH_IS_PUBLIC;
}

static size_t bytes_of_envelope(const struct batch_head *head) {
    return envelope_bytes(&head->lineage.set, is_public(head));
}

static size_t block_count(const struct batch_head *head) {
    return (head->summary.rows - 1) / BLOCK_ROWS + 1;
}

static size_t rows_in_block(const struct batch_head *head, size_t block) {
    size_t left = head->summary.rows - block * BLOCK_ROWS;
    return left < BLOCK_ROWS ? left : BLOCK_ROWS;
}

static size_t bytes_for(size_t rows) {
    return (rows + 7) / 8;
}

uint64_t marks_file_bytes(const struct batch_head *head) {
    return block_bytes(bytes_of_envelope(head)) + bytes_for(head->summary.rows) +
           block_count(head) * CHECKSUM_BYTES;
}

static void draw_pad(const struct seeds *key, size_t block, uint64_t pad[BLOCK_WORDS]) {
    private_words(key, (struct stream_name){STREAM_MARKS, .index = (uint32_t)block}, pad,
                  BLOCK_WORDS);
}

static bool write_blocks(struct writer *writer, const struct batch_head *head,
                         const struct seeds *key, const uint8_t *marks, struct fault *fault) {
    uint64_t words[BLOCK_WORDS];
    bool written = true;
    for (size_t block = 0; written && block < block_count(head); block++) {
        size_t rows = rows_in_block(head, block);
        draw_pad(key, block, words);
        for (size_t r = 0; r < rows; r++)
            words[r / WORD_ROWS] ^= (uint64_t)*marks++ << r % WORD_ROWS;
        written = write_block(writer, words, bytes_for(rows), fault);
    }
    return written;
}

bool write_marks(struct writer *writer, const struct batch_head *head, const struct ring *ring,
                 struct encrypter e, const uint8_t *marks, struct fault *fault) {
    struct seeds key;
    void *envelope = calloc(1, bytes_of_envelope(head));
    bool written = (envelope || out_of_memory(fault, "a batch")) &&
                   seal_envelope(ring, e, envelope, &key, fault) &&
                   write_block(writer, envelope, bytes_of_envelope(head), fault) &&
                   write_blocks(writer, head, &key, marks, fault);
    sodium_memzero(&key, sizeof key);
    free(envelope);
    return written;
}

static bool read_blocks(struct reader *reader, const struct batch_head *head,
                        const struct seeds *key, uint8_t *marks, struct fault *fault) {
    uint64_t words[BLOCK_WORDS] = {0}, pad[BLOCK_WORDS];
    for (size_t block = 0; block < block_count(head); block++) {
        size_t rows = rows_in_block(head, block);
        if (!read_block(reader, words, bytes_for(rows), fault))
            return false;
        draw_pad(key, block, pad);
        for (size_t r = 0; r < rows; r++)
            *marks++ = (words[r / WORD_ROWS] ^ pad[r / WORD_ROWS]) >> r % WORD_ROWS & 1;
        sodium_memzero(pad, sizeof pad);
    }
    return true;
}

bool read_marks(struct reader *reader, const struct batch_head *head, const struct ring *ring,
                const struct secret *secret, uint8_t *marks, struct fault *fault) {
    struct seeds key;
    void *envelope = read_long_block(reader, bytes_of_envelope(head), fault);
    bool read = envelope && open_envelope(ring, secret, is_public(head), envelope, &key, fault) &&
                read_blocks(reader, head, &key, marks, fault);
    sodium_memzero(&key, sizeof key);
    free(envelope);
    return read;
}

static bool pass_block(struct reader *reader, struct writer *writer, size_t bytes,
                       struct fault *fault) {
    void *payload = read_long_block(reader, bytes, fault);
    bool passed = payload && (!writer || write_block(writer, payload, bytes, fault));
    free(payload);
    return passed;
}

bool pass_marks(struct reader *reader, struct writer *writer, const struct batch_head *head,
                struct fault *fault) {
    bool passed = pass_block(reader, writer, bytes_of_envelope(head), fault);
    for (size_t block = 0; passed && block < block_count(head); block++)
        passed = pass_block(reader, writer, bytes_for(rows_in_block(head, block)), fault);
    return passed;
}
