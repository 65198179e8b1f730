/* Memory for secrets and for what is computed from them. Core dumps leave it out. */
#pragma once

#include <stddef.h>

/* Whole pages that are not yet filled, or NULL. */
void *secret_allocate(size_t bytes);
/* Wipes it first. `bytes` are those that were asked for. NULL is ignored. */
void secret_release(void *memory, size_t bytes);
