/* Batches: any number of encrypted rows for one program. A row has all the program's inputs, or
 * all its outputs, one after the other, and an array holds row after row.
 *
 * The rules of tutti.h hold, and:
 * - A batch never changes, and threads may share it. It takes as much memory as its file has bytes.
 * - A description serves as well as the program, except for running.
 * - Encrypting, running and decrypting use all the runtime's threads. Each reports its progress
 *   over the whole batch, and can be stopped.
 * - Messages count rows and columns from 0. */
#ifndef TUTTI_BATCH_H
#define TUTTI_BATCH_H

#include <tutti/program.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum { TUTTI_MAX_ROWS = 1 << 30 };

typedef struct tutti_batch tutti_batch;

void tutti_batch_free(tutti_batch *batch);

/* ---- Encrypting `rows` rows of `columns` finite values each ----
 *
 * A row with a value outside its input's range is no error. A valid row is encrypted in its place,
 * and decryption refuses its result. Without the secret, nobody can tell which rows those are. */

tutti_status tutti_batch_encrypt(tutti_runtime *runtime, const tutti_secret *secret,
                                 const tutti_program *program, const double *values, size_t rows,
                                 size_t columns, tutti_batch **batch, tutti_error *error);
tutti_status tutti_batch_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                        const tutti_program *program, const double *values,
                                        size_t rows, size_t columns, tutti_batch **batch,
                                        tutti_error *error);
/* These write each ciphertext as it is made, and keep none. */
tutti_status tutti_batch_encrypt_file(tutti_runtime *runtime, const tutti_secret *secret,
                                      const tutti_program *program, const double *values,
                                      size_t rows, size_t columns, const char *path,
                                      const tutti_save_options *options, tutti_error *error);
tutti_status tutti_batch_public_encrypt_file(tutti_runtime *runtime, const tutti_public_key *key,
                                             const tutti_program *program, const double *values,
                                             size_t rows, size_t columns, const char *path,
                                             const tutti_save_options *options, tutti_error *error);

/* ---- Running a program on a batch that was encrypted for it ---- */

tutti_status tutti_batch_run(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_program *program, const tutti_batch *inputs,
                             tutti_batch **results, tutti_error *error);
/* From a file or a pipe to another, in memory that does not grow with the rows. */
tutti_status tutti_batch_run_file(tutti_runtime *runtime, const tutti_keys *keys,
                                  const tutti_program *program, const char *inputs_path,
                                  const char *results_path, const tutti_save_options *options,
                                  tutti_error *error);

/* ---- Decrypting results, or inputs ---- */

typedef enum tutti_refusal {
    TUTTI_NOT_REFUSED = 0,
    TUTTI_REFUSED_INPUT = 1,  /* the row had a value outside its input's range */
    TUTTI_REFUSED_RESULT = 2, /* it left a range inside the program, so its result may be wrong */
} tutti_refusal;

/* One line on why such a row is refused; NULL for TUTTI_NOT_REFUSED. */
const char *tutti_refusal_text(tutti_refusal refusal);

/* `values` has room for `count` values, which must be the batch's rows times its columns. Unless
 * `refusals` is NULL, it receives a byte for each row, which is a tutti_refusal.
 *
 * If rows are refused, the status is TUTTI_UNRELIABLE and the message names the first few. Both
 * arrays are then filled all the same: refused rows with NaN, and the others with their values.
 * After any other failure, the arrays hold nothing of use. */
tutti_status tutti_batch_decrypt(tutti_runtime *runtime, const tutti_secret *secret,
                                 const tutti_batch *batch, double *values, size_t count,
                                 uint8_t *refusals, tutti_error *error);
/* Without the mask, and refusing only with TUTTI_REFUSED_INPUT. Anyone who sees such values and
 * their batch can work out the secret. */
tutti_status tutti_batch_decrypt_raw(tutti_runtime *runtime, const tutti_secret *secret,
                                     const tutti_batch *batch, double *values, size_t count,
                                     uint8_t *refusals, tutti_error *error);

/* ---- What is public about a batch ---- */

size_t tutti_batch_rows(const tutti_batch *batch);
/* The values in one row. */
size_t tutti_batch_columns(const tutti_batch *batch);
/* How many of them belong to the program's input or output `index`; 0 past the last. */
size_t tutti_batch_vector_length(const tutti_batch *batch, size_t index);
bool tutti_batch_has_results(const tutti_batch *batch);
/* Writes a bound on the error of each column, which holds for the rows that are not refused. */
void tutti_batch_errors(const tutti_batch *batch, double *errors);
/* It lives as long as the batch does. */
const tutti_set *tutti_batch_set(const tutti_batch *batch);

/* ---- Files, and the same bytes in memory. As with ciphertexts, a batch of any set loads. ---- */

tutti_status tutti_batch_save(const tutti_batch *batch, const char *path,
                              const tutti_save_options *options, tutti_error *error);
tutti_status tutti_batch_load(const char *path, tutti_batch **batch, tutti_error *error);

/* For writing, `bytes` must have room for tutti_batch_bytes(batch). */
size_t tutti_batch_bytes(const tutti_batch *batch);
tutti_status tutti_batch_write(const tutti_batch *batch, void *bytes, size_t capacity,
                               tutti_error *error);
tutti_status tutti_batch_read(const void *bytes, size_t size, tutti_batch **batch,
                              tutti_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
