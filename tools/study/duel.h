/* Telling whether one thing is faster than another, and by how much, on a machine whose speed
 * drifts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { DUEL_PAIRS = 12 };

/* Times side 0 or side 1. Returns false if the duel must stop. */
typedef bool duel_timer(void *context, unsigned side, double *milliseconds);

struct duel {
    bool won;     /* by side 1 */
    double ratio; /* side 1's time over side 0's: the median of the pairs */
};

/* A sign test on pairs in alternating order. Side 1 wins only if it is 2% faster in all pairs but
 * one; noise alone does that at most once in 300 duels. False if the timer stopped it. */
bool duel(duel_timer *time, void *context, struct duel *result);

/* With fewer pairs, even the interval from the least ratio to the greatest misses the median more
 * than once in 20. */
enum { FEWEST_PAIRS = 6 };

struct interval {
    double low, median, high;
};

/* The median of paired ratios, with two of them that enclose the true median with at least 95%
 * confidence, whatever the noise's distribution. It sorts the ratios. */
struct interval median_interval(double *ratios, size_t pairs);
