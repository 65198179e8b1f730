#include "runtime/words/formula.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint32_t add_term(struct formula *f, struct formula_term term, struct fault *fault) {
    if (f->forest || f->terms.count >= TUTTI_MAX_NODES)
        return f->forest
                   ? fail(fault, FAULT_INVALID, "a forest's program takes no further node")
                   : fail(fault, FAULT_INVALID, "a program has at most %d nodes", TUTTI_MAX_NODES);
    ARRAY_PUSH(f->terms, term);
    return f->terms.failed ? out_of_memory(fault, "a program") : (uint32_t)f->terms.count;
}

bool check_formula_term(const struct formula *f, uint32_t x, struct fault *fault) {
    return (x && x <= f->terms.count) ||
           fail(fault, FAULT_INVALID, "the program has no node %u of integers", x);
}

/* ---- Terms without operands ---- */

static bool check_shape(tutti_type type, size_t length, size_t rows, struct fault *fault) {
    if (!is_type(type))
        return fail(fault, FAULT_INVALID, "%d is no type of integers", (int)type);
    return (length && length <= TUTTI_MAX_INTEGERS / rows) ||
           fail(fault, FAULT_INVALID, "an array has 1 to %d integers, not %.0f; split it",
                TUTTI_MAX_INTEGERS, (double)length * (double)rows);
}

bool blame_integer(tutti_type own, uint64_t number, size_t index, tutti_type type,
                   struct fault *fault) {
    bool is_negative = is_signed(own) && number >> 63;
    uint64_t most = wrapped(as_unsigned(type), UINT64_MAX) >> is_signed(type);
    return fail(fault, FAULT_INVALID,
                "value %zu is %s%" PRIu64 ", and %s holds %" PRId64 " to %" PRIu64
                "; take a wider type",
                index + 1, is_negative ? "-" : "", is_negative ? -number : number, type_name(type),
                is_signed(type) ? -(int64_t)most - 1 : 0, most);
}

bool check_integers_given(const tutti_integers *given, struct fault *fault) {
    size_t rows = given->rows ? given->rows : 1;
    if (!check_shape(given->type, given->length, rows, fault))
        return false;
    if (!given->values)
        return fail(fault, FAULT_INVALID, "the values of the integers are NULL");
    for (size_t i = 0; i < rows * given->length; i++)
        if (wrapped(given->type, given->values[i]) != given->values[i])
            return blame_integer(TUTTI_INT64, given->values[i], i, given->type, fault);
    return true;
}

static uint32_t add_opaque(struct formula *f, struct formula_form form, size_t length,
                           struct fault *fault) {
    form.length = (uint32_t)length;
    return check_shape(form.type, length, 1, fault)
               ? add_term(f, (struct formula_term){form, .is_encrypted = true}, fault)
               : 0;
}

uint32_t formula_hidden(struct formula *f, tutti_type type, size_t length, struct fault *fault) {
    return add_opaque(f, (struct formula_form){FORMULA_HIDDEN, .type = type}, length, fault);
}

uint32_t formula_input(struct formula *f, tutti_type type, size_t length, struct fault *fault) {
    if (f->inputs.count >= TUTTI_MAX_PORTS)
        return fail(fault, FAULT_INVALID, "a program has at most %d inputs", TUTTI_MAX_PORTS);
    uint32_t x = add_opaque(f, (struct formula_form){FORMULA_INPUT, .type = type}, length, fault);
    if (x)
        ARRAY_PUSH(f->inputs, x);
    return f->inputs.failed ? out_of_memory(fault, "a program") : x;
}

uint32_t formula_plain(struct formula *f, const tutti_integers *plain, struct fault *fault) {
    if (plain->rows > 1)
        return fail(fault, FAULT_INVALID,
                    "a plain operand has one row, which serves all of a batch");
    if (!check_integers_given(plain, fault))
        return 0;
    struct formula_term term = {
        {FORMULA_PLAIN, plain->type, (uint32_t)plain->length, .is_weak = plain->is_weak},
        .values = malloc(plain->length * sizeof *plain->values)};
    if (!term.values)
        return out_of_memory(fault, "a program");
    memcpy(term.values, plain->values, plain->length * sizeof *plain->values);
    uint32_t x = add_term(f, term, fault);
    if (!x)
        free(term.values);
    return x;
}

/* ---- Operations ---- */

uint32_t formula_slice(struct formula *f, uint32_t x, size_t first, size_t length,
                       struct fault *fault) {
    if (!check_formula_term(f, x, fault))
        return 0;
    const struct formula_term *of = formula_at(f, x);
    if (!length || first >= of->form.length || length > of->form.length - first)
        return fail(fault, FAULT_INVALID, "an array of %u values has no %zu from %zu on",
                    of->form.length, length, first);
    struct formula_form form = {FORMULA_SLICE, of->form.type, (uint32_t)length,
                                .first = (uint32_t)first, .operands = {x}};
    return add_term(f, (struct formula_term){form, .is_encrypted = of->is_encrypted}, fault);
}

static bool have_working_types(const struct formula *f, enum word_operator op, const uint32_t *x) {
    unsigned count = operator_row(op)->operands;
    tutti_type working = type_of(f, x[count - 1]);
    for (unsigned k = 0; k < count; k++)
        if (type_of(f, x[k]) != (op == WHERE && k == 0 ? TUTTI_BOOL : working))
            return false;
    return working == working_type(op, working);
}

uint32_t formula_apply(struct formula *f, enum word_operator op, const uint32_t *operands,
                       struct fault *fault) {
    const struct operator_row *row = operator_row(op);
    struct formula_term term = {.form = {FORMULA_OPERATION, .length = 1, .op = op}};
    for (unsigned k = 0; k < row->operands; k++) {
        if (!check_formula_term(f, term.form.operands[k] = operands[k], fault))
            return 0;
        const struct formula_term *x = formula_at(f, operands[k]);
        if (x->form.length > 1 && term.form.length > 1 && x->form.length != term.form.length)
            return fail(
                fault, FAULT_INVALID,
                "the operands of %s have %u and %u values; give equal lengths, or a single value",
                row->name, term.form.length, x->form.length);
        term.form.length = x->form.length > 1 && !row->reduces ? x->form.length : term.form.length;
        term.is_encrypted |= x->is_encrypted;
    }
    tutti_type working = type_of(f, operands[row->operands - 1]);
    if (working == TUTTI_BOOL && row->bools == BOOLS_REFUSED)
        return fail(fault, FAULT_INVALID, "bools have no %s, as in NumPy; use ^ or ~, or cast them",
                    row->name);
    term.form.type = result_type(op, working);
    return have_working_types(f, op, operands)
               ? add_term(f, term, fault)
               : fail(fault, FAULT_INVALID, "the operands of %s differ in type", row->name);
}

/* ---- The whole ---- */

bool formula_output(struct formula *f, uint32_t x, struct fault *fault) {
    if (!check_formula_term(f, x, fault))
        return false;
    if (!formula_at(f, x)->is_encrypted || f->forest)
        return fail(fault, FAULT_INVALID,
                    f->forest ? "a forest's program has its output"
                              : "the result is plain; at least one operand must be encrypted");
    if (f->outputs.count >= TUTTI_MAX_PORTS)
        return fail(fault, FAULT_INVALID, "a program has at most %d outputs", TUTTI_MAX_PORTS);
    ARRAY_PUSH(f->outputs, x);
    return !f->outputs.failed || out_of_memory(fault, "a program");
}

bool formula_plant(struct formula *f, struct forest *forest, struct fault *fault) {
    bool planted = formula_input(f, key_type(forest), forest->shape.features, fault) &&
                   formula_hidden(f, TUTTI_INT64, forest->shape.scores, fault) &&
                   formula_output(f, 2, fault);
    f->forest = forest;
    return planted;
}

void formula_free(struct formula *f) {
    for (size_t i = 0; i < f->terms.count; i++)
        free(f->terms.at[i].values);
    free(f->terms.at);
    free(f->inputs.at);
    free(f->outputs.at);
    forest_free(f->forest);
}
