/* The nodes of each kind of step. */
#pragma once

#include "runtime/compiler/passes/passes.h"

/* The ciphertexts of a step's result. A node 0 among them, and any past the last, is all zeros. */
struct parts {
    node_id *at;
    uint32_t count;
    bool is_spread; /* so that the first stands for each */
};

static inline node_id part_at(struct parts x, uint32_t index) {
    return x.is_spread ? *x.at : index < x.count ? x.at[index] : 0;
}

struct emitting {
    struct compilation *c;
    struct nodes *list;
    const struct scaled_step *step;
    struct parts x, y, origin, out; /* the first two are at the step's level */
    double size;                    /* its coefficient, for a result with its gain */
    double multiplier; /* the same, for one that multiplies an operand with a gain of its own */
    double rounding;   /* it gets what shrinking has left of it, which the next step makes up for */
    uint32_t ports;    /* the inputs before it */
};

/* Fills in e->out. */
void emit_nodes(struct emitting *e);
