#include "tools/cli/decrypt.h"
#include "tools/cli/files.h"
#include "tools/cli/messages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <tutti/integers.h>

/* It has either integers or a forest's scores. */
struct exact_table {
    size_t count, columns;
    bool is_signed;
    uint64_t *integers;
    double *scores;
};

static void write_table(FILE *file, const void *table) {
    const struct exact_table *t = table;
    for (size_t i = 0; i < t->count; i++) {
        if (t->scores)
            print_value(file, t->scores[i], 0);
        else
            fprintf(file, t->is_signed ? "%" PRId64 : "%" PRIu64, t->integers[i]);
        fputc((i + 1) % t->columns ? ',' : '\n', file);
    }
}

int decrypt_exactly(const struct decryption *d, const tutti_ciphertext *x) {
    tutti_type type = tutti_ciphertext_type(x);
    size_t rows = tutti_ciphertext_rows(x), length = tutti_ciphertext_count(x);
    struct exact_table t = {rows * length, type && rows == 1 ? 1 : length,
                            .is_signed = tutti_type_is_signed(type)};
    tutti_error error;
    bool done =
        type ? (t.integers = allocate(t.count, sizeof *t.integers)) &&
                   check_status(tutti_decrypt_integers(d->runtime, d->secret, x, t.integers,
                                                       t.count, &error),
                                &error)
             : (t.scores = allocate(t.count, sizeof *t.scores)) &&
                   check_status(tutti_decrypt(d->runtime, d->secret, x, t.scores, t.count, &error),
                                &error);
    done = done && save_file(d->output, write_table, &t);
    free(t.integers);
    free(t.scores);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
