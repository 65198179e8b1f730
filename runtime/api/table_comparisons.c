/* Comparisons of integers modulo p, as the numbers 0 to p - 1, by tables. */
#include "runtime/api/checks.h"
#include "runtime/api/integers.h"
#include "runtime/params/tiers.h"

#include <tutti/table.h>

struct comparison {
    tutti_runtime *runtime;
    const tutti_keys *keys;
    tutti_error *error;
};

/* The table that is 1 where `op` holds between an integer and the bound. */
struct test {
    enum word_operator op;
    double bound;
};

static double passes(double x, void *context) {
    const struct test *t = context;
    bool is_equal = x == t->bound, is_less = x < t->bound;
    const bool holds[] = {[EQUAL] = is_equal,
                          [NOT_EQUAL] = !is_equal,
                          [LESS] = is_less,
                          [LESS_EQUAL] = is_less || is_equal,
                          [GREATER] = !is_less && !is_equal,
                          [GREATER_EQUAL] = !is_less};
    return holds[t->op];
}

static tutti_status apply(struct comparison c, struct test test, const tutti_ciphertext *x,
                          tutti_ciphertext *out) {
    tutti_table *table = NULL;
    tutti_status status =
        tutti_table_of_function(tutti_keys_set(c.keys), passes, &test, &table, c.error);
    status = status ? status : tutti_lookup(c.runtime, c.keys, table, x, out, c.error);
    tutti_table_free(table);
    return status;
}

/* x < y if two of these hold: x is in the lower half, y is in the upper, and so is x - y. */
static tutti_status count_borrows(struct comparison c, const tutti_ciphertext *x,
                                  const tutti_ciphertext *y, tutti_ciphertext *difference) {
    double half = ceil(tutti_set_modulus(tutti_keys_set(c.keys)) / 2.0);
    tutti_ciphertext vote = {0};
    tutti_status status = apply(c, (struct test){GREATER_EQUAL, half}, difference, difference);
    for (unsigned k = 0; k < 2 && !status; k++) {
        status = apply(c, (struct test){k ? GREATER_EQUAL : LESS, half}, k ? y : x, &vote);
        status =
            status ? status : tutti_add(c.runtime, c.keys, difference, &vote, difference, c.error);
    }
    ciphertext_clear(&vote);
    return status;
}

static enum word_operator mirrored(enum word_operator op) {
    return op < LESS ? op : op < GREATER ? op + (GREATER - LESS) : op - (GREATER - LESS);
}

static tutti_status of_ciphertexts(struct comparison c, enum word_operator op,
                                   const tutti_ciphertext *x, const tutti_ciphertext *y,
                                   tutti_ciphertext *out) {
    if (op == GREATER || op == LESS_EQUAL)
        return of_ciphertexts(c, mirrored(op), y, x, out);
    tutti_ciphertext d = {0};
    struct test last =
        op < LESS ? (struct test){op, 0} : (struct test){op == LESS ? GREATER_EQUAL : LESS, 2};
    tutti_status status = tutti_subtract(c.runtime, c.keys, x, y, &d, c.error);
    status = status || op < LESS ? status : count_borrows(c, x, y, &d);
    status = status ? status : apply(c, last, &d, out);
    ciphertext_clear(&d);
    return status;
}

static bool check_operands(const struct set *set, enum word_operator op, const tutti_operand *x,
                           size_t count, struct fault *fault) {
    if (!is_comparison(op))
        return require_words(set, fault);
    if (count != 2 || !(x[0].encrypted || x[1].encrypted))
        return fail(fault, FAULT_INVALID, "a comparison takes two operands, not both plain");
    if (x[0].encrypted && x[1].encrypted)
        return op < LESS || set->tables.modulus >= 4 ||
               fail(fault, FAULT_INVALID, "ordering two ciphertexts needs a modulus of at least 4");
    const tutti_integers *plain = &x[x[0].encrypted != NULL].plain;
    return check_integers_given(plain, fault) &&
           ((plain->length == 1 && plain->rows <= 1) ||
            fail(fault, FAULT_INVALID,
                 "on %s, compare with one number or with a ciphertext; encrypt the others",
                 set->name));
}

tutti_status compare_by_tables(tutti_runtime *runtime, const tutti_keys *keys,
                               enum word_operator op, const tutti_operand *operands, size_t count,
                               tutti_ciphertext *out, tutti_error *error) {
    const tutti_operand *x = operands;
    struct comparison c = {runtime, keys, error};
    struct fault fault;
    if (!check_operands(&keys->lineage.set, op, x, count, &fault))
        return status_of(false, &fault, error);
    if (x[0].encrypted && x[1].encrypted)
        return of_ciphertexts(c, op, x[0].encrypted, x[1].encrypted, out);
    bool is_mirrored = !x[0].encrypted;
    const tutti_integers *plain = &x[!is_mirrored].plain;
    double bound =
        is_signed(plain->type) ? (double)(int64_t)*plain->values : (double)*plain->values;
    return apply(c, (struct test){is_mirrored ? mirrored(op) : op, bound}, x[is_mirrored].encrypted,
                 out);
}
