#include "runtime/io/ciphertext_file.h"

#include "runtime/fhew/lwe.h"
#include "runtime/io/rows.h"
#include "runtime/io/stored_facts.h"

#include <stdlib.h>

static struct row_list rows_of(const tutti_ciphertext *x) {
    const struct set *set = &x->lineage.set;
    size_t n = set_degree(set);
    if (set_has_gates(set))
        return (struct row_list){set, basis_of(0), x->facts.count, n + 1, .pitch = bit_bytes(n)};
    return (struct row_list){set, chain_to(x->facts.level), x->is_seeded ? 1 : 2,
                             n,   set_row_bytes(set),       .room = x->is_seeded};
}

/* ---- Writing ---- */

static uint32_t flags_of(const tutti_ciphertext *x) {
    return flags_of_facts(&x->lineage.set, &x->facts) | (x->facts.witness > 0 ? FLAG_WITNESS : 0) |
           (x->units ? FLAG_UNITS : 0) | (x->is_seeded ? FLAG_SEEDED : 0);
}

static struct row_file file_of(const tutti_ciphertext *x, const struct stored_facts *facts) {
    uint32_t flags = flags_of(x);
    return (struct row_file){
        FILE_CIPHERTEXT,
        {{facts, stored_facts_bytes(flags)},
         {&x->facts.witness, flags & FLAG_WITNESS ? sizeof x->facts.witness : 0},
         {x->units, flags & FLAG_UNITS ? x->facts.count * sizeof *x->units : 0},
         {x->seed, flags & FLAG_SEEDED ? SEED_BYTES : 0}},
        rows_of(x),
        x->rows};
}

uint64_t ciphertext_file_bytes(const tutti_ciphertext *x) {
    return row_file_bytes(file_of(x, NULL));
}

bool write_ciphertext_file(struct destination to, const tutti_ciphertext *x, struct fault *fault) {
    struct stored_facts facts = facts_to_store(&x->lineage.set, &x->facts);
    struct file_label label = label_of(&x->lineage);
    label.flags = flags_of(x);
    return write_row_file(to, label, file_of(x, &facts), fault);
}

/* ---- Reading ---- */

static bool is_malformed(const struct reader *reader, const char *clause, struct fault *fault) {
    return reader_fail(reader, fault, "is malformed: %s", clause);
}

static bool read_facts(struct reader *reader, struct facts *facts, struct fault *fault) {
    uint32_t flags = reader->header.flags;
    struct stored_facts block = {0};
    struct fault cause;
    if (!read_block(reader, &block, stored_facts_bytes(flags), fault))
        return false;
    if (!check_stored_facts(&reader->set, &block, flags, &cause))
        return is_malformed(reader, cause.message, fault);
    *facts = facts_from_store(&reader->set, &block, flags);
    return true;
}

static bool read_witness(struct reader *reader, double *threshold, struct fault *fault) {
    struct fault cause;
    return read_block(reader, threshold, sizeof *threshold, fault) &&
           (check_witness(&reader->set, *threshold, &cause) ||
            is_malformed(reader, cause.message, fault));
}

static bool read_units(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    if (!set_has_real_slots(&reader->set) || x->facts.count == 0)
        return is_malformed(reader, "it has no real values to give units to", fault);
    x->units = read_long_block(reader, x->facts.count * sizeof *x->units, fault);
    for (size_t i = 0; x->units && i < x->facts.count; i++)
        if (!isfinite(x->units[i].offset) || !isfinite(x->units[i].scale))
            return reader_fail(reader, fault, "is malformed: value %zu has no valid unit", i + 1);
    return x->units;
}

static bool read_seed(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    x->is_seeded = true;
    return set_has_gates(&reader->set) ? is_malformed(reader, "bits have no seed", fault)
                                       : read_block(reader, x->seed, SEED_BYTES, fault);
}

/* Loading has no runtime, and every back end expands a seed alike. */
static void expand_seed(tutti_ciphertext *x) {
    struct ring ring;
    ring_init_bare(&ring, &x->lineage.set, isa_best());
    expand_ciphertext(&ring, x->seed, x->facts.level, x->rows);
}

bool read_ciphertext_file(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    uint32_t flags = reader->header.flags;
    tutti_ciphertext found = {.lineage = lineage_in(reader)};
    if (!read_facts(reader, &found.facts, fault) ||
        (flags & FLAG_WITNESS && !read_witness(reader, &found.facts.witness, fault)) ||
        (flags & FLAG_UNITS && !read_units(reader, &found, fault)) ||
        (flags & FLAG_SEEDED && !read_seed(reader, &found, fault)) ||
        !read_rows(reader, rows_of(&found), &found.rows, fault)) {
        free(found.units);
        return false;
    }
    found.capacity = ciphertext_size(&reader->set, found.facts);
    if (found.is_seeded)
        expand_seed(&found);
    ciphertext_clear(x);
    *x = found;
    return true;
}
