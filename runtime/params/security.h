/* Whether a set has 128 bits of security. Caps on the moduli are quoted from the lattice estimates
 * of the TUTTI paper; the costs of the combinatorial attacks are computed. */
#pragma once

#include "runtime/params/set.h"

/* A quoted figure is 0 where the tables have none. */
struct security {
    enum verdict verdict;
    char reason[200];
    double log_modulus, dense_cap, strict_cap;
    unsigned sparse_degree;
    double log_base, sparse_cap;
    double odlyzko, meet_lwe; /* computed, at the set's own base prime */
    double meet_lwe_at_cap;   /* computed, at the sparse cap: the paper's figure */
    double guessing_free;     /* quoted, in word operations */
    bool guessing_free_is_bound;
};

struct security assess_security(const struct set *set);
/* The largest log PQ for that dense secret, or 0. */
double dense_cap(unsigned log_n, unsigned dense_weight);
/* The largest that both the paper's table and the stricter one allow the set's dense secret. */
double safe_cap(const struct set *set);
/* The largest log q0 for that sparse secret, or 0. */
double sparse_cap(unsigned degree, unsigned weight);
/* Whether it is within the paper's caps, and beyond the stricter table. */
bool is_disputed(const struct set *set);
