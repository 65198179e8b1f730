/* From a program's terms to nodes on its set, with the bootstraps that they need. */
#pragma once

#include "runtime/compiler/held.h"
#include "runtime/compiler/terms.h"

struct lowering_order {
    const tutti_ciphertext *const *inputs; /* or NULL, for fresh ones from the public key */
    tutti_ciphertext *const *outputs;      /* or NULL */
    const struct rotations *at_hand;       /* or NULL for any */
    struct estimate *estimates;            /* gets that of each output, unless it is NULL */
    tutti_node *blamed;                    /* gets the first term that keeps no bit, or 0 */
    struct own_error *own; /* by term, or NULL; estimates then leave out the operands' errors */
};

/* Into an empty list on the program's set. The terms have their ranges and approximations. A
 * failure names its term. */
bool lower_program(const tutti_program *p, struct lowering_order order, struct nodes *list);

/* Of each term on the program's set, by its number, for the caller to free. NULL on failure. */
struct own_error *collect_own_errors(const tutti_program *p, struct fault *fault);

/* Gives the cause in `fault` the name of the term. Returns false. */
bool blame_term(const tutti_program *p, tutti_node number, struct fault *fault);
