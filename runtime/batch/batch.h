/* A batch in memory is the bytes of its file. So encrypting, running and decrypting only ever
 * write to a writer and read from a reader, whether those have a file, a pipe or memory. */
#pragma once

#include "runtime/batch/head.h"
#include "runtime/keys/encryption.h"

#include <tutti/batch.h>

struct tutti_batch {
    char *bytes;
    struct batch_head head;
    struct reader reader; /* at the first part; each use takes a copy */
};

/* Takes the rest of an open file, and checks all of it. NULL on failure. */
tutti_batch *batch_from_file(struct reader *reader, struct fault *fault);
void batch_destroy(tutti_batch *batch);
/* Reads all that follows the head, and checks it. */
bool check_batch_body(struct reader *reader, const struct batch_head *head, struct fault *fault);

/* Where a new batch goes: to *batch, or to the file if `batch` is NULL. The rest starts as 0. */
struct batch_output {
    struct destination file;
    tutti_batch **batch;
    struct writer writer;
    char *memory;
};

/* Writes the head. */
bool batch_output_open(struct batch_output *out, const struct batch_head *head,
                       struct fault *fault);
/* Call this in any case. It keeps the batch only if that is whole, and returns whether it did. */
bool batch_output_close(struct batch_output *out, const struct batch_head *head, bool is_whole,
                        struct fault *fault);

/* In these three, the caller has checked that the key, the program and the head suit each other. */

/* `values` has the program's inputs for each of `rows` rows. */
bool encrypt_batch(tutti_runtime *runtime, struct encrypter e, const tutti_program *p,
                   const double *values, size_t rows, struct batch_output *out,
                   struct fault *fault);
/* The reader is at the first part. */
bool run_batch(tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
               struct reader *reader, const struct batch_head *head, struct batch_output *out,
               struct fault *fault);
/* Refused rows are no failure. Each row gets a tutti_refusal. */
bool decrypt_batch(tutti_runtime *runtime, const tutti_secret *secret, const tutti_batch *batch,
                   bool is_raw, double *values, uint8_t *refusals, struct fault *fault);
