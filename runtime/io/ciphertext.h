/* A ciphertext in memory, as the public handle holds it and as files are made from it. */
#pragma once

#include "runtime/base/units.h"
#include "runtime/ckks/ciphertext.h"
#include "runtime/ckks/facts.h"
#include "runtime/io/container.h"
#include "runtime/params/word_layout.h"

#include <tutti/tutti.h>

/* What a secret, its keys and its ciphertexts have in common. Its set also serves as a tutti_set.
 */
struct lineage {
    struct set set;
    uint64_t key; /* a hash of the public seed */
    bool is_test;
};

static inline struct file_label label_of(const struct lineage *lineage) {
    return (struct file_label){&lineage->set, lineage->key, lineage->is_test, 0};
}

static inline struct lineage lineage_in(const struct reader *reader) {
    return (struct lineage){reader->set, reader->header.key, reader->header.flags & FLAG_TEST_KEY};
}

/* What is public about an array of wide integers. Its rows lie in *runs* of `pitch`, each with the
 * parts of one layout, all at one level. Files hold it as it is. */
struct word_facts {
    uint32_t type; /* 0 for any other ciphertext */
    uint32_t length, rows, pitch, level;
    uint16_t top, shared; /* these four are those of its digits */
    double deviation, bias;
    uint64_t more_addends; /* in each run of a forest's scores, which decryption adds up */
    double unit;           /* of a forest's scores, which stand for real numbers; or 0 */
    uint64_t purpose;      /* of a forest's features, a digest of what they are; or 0 */
};

static inline size_t word_runs(const struct word_facts *f) {
    return ((size_t)f->rows + f->pitch - 1) / f->pitch;
}

static inline struct word_layout layout_in(const struct set *set, const struct word_facts *f) {
    return layout_of(set, type_bits(f->type), (size_t)f->length * f->pitch);
}

static inline size_t parts_in_run(const struct set *set, const struct word_facts *f) {
    return (1 + f->more_addends) * layout_parts(layout_in(set, f));
}

static inline size_t word_parts(const struct set *set, const struct word_facts *f) {
    return word_runs(f) * parts_in_run(set, f);
}

static inline size_t word_part_bytes(const struct set *set, const struct word_facts *f) {
    return ciphertext_bytes(set_row_bytes(set), f->level);
}

struct tutti_ciphertext {
    struct lineage lineage;
    struct facts facts; /* of what the slots hold, before any units */
    char *rows;         /* NULL while it is empty */
    size_t capacity;
    struct unit *units; /* one for each value, or NULL if the slots hold the values */
    bool is_seeded;     /* its rows of a follow from the seed */
    uint8_t seed[SEED_BYTES];
    /* If not 0, the coefficients of b and of a were rounded to so many bits, as compact.h does it,
     * but on all their primes and with no factor. So its file needs no more. */
    uint32_t kept_bits[2];
    /* Of a compact result, which can only be decrypted and never reaches a user: its rows are on
     * that many primes, and hold the message times the factor. Otherwise zeros. */
    struct compaction {
        uint64_t primes, factor;
    } compact;
    struct word_facts words;
};

/* The bytes of a ciphertext's rows, for CKKS or for gates. */
size_t ciphertext_size(const struct set *set, struct facts facts);
/* Memory for a result, which is ROW_ALIGN-aligned. NULL on failure. */
char *rows_allocate(size_t bytes, struct fault *fault);
/* Takes over the rows, which may be the ciphertext's own. It then has nothing but its facts. */
void ciphertext_assign(tutti_ciphertext *x, const struct lineage *lineage, struct facts facts,
                       char *rows);
/* The same for the parts of an array, one after the other. */
void words_assign(tutti_ciphertext *x, const struct lineage *lineage, struct word_facts facts,
                  char *rows);
/* Each part of a fresh array has seeds of its own, which follow from those of the whole. */
void seed_of_part(uint8_t part_seed[SEED_BYTES], const uint8_t seed[SEED_BYTES], size_t part);
/* Frees what it holds, and leaves it empty. */
void ciphertext_clear(tutti_ciphertext *x);
/* After a ciphertext's rows of a were drawn from that seed. */
void ciphertext_keep_seed(tutti_ciphertext *x, const uint8_t seed[SEED_BYTES]);

/* For the caller to free. Without units it is NULL, and that is no failure. */
bool copy_units(const struct unit *units, size_t count, struct unit **copy, struct fault *fault);
