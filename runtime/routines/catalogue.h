/* Which keys there are to be. A catalogue is a computation that is kept for its key_specs. */
#pragma once

#include "runtime/routines/routine.h"

struct key_needs {
    bool bootstrap, conjugation;
    basis products; /* a bit for each level at which ciphertexts are multiplied */
    struct rotations rotations;
    size_t most_rows; /* if not 0, a bootstrap's keys with more rows than this are a failure */
};

/* The keys that every operation needs, except rotations. */
struct key_needs usual_needs(const struct set *set);

/* Lists them in an order that no plan changes. The caller frees the catalogue, even after a
 * failure. */
bool list_keys(struct computation *catalogue, const struct set *set, const struct ring *ring,
               const struct plan *plan, struct key_needs needs, struct fault *fault);
/* Adds a key, or lets it take the place of a narrower one with its id. */
void catalogue_add(struct computation *catalogue, struct key_spec spec);
bool has_bootstrap_keys(const struct computation *catalogue);
bool can_bootstrap(const tutti_keys *keys);

/* Names the missing key in the fault, as a bootstrap's if the operation `bootstraps`. Returns
 * false. */
bool blame_missing_key(const tutti_keys *keys, struct key_id id, bool bootstraps,
                       struct fault *fault);
