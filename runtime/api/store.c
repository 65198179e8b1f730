#include "runtime/api/store.h"

#include "runtime/params/safety.h"

bool read_destination(struct destination *to, const char *path, const tutti_save_options *options,
                      struct fault *fault) {
    tutti_save_options read;
    if (!read_options(&read, sizeof read, options, fault))
        return false;
    *to = (struct destination){.path = path, .overwrite = read.overwrite != 0};
    return true;
}

bool open_key_material(struct reader *reader, const char *path, enum file_kind kind,
                       const tutti_load_options *options, struct fault *fault) {
    tutti_load_options read;
    return reader_open(reader, path, kind, fault) &&
           read_options(&read, sizeof read, options, fault) &&
           admit_stored_set(&reader->set, read.allow_insecure, fault);
}

tutti_file_kind tutti_file_kind_of(const void *bytes, size_t size) {
    _Static_assert((int)FILE_KEYS == TUTTI_FILE_KEYS && (int)FILE_SECRET == TUTTI_FILE_SECRET &&
                       (int)FILE_PUBLIC_KEY == TUTTI_FILE_PUBLIC_KEY &&
                       (int)FILE_CIPHERTEXT == TUTTI_FILE_CIPHERTEXT,
                   "files and programs number them alike");
    enum file_kind kind = claimed_kind(bytes, size);
    return kind == FILE_KINDS ? TUTTI_FILE_UNKNOWN : (tutti_file_kind)kind;
}
