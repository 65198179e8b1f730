/* Placing bootstraps as a shortest path, for reals and bits alike.
 *
 * Steps are taken in their order. Before each, any of its operands may be bootstrapped, which its
 * later readers then get too. A point of the path is the condition of every value that is still to
 * be read, so branches and residual blocks need no rule of their own. */
#pragma once

#include "runtime/base/fault.h"

#include <stdint.h>

/* All that decides what can be done with a value, such as its level. 0 is none. */
typedef uint32_t condition;

struct move {
    condition result; /* 0 if it cannot be made */
    double cost;
};

struct route_step {
    uint32_t x, y;     /* earlier steps, or 0 */
    uint8_t refreshes; /* found: bit 0 if x is bootstrapped just before it, and bit 1 for y */
};

struct route {
    struct route_step *steps; /* from 1 to `count` */
    size_t count;
    void *context;
    /* With one operand, y is x. */
    struct move (*take)(void *context, uint32_t step, condition x, condition y);
    struct move (*refresh)(void *context, uint32_t step, condition result);
    /* Roughly what a value in that condition will save. It only ranks points. */
    double (*worth)(void *context, condition x);
    /* The search follows all points, and so finds the cheapest path, while there are at most
     * `effort` over the count of them, or MOST_POINTS. Beyond that it keeps the most promising. */
    size_t effort;
    /* Found: */
    double cost;
    uint32_t dead_end; /* the step that no path gets past, or 0 */
};

enum { LEAST_POINTS = 16, MOST_POINTS = 1024 };

/* False at a dead end, which leaves the fault to the caller, and for want of memory. */
bool find_route(struct route *route, struct fault *fault);
