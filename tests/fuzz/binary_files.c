/* What loads from a file must also pass `tutti info` from a pipe, and the other way round. */
#include "tests/fuzz/fuzz.h"

#include "runtime/batch/batch.h"
#include "runtime/compiler/binding.h"
#include "runtime/compiler/passes/cost.h"
#include "runtime/executor/runtime.h"
#include "runtime/words/run.h"
#include "tools/study/file_info.h"

#include <stdlib.h>
#include <string.h>

static const tutti_load_options any_set = {.allow_insecure = 1};

static tutti_runtime *current_runtime(void) {
    static const tutti_runtime_options options = {.threads = 1};
    static tutti_runtime *runtime;
    if (!runtime)
        INSIST(tutti_runtime_create(&options, &runtime, NULL) == TUTTI_OK);
    return runtime;
}

static tutti_status load_keys(const char *path, tutti_error *error) {
    tutti_keys *keys = NULL;
    tutti_status status = tutti_keys_load(current_runtime(), path, &any_set, &keys, error);
    INSIST((keys != NULL) == (status == TUTTI_OK));
    tutti_keys_free(keys);
    return status;
}

static tutti_status load_secret(const char *path, tutti_error *error) {
    tutti_secret *secret = NULL;
    tutti_status status = tutti_secret_load(current_runtime(), path, &any_set, &secret, error);
    INSIST((secret != NULL) == (status == TUTTI_OK));
    tutti_secret_free(secret);
    return status;
}

static tutti_status load_public_key(const char *path, tutti_error *error) {
    tutti_public_key *key = NULL;
    tutti_status status = tutti_public_key_load(current_runtime(), path, &any_set, &key, error);
    INSIST((key != NULL) == (status == TUTTI_OK));
    tutti_public_key_free(key);
    return status;
}

static void check_rereading(const tutti_ciphertext *x) {
    size_t size = tutti_ciphertext_bytes(x);
    char *bytes = malloc(size);
    tutti_ciphertext y = {0};
    INSIST(tutti_ciphertext_write(x, bytes, size, NULL) == TUTTI_OK);
    INSIST(tutti_ciphertext_read(bytes, size, &y, NULL) == TUTTI_OK);
    INSIST(y.rows && y.facts.level == x->facts.level && y.facts.count == x->facts.count &&
           memcmp(y.rows, x->rows, x->capacity) == 0);
    INSIST(y.facts.witness == x->facts.witness && y.is_seeded == x->is_seeded &&
           (x->units ? y.units && memcmp((const char *)y.units, (const char *)x->units,
                                         x->facts.count * sizeof *x->units) == 0
                     : !y.units));
    ciphertext_clear(&y);
    free(bytes);
}

static tutti_status load_ciphertext(const char *path, tutti_error *error) {
    tutti_ciphertext x = {0};
    tutti_status status = tutti_ciphertext_load(path, &x, error);
    INSIST((x.rows != NULL) == (status == TUTTI_OK));
    if (x.rows)
        check_rereading(&x);
    ciphertext_clear(&x);
    return status;
}

static void check_lowering(const tutti_program *program) {
    struct fault fault;
    struct nodes list;
    if (!typical_run(&program->formula, &program->set, &list, &fault))
        check_message(fault.message);
    nodes_free(&list);
}

/* A program that loads must be fit to record, for any keys. */
static tutti_status load_program(const char *path, tutti_error *error) {
    tutti_program *program = NULL;
    tutti_status status = tutti_program_load(path, &any_set, &program, error);
    INSIST((program != NULL) == (status == TUTTI_OK));
    if (program && !program->is_description && is_exact(program)) {
        check_lowering(program);
    } else if (program && !program->is_description) {
        struct fault fault;
        struct nodes list = {.set = &program->set, .fault = &fault};
        struct estimator estimator;
        bind_program(program, (struct binding){.at_hand = &(struct rotations){&(int64_t){1}, 1}},
                     &list);
        if (list.failed)
            check_message(fault.message);
        if (estimator_open(&estimator, &program->set, &fault)) {
            program->code.fault = &fault;
            assess_program(&estimator, program, &(struct prices){.bootstrap = 1}, &fault);
        }
        estimator_close(&estimator);
        nodes_free(&list);
    }
    tutti_program_free(program);
    return status;
}

/* Only decryption looks into the parts. It takes any secret that claims the batch's key. */
static void check_decrypting(const tutti_batch *batch) {
    size_t count = tutti_batch_rows(batch) * tutti_batch_columns(batch);
    tutti_secret secret = {.lineage = batch->head.lineage};
    struct fault fault;
    const struct ring *ring = borrow_ring(current_runtime(), &secret.lineage.set, &fault);
    double *values = count <= 1 << 20 ? malloc(count * sizeof *values) : NULL;
    if (ring && values &&
        secret_make(&secret.secret, ring, &secret.lineage.set, &(struct seeds){0})) {
        tutti_error error;
        tutti_batch_errors(batch, values);
        if (tutti_batch_decrypt(current_runtime(), &secret, batch, values, count, NULL, &error))
            check_message(error.message);
        if (tutti_batch_decrypt_raw(current_runtime(), &secret, batch, values, count, NULL, &error))
            check_message(error.message);
    }
    secret_free(&secret.secret);
    return_ring(ring, true);
    free(values);
}

static tutti_status load_batch(const char *path, tutti_error *error) {
    tutti_batch *batch = NULL;
    tutti_status status = tutti_batch_load(path, &batch, error);
    INSIST((batch != NULL) == (status == TUTTI_OK));
    if (batch)
        check_decrypting(batch);
    tutti_batch_free(batch);
    return status;
}

static bool has_info(enum file_kind kind, struct staged staged) {
    struct file_info info;
    struct fault fault;
    bool read = file_info_read(staged.path, &info, &fault);
    if (!read)
        check_message(fault.message);
    bool is_of_kind = read && info.kind == kind;
    file_info_free(&info);
    unstage(staged);
    return is_of_kind;
}

void fuzz_file(enum file_kind kind, struct bytes draft) {
    static tutti_status (*const loaders[FILE_KINDS])(const char *, tutti_error *) = {
        [FILE_KEYS] = load_keys,
        [FILE_SECRET] = load_secret,
        [FILE_PUBLIC_KEY] = load_public_key,
        [FILE_CIPHERTEXT] = load_ciphertext,
        [FILE_PROGRAM] = load_program,
        [FILE_BATCH] = load_batch};
    char *copy = malloc(draft.count + 1);
    INSIST(copy != NULL);
    struct bytes file = {memcpy(copy, draft.at, draft.count), draft.count};
    bool piped = seal(copy, file.count) & THROUGH_PIPE;
    struct staged staged = (piped ? stage_pipe : stage_file)(file);
    tutti_error error;
    tutti_status status = loaders[kind](staged.path, &error);
    bool described = has_info(kind, (piped ? stage_file : stage_pipe)(file));
    INSIST(status == TUTTI_OK ? described : status == TUTTI_BAD_FILE);
    if (status != TUTTI_OK)
        check_message(error.message);
    unstage(staged);
    free(copy);
}
