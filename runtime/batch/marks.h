/* The marks end a batch. They have a bit for each row, which is set if the row was out of range and
 * another took its place. A stream cipher hides them, under the key in the envelope that comes
 * before them. A server passes both on as they are. */
#pragma once

#include "runtime/batch/head.h"
#include "runtime/keys/encryption.h"

/* With the envelope. */
uint64_t marks_file_bytes(const struct batch_head *head);

/* `marks` has a byte for each row, which is 0 or 1. */
bool write_marks(struct writer *writer, const struct batch_head *head, const struct ring *ring,
                 struct encrypter e, const uint8_t *marks, struct fault *fault);
bool read_marks(struct reader *reader, const struct batch_head *head, const struct ring *ring,
                const struct secret *secret, uint8_t *marks, struct fault *fault);
/* Checks them, and copies them unless `writer` is NULL. */
bool pass_marks(struct reader *reader, struct writer *writer, const struct batch_head *head,
                struct fault *fault);
