/* Wide integers: their types, their ciphertexts and their operators. */
#include "runtime/api/integers.h"

#include "runtime/api/checks.h"
#include "runtime/api/program.h"
#include "runtime/executor/cluster.h"
#include "runtime/params/tiers.h"
#include "runtime/words/encryption.h"
#include "runtime/words/run.h"

#include <assert.h>

/* ---- Names ---- */

const char *tutti_type_name(tutti_type type) {
    return is_type(type) ? type_name(type) : NULL;
}

tutti_type tutti_type_named(const char *name) {
    return operator_named(name) < ADD ? (tutti_type)(operator_named(name) - OPERATOR_CAST)
                                      : TUTTI_NO_TYPE;
}

unsigned tutti_type_bits(tutti_type type) {
    return is_type(type) ? type_bits(type) : 0;
}

bool tutti_type_is_signed(tutti_type type) {
    return is_type(type) && is_signed(type);
}

size_t tutti_operator_arity(const char *name) {
    return operator_row(operator_named(name))->operands;
}

bool tutti_set_has_words(const tutti_set *set) {
    return set->set.has_words;
}

tutti_type tutti_ciphertext_type(const tutti_ciphertext *ciphertext) {
    const struct word_facts *f = &ciphertext->words;
    return f->purpose || f->unit != 0 ? TUTTI_NO_TYPE : f->type;
}

size_t tutti_ciphertext_rows(const tutti_ciphertext *ciphertext) {
    return ciphertext->words.type ? ciphertext->words.rows : 1;
}

/* ---- Encrypting and decrypting ---- */

bool encrypt_array(tutti_runtime *runtime, struct encrypter e, struct word_facts facts,
                   const uint64_t *values, tutti_ciphertext *out, struct fault *fault) {
    const struct set *set = &e.lineage->set;
    const struct ring *ring = require_allowed(set, fault) ? borrow_ring(runtime, set, fault) : NULL;
    return ring && return_ring(ring, encrypt_words(ring, e, facts, values, out, fault));
}

static bool encrypt(tutti_runtime *runtime, struct encrypter e, const tutti_integers *given,
                    tutti_ciphertext *out, struct fault *fault) {
    size_t rows = given->rows ? given->rows : 1;
    return require_words(&e.lineage->set, fault) && check_integers_given(given, fault) &&
           encrypt_array(runtime, e,
                         (struct word_facts){given->type, (uint32_t)given->length, (uint32_t)rows,
                                             .pitch = lanes_for(&e.lineage->set, rows)},
                         given->values, out, fault);
}

tutti_status tutti_encrypt_integers(tutti_runtime *runtime, const tutti_secret *secret,
                                    const tutti_integers *integers, tutti_ciphertext *out,
                                    tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, integers, out) &&
                         encrypt(runtime, by_secret(secret), integers, out, &fault),
                     &fault, error);
}

tutti_status tutti_public_encrypt_integers(tutti_runtime *runtime, const tutti_public_key *key,
                                           const tutti_integers *integers, tutti_ciphertext *out,
                                           tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, key, integers, out) &&
                         encrypt(runtime, by_key(key), integers, out, &fault),
                     &fault, error);
}

bool decrypt_array(tutti_runtime *runtime, const tutti_secret *secret, const tutti_ciphertext *x,
                   uint64_t *values, size_t count, struct fault *fault) {
    size_t own = (size_t)x->words.length * x->words.rows;
    if (count != own)
        return fail(fault, FAULT_INVALID, "%zu values were asked for, but the ciphertext has %zu",
                    count, own);
    const struct ring *ring = check_owner_of(x, &secret->lineage, "secret is", fault)
                                  ? borrow_ring(runtime, &secret->lineage.set, fault)
                                  : NULL;
    return ring && return_ring(ring, decrypt_words(ring, secret, x, values, fault));
}

static bool require_integers(const tutti_ciphertext *x, struct fault *fault) {
    return tutti_ciphertext_type(x) ||
           (check_lineage(x, &x->lineage, "", fault) &&
            fail(fault, FAULT_MISMATCH,
                 "the ciphertext has no type of integers; encrypt it with one, such as uint64"));
}

tutti_status tutti_decrypt_integers(tutti_runtime *runtime, const tutti_secret *secret,
                                    const tutti_ciphertext *x, uint64_t *values, size_t count,
                                    tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, x, values) && require_integers(x, &fault) &&
                         decrypt_array(runtime, secret, x, values, count, &fault),
                     &fault, error);
}

/* ---- Computing ---- */

bool run_on_words(tutti_runtime *runtime, const tutti_keys *keys, const struct formula *f,
                  const tutti_ciphertext *const *inputs, tutti_ciphertext *const *outputs,
                  struct fault *fault) {
    if (is_clustered(runtime))
        return fail(fault, FAULT_INVALID,
                    "ranks do not share wide integers; compute in one process");
    for (size_t k = 0; k < f->inputs.count; k++) {
        assert(inputs[k]);
        if (!check_owner_of(inputs[k], &keys->lineage, "keys are", fault) ||
            (!inputs[k]->words.type && !require_integers(inputs[k], fault)))
            return false;
    }
    return run_formula(runtime, keys, f, inputs, outputs, fault);
}

/* A ciphertext that comes twice is one input, so that its bootstraps are shared. */
static uint32_t term_of(struct formula *f, const tutti_operand *operand,
                        const tutti_ciphertext **inputs, struct fault *fault) {
    const tutti_ciphertext *x = operand->encrypted;
    if (!x)
        return formula_plain(f, &operand->plain, fault);
    for (size_t k = 0; k < f->inputs.count; k++)
        if (inputs[k] == x)
            return f->inputs.at[k];
    inputs[f->inputs.count] = x;
    return require_integers(x, fault) ? formula_input(f, x->words.type, x->words.length, fault) : 0;
}

static bool operate(tutti_runtime *runtime, const tutti_keys *keys, const char *name,
                    const tutti_operand *operands, size_t count, tutti_ciphertext *out,
                    struct fault *fault) {
    struct formula f = {0};
    const tutti_ciphertext *inputs[MOST_OPERANDS] = {0};
    uint32_t terms[MOST_OPERANDS], result = 0;
    bool done = true;
    for (size_t k = 0; done && k < count && k < MOST_OPERANDS; k++)
        done = (terms[k] = term_of(&f, &operands[k], inputs, fault));
    done = done && (result = formula_operate(&f, name, terms, count, fault)) &&
           formula_output(&f, result, fault) &&
           run_on_words(runtime, keys, &f, inputs, &out, fault);
    formula_free(&f);
    return done;
}

tutti_status tutti_operate(tutti_runtime *runtime, const tutti_keys *keys, const char *name,
                           const tutti_operand *operands, size_t count, tutti_ciphertext *out,
                           tutti_error *error) {
    struct fault fault;
    if (!REQUIRE(&fault, runtime, keys, name, operands, out))
        return status_of(false, &fault, error);
    if (set_has_integers(&keys->lineage.set) && !keys->lineage.set.has_words)
        return compare_by_tables(runtime, keys, operator_named(name), operands, count, out, error);
    return status_of(operate(runtime, keys, name, operands, count, out, &fault), &fault, error);
}

tutti_status tutti_program_evaluate_integers(const tutti_program *program, const uint64_t *inputs,
                                             uint64_t *outputs, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, program, inputs, outputs) &&
                         check_state(program, WHOLE, &fault) &&
                         (tutti_program_input_type(program, 0) ||
                          fail(&fault, FAULT_INVALID,
                               "the program has no input of integers; give it real numbers")) &&
                         evaluate_formula(&program->formula, inputs, outputs, &fault),
                     &fault, error);
}
