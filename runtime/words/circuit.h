/* A circuit on digits, while it is built as a list of nodes. Equal work is added once, so all who
 * need the same bootstrap or rotation share it. After a failure every call does nothing. */
#pragma once

#include "runtime/base/index.h"
#include "runtime/nodes/nodes.h"

/* Slots that repeat with a period, which is as short as it can be. They lie in [-1, 1]. */
struct pattern {
    unsigned period;
    double at[];
};

/* What takes the place of one ciphertext: a node, or else plain slots. */
struct signal {
    node_id node;
    const struct pattern *plain;
};

struct circuit {
    struct nodes list;
    unsigned
        pitch; /* the rows of a batch that run together; value i of row r is lane i pitch + r */
    double deviations; /* of noise that an error bound allows for; see errors.h */
    struct index node_index, pattern_index;
    ARRAY(const struct pattern *) patterns;
    double *scratch; /* as many as the set has slots */
};

/* circuit_close follows in any case. It leaves the list to the caller. */
void circuit_open(struct circuit *c, const struct set *set, unsigned pitch, struct fault *fault);
void circuit_close(struct circuit *c);

static inline bool has_failed(const struct circuit *c) {
    return c->list.failed;
}

/* The first `period` numbers of the scratch. */
struct signal plain_from_scratch(struct circuit *c, unsigned period);
/* It may also be any whole number, as a factor or beside a node. */
struct signal everywhere(struct circuit *c, double number);

/* Plain slots have all the set's levels. */
unsigned signal_level(const struct circuit *c, struct signal x);
struct signal lowered(struct circuit *c, struct signal x, unsigned level);

struct signal plus(struct circuit *c, struct signal x, struct signal y);
struct signal minus(struct circuit *c, struct signal x, struct signal y);
/* Spends a level, unless one of them is a whole number everywhere. */
struct signal times(struct circuit *c, struct signal x, struct signal y);

static inline struct signal times_number(struct circuit *c, struct signal x, double factor) {
    return times(c, x, everywhere(c, factor));
}

static inline struct signal plus_number(struct circuit *c, struct signal x, double term) {
    return plus(c, x, everywhere(c, term));
}

/* These take a node whose slots have that period. Slot j of the first is slot j + steps of x. */
struct signal turned(struct circuit *c, struct signal x, int64_t steps, unsigned period);
/* The sum of x turned by each multiple of `step` whose magnitude is below `end`. Both are powers of
 * two, but for the sign of the step. */
struct signal sum_of_turns(struct circuit *c, struct signal x, int64_t step, unsigned end);
/* Each slot modulo 2, with all the levels. */
struct signal parity_of(struct circuit *c, struct signal x, unsigned period);
/* Whether the circuit has that bootstrap already. */
bool has_parity(struct circuit *c, struct signal x, unsigned period);

/* The most key switches that one turn takes. */
unsigned most_switches(unsigned period);
