/* Where workers ran and where key pages are, by the kernel's own answers. */
#pragma once

#include "tools/study/report.h"

/* Call this after a replay of `bootstrap`. `placed` is what place_keys returned. */
json_t *placement_report(const tutti_runtime *runtime, const struct routine *bootstrap,
                         const struct keyring *keyring, bool placed);

/* Adds the system's settings, and advice on them, to a machine's report. `root` is as in
 * resources.h. */
void add_settings(json_t *machine, const struct topology *topology, const char *root);
