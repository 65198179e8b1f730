/* What a list of nodes needs: keys, memory and time. Times are the forecast's, for one typical
 * core. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* What it takes to record a set's nodes, which gives the cost of their tasks. */
struct estimator {
    const struct set *set;
    struct topology topology;
    struct plan plan;
    struct ring ring;
};

/* estimator_close follows, whatever the result. */
bool estimator_open(struct estimator *estimator, const struct set *set, struct fault *fault);
void estimator_close(struct estimator *estimator);

/* In nanoseconds, by the level of the operand. */
struct prices {
    double bootstrap;
    double key_switch[MAX_PRIMES], rescaling[MAX_PRIMES];
};

bool find_prices(const struct estimator *estimator, struct prices *prices, struct fault *fault);

/* Into needs of zeros. Whatever the result, the caller frees their rotations. */
bool list_needs(struct key_needs *needs, const struct nodes *list, struct fault *fault);
/* Fills in the cost of the program's code, with the keys of its needs. The price may be 0. */
bool assess_code(const struct estimator *estimator, tutti_program *p, double bootstrap_nanos,
                 struct fault *fault);
/* Fills in the keys that the program's code needs, and its cost. */
bool assess_program(const struct estimator *estimator, tutti_program *p,
                    const struct prices *prices, struct fault *fault);
