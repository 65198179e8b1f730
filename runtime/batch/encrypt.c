/* From rows of values to a batch. Once the values are known to be finite, no branch or address
 * depends on them, so the time does not tell which rows were out of range either. */
#include "runtime/batch/batch.h"
#include "runtime/batch/marks.h"
#include "runtime/batch/waves.h"

#include <sodium.h>
#include <stdlib.h>

struct encryption {
    const struct ring *ring;
    struct encrypter encrypter;
    const struct ports *inputs;
    struct batch_head head;
    const double *values;
    uint8_t *marks; /* for each row */
};

static bool check_finite(const struct encryption *e, struct fault *fault) {
    size_t columns = e->head.summary.columns, count = e->head.summary.rows * columns;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(e->values[i]))
            return fail(fault, FAULT_INVALID,
                        "row %zu has %s in column %zu; give finite values, or leave the row out",
                        i / columns, isnan(e->values[i]) ? "NaN" : "an infinity", i % columns);
    return true;
}

/* For each column, in the user's units. NULL if out of memory. */
static struct range *accepted_ranges(const struct encryption *e) {
    struct range *ranges = calloc(e->head.summary.columns, sizeof *ranges);
    for (size_t k = 0; ranges && k < e->head.summary.ports; k++) {
        const struct batch_port *port = &e->head.ports[k];
        for (size_t i = port->first; i < port->first + port->length; i++)
            ranges[i] = values_taken(unit_of_column(&e->head, i), e->inputs->all.at[k].range);
    }
    return ranges;
}

static bool mark_rows(struct encryption *e, struct fault *fault) {
    size_t rows = e->head.summary.rows, columns = e->head.summary.columns;
    struct range *ranges = (e->marks = malloc(rows)) ? accepted_ranges(e) : NULL;
    if (!ranges)
        return out_of_memory(fault, "a batch");
    const double *x = e->values;
    for (size_t r = 0; r < rows; r++) {
        unsigned is_outside = 0;
        for (size_t i = 0; i < columns; i++, x++)
            is_outside |= (*x < ranges[i].low) | (*x > ranges[i].high);
        e->marks[r] = (uint8_t)is_outside;
    }
    free(ranges);
    return true;
}

static double unless_marked(double x, uint8_t mark, double otherwise) {
    union {
        double real;
        uint64_t bits;
    } kept = {x}, other = {otherwise};
    kept.bits ^= (kept.bits ^ other.bits) & -is_less(0, mark);
    return kept.real;
}

/* A row that is marked, or that the last group lacks, lies in the middle of every range. */
static void fill_part(const struct encryption *e, uint64_t part, struct range range,
                      double *slots) {
    const struct batch_summary *s = &e->head.summary;
    const struct batch_port *port = port_of_part(&e->head, part);
    struct row_span rows = rows_of_part(&e->head, part);
    double middle = range.low / 2 + range.high / 2;
    for (size_t i = port->first; i < port->first + port->length; i++) {
        struct unit unit = unit_of_column(&e->head, i);
        for (size_t r = rows.first; r < rows.first + rows.count; r++)
            *slots++ = unless_marked(held_within(unit, range, e->values[r * s->columns + i]),
                                     e->marks[r], middle);
        for (size_t r = rows.count; r < s->group_rows; r++)
            *slots++ = middle;
    }
}

static struct packing packing_of(const struct encryption *e, const struct port *port) {
    return fresh_packing(port->level, !e->encrypter.secret);
}

static bool encrypt_part(void *context, uint64_t part, void *bytes, struct fault *fault) {
    const struct encryption *e = context;
    const struct port *port = &e->inputs->all.at[part % e->head.summary.ports];
    size_t count = (size_t)port->length * e->head.summary.group_rows;
    double *slots = malloc(count * sizeof *slots);
    if (!slots)
        return out_of_memory(fault, "a batch");
    fill_part(e, part, port->range, slots);
    struct seeds fresh;
    tutti_ciphertext x = {0};
    struct cleartext clear = {{slots, count}, .level = port->level, .range = &port->range};
    bool done = seeds_from_system(&fresh, fault) &&
                encrypt_cleartext(e->ring, e->encrypter, &fresh, clear, &x, fault) &&
                pack_ciphertext(e->ring, &x, packing_of(e, port), bytes, fault);
    sodium_memzero(&fresh, sizeof fresh);
    sodium_memzero(slots, count * sizeof *slots);
    free(slots);
    ciphertext_clear(&x);
    return done;
}

static void describe_ports(struct encryption *e) {
    const struct set *set = &e->head.lineage.set;
    for (size_t k = 0; k < e->head.summary.ports; k++) {
        const struct port *port = &e->inputs->all.at[k];
        struct facts facts = fresh_facts(set, slots_of_port(&e->head, &e->head.ports[k]),
                                         port->level, !e->encrypter.secret, port->range);
        describe_port(&e->head.ports[k], set, facts, packing_of(e, port));
    }
}

static bool write_batch(tutti_runtime *runtime, struct encryption *e, struct batch_output *out,
                        struct fault *fault) {
    struct waves waves;
    describe_ports(e);
    bool written =
        waves_open(&waves, runtime, &e->head, "encrypting", fault) &&
        batch_output_open(out, &e->head, fault) &&
        write_parts(&waves, &out->writer, part_count(&e->head), encrypt_part, e, fault) &&
        write_marks(&out->writer, &e->head, e->ring, e->encrypter, e->marks, fault);
    waves_close(&waves);
    return batch_output_close(out, &e->head, written, fault);
}

bool encrypt_batch(tutti_runtime *runtime, struct encrypter encrypter, const tutti_program *p,
                   const double *values, size_t rows, struct batch_output *out,
                   struct fault *fault) {
    struct encryption e = {.encrypter = encrypter, .inputs = &p->inputs, .values = values};
    uint32_t flags = encrypter.secret ? 0 : BATCH_IS_PUBLIC;
    bool done = head_create(&e.head, p, encrypter.lineage, rows, flags, fault) &&
                check_finite(&e, fault) && mark_rows(&e, fault) &&
                (e.ring = borrow_ring(runtime, &encrypter.lineage->set, fault)) &&
                write_batch(runtime, &e, out, fault);
    if (e.marks)
        sodium_memzero(e.marks, rows);
    free(e.marks);
    head_free(&e.head);
    return return_ring(e.ring, done);
}
