/* The search for a ladder, by counting passes over rows and by the noise model. */
#pragma once

#include "runtime/params/set.h"

enum { MOST_SLACK = 16 };

/* Gives a set without a ladder `sine_gamma`, and the fastest ladder with which the deviation of a
 * bootstrap's noise grows by at most `slack` bits. If its chain is faster, it gets none. */
void search_ladder(struct set *set, double slack, double sine_gamma);
