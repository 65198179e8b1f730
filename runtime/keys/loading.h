#pragma once

#include "runtime/executor/runtime.h"

/* Loads the keys of all the files as one object, or returns NULL. Every rank must make this call,
 * after entering the runtime. */
tutti_keys *keys_load(tutti_runtime *runtime, const char *const *paths, size_t count,
                      bool allow_insecure, struct fault *fault);
