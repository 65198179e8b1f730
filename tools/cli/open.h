/* From flags to the library's objects. What fails has been reported. */
#pragma once

#include "tools/cli/options.h"

#include <tutti/tutti.h>

/* The combinations of the lists given to the flags that choose a set. */
unsigned set_variants(const struct arguments *arguments);
const char *set_name_of(const struct arguments *arguments, unsigned variant);
tutti_set_options set_options_of(const struct arguments *arguments, unsigned variant);

/* If it is not safe. */
void warn_of_set(const tutti_set *set);
/* If a bootstrap would keep too few bits. */
void warn_of_precision(const tutti_set *set);
/* These warn of all that, and give NULL on failure. The first is for keys that end with the
 * process, and so accepts the published sets that are not safe. */
tutti_set *open_set(const struct arguments *arguments, unsigned variant);
tutti_set *open_set_to_keep(const struct arguments *arguments);
/* Shows progress. 0 threads are the default. NULL on failure. */
tutti_runtime *open_runtime(const struct arguments *arguments, size_t threads);
/* The steps of --rotations, for the caller to free. NULL on failure. */
int64_t *rotations_of(const struct arguments *arguments, size_t *count);
