/* What every public function does: it checks its pointers, and turns a fault into a status. */
#pragma once

#include "runtime/base/fault.h"

#include <tutti/tutti.h>

tutti_status status_of(bool succeeded, const struct fault *fault, tutti_error *error);

/* Fails if one of the pointers is NULL, with a message that names it. */
#define REQUIRE(fault, ...)                                                                        \
    require_all(fault, __func__, #__VA_ARGS__, (const void *[]){__VA_ARGS__},                      \
                sizeof((const void *[]){__VA_ARGS__}) / sizeof(void *))
bool require_all(struct fault *fault, const char *function, const char *names,
                 const void *const *pointers, size_t count);

/* Points to the caller's options, or to the defaults if those are NULL. */
#define OR_DEFAULTS(options) ((options) ? (options) : &(__typeof__(*(options))){0})
