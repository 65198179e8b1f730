#pragma once

#include "runtime/executor/runtime.h"

/* The keys of all the files together, or NULL. Collective. The caller has entered the runtime. */
tutti_keys *keys_load(tutti_runtime *runtime, const char *const *paths, size_t count,
                      bool allow_insecure, struct fault *fault);
