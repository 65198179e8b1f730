#include "runtime/io/ciphertext.h"

#include "runtime/fhew/lwe.h"
#include "sched/aligned.h"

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
