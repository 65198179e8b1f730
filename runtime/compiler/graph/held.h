/* A term's values in a ciphertext, and the steps that several kinds of term are made of. */
#pragma once

#include "runtime/compiler/graph/steps.h"

struct held {
    step_id step;
    double factor;
    struct range range; /* of the values themselves */
    uint32_t length;
    bool is_spread;
    term_id term; /* to which trials charge the noise that it has gathered; or 0 */
    double reach; /* the magnitude that the values are proved to keep within, if that is more */
};

static inline struct held made(step_id step, double factor) {
    return (struct held){step, .factor = factor};
}

/* Values times their factor keep within this, or the rounding of a constant would outweigh the
 * noise. */
#define LARGEST_HELD 256.0

/* Ranges are products of floating-point numbers, so "at most 1" and "whole" need some slack. */
#define SLACK 1e-9

static inline double whole_above(double x) {
    return ceil(x * (1 - SLACK));
}

/* 1/k, for the least whole k that brings the range within [-1, 1]; or k, for a tiny range. */
double natural_factor(struct range range);
/* The wish or a whole part of it, with which the range fits a bootstrap. If the values would drown
 * in noise with that, their natural factor. */
double suitable_factor(double wish, struct range range);

/* Notes in its step what is known of it, and returns it. */
struct held settle(struct scaled_steps *steps, struct held x);

/* It spends a level, unless the factor grows by a whole multiple. */
struct held with_factor(struct scaled_steps *steps, struct held x, double factor);
/* Times a whole number, if it is so small that it would drown in the noise of a product. */
struct held raised(struct scaled_steps *steps, struct held x);
/* With its single value in every slot. */
struct held spread(struct scaled_steps *steps, struct held x);
/* With its single value in the first `length` slots alone. If that takes a mask, `wanted` is a
 * whole multiple of its factor. */
struct held broadcast(struct scaled_steps *steps, struct held x, uint32_t length, double wanted);

/* Gives two operands one factor, for a result in `range`. Unless they are to stay spread, each is
 * packed with its own of the lengths. */
void match_operands(struct scaled_steps *steps, struct held both[2], const uint32_t lengths[2],
                    bool stay_spread, struct range range, double wanted);
struct held product_of(struct scaled_steps *steps, const struct held *x, const struct held *y);

/* The sum of all its values, spread. */
step_id summed(struct scaled_steps *steps, step_id x);
step_id rotated(struct scaled_steps *steps, step_id x, int64_t rotation);
/* That part of x, alone in the slots from `place` on, with the factor `wanted`. */
step_id moved(struct scaled_steps *steps, struct held x, struct part part, uint32_t place,
              double wanted);
/* Whether that move would take whole ciphertexts. `picked` then does it for free. */
bool is_aligned(const struct scaled_steps *steps, struct held x, struct part part, uint32_t place);
step_id picked(struct scaled_steps *steps, struct held x, struct part part, uint32_t place);
