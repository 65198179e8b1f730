/* Forests: their programs, their features and their scores. */
#include "runtime/api/checks.h"
#include "runtime/api/integers.h"
#include "runtime/api/program.h"
#include "runtime/compiler/graph/exact_terms.h"

#include <sodium.h>
#include <stdlib.h>

static bool plant(tutti_program *p, const tutti_forest *given, struct fault *fault) {
    if (is_exact(p) || p->terms.count)
        return fail(fault, FAULT_INVALID, "a forest is a whole program; give it an empty one");
    struct forest *forest = forest_create(given, fault);
    if (!forest)
        return false;
    p->failed = !formula_plant(&p->formula, forest, &p->fault) || !list_exact_ports(p, &p->fault);
    return check_state(p, BUILT, fault);
}

tutti_status tutti_program_forest(tutti_program *program, const tutti_forest *forest,
                                  tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, forest) && check_state(program, OPEN, &fault) &&
                         plant(program, forest, &fault),
                     &fault, error);
}

bool tutti_program_is_forest(const tutti_program *program) {
    return program->formula.forest;
}

static bool check_rows(const struct forest *forest, size_t values, struct fault *fault) {
    if (!forest)
        return fail(fault, FAULT_INVALID,
                    "the program takes integers; encrypt them with their type");
    size_t features = forest->shape.features, rows = values / features;
    if (!rows || values % features)
        return fail(fault, FAULT_INVALID, "%zu values were given, but a row of the forest has %zu",
                    values, features);
    return rows <= TUTTI_MAX_FOREST_ROWS ||
           fail(fault, FAULT_INVALID,
                "%zu rows are too many; encrypt at most %d at a time for a forest", rows,
                TUTTI_MAX_FOREST_ROWS);
}

bool encrypt_features(tutti_runtime *runtime, struct encrypter e, const struct forest *forest,
                      struct values features, tutti_ciphertext *out, struct fault *fault) {
    if (!check_rows(forest, features.count, fault) ||
        !check_features(forest, features.at, features.count / forest->shape.features, fault))
        return false;
    struct word_facts facts =
        facts_of_features(forest, &e.lineage->set, features.count / forest->shape.features);
    size_t count = (size_t)facts.rows * facts.length;
    uint64_t *keys = calloc(count, sizeof *keys);
    if (!keys)
        return out_of_memory(fault, "a ciphertext");
    for (size_t row = 0; row < facts.rows; row++)
        keys_of_row(forest, features.at + row * forest->shape.features, keys + row * facts.length,
                    facts.length);
    bool done = encrypt_array(runtime, e, facts, keys, out, fault);
    sodium_memzero(keys, count * sizeof *keys);
    free(keys);
    return done;
}

bool decrypt_scores(tutti_runtime *runtime, const tutti_secret *secret, const tutti_ciphertext *x,
                    double *scores, size_t count, struct fault *fault) {
    size_t own = (size_t)x->words.length * x->words.rows;
    uint64_t *whole = calloc(own, sizeof *whole);
    if (!whole)
        return out_of_memory(fault, "decryption");
    bool done = decrypt_array(runtime, secret, x, whole, count, fault);
    for (size_t i = 0; done && i < own; i++)
        scores[i] = (double)(int64_t)whole[i] * x->words.unit;
    sodium_memzero(whole, own * sizeof *whole);
    free(whole);
    return done;
}
