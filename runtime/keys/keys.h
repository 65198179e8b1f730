/* Making, merging and loading evaluation keys. The caller has entered the runtime. */
#pragma once

#include "runtime/executor/runtime.h"
#include "runtime/routines/catalogue.h"

enum { MOST_MERGED = 256 };

/* On a set of integers, the private seed is redrawn until the secret is even: no slot or group of
 * slots may be stronger than the bound that the failure probability assumes. */
bool secret_generate(tutti_runtime *runtime, tutti_secret *secret, const struct set *set,
                     struct seeds *seeds, bool is_test, struct fault *fault);

/* Makes an object with no keys yet, and room for every rotation. Returns NULL on failure. */
tutti_keys *keys_create(const struct lineage *lineage, const uint8_t *public_seed,
                        struct fault *fault);
void keys_destroy(tutti_keys *keys);

/* These two fill an object from keys_create. keys_generate makes the needed keys that `existing`
 * lacks, or all of them if it is NULL. */
bool keys_generate(tutti_runtime *runtime, tutti_keys *keys, const struct secret *secret,
                   struct key_needs needs, const tutti_keys *existing, struct fault *fault);
bool keys_merge(tutti_runtime *runtime, tutti_keys *keys, const tutti_keys *const *parts,
                size_t count, struct fault *fault);

/* Refuses keys that are not of the same secret and layout as `first`. The names are for the
 * message. */
bool check_mergeable(const struct lineage *lineage, const char *name, const struct lineage *first,
                     const char *first_name, struct fault *fault);
/* Checks that the catalogue's keys fit, then allocates and places them. */
bool keys_allocate(tutti_runtime *runtime, tutti_keys *keys, struct computation *catalogue,
                   struct fault *fault);
/* Computes the catalogue's keys and tables. If `secret` is NULL, it computes only the tables. */
bool keys_fill(tutti_runtime *runtime, tutti_keys *keys, const struct computation *catalogue,
               const struct secret *secret, struct fault *fault);
