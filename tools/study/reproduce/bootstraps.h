/* Experiments on bootstraps: of CKKS, or the NAND of a set with gates. */
#pragma once

#include "tools/study/reproduce/campaign.h"

struct variant {
    const char *set;
    enum scheme scheme;
    unsigned slots, cosets;       /* 0 for the set's own. Slots count real numbers, in PaCo too */
    unsigned window, gadget_base; /* of gates; likewise */
};

/* Returns false if the scheme has no such set. An insecure set is accepted. */
bool variant_open(struct variant variant, enum circuit_kind circuit, struct set *set);

/* The paper circuit runs on the paper's plan, and the fast one on the default plan. NULL if there
 * is no such set. */
struct experiment *bootstrap_experiment(struct campaign *campaign, struct variant variant,
                                        enum circuit_kind circuit);
const struct set *experiment_set(const struct experiment *experiment);
const char *experiment_label(const struct experiment *experiment);
