#include "runtime/api/store.h"
#include "runtime/io/ciphertext_file.h"

size_t tutti_ciphertext_bytes(const tutti_ciphertext *x) {
    return x->rows ? ciphertext_file_bytes(x) : 0;
}

static bool save(const tutti_ciphertext *x, struct destination to, struct fault *fault) {
    if (!x->rows)
        return fail(fault, FAULT_INVALID, "the ciphertext is empty; encrypt into it first");
    return write_ciphertext_file(to, x, fault);
}

tutti_status tutti_ciphertext_save(const tutti_ciphertext *x, const char *path,
                                   const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    struct destination to = destination_of(path, options);
    bool saved = REQUIRE(&fault, x, path) && save(x, to, &fault);
    return status_of(saved, &fault, error);
}

tutti_status tutti_ciphertext_write(const tutti_ciphertext *x, void *bytes, size_t capacity,
                                    tutti_error *error) {
    struct fault fault;
    bool written = REQUIRE(&fault, x, bytes) &&
                   (capacity >= tutti_ciphertext_bytes(x) ||
                    fail(&fault, FAULT_INVALID, "the ciphertext takes %zu bytes, but there are %zu",
                         tutti_ciphertext_bytes(x), capacity)) &&
                   save(x, (struct destination){.memory = bytes}, &fault);
    return status_of(written, &fault, error);
}

tutti_status tutti_ciphertext_load(const char *path, tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    struct reader reader;
    if (!REQUIRE(&fault, path, out))
        return status_of(false, &fault, error);
    bool loaded = reader_open(&reader, path, FILE_CIPHERTEXT, &fault) &&
                  read_ciphertext_file(&reader, out, &fault);
    reader_close(&reader);
    return status_of(loaded, &fault, error);
}

tutti_status tutti_ciphertext_read(const void *bytes, size_t size, tutti_ciphertext *out,
                                   tutti_error *error) {
    struct fault fault;
    struct reader reader;
    if (!REQUIRE(&fault, bytes, out))
        return status_of(false, &fault, error);
    bool loaded = reader_open_memory(&reader, bytes, size, FILE_CIPHERTEXT, &fault) &&
                  read_ciphertext_file(&reader, out, &fault);
    reader_close(&reader);
    return status_of(loaded, &fault, error);
}
