/* A program as steps: operations on ciphertexts, with all their constants, that have no levels yet.
 *
 * A ciphertext holds a term's values times a public factor. So a constant factor costs nothing, and
 * the scaling that a bootstrap or a polynomial needs is folded into a matrix or a series before it.
 */
#pragma once

#include "runtime/compiler/graph/terms.h"
#include "runtime/nodes/matrix.h"

enum step_kind {
    STEP_INPUT,
    STEP_KEEP, /* x as it is, for an output or another layout */
    STEP_ADD,
    STEP_SUBTRACT,
    STEP_MULTIPLY,
    STEP_SHIFT,     /* plus the coefficient */
    STEP_ADD_PLAIN, /* plus the coefficient times the plain values */
    STEP_RAISE,     /* times the coefficient, which is whole */
    STEP_SCALE,     /* times the coefficient */
    STEP_SHRINK,    /* times a small one, whose rounding the next step makes up for */
    STEP_MASK,      /* times the coefficient times the plain values or ones, from slot `place` on */
    STEP_MATRIX,
    STEP_FOLDED_MATRIX, /* it leaves copies of the product in the unused slots */
    STEP_SUM,
    STEP_ROTATE, /* within one ciphertext */
    STEP_MOVE,   /* a rotation and a mask of ones, for values that span several */
    STEP_PICK,   /* the same where they are whole ciphertexts, with no coefficient */
    STEP_SERIES, /* these two have the coefficient times the plain values for coefficients */
    STEP_TABLE,
    STEP_SIGNED, /* the remark OP_SIGNED */
    STEP_GUARD,  /* a series that nothing but the witness reads */
    STEP_KINDS,
};

struct step_row {
    const char *name;
    unsigned levels; /* that it spends; a series spends its depth */
    /* How its result can be made larger at no cost: by its coefficient; by making its operands
     * larger; or not at all. */
    enum { GROWS_NOT, GROWS_BY_COEFFICIENT, GROWS_WITH_OPERANDS } grows;
};

extern const struct step_row step_rows[STEP_KINDS];

/* A step's place, from 1. 0 is no step. */
typedef uint32_t step_id;

struct scaled_step {
    enum step_kind kind;
    step_id x, y;
    double coefficient;
    struct values plain; /* for ones, only the count */
    tutti_matrix *matrix;
    uint32_t place, cubics;
    int64_t rotation;
    uint32_t parts; /* the ciphertexts of its result; add_step gives it its operands' for 0 */
    /* Of a table: whether the witness gets its operand's distance from [-1, 1], or the square of
     * that, which spends a level but cannot cancel another's. */
    enum { UNGUARDED, GUARDED, GUARDED_BY_SQUARE } guard;
    step_id origin;
    /* A result is settled if it has a layout and a known range. Only such a one is bootstrapped. */
    bool is_settled, is_spread;
    uint32_t length;
    struct range range; /* of what the ciphertext holds */
    double reach;       /* the magnitude that it is proved to keep within */
    double bias;        /* that an approximation adds to it */
    term_id term;       /* whose values it holds, times `factor`, but for a constant; or 0 */
    double factor;
    /* add_step writes these. */
    term_id owner;  /* the term for whose sake it exists */
    unsigned depth; /* the levels on the longest way to it from an input or a table */
    uint32_t readers;
    double largest; /* magnitude among its plain values, or 1 */
    /* Placing bootstraps writes these. */
    uint8_t refreshes; /* bit 0 if x is bootstrapped just before it, and bit 1 for y */
    uint8_t level;     /* of its operands */
    /* Folding writes this: its result is so many times what the fields above say. */
    double gain;
};

/* The choices of scaling that pay only with some placements of the bootstraps. */
struct scaling_way {
    /* An operand of a product is first scaled down if it is above `largest`, which costs a level.
     * It is raised if it is below `least`, which is free, but may cost a level to undo. */
    double largest, least;
    /* A sum takes the factor that its reader wants, or one that an operand has already. */
    enum { WANTED_IF_AS_DEEP, OWN_IF_AS_DEEP, ALWAYS_WANTED } sums;
};

struct scaled_steps {
    const struct set *set;
    struct scaling_way way;
    uint32_t width;                /* the values of a row in one ciphertext */
    term_id term;                  /* that is being lowered */
    ARRAY(struct scaled_step) all; /* the first stands for no step, so a failure needs no check */
    ARRAY(double *) owned;
    bool failed; /* for want of memory */
};

static inline struct scaled_step *step_at(const struct scaled_steps *steps, step_id id) {
    return &steps->all.at[id];
}

/* False for want of memory. steps_free follows either way. */
bool steps_start(struct scaled_steps *steps, const tutti_program *p, struct scaling_way way);
void steps_free(struct scaled_steps *steps);
step_id add_step(struct scaled_steps *steps, struct scaled_step step);
/* Zeros that last as long as the steps do, or NULL. */
double *steps_values(struct scaled_steps *steps, size_t count);

static inline bool may_leave_range(const struct scaled_step *step) {
    return step->reach > 1.001 * magnitude_of(step->range);
}

static inline bool is_series_step(const struct scaled_step *step) {
    return step->kind == STEP_SERIES || step->kind == STEP_GUARD;
}

unsigned levels_of_step(const struct scaled_step *step);
/* Its result's level, with operands at `level`. */
unsigned level_after(const struct set *set, const struct scaled_step *step, unsigned level);
/* The most by which its result could grow, with operands at `level`, before it or its plain values
 * exceed what their level holds. Under 1, it cannot run there. */
double headroom(const struct set *set, const struct scaled_step *step, unsigned level);
