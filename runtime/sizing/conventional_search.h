/* The narrowest chain on which the conventional bootstrap meets the needs. All that it leaves of
 * the security cap goes to P, which makes key switches cheap. */
#pragma once

#include "runtime/sizing/search.h"

/* Of the family, it reads log_n, widest and series. Returns the assured bits of the best set that
 * it finds, or 0 if the cap leaves room for none. */
double search_conventional(struct family family, unsigned harmonics, struct needs needs,
                           struct set *best);
