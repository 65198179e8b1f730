/* Makes the library's objects from the flags. A function that fails has printed why. */
#pragma once

#include "tools/cli/options.h"

#include <tutti/tutti.h>

/* The flags that choose a set may have lists. This counts their combinations, which are the
 * variants. */
unsigned set_variants(const struct arguments *arguments);
const char *set_name_of(const struct arguments *arguments, unsigned variant);
tutti_set_options set_options_of(const struct arguments *arguments, unsigned variant);

/* Warns if the set is not safe. */
void warn_of_set(const tutti_set *set);
/* Warns if a bootstrap would keep too few bits. */
void warn_of_precision(const tutti_set *set);
/* These open a set and give both warnings, or return NULL. open_set is for keys that end with the
 * process, and so accepts the published sets that are not safe. */
tutti_set *open_set(const struct arguments *arguments, unsigned variant);
tutti_set *open_set_to_keep(const struct arguments *arguments);
/* Makes a runtime that shows its progress, or returns NULL. 0 threads means the default. */
tutti_runtime *open_runtime(const struct arguments *arguments, size_t threads);
/* The steps of --rotations, for the caller to free. NULL on failure. */
int64_t *rotations_of(const struct arguments *arguments, size_t *count);
