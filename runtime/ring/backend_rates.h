/* What each back end's kernels cost, for forecasts. No plan or result depends on these. */
#pragma once

#include "kernels/kernels.h"
#include "runtime/ring/rates.h"

/* On a typical core, where a fraction `widest` of the primes exceeds 50 bits. */
struct rates backend_rates(enum isa isa, bool narrow, double widest);
/* Whether primes beyond 50 bits have slower kernels than the others of 64-bit words. */
bool widest_primes_cost_more(enum isa isa);
