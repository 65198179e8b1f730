/* From a batch to rows of values, and to a verdict on each row. */
#include "runtime/batch/batch.h"
#include "runtime/batch/marks.h"
#include "runtime/batch/waves.h"

#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct decryption {
    const struct ring *ring;
    const tutti_secret *secret;
    const struct batch_head *head;
    bool is_raw;
    double *values;
    atomic_bool *is_refused; /* for each row; any of its group's parts may set it */
};

static bool decrypt_slots(const struct decryption *d, const tutti_ciphertext *x, double *slots,
                          bool *is_refused, struct fault *fault) {
    uint32_t rows = d->head->summary.group_rows;
    if (d->is_raw)
        return decrypt_numbers(d->ring, d->secret, x, true, slots, x->facts.count, fault);
    if (decrypt_rows(d->ring, d->secret, x, rows, slots, is_refused, fault))
        return true;
    /* An overflow spoils a whole ciphertext. Only a row that is alone in its group can cause one.
     */
    memset(is_refused, true, rows);
    return fault->kind == FAULT_UNRELIABLE;
}

static void spread_part(const struct decryption *d, uint64_t part, const double *slots,
                        const bool *is_refused) {
    const struct batch_summary *s = &d->head->summary;
    const struct batch_port *port = port_of_part(d->head, part);
    struct row_span rows = rows_of_part(d->head, part);
    for (size_t r = 0; r < rows.count; r++) {
        double *row = d->values + (rows.first + r) * s->columns + port->first;
        for (size_t i = 0; i < port->length; i++)
            row[i] =
                from_unit(unit_of_column(d->head, port->first + i), slots[i * s->group_rows + r]);
        if (is_refused[r])
            atomic_store_explicit(&d->is_refused[rows.first + r], true, memory_order_relaxed);
    }
}

static bool decrypt_part(void *context, uint64_t part, const void *bytes, struct fault *fault) {
    const struct decryption *d = context;
    size_t slot_count = d->head->lineage.set.slots;
    double *slots = calloc(slot_count, sizeof *slots);
    bool *is_refused = calloc(d->head->summary.group_rows, sizeof *is_refused);
    tutti_ciphertext x = {0};
    bool done = ((slots && is_refused) || out_of_memory(fault, "decryption")) &&
                unpack_part(d->ring, d->head, part, bytes, FOR_DECRYPTION, &x, fault) &&
                decrypt_slots(d, &x, slots, is_refused, fault);
    if (done)
        spread_part(d, part, slots, is_refused);
    if (slots)
        sodium_memzero(slots, slot_count * sizeof *slots);
    free(slots);
    free(is_refused);
    ciphertext_clear(&x);
    return done;
}

/* `refusals` comes with the marks. */
static void refuse_rows(const struct decryption *d, uint8_t *refusals) {
    size_t columns = d->head->summary.columns;
    for (size_t r = 0; r < d->head->summary.rows; r++) {
        refusals[r] = refusals[r]        ? TUTTI_REFUSED_INPUT
                      : d->is_refused[r] ? TUTTI_REFUSED_RESULT
                                         : TUTTI_NOT_REFUSED;
        for (size_t i = 0; refusals[r] && i < columns; i++)
            d->values[r * columns + i] = NAN;
    }
}

bool decrypt_batch(tutti_runtime *runtime, const tutti_secret *secret, const tutti_batch *batch,
                   bool is_raw, double *values, uint8_t *refusals, struct fault *fault) {
    const struct batch_head *head = &batch->head;
    struct reader reader = batch->reader;
    struct decryption d = {NULL, secret, head, is_raw, .values = values};
    struct waves waves = {0};
    d.is_refused = calloc(head->summary.rows, sizeof *d.is_refused);
    bool done = (d.is_refused || out_of_memory(fault, "decryption")) &&
                (d.ring = borrow_ring(runtime, &secret->lineage.set, fault)) &&
                waves_open(&waves, runtime, head, "decrypting", fault) &&
                read_parts(&waves, &reader, part_count(head), decrypt_part, &d, fault) &&
                read_marks(&reader, head, d.ring, &secret->secret, refusals, fault);
    if (done)
        refuse_rows(&d, refusals);
    waves_close(&waves);
    free(d.is_refused);
    return return_ring(d.ring, done);
}
