/* Sets as a caller names and saves them. */
#pragma once

#include "runtime/params/recipe.h"

#include <tutti/tutti.h>

/* Loads the recipe of a built-in set or of a file, and applies the options to it. */
bool recipe_with_options(struct recipe *recipe, const char *name, const tutti_set_options *options,
                         struct fault *fault);
bool save_set(const struct set *set, const char *path, bool overwrite, struct fault *fault);
