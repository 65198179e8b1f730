/* The fastest sets that meet a user's needs, within both security tables. */
#pragma once

#include "runtime/sizing/forecast.h"
#include "runtime/sizing/search.h"

enum { MOST_CHOICES = 32, MOST_CHOSEN_LEVELS = 32, MOST_CHOSEN_SLOTS = 1 << 15 };

struct choice {
    struct set set;
    struct forecast forecast;
    double nanos; /* of a bootstrap on the threads that were given */
};

struct choosing {
    struct needs needs;
    uint64_t most_file_bytes, most_memory; /* 0 for no bound */
    size_t threads;                        /* that share one bootstrap; 0 for 1 */
    const struct scheme_traits *only;      /* the one scheme to search, or NULL */
    bool has_target;
    enum isa target;  /* the back end whose costs decide; with none, the round figures do */
    struct plan plan; /* of one thread, during the search */
    /* Found, the fastest first: */
    struct choice choices[MOST_CHOICES];
    unsigned count;
    /* Of those that kept the bits, within the bounds or not. */
    uint64_t least_file_bytes, least_memory;
};

/* When nothing fits, the fault names the nearest needs that do. */
bool choose_sets(struct choosing *choosing, struct fault *fault);
