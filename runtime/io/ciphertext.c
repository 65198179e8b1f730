#include "runtime/io/ciphertext.h"

#include "runtime/fhew/lwe.h"
#include "sched/aligned.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

size_t ciphertext_size(const struct set *set, struct facts facts) {
    return set_has_gates(set) ? facts.count * bit_bytes(set_degree(set))
                              : ciphertext_bytes(set_row_bytes(set), facts.level);
}

char *rows_allocate(size_t bytes, struct fault *fault) {
    char *rows = allocate_aligned(ROW_ALIGN, bytes);
    return rows || out_of_memory(fault, "a ciphertext") ? rows : NULL;
}

void ciphertext_assign(tutti_ciphertext *x, const struct lineage *lineage, struct facts facts,
                       char *rows) {
    size_t capacity = rows == x->rows ? x->capacity : ciphertext_size(&lineage->set, facts);
    if (rows != x->rows)
        free(x->rows);
    free(x->units);
    *x = (tutti_ciphertext){*lineage, facts, rows, .capacity = capacity};
}

void words_assign(tutti_ciphertext *x, const struct lineage *lineage, struct word_facts facts,
                  char *rows) {
    ciphertext_assign(x, lineage, (struct facts){facts.level, .count = facts.length}, rows);
    x->capacity *= word_parts(&x->lineage.set, &facts);
    x->words = facts;
}

void seed_of_part(uint8_t part_seed[SEED_BYTES], const uint8_t seed[SEED_BYTES], size_t part) {
    crypto_kdf_derive_from_key(part_seed, SEED_BYTES, part, "wordpart", seed);
}

void ciphertext_clear(tutti_ciphertext *x) {
    free(x->rows);
    free(x->units);
    *x = (tutti_ciphertext){0};
}

void ciphertext_keep_seed(tutti_ciphertext *x, const uint8_t seed[SEED_BYTES]) {
    x->is_seeded = true;
    memcpy(x->seed, seed, SEED_BYTES);
}

bool copy_units(const struct unit *units, size_t count, struct unit **copy, struct fault *fault) {
    *copy = units ? malloc(count * sizeof *units) : NULL;
    if (*copy)
        memcpy(*copy, units, count * sizeof *units);
    return !units || *copy || out_of_memory(fault, "a ciphertext");
}
