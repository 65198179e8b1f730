/* "Layouts" of docs/networks.md: the places that a tensor's values get in a term. */
#pragma once

#include "runtime/compiler/tensors/tensors.h"

struct placement {
    size_t length;    /* of the term */
    uint32_t *places; /* of each value, for the caller to free; NULL if they are in order */
};

/* Whether it has each value of its base once, as it is. */
bool is_placed(const struct tensor *x);
/* The places that it has, or else those that make its matrix and its later bootstraps cheapest. */
struct placement placement_for(tutti_program *p, const struct tensor *x);

/* A term that has the values in those places. Its gaps hold nothing that matters. */
term_id term_in(tutti_program *p, const struct tensor *x, struct placement placement);
/* An equal tensor that is placed. */
tutti_tensor settle_tensor(tutti_program *p, const struct tensor *x);
