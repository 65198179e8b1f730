#pragma once

#include "runtime/ckks/estimate.h"
#include "runtime/ckks/polynomial.h"

/* Of ckks_chebyshev on an input at `level`, whose range lies in [-1, 1]. */
struct estimate series_estimate(const struct set *set, struct estimate x, unsigned level,
                                struct series series);
