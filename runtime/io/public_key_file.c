#include "runtime/io/public_key_file.h"

#include "runtime/io/rows.h"

static struct row_list rows_of(const struct set *set) {
    return (struct row_list){set, public_key_primes(set), 1, set_degree(set),
                             .pitch = set_row_bytes(set)};
}

bool write_public_key_file(struct destination to, struct file_label label,
                           const uint8_t public_seed[SEED_BYTES], const char *b,
                           struct fault *fault) {
    struct row_file file = {FILE_PUBLIC_KEY, {{public_seed, SEED_BYTES}}, rows_of(label.set), b};
    return write_row_file(to, label, file, fault);
}

bool read_public_key_file(struct reader *reader, uint8_t public_seed[SEED_BYTES], char **b,
                          struct fault *fault) {
    return read_block(reader, public_seed, SEED_BYTES, fault) &&
           expect_seed(reader, public_seed, fault) &&
           read_rows(reader, rows_of(&reader->set), b, fault);
}
