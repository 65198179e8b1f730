#include "tools/cli/decrypt.h"
#include "tools/cli/files.h"
#include "tools/cli/messages.h"

#include <stdlib.h>

struct clear_table {
    size_t rows, columns;
    double *values;
    double *steps; /* to round each column to, or zeros */
    uint8_t *refusals;
};

/* A line with nothing on it is no row to most readers, so a lone empty cell has quotes. */
static void write_table(FILE *file, const void *table) {
    const struct clear_table *t = table;
    for (size_t row = 0; row < t->rows; row++)
        for (size_t i = 0; i < t->columns; i++) {
            if (!t->refusals[row])
                print_value(file, t->values[row * t->columns + i], t->steps[i]);
            else if (t->columns == 1)
                fputs("\"\"", file);
            fputc(i + 1 < t->columns ? ',' : '\n', file);
        }
}

/* They count from 1, as the lines of the output do. Returns how many there are. */
static size_t name_refused_rows(const struct clear_table *t, tutti_refusal refusal) {
    enum { NAMED = 20 };
    char list[NAMED * 12 + 32] = "";
    size_t count = 0, used = 0;
    for (size_t row = 0; row < t->rows; row++)
        if (t->refusals[row] == refusal && count++ < NAMED)
            used += (size_t)snprintf(list + used, sizeof list - used, "%s%zu", used ? ", " : "",
                                     row + 1);
    if (count > NAMED)
        snprintf(list + used, sizeof list - used, " and %zu more", count - NAMED);
    if (count)
        complain_that("%zu of %zu row%s %s refused and left empty, since %s: row%s %s", count,
                      t->rows, plural(t->rows), count == 1 ? "is" : "are",
                      tutti_refusal_text(refusal), plural(count), list);
    return count;
}

static bool decrypt_table(const struct decryption *d, const tutti_batch *batch,
                          struct clear_table *t) {
    tutti_error error;
    if (!(t->values = allocate(t->rows * t->columns, sizeof *t->values)) ||
        !(t->steps = allocate(t->columns, sizeof *t->steps)) ||
        !(t->refusals = allocate(t->rows, sizeof *t->refusals)))
        return false;
    if (d->rounds)
        tutti_batch_errors(batch, t->steps);
    for (size_t i = 0; d->rounds && i < t->columns; i++)
        t->steps[i] = rounding_step(t->steps[i]);
    tutti_status status = (d->is_raw ? tutti_batch_decrypt_raw : tutti_batch_decrypt)(
        d->runtime, d->secret, batch, t->values, t->rows * t->columns, t->refusals, &error);
    return status == TUTTI_UNRELIABLE || check_status(status, &error);
}

int decrypt_to_table(const struct decryption *d, const tutti_batch *batch) {
    struct clear_table t = {tutti_batch_rows(batch), .columns = tutti_batch_columns(batch)};
    bool done = decrypt_table(d, batch, &t) && save_file(d->output, write_table, &t);
    size_t refused = done ? name_refused_rows(&t, TUTTI_REFUSED_INPUT) : 0;
    refused += done ? name_refused_rows(&t, TUTTI_REFUSED_RESULT) : 0;
    free(t.values);
    free(t.steps);
    free(t.refusals);
    return !done ? EXIT_FAILURE : refused ? EXIT_ROWS_REFUSED : EXIT_SUCCESS;
}
