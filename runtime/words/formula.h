/* An exact program: terms that each apply an operator to earlier ones, or else a forest. It knows
 * nothing of slots or levels, and is lowered anew for the inputs of each run. */
#pragma once

#include "runtime/words/forest.h"
#include "runtime/words/operators.h"

/* Files hold these numbers. A description has only inputs, and outputs that are hidden. */
enum formula_kind {
    FORMULA_INPUT,
    FORMULA_PLAIN,
    FORMULA_OPERATION,
    FORMULA_SLICE,
    FORMULA_HIDDEN
};

/* Files hold it as it is. Terms have numbers from 1. */
struct formula_form {
    uint32_t kind, type, length;
    union {
        uint32_t is_weak; /* of plain values */
        uint32_t op;
        uint32_t first; /* value of a slice */
    };
    uint32_t operands[MOST_OPERANDS], zero;
};

struct formula_term {
    struct formula_form form;
    uint64_t *values; /* of a plain one */
    bool is_encrypted;
};

struct formula {
    ARRAY(struct formula_term) terms;
    ARRAY(uint32_t) inputs, outputs;
    struct forest *forest; /* whose features and scores are the two terms; or NULL */
};

static inline const struct formula_term *formula_at(const struct formula *f, uint32_t number) {
    return &f->terms.at[number - 1];
}

static inline tutti_type type_of(const struct formula *f, uint32_t number) {
    return formula_at(f, number)->form.type;
}

bool check_formula_term(const struct formula *f, uint32_t x, struct fault *fault);
bool check_integers_given(const tutti_integers *given, struct fault *fault);
/* Fails: that value, which is of the type `own`, lies outside `type`. */
bool blame_integer(tutti_type own, uint64_t number, size_t index, tutti_type type,
                   struct fault *fault);

/* These return the number of a new term, or 0. */
uint32_t formula_input(struct formula *f, tutti_type type, size_t length, struct fault *fault);
uint32_t formula_hidden(struct formula *f, tutti_type type, size_t length, struct fault *fault);
uint32_t formula_plain(struct formula *f, const tutti_integers *plain, struct fault *fault);
uint32_t formula_slice(struct formula *f, uint32_t x, size_t first, size_t length,
                       struct fault *fault);
/* Adds the casts that NumPy's promotion asks for. */
uint32_t formula_operate(struct formula *f, const char *name, const uint32_t *operands,
                         size_t count, struct fault *fault);
/* This one adds none, and refuses operands that would need them. */
uint32_t formula_apply(struct formula *f, enum word_operator op, const uint32_t *operands,
                       struct fault *fault);
bool formula_output(struct formula *f, uint32_t x, struct fault *fault);
/* Takes over the forest, even if it fails. The formula is empty. */
bool formula_plant(struct formula *f, struct forest *forest, struct fault *fault);

void formula_free(struct formula *f);
