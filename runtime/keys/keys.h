/* Making, merging and loading evaluation keys. The caller has entered the runtime. */
#pragma once

#include "runtime/executor/runtime.h"
#include "runtime/routines/catalogue.h"

enum { MOST_MERGED = 256 };

/* A set of integers may replace the private seed, until its secret is even. */
bool secret_generate(tutti_runtime *runtime, tutti_secret *secret, const struct set *set,
                     struct seeds *seeds, bool is_test, struct fault *fault);

/* With no keys yet, and room for every rotation. NULL on failure. */
tutti_keys *keys_create(const struct lineage *lineage, const uint8_t *public_seed,
                        struct fault *fault);
void keys_destroy(tutti_keys *keys);

/* These fill keys from keys_create. The first makes those of the needs that `existing`, which may
 * be NULL, lacks. */
bool keys_generate(tutti_runtime *runtime, tutti_keys *keys, const struct secret *secret,
                   struct key_needs needs, const tutti_keys *existing, struct fault *fault);
bool keys_merge(tutti_runtime *runtime, tutti_keys *keys, const tutti_keys *const *parts,
                size_t count, struct fault *fault);

/* Refuses keys, which `name` names, that are not of the same secret and layout as `first`. */
bool check_mergeable(const struct lineage *lineage, const char *name, const struct lineage *first,
                     const char *first_name, struct fault *fault);
/* Checks that the catalogue's keys fit, then allocates and places them. */
bool keys_allocate(tutti_runtime *runtime, tutti_keys *keys, struct computation *catalogue,
                   struct fault *fault);
/* With no secret, only the tables. */
bool keys_fill(tutti_runtime *runtime, tutti_keys *keys, const struct computation *catalogue,
               const struct secret *secret, struct fault *fault);
