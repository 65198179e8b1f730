/* Turns a recipe into a set. It lies above the bootstraps, which decide the chain and the noise. */
#pragma once

#include "runtime/params/recipe.h"

/* Picks the primes and scales, and judges security. It refuses no set for being insecure. */
bool recipe_resolve(const struct recipe *recipe, struct set *set, struct fault *fault);
