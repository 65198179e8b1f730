#include "runtime/io/words_file.h"

#include "kernels/scalar.h"
#include "runtime/io/rows.h"

#include <stdlib.h>
#include <string.h>
#include <tutti/forest.h>

_Static_assert(sizeof(struct word_facts) == 64, "another layout needs another flag");

static struct row_list rows_of(const struct set *set, const struct word_facts *f, bool is_seeded) {
    size_t parts = word_parts(set, f);
    return (struct row_list){set,
                             chain_to(f->level),
                             is_seeded ? parts : 2 * parts,
                             set_degree(set),
                             set_row_bytes(set),
                             .room = is_seeded ? parts : 0};
}

static struct row_file file_of(const tutti_ciphertext *x, const char *rows) {
    return (struct row_file){
        FILE_CIPHERTEXT,
        {{&x->words, sizeof x->words}, {x->seed, x->is_seeded ? SEED_BYTES : 0}},
        rows_of(&x->lineage.set, &x->words, x->is_seeded),
        rows};
}

uint64_t words_file_bytes(const tutti_ciphertext *x) {
    return row_file_bytes(file_of(x, NULL));
}

bool write_words_file(struct destination to, const tutti_ciphertext *x, struct fault *fault) {
    const struct set *set = &x->lineage.set;
    size_t parts = word_parts(set, &x->words), half = word_part_bytes(set, &x->words) / 2;
    struct file_label label = label_of(&x->lineage);
    label.flags = FLAG_WORDS | (x->is_seeded ? FLAG_SEEDED : 0);
    if (!x->is_seeded)
        return write_row_file(to, label, file_of(x, x->rows), fault);
    char *halves = rows_allocate(parts * half, fault);
    for (size_t i = 0; halves && i < parts; i++)
        memcpy(halves + i * half, x->rows + 2 * i * half, half);
    bool written = halves && write_row_file(to, label, file_of(x, halves), fault);
    free(halves);
    return written;
}

static bool is_size(double x) {
    return x >= 0 && isfinite(x);
}

static bool are_valid(const struct set *set, const struct word_facts *f) {
    size_t most = f->purpose ? (size_t)TUTTI_MAX_FOREST_ROWS * most_lanes(set) : TUTTI_MAX_INTEGERS;
    return set->has_words && is_type(f->type) && f->length && f->rows &&
           (uint64_t)f->length * f->rows <= most &&
           f->pitch == (f->purpose || f->unit != 0 ? 1 : lanes_for(set, f->rows)) &&
           f->level >= set->entry_level && f->level <= set->exit_level &&
           (f->unit != 0 ? f->top > 0 && f->type == TUTTI_INT64 : f->top == 1) && f->shared < 4 &&
           f->more_addends < (f->unit != 0 ? TUTTI_MAX_FOREST_LEAVES : 1) &&
           is_size(f->deviation) && is_size(f->bias) && is_size(f->unit);
}

/* The rows of b were read one part after the other, so each moves to its place, last first. */
static void expand_seeds(const struct set *set, const struct word_facts *f, const uint8_t *seed,
                         char *rows) {
    size_t bytes = word_part_bytes(set, f);
    struct ring ring;
    ring_init_bare(&ring, set, isa_best());
    for (size_t i = word_parts(set, f); i-- > 0;) {
        uint8_t own[SEED_BYTES];
        seed_of_part(own, seed, i);
        memmove(rows + i * bytes, rows + i * bytes / 2, bytes / 2);
        expand_ciphertext(&ring, own, f->level, rows + i * bytes);
    }
}

bool read_words_file(struct reader *reader, tutti_ciphertext *x, struct fault *fault) {
    uint32_t flags = reader->header.flags;
    bool is_seeded = flags & FLAG_SEEDED;
    struct word_facts facts;
    uint8_t seed[SEED_BYTES];
    char *rows;
    if (!read_block(reader, &facts, sizeof facts, fault))
        return false;
    if (flags & ~(FLAG_TEST_KEY | FLAG_WORDS | FLAG_SEEDED) || !are_valid(&reader->set, &facts))
        return is_malformed(reader, "its array of integers is not valid", fault);
    if ((is_seeded && !read_block(reader, seed, SEED_BYTES, fault)) ||
        !read_rows(reader, rows_of(&reader->set, &facts, is_seeded), &rows, fault))
        return false;
    struct lineage lineage = lineage_in(reader);
    words_assign(x, &lineage, facts, rows);
    if (is_seeded) {
        expand_seeds(&reader->set, &facts, seed, rows);
        ciphertext_keep_seed(x, seed);
    }
    return true;
}
