#include "tools/cli/stored.h"

#include "runtime/base/input.h"
#include "tools/cli/files.h"
#include "tools/cli/launch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <tutti/integers.h>
#include <tutti/table.h>
#include <unistd.h>

void warn_of_test_keys(void) {
    warn_that("these are test keys; anyone who knows their seed knows the secret");
}

static void warn_of_lineage(const tutti_set *set, bool is_for_tests) {
    if (!launch_is_root())
        return;
    warn_of_set(set);
    if (is_for_tests)
        warn_of_test_keys();
}

static tutti_load_options load_options_of(const struct arguments *arguments) {
    tutti_load_options options = TUTTI_OPTIONS(tutti_load_options);
    options.allow_insecure = given(arguments, FLAG_INSECURE);
    return options;
}

tutti_secret *load_secret(const struct arguments *arguments, tutti_runtime *runtime) {
    tutti_load_options options = load_options_of(arguments);
    tutti_secret *secret = NULL;
    tutti_error error;
    if (tutti_secret_load(runtime, text_of(arguments, FLAG_SECRET, 0), &options, &secret, &error))
        complain(error.message);
    else
        warn_of_lineage(tutti_secret_set(secret), tutti_secret_is_for_tests(secret));
    return secret;
}

tutti_public_key *load_public_key(const struct arguments *arguments, tutti_runtime *runtime) {
    tutti_load_options options = load_options_of(arguments);
    tutti_public_key *key = NULL;
    tutti_error error;
    if (tutti_public_key_load(runtime, text_of(arguments, FLAG_PUBLIC, 0), &options, &key, &error))
        complain(error.message);
    else
        warn_of_lineage(tutti_public_key_set(key), tutti_public_key_is_for_tests(key));
    return key;
}

tutti_keys *load_keys(const struct arguments *arguments, enum flag flag, tutti_runtime *runtime) {
    tutti_load_options options = load_options_of(arguments);
    tutti_keys *keys = NULL;
    tutti_error error;
    const struct setting *paths = &arguments->flags[flag];
    if (tutti_keys_load_merged(runtime, (const char *const *)paths->texts, paths->count, &options,
                               &keys, &error))
        complain(error.message);
    else
        warn_of_lineage(tutti_keys_set(keys), tutti_keys_are_for_tests(keys));
    return keys;
}

tutti_program *load_program(const struct arguments *arguments, const char *path) {
    tutti_load_options options = load_options_of(arguments);
    tutti_program *program = NULL;
    tutti_error error;
    check_status(tutti_program_load(path, &options, &program, &error), &error);
    return program;
}

tutti_ciphertext *new_ciphertext(void) {
    tutti_ciphertext *x = NULL;
    tutti_error error;
    if (tutti_ciphertext_create(&x, &error))
        complain(error.message);
    return x;
}

tutti_ciphertext *load_ciphertext(const char *path) {
    tutti_ciphertext *x = new_ciphertext();
    tutti_error error;
    if (x && check_status(tutti_ciphertext_load(path, x, &error), &error))
        return x;
    tutti_ciphertext_free(x);
    return NULL;
}

bool check_status_of_bytes(tutti_status status, const tutti_error *error, const char *name) {
    struct input buffer = input_from_memory(NULL, 0);
    size_t length = strlen(buffer.name);
    if (status != TUTTI_OK && strncmp(error->message, buffer.name, length) == 0)
        return !complain_that("%s%s", name, error->message + length);
    return check_status(status, error);
}

struct streamed_file {
    struct input input;
    char *bytes;
    size_t size;
};

/* One byte more than a header announces shows that the stream goes on. Any other file is known by
 * its first piece. */
static size_t bytes_worth_reading(const struct streamed_file *file) {
    enum { LENGTH_OFFSET = 16 };
    tutti_file_kind kind = tutti_file_kind_of(file->bytes, file->size);
    uint64_t length;
    memcpy(&length, file->bytes + LENGTH_OFFSET, sizeof length);
    return kind == TUTTI_FILE_CIPHERTEXT || kind == TUTTI_FILE_BATCH ? length + 1 : 0;
}

static bool read_stream(struct streamed_file *file, struct fault *fault) {
    enum { FIRST_PIECE = 4096 };
    for (size_t wanted = FIRST_PIECE, found; file->size < wanted;) {
        char *larger = realloc(file->bytes, wanted);
        if (!larger)
            return out_of_memory(fault, "reading a file");
        file->bytes = larger;
        if (!input_read(&file->input, file->size, larger + file->size, wanted - file->size, &found,
                        fault))
            return false;
        file->size += found;
        wanted = file->size < wanted ? 0 : MIN(2 * wanted, bytes_worth_reading(file));
    }
    return true;
}

static bool decode_stream(const struct streamed_file *file, struct encrypted *e) {
    tutti_error error;
    if (tutti_file_kind_of(file->bytes, file->size) == TUTTI_FILE_BATCH)
        return check_status_of_bytes(tutti_batch_read(file->bytes, file->size, &e->batch, &error),
                                     &error, file->input.name);
    return (e->ciphertext = new_ciphertext()) &&
           check_status_of_bytes(
               tutti_ciphertext_read(file->bytes, file->size, e->ciphertext, &error), &error,
               file->input.name);
}

bool load_encrypted(const char *path, struct encrypted *e) {
    tutti_error error;
    if (holds_batch(path))
        return check_status(tutti_batch_load(path, &e->batch, &error), &error);
    if (!is_stream(path))
        return (e->ciphertext = load_ciphertext(path));
    struct streamed_file file = {0};
    struct fault fault;
    bool loaded = ((input_open(&file.input, path, &fault) && read_stream(&file, &fault)) ||
                   !complain(fault.message)) &&
                  decode_stream(&file, e);
    input_close(&file.input);
    free(file.bytes);
    return loaded;
}

static bool is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

void check_one_standard_input(const struct arguments *arguments, const enum flag *inputs) {
    unsigned dashes = 0;
    for (; *inputs != FLAG_COUNT; inputs++)
        for (unsigned i = 0; i < arguments->flags[*inputs].count; i++)
            dashes += is_dash(text_of(arguments, *inputs, i));
    for (unsigned i = 0; i < arguments->operand_count; i++)
        dashes += is_dash(arguments->operands[i]);
    if (dashes > 1)
        usage_error(
            "- is given for %u inputs, but standard input holds one; name the others' files",
            dashes);
}

static bool can_take_result(const struct arguments *arguments, const char *path) {
    struct fault fault;
    return (given(arguments, FLAG_FORCE) || spares_all_but_ciphertexts(path)) &&
           (output_check(path, OUTPUT_OVERWRITE | OUTPUT_BINARY, &fault) ||
            !complain(fault.message));
}

bool check_paths(const struct arguments *arguments) {
    const struct setting *outputs = &arguments->flags[FLAG_OUTPUT];
    check_one_standard_input(arguments,
                             FLAGS(FLAG_SECRET, FLAG_KEYS, FLAG_PUBLIC, FLAG_PROGRAM, FLAG_TABLE));
    for (unsigned i = 0; i < outputs->count; i++) {
        for (unsigned j = 0; j < i; j++)
            if (strcmp(outputs->texts[i], outputs->texts[j]) == 0)
                usage_error("-o %s is given twice; give each output its own file",
                            outputs->texts[i]);
        if (!can_take_result(arguments, outputs->texts[i]))
            return false;
    }
    return true;
}

bool options_for_batch(const struct arguments *arguments, tutti_save_options *options) {
    const char *path = text_of(arguments, FLAG_OUTPUT, 0);
    *options = TUTTI_OPTIONS(tutti_save_options);
    options->overwrite = access(path, F_OK) == 0;
    return can_take_result(arguments, path);
}

bool save_result(const struct arguments *arguments, unsigned output, const tutti_ciphertext *x) {
    const char *path = text_of(arguments, FLAG_OUTPUT, output);
    tutti_save_options options = TUTTI_OPTIONS(tutti_save_options);
    tutti_error error;
    options.overwrite = true;
    /* The path is checked again, since keys may have taken it during the work. */
    if (!can_take_result(arguments, path) ||
        !check_status(tutti_ciphertext_save(x, path, &options, &error), &error))
        return false;
    const tutti_set *set = tutti_ciphertext_set(x);
    if (tutti_set_has_words(set)) /* whose bootstraps place themselves */
        return true;
    if (tutti_set_levels(set))
        fprintf(stderr, "levels left: %u\n", tutti_ciphertext_levels(x));
    if (tutti_set_modulus(set))
        fprintf(stderr, "weight: %.2f of %u\n", tutti_ciphertext_weight(x),
                tutti_set_input_weight(set));
    return true;
}
