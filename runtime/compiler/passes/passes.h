/* The compiler's passes. Each is a file that reads one form of the program and writes the next:
 *
 *   terms:  prune, lay out, ranges
 *   steps:  scale, place, fold
 *   nodes:  emit, witness, bound, order, verify
 *
 * docs/compiler.md follows a small network through them. */
#pragma once

#include "runtime/compiler/graph/steps.h"
#include "runtime/compiler/passes/cost.h"

#include <stdio.h>

/* How close functions are approximated where the user leaves that open. */
struct closeness {
    double share; /* of the function's values */
    unsigned most_degree;
    bool prefers_series;           /* to a closer chain of cubics */
    const struct set *with_tables; /* or NULL */
};

/* Of the ways to scale, it spends the fewest levels. */
#define PLAINEST_WAY                                                                               \
    { 32, 1.0 / 16, WANTED_IF_AS_DEEP }

/* The layouts to choose among. With no slots, the program keeps the one that it has. */
struct layouts {
    uint32_t least_slots, most_slots;
    size_t batch;
};

/* What one step gives the witness. While no range is left, it is within its bias and its noise. */
struct testimony {
    node_id node;
    double bias, deviation;
    double reach; /* in a batch, the magnitude that it never exceeds */
};

struct compilation {
    tutti_program *program; /* from the scale pass on, it has its set */
    struct fault *fault;
    /* What is asked for. */
    struct layouts layouts;
    struct closeness closeness;
    struct scaling_way way;
    bool takes_proved; /* ranges, and not those that were fitted */
    bool is_frugal;    /* inputs and outputs are to have the lowest levels that will do */
    bool wants_trials; /* even where the rules leave every output a bit */
    /* A stored program keeps the errors that its description stated, and the keys that it asked
     * for, unless `keys` is NULL. */
    bool keeps_errors;
    const struct key_needs *keys;
    struct prices prices;
    /* What the passes hand on, beside the program's terms and its code. */
    struct scaled_steps steps;
    step_id *last_steps; /* by term, for outputs */
    double nanos;        /* what the placement is predicted to cost */
    size_t refreshes;    /* the bootstraps that it adds */
    node_id *results;    /* by ciphertext of the outputs */
    ARRAY(struct testimony) testimonies;
    struct testimony witness; /* their sum, if there are any */
    double worst_share;       /* of an output's size that its rms error had in trials */
};

struct pass {
    const char *name;
    bool (*run)(struct compilation *c);
    /* Prints what it has done, once all the passes have run. */
    void (*describe)(const struct compilation *c, FILE *file);
};

enum pass_id {
    PASS_PRUNE,
    PASS_LAY_OUT,
    PASS_RANGES,
    PASS_SCALE,
    PASS_PLACE,
    PASS_FOLD,
    PASS_EMIT,
    PASS_WITNESS,
    PASS_BOUND,
    PASS_ORDER,
    PASS_VERIFY,
    PASS_COUNT,
};

extern const struct pass *const passes[PASS_COUNT];

/* Runs those from `first` to `last`. A failure names its term. */
bool run_passes(struct compilation *c, enum pass_id first, enum pass_id last);
/* Runs all that follow the ranges, on the program's set, and writes its report. Unless the
 * program keeps its keys, it also gets the keys that it needs and its cost. */
bool lower_program(struct compilation *c);
void compilation_free(struct compilation *c);

/* Also for a program from a file, which has its ranges. */
void note_typical_ranges(tutti_program *p);

/* A description lists only so many things. For one more, this prints an ellipsis and says no. */
bool may_list(FILE *file, size_t *listed);
