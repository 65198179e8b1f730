/* The table of terms: all that the compiler knows of each kind. The rows are in kinds/. */
#pragma once

#include "runtime/compiler/graph/held.h"

/* The values of a term in a run in the clear. */
struct vector {
    double *at;
    uint32_t length;
    double unused; /* the deviation of the noise in the slots beyond them */
};

/* A plain operand is y, with its entries row by row. An input has its own values as x. */
struct clear_operands {
    const struct term *term;
    struct vector x, y;
    bool approximates; /* a function is to be its approximation */
    const tutti_matrix *plain;
};

/* A term, while it becomes steps. */
struct lowering {
    const tutti_program *program;
    struct scaled_steps *steps;
    const struct term *term;
    const struct held *x, *y;
    double wanted; /* the factor for its result, if it can choose one for free */
};

/* Which of a term's two ranges is meant. */
enum range_kind { WORKING, PROVED };

/* What a run spends, in operations on whole ciphertexts. */
struct work {
    double scalar_products, plain_products, rescalings, key_switches, bootstraps;
};

struct term_row {
    const char *name;
    unsigned operands;
    bool has_plain, commutes;
    bool is_approximated;
    enum term_type type;
    /* Its shape, from its operands'. It returns 0 after program_fail. */
    uint32_t (*length)(tutti_program *p, struct term_form form);
    /* A bound on its values, from its operands' ranges of that kind. */
    struct range (*range)(const tutti_program *p, const struct term *term, enum range_kind kind);
    /* Its value i in the clear. */
    double (*value)(const struct clear_operands *o, size_t i);
    /* For trials: the noise that its operands leave in its unused slots, or NULL for none; and
     * whether its values take in the noise of an operand's unused slots. */
    double (*unused_noise)(const tutti_program *p, const struct clear_operands *o);
    enum { GATHERS_IF_WIDENED, GATHERS_ALWAYS, GATHERS_NEVER } gathers;
    /* Whether a result of one value is spread, given which operands are; NULL if it never is. With
     * one operand, y is x. */
    bool (*is_spread)(const tutti_program *p, const struct term *term, bool x, bool y);
    /* Whether it treats each value by itself and linearly, with plain values at most. */
    bool is_plain_map;
    /* What it costs in that layout; NULL for nearly nothing. */
    struct work (*work)(const tutti_program *p, const struct term *term);
    /* The factor that it would like its operands to have, if it is to have `own`. 0, or a NULL in
     * this place, means that it takes any. */
    double (*wish)(const tutti_program *p, const struct term *term, double own);
    /* Adds its steps. Only the step and the factor of the result matter. */
    struct held (*lower)(const struct lowering *l);
    /* In place of `value`, where it is faster to compute all of them together. */
    void (*values)(const struct clear_operands *o, double *values);
};

extern const struct term_row *const term_rows[TERM_KINDS];

static inline const struct term_row *row_of(const struct term *term) {
    return term_rows[term->form.kind];
}

const char *name_of_term(const struct term *term);
/* The error that the approximation of a function or a maximum reached, also after plain multiples
 * and shifts; otherwise NaN. */
double reached_error(const tutti_program *p, term_id x);

/* ---- What several rows have in common ---- */

/* A single value stands for each of the other operand's. */
uint32_t length_of_both(tutti_program *p, struct term_form form);
double same_wish(const tutti_program *p, const struct term *term, double own);
bool if_both_spread(const tutti_program *p, const struct term *term, bool x, bool y);
double noise_of_both(const tutti_program *p, const struct clear_operands *o);

static inline uint32_t length_of(const tutti_program *p, term_id x) {
    return term_at(p, x)->form.length;
}

static inline uint32_t parts_of_term(const tutti_program *p, const struct term *term) {
    return parts_of(term->form.length, p->width);
}

static inline struct range range_of_x(const tutti_program *p, const struct term *term,
                                      enum range_kind kind) {
    const struct term *x = term_at(p, term->form.x);
    return kind == PROVED ? x->proved : x->range;
}

/* That of the second operand, or of the plain values. */
struct range range_of_y(const tutti_program *p, const struct term *term, enum range_kind kind);
double sum_of_both(const struct clear_operands *o, size_t i);

static inline double value_at(struct vector v, size_t i) {
    return v.at[v.length == 1 ? 0 : i];
}

static inline bool is_constant(const tutti_matrix *plain) {
    return plain->rows * plain->columns == 1;
}

/* In y + relu(x - y), the relu; in any other term, NULL. */
const struct term *excess_of_maximum(const tutti_program *p, const struct term *term);
