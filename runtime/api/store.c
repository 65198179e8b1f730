#include "runtime/api/store.h"

#include "runtime/params/safety.h"

struct destination destination_of(const char *path, const tutti_save_options *options) {
    return (struct destination){.path = path, .overwrite = options && options->overwrite};
}

bool open_key_material(struct reader *reader, const char *path, enum file_kind kind,
                       const tutti_load_options *options, struct fault *fault) {
    return reader_open(reader, path, kind, fault) &&

           admit_stored_set(&reader->set, OR_DEFAULTS(options)->allow_insecure, fault);
}

tutti_file_kind tutti_file_kind_of(const void *bytes, size_t size) {
    _Static_assert((int)FILE_KEYS == TUTTI_FILE_KEYS && (int)FILE_SECRET == TUTTI_FILE_SECRET &&
                       (int)FILE_PUBLIC_KEY == TUTTI_FILE_PUBLIC_KEY &&
                       (int)FILE_CIPHERTEXT == TUTTI_FILE_CIPHERTEXT,
                   "files and programs number them alike");
    enum file_kind kind = claimed_kind(bytes, size);
    return kind == FILE_KINDS ? TUTTI_FILE_UNKNOWN : (tutti_file_kind)kind;
}
