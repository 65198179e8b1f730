#include "runtime/io/ciphertext_file.h"

#include "runtime/fhew/lwe.h"
#include "runtime/io/compact.h"
#include "runtime/io/rows.h"
#include "runtime/io/stored_facts.h"
#include "runtime/io/words_file.h"

#include <stdlib.h>

static bool is_rounded(const tutti_ciphertext *x) {
    return x->kept_bits[0];
}

static size_t rounded_bytes(const tutti_ciphertext *x) {
    return is_rounded(x) ? compact_bytes(&x->lineage.set, rounding_of(x)) : 0;
}

static struct row_list rows_of(const tutti_ciphertext *x) {
    const struct set *set = &x->lineage.set;
    size_t n = set_degree(set);
    if (set_has_gates(set))
        return (struct row_list){set, basis_of(0), x->facts.count, n + 1, .pitch = bit_bytes(n)};
    size_t halves = is_rounded(x) ? 0 : x->is_seeded ? 1 : 2;
    return (struct row_list){set, chain_to(x->facts.level), halves,
                             n,   set_row_bytes(set),       .room = x->is_seeded};
}

/* Files have no runtime, and every back end gives the same bits. ring_free follows in any case. */
static bool open_ring(struct ring *ring, const tutti_ciphertext *x, struct fault *fault) {
    return ring_init_lowest(ring, &x->lineage.set, isa_best(), x->facts.level + 1) ||
           out_of_memory(fault, "a ciphertext");
}

/* ---- Writing ---- */

static uint32_t flags_of(const tutti_ciphertext *x) {
    return flags_of_facts(&x->lineage.set, &x->facts) | (x->facts.witness > 0 ? FLAG_WITNESS : 0) |
           (x->units ? FLAG_UNITS : 0) | (x->is_seeded ? FLAG_SEEDED : 0) |
           (is_rounded(x) ? FLAG_ROUNDED : 0);
}

static struct row_file file_of(const tutti_ciphertext *x, const struct stored_facts *facts,
                               const char *rounded) {
    uint32_t flags = flags_of(x);
    return (struct row_file){
        FILE_CIPHERTEXT,
        {{facts, stored_facts_bytes(flags)},
         {&x->facts.witness, flags & FLAG_WITNESS ? sizeof x->facts.witness : 0},
         {x->units, flags & FLAG_UNITS ? x->facts.count * sizeof *x->units : 0},
         {x->seed, flags & FLAG_SEEDED ? SEED_BYTES : 0},
         {x->kept_bits, flags & FLAG_ROUNDED ? sizeof x->kept_bits : 0},
         {rounded, rounded_bytes(x)}},
        rows_of(x),
        x->rows};
}

uint64_t ciphertext_file_bytes(const tutti_ciphertext *x) {
    return x->words.type ? words_file_bytes(x) : row_file_bytes(file_of(x, NULL, NULL));
}

static bool pack_rounded(const tutti_ciphertext *x, char **bytes, struct fault *fault) {
    struct ring ring;
    bool packed = open_ring(&ring, x, fault) &&
                  ((*bytes = malloc(rounded_bytes(x))) || out_of_memory(fault, "writing a file")) &&
                  write_compact(&ring, x->rows, x->facts.level, rounding_of(x), *bytes, fault);
    ring_free(&ring);
    return packed;
}

bool write_ciphertext_file(struct destination to, const tutti_ciphertext *x, struct fault *fault) {
    if (x->words.type)
        return write_words_file(to, x, fault);
    struct stored_facts facts = facts_to_store(&x->lineage.set, &x->facts);
    struct file_label label = label_of(&x->lineage);
    char *rounded = NULL;
    label.flags = flags_of(x);
    bool written = (!is_rounded(x) || pack_rounded(x, &rounded, fault)) &&
                   write_row_file(to, label, file_of(x, &facts, rounded), fault);
    free(rounded);
    return written;
}

/* ---- Reading ---- */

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
        if (!is_finite_unit(x->units[i]))
            return reader_fail(reader, fault, "is malformed: value %zu has no valid unit", i + 1);
    return x->units;
}

static bool read_seed(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    x->is_seeded = true;
    return set_has_gates(&reader->set) ? is_malformed(reader, "bits have no seed", fault)
                                       : read_block(reader, x->seed, SEED_BYTES, fault);
}

static bool read_kept_bits(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    return read_block(reader, x->kept_bits, sizeof x->kept_bits, fault) &&
           ((!set_has_gates(&reader->set) && !x->is_seeded &&
             is_rounding(&reader->set, x->facts.level, rounding_of(x))) ||
            is_malformed(reader, "its rounding is not valid", fault));
}

static bool unpack_rounded(tutti_ciphertext *x, const char *bytes, struct fault *fault) {
    struct ring ring;
    bool unpacked = open_ring(&ring, x, fault) && (x->rows = rows_allocate(x->capacity, fault)) &&
                    read_compact(&ring, bytes, rounding_of(x), x->rows, fault);
    ring_free(&ring);
    return unpacked;
}

static bool read_rounded(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    if (!read_kept_bits(reader, x, fault) ||
        !expect_rest(reader, block_bytes(rounded_bytes(x)), fault))
        return false;
    char *bytes = read_long_block(reader, rounded_bytes(x), fault);
    bool read = bytes && expect_end(reader, fault) && unpack_rounded(x, bytes, fault);
    free(bytes);
    return read;
}

static void expand_seed(tutti_ciphertext *x) {
    struct ring ring;
    ring_init_bare(&ring, &x->lineage.set, isa_best());
    expand_ciphertext(&ring, x->seed, x->facts.level, x->rows);
}

static bool read_body(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    x->capacity = ciphertext_size(&reader->set, x->facts);
    if (reader->header.flags & FLAG_ROUNDED)
        return read_rounded(reader, x, fault);
    if (!read_rows(reader, rows_of(x), &x->rows, fault))
        return false;
    if (x->is_seeded)
        expand_seed(x);
    return true;
}

bool read_ciphertext_file(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    uint32_t flags = reader->header.flags;
    if (flags & FLAG_WORDS)
        return read_words_file(reader, x, fault);
    tutti_ciphertext found = {.lineage = lineage_in(reader)};
    if (!read_facts(reader, &found.facts, fault) ||
        (flags & FLAG_WITNESS && !read_witness(reader, &found.facts.witness, fault)) ||
        (flags & FLAG_UNITS && !read_units(reader, &found, fault)) ||
        (flags & FLAG_SEEDED && !read_seed(reader, &found, fault)) ||
        !read_body(reader, &found, fault)) {
        ciphertext_clear(&found);
        return false;
    }
    ciphertext_clear(x);
    *x = found;
    return true;
}
