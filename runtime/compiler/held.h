/* A term's value while a program is lowered, and the steps that every kind of term is made of.
 *
 * A ciphertext holds a value times a public factor. So a constant factor costs nothing, and the
 * scaling that a bootstrap or a polynomial needs is folded into a matrix or a series before it. */
#pragma once

#include "runtime/nodes/nodes.h"

/* What a term's own steps add to its values, beside a function's approximation. */
struct own_error {
    double bias, deviation;
};

struct held {
    node_id node;
    double factor;
    struct range range;    /* of the value itself */
    uint32_t length;       /* the other slots are zero, unless a single value is in all of them */
    struct own_error *own; /* of its term, where those are collected; otherwise NULL */
};

struct term_step;
typedef struct held step_emitter(struct nodes *list, const struct term_step *step);

struct term_step {
    step_emitter *emit;
    struct held *x, *y; /* a bootstrap replaces them, for their later readers too; y may be NULL */
    /* Of the result: */
    struct range range;
    uint32_t length;
    double wanted; /* the factor, if the step can choose it for free */
    bool insists;  /* on that factor, even at the cost of a level */
    /* With which it ends in the outputs or in a table, if no level is spent on the way; or 0. */
    double final_factor;
    const struct rotations *at_hand;
    const void *details;
};

/* Values times their factor keep within this, or the rounding of a constant would outweigh the
 * noise. */
#define LARGEST_HELD 256.0

/* Whether values of that range neither grow too large with the factor, nor drown in noise. */
static inline bool suits(double factor, struct range range) {
    double magnitude = fabs(factor) * magnitude_of(range);
    return magnitude <= LARGEST_HELD && (magnitude >= 1.0 / 32 || magnitude == 0);
}

/* Emits the step. Where levels run out, it takes that back, bootstraps an operand, and tries again.
 */
struct held take_step(struct nodes *list, const struct term_step *step);

/* At the last level, and too large for a bootstrap. */
bool is_beyond_refreshing(const struct nodes *list, struct held x);

/* Whether it is a whole multiple, up to rounding. */
bool is_multiple(double factor, double of);
/* With that factor. It spends a level, unless the factor grows by a whole multiple. */
struct held rescaled_to(struct nodes *list, struct held x, double factor);
/* Times the largest whole number up to `most` that its level takes. */
struct held raised_by(struct nodes *list, struct held x, double most);
/* The factor 1/k, for the least whole k that brings the range within [-1, 1]; or k, for a tiny one.
 */
double natural_factor(struct range range);

/* The wish, if it suits; or else a factor from which the wish is a whole multiple, if one does. */
double suitable_factor(double wish, struct range range);

/* With a single value in every slot; and in the first `length` slots alone. */
struct held spread(struct nodes *list, struct held x, const struct rotations *at_hand);
struct held broadcast(struct nodes *list, struct held x, uint32_t length, double wanted,
                      const struct rotations *at_hand);
/* Times `scale` times `count` plain values, or ones for NULL, from slot `first` on. Other slots
 * become zero. */
node_id masked(struct nodes *list, node_id x, const double *values, uint32_t first, uint32_t count,
               double scale);

/* Makes its node's facts say what the compiler knows. */
struct held settled(struct nodes *list, struct held x);
/* Moves what x's estimate has gathered to its term's own error. */
void take_error(struct nodes *list, struct held x);
