/* NumPy's rules for operands of different types, as casts in a formula. */
#include "runtime/words/formula.h"

static bool is_weak(const struct formula_term *x) {
    return x->form.kind == FORMULA_PLAIN && x->form.is_weak;
}

/* The first value of a plain term that the type does not hold, or else its length. */
static size_t first_beyond(const struct formula_term *x, tutti_type type) {
    size_t i = 0;
    while (i < x->form.length && wrapped(type, x->values[i]) == x->values[i] &&
           (is_signed(type) == is_signed(x->form.type) || !(x->values[i] >> 63)))
        i++;
    return i;
}

/* The type with which x takes part beside `other`. A weak number that does not fit can still be
 * compared. TUTTI_NO_TYPE on failure. */
static tutti_type type_beside(const struct formula_term *x, const struct formula_term *other,
                              enum word_operator op, struct fault *fault) {
    if (!is_weak(x) || is_weak(other))
        return x->form.type;
    tutti_type type = other->form.type == TUTTI_BOOL ? TUTTI_INT64 : other->form.type;
    size_t beyond = first_beyond(x, type);
    if (beyond == x->form.length || is_comparison(op))
        return beyond == x->form.length ? type : x->form.type;
    return blame_integer(x->form.type, x->values[beyond], beyond, type, fault);
}

static uint32_t as_type(struct formula *f, uint32_t x, tutti_type type, struct fault *fault) {
    return !x || type_of(f, x) == type ? x : formula_apply(f, OPERATOR_CAST + type, &x, fault);
}

static uint32_t plain_number(struct formula *f, tutti_type type, uint64_t number,
                             struct fault *fault) {
    return formula_plain(f, &(tutti_integers){type, &number, .length = 1}, fault);
}

/* No type holds both a uint64 and a signed value. If that is negative, it is the lesser. */
static uint32_t compare_unlike(struct formula *f, enum word_operator op, const uint32_t *x,
                               struct fault *fault) {
    bool is_second = is_signed(type_of(f, x[1])),
         holds = op == NOT_EQUAL || (is_second ? op >= GREATER : op == LESS || op == LESS_EQUAL);
    uint32_t sign[] = {x[is_second], plain_number(f, type_of(f, x[is_second]), 0, fault)},
             both[] = {as_type(f, x[0], TUTTI_UINT64, fault), 0}, choice[MOST_OPERANDS];
    bool added = sign[1] && both[0] && (both[1] = as_type(f, x[1], TUTTI_UINT64, fault)) &&
                 (choice[0] = formula_apply(f, LESS, sign, fault)) &&
                 (choice[1] = plain_number(f, TUTTI_BOOL, holds, fault)) &&
                 (choice[2] = formula_apply(f, op, both, fault));
    return added ? formula_apply(f, WHERE, choice, fault) : 0;
}

/* A product with a bool only selects, which takes no bootstrap. */
static uint32_t masked(struct formula *f, uint32_t mask, uint32_t x, tutti_type type,
                       struct fault *fault) {
    uint32_t choice[] = {mask, as_type(f, x, type, fault), 0};
    return choice[1] && (choice[2] = plain_number(f, type, 0, fault))
               ? formula_apply(f, WHERE, choice, fault)
               : 0;
}

static uint32_t promote_and_apply(struct formula *f, enum word_operator op, uint32_t *x,
                                  struct fault *fault) {
    uint32_t *pair = x + (op == WHERE);
    tutti_type a = type_beside(formula_at(f, pair[0]), formula_at(f, pair[1]), op, fault),
               b = a ? type_beside(formula_at(f, pair[1]), formula_at(f, pair[0]), op, fault) : a;
    if (!b)
        return 0;
    if (!promoted(a, b))
        return is_comparison(op)
                   ? compare_unlike(f, op, pair, fault)
                   : fail(fault, FAULT_INVALID,
                          "in NumPy, %s of %s and %s gives floats; cast one to the other's type",
                          operator_row(op)->name, type_name(a), type_name(b));
    tutti_type working = working_type(op, promoted(a, b));
    if (op == MULTIPLY && (a == TUTTI_BOOL) != (b == TUTTI_BOOL))
        return masked(f, pair[b == TUTTI_BOOL], pair[a == TUTTI_BOOL], working, fault);
    bool are_cast = (pair[0] = as_type(f, pair[0], working, fault)) &&
                    (pair[1] = as_type(f, pair[1], working, fault)) &&
                    (op != WHERE || (*x = as_type(f, *x, TUTTI_BOOL, fault)));
    return are_cast ? formula_apply(f, op, x, fault) : 0;
}

uint32_t formula_operate(struct formula *f, const char *name, const uint32_t *operands,
                         size_t count, struct fault *fault) {
    enum word_operator op = operator_named(name);
    uint32_t x[MOST_OPERANDS] = {0};
    if (!op)
        return fail(fault, FAULT_INVALID,
                    "integers have no operator '%.100s'; docs/integers.md lists them",
                    name ? name : "");
    if (count != operator_row(op)->operands || !operands)
        return fail(fault, FAULT_INVALID, "%s takes %u operand%s, not %zu", name,
                    operator_row(op)->operands, plural(operator_row(op)->operands),
                    operands ? count : 0);
    for (size_t k = 0; k < count; k++)
        if (!check_formula_term(f, x[k] = operands[k], fault))
            return 0;
    return count == 1 ? formula_apply(f, op, x, fault) : promote_and_apply(f, op, x, fault);
}
