/* Encrypting, running and decrypting batches. */
#include "runtime/batch/batch.h"

#include "runtime/api/program.h"
#include "runtime/api/store.h"
#include "runtime/executor/runtime.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- What must suit what ---- */

static bool check_key(const tutti_program *p, const struct set *set, struct fault *fault) {
    return sets_share_ciphertexts(set, &p->set) ||
           fail(fault, FAULT_MISMATCH,
                "the key is for %s, but the program for %s; make a key for this program",
                set_title(set).text, set_title(&p->set).text);
}

/* `owner_name` is "secret is" or "keys are". */
static bool check_owner(const struct batch_head *head, const struct lineage *owner,
                        const char *owner_name, struct fault *fault) {
    const struct lineage *has = &head->lineage;
    if (!sets_share_ciphertexts(&has->set, &owner->set))
        return fail(fault, FAULT_MISMATCH,
                    "the batch is for %s, but the %s for %s; use those that it was made with",
                    set_title(&has->set).text, owner_name, set_title(&owner->set).text);
    return has->key == owner->key ||
           fail(fault, FAULT_MISMATCH,
                "the batch is under key %016" PRIx64 ", but the %s for key %016" PRIx64
                "; use those that it was made with",
                has->key, owner_name, owner->key);
}

/* ---- Encrypting ---- */

struct table {
    const double *values;
    size_t rows, columns;
};

static bool check_table(const tutti_program *p, struct table table, struct fault *fault) {
    size_t wanted = total_length(&p->inputs);
    if (!table.rows)
        return fail(fault, FAULT_INVALID, "the batch is empty; give at least one row");
    if (table.rows > TUTTI_MAX_ROWS)
        return fail(fault, FAULT_INVALID, "%zu rows are too many; a batch has at most %d",
                    table.rows, TUTTI_MAX_ROWS);
    if (table.columns != wanted)
        return fail(fault, FAULT_INVALID, "a row has %zu value%s, but the program takes %zu",
                    table.columns, plural(table.columns), wanted);
    return table.values || fail(fault, FAULT_INVALID, "there are rows, but values is NULL");
}

static bool encrypt(tutti_runtime *runtime, struct encrypter e, const tutti_program *p,
                    struct table table, struct batch_output *out, struct fault *fault) {
    return check_state(p, COMPILED | OF_REALS, fault) && check_key(p, &e.lineage->set, fault) &&
           require_allowed(&e.lineage->set, fault) && check_table(p, table, fault) &&
           encrypt_batch(runtime, e, p, table.values, table.rows, out, fault);
}

tutti_status tutti_batch_encrypt(tutti_runtime *runtime, const tutti_secret *secret,
                                 const tutti_program *program, const double *values, size_t rows,
                                 size_t columns, tutti_batch **batch, tutti_error *error) {
    struct fault fault;
    struct table table = {values, rows, columns};
    struct batch_output out = {.batch = batch};
    return status_of(REQUIRE(&fault, runtime, secret, program, batch) &&
                         encrypt(runtime, by_secret(secret), program, table, &out, &fault),
                     &fault, error);
}

tutti_status tutti_batch_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                        const tutti_program *program, const double *values,
                                        size_t rows, size_t columns, tutti_batch **batch,
                                        tutti_error *error) {
    struct fault fault;
    struct table table = {values, rows, columns};
    struct batch_output out = {.batch = batch};
    return status_of(REQUIRE(&fault, runtime, key, program, batch) &&
                         encrypt(runtime, by_key(key), program, table, &out, &fault),
                     &fault, error);
}

tutti_status tutti_batch_encrypt_file(tutti_runtime *runtime, const tutti_secret *secret,
                                      const tutti_program *program, const double *values,
                                      size_t rows, size_t columns, const char *path,
                                      const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    struct table table = {values, rows, columns};
    struct batch_output out = {.file = destination_of(path, options)};
    return status_of(REQUIRE(&fault, runtime, secret, program, path) &&
                         encrypt(runtime, by_secret(secret), program, table, &out, &fault),
                     &fault, error);
}

tutti_status tutti_batch_public_encrypt_file(tutti_runtime *runtime, const tutti_public_key *key,
                                             const tutti_program *program, const double *values,
                                             size_t rows, size_t columns, const char *path,
                                             const tutti_save_options *options,
                                             tutti_error *error) {
    struct fault fault;
    struct table table = {values, rows, columns};
    struct batch_output out = {.file = destination_of(path, options)};
    return status_of(REQUIRE(&fault, runtime, key, program, path) &&
                         encrypt(runtime, by_key(key), program, table, &out, &fault),
                     &fault, error);
}

/* ---- Running ---- */

static bool check_batch_of_inputs(const struct batch_head *head, const tutti_keys *keys,
                                  const tutti_program *p, struct fault *fault) {
    if (head->summary.flags & BATCH_HAS_RESULTS)
        return fail(fault, FAULT_MISMATCH,
                    "the batch has results, not inputs; decrypt it, or run the batch that was "
                    "encrypted");
    return (is_head_for(head, p) ||
            fail(fault, FAULT_MISMATCH,
                 "the batch was encrypted for another program; encrypt the rows for this one")) &&
           check_owner(head, &keys->lineage, "keys are", fault);
}

tutti_status tutti_batch_run(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_program *program, const tutti_batch *inputs,
                             tutti_batch **results, tutti_error *error) {
    struct fault fault;
    if (!REQUIRE(&fault, runtime, keys, program, inputs, results))
        return status_of(false, &fault, error);
    struct reader reader = inputs->reader;
    struct batch_output out = {.batch = results};
    bool done = check_state(program, COMPILED | WHOLE | OF_REALS, &fault) &&
                check_runnable(runtime, keys, program, &fault) &&
                check_batch_of_inputs(&inputs->head, keys, program, &fault) &&
                run_batch(runtime, keys, program, &reader, &inputs->head, &out, &fault);
    return status_of(done, &fault, error);
}

tutti_status tutti_batch_run_file(tutti_runtime *runtime, const tutti_keys *keys,
                                  const tutti_program *program, const char *inputs_path,
                                  const char *results_path, const tutti_save_options *options,
                                  tutti_error *error) {
    struct fault fault;
    if (!REQUIRE(&fault, runtime, keys, program, inputs_path, results_path) ||
        !check_state(program, COMPILED | WHOLE | OF_REALS, &fault) ||
        !check_runnable(runtime, keys, program, &fault))
        return status_of(false, &fault, error);
    struct reader reader;
    struct batch_head head = {0};
    struct batch_output out = {.file = destination_of(results_path, options)};
    bool done = reader_open(&reader, inputs_path, FILE_BATCH, &fault) &&
                read_head(&reader, &head, &fault) &&
                check_batch_of_inputs(&head, keys, program, &fault) &&
                run_batch(runtime, keys, program, &reader, &head, &out, &fault);
    head_free(&head);
    reader_close(&reader);
    return status_of(done, &fault, error);
}

/* ---- Decrypting ---- */

const char *tutti_refusal_text(tutti_refusal refusal) {
    return refusal == TUTTI_REFUSED_INPUT    ? "a value is outside its input's range"
           : refusal == TUTTI_REFUSED_RESULT ? "the computation left a range that it relies on"
                                             : NULL;
}

/* Appends "; rows 1, 5 and 20 more, where ...", if any row has that refusal. Returns how many. */
static size_t name_rows(char *text, size_t capacity, const uint8_t *refusals, size_t rows,
                        tutti_refusal refusal) {
    enum { NAMED = 5 };
    char list[NAMED * 16 + 32] = "";
    size_t count = 0, used = 0;
    for (size_t r = 0; r < rows; r++)
        if (refusals[r] == refusal && count++ < NAMED)
            used += (size_t)snprintf(list + used, sizeof list - used, "%s%zu", used ? ", " : "", r);
    if (count > NAMED)
        snprintf(list + used, sizeof list - used, " and %zu more", count - NAMED);
    if (count)
        snprintf(text + strlen(text), capacity - strlen(text), "%srow%s %s, where %s",
                 *text ? "; " : "", plural(count), list, tutti_refusal_text(refusal));
    return count;
}

static bool check_none_refused(const uint8_t *refusals, size_t rows, struct fault *fault) {
    char text[400] = "";
    size_t count = name_rows(text, sizeof text, refusals, rows, TUTTI_REFUSED_INPUT);
    count += name_rows(text, sizeof text, refusals, rows, TUTTI_REFUSED_RESULT);
    return !count || fail(fault, FAULT_UNRELIABLE, "%zu of %zu row%s %s refused: %s", count, rows,
                          plural(rows), count == 1 ? "is" : "are", text);
}

static bool decrypt(tutti_runtime *runtime, const tutti_secret *secret, const tutti_batch *batch,
                    bool is_raw, double *values, size_t count, uint8_t *refusals,
                    struct fault *fault) {
    size_t rows = batch->head.summary.rows, columns = batch->head.summary.columns;
    if (!check_owner(&batch->head, &secret->lineage, "secret is", fault))
        return false;
    if (count != rows * columns)
        return fail(fault, FAULT_INVALID,
                    "there is room for %zu value%s, but the batch has %zu row%s of %zu", count,
                    plural(count), rows, plural(rows), columns);
    uint8_t *verdicts = refusals ? refusals : malloc(rows);
    bool done = (verdicts || out_of_memory(fault, "decryption")) &&
                decrypt_batch(runtime, secret, batch, is_raw, values, verdicts, fault) &&
                check_none_refused(verdicts, rows, fault);
    if (!refusals)
        free(verdicts);
    return done;
}

tutti_status tutti_batch_decrypt(tutti_runtime *runtime, const tutti_secret *secret,
                                 const tutti_batch *batch, double *values, size_t count,
                                 uint8_t *refusals, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, batch, values) &&
                         decrypt(runtime, secret, batch, false, values, count, refusals, &fault),
                     &fault, error);
}

tutti_status tutti_batch_decrypt_raw(tutti_runtime *runtime, const tutti_secret *secret,
                                     const tutti_batch *batch, double *values, size_t count,
                                     uint8_t *refusals, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, batch, values) &&
                         decrypt(runtime, secret, batch, true, values, count, refusals, &fault),
                     &fault, error);
}
