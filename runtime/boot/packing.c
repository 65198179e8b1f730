#include "runtime/boot/packing.h"

#include "runtime/params/tiers.h"

struct packing pack_messages(const struct set *set, unsigned messages, unsigned stride,
                             unsigned step) {
    unsigned fitting = set_degree(set) / 2 / set->harmonics / messages,
             runs = fitting < set->weight ? fitting : set->weight;
    return (struct packing){.name = name_in_tier(set, 0),
                            .roots = ROOTS_ENCODED,
                            .harmonics = set->harmonics,
                            .messages = messages,
                            .groups = set->groups,
                            .period = messages * runs,
                            .run = messages,
                            .runs = runs,
                            .accumulators = set->weight / runs,
                            .share = 1,
                            .block = set_block(set),
                            .step = step,
                            .stride = stride};
}

/* D in "Rotated roots" of docs/bootstrap.md: how many messages the last offset moves the roots. */
static unsigned largest_shift(const struct packing *p) {
    return (p->block - p->step) / p->stride;
}

/* Lags spread a run's messages over this many slots. */
static unsigned live_slots(const struct packing *p) {
    return p->messages + p->share - 1;
}

/* A rotation wraps around, and brings the first messages the last ones' roots. Between runs it also
 * brings another block's; runs start after the greatest lag, so that only first messages get those.
 */
static struct packing cyclic(const struct set *set, struct packing p) {
    p.lead = 1 - (int)p.share;
    p.edge = set->revision == REVISION_FIRST ? p.block / p.stride
                                             : largest_shift(&p) + (p.runs > 1 ? p.share - 1 : 0);
    return p;
}

/* "Guards": what the messages and their lags leave of a run comes before them. */
static struct packing guarded(const struct set *set, struct packing p, unsigned run,
                              unsigned runs) {
    p.roots = ROOTS_GUARDED;
    p.period = set_degree(set) / 2 / p.harmonics;
    p.run = run;
    p.runs = runs;
    p.lead = (int)(run - live_slots(&p));
    p.accumulators = set->weight / runs;
    return p;
}

struct packing main_packing(const struct set *set) {
    struct packing p = pack_messages(set, set->slots / set->cosets,
                                     set_message_stride(set) * set->cosets, set->subring);
    p.roots = set->roots;
    p.share = set->share;
    if (p.roots == ROOTS_GUARDED)
        return guarded(set, p, 2 * p.messages, set_degree(set) / 4 / p.harmonics / p.messages);
    return p.roots == ROOTS_CYCLIC ? cyclic(set, p) : p;
}

/* Two accumulators of the main product's period, each with half the blocks in its lower half. */
static struct packing encoded_side(const struct set *set, struct packing side) {
    side.roots = ROOTS_ENCODED;
    side.period = side.messages * set->weight;
    side.run = side.messages;
    side.runs = set->weight / 2;
    side.lead = 0;
    side.accumulators = 2;
    return side;
}

/* The product operator makes a copy of the result in each run, unless zeros as long as the messages
 * follow the last. */
static struct packing guarded_side(const struct set *set, struct packing side) {
    unsigned run = side.messages + largest_shift(&side), runs = set->weight;
    while (runs > 1 && runs * run + side.messages > set_degree(set) / 2)
        runs /= 2;
    return guarded(set, side, run, runs);
}

struct packing side_packing(const struct set *set, const struct packing *main) {
    struct packing side = *main;
    side.name = name_in_tier(set, 1);
    side.messages = main->edge;
    side.edge = 0;
    side.share = 1;
    return set->revision == REVISION_FIRST ? encoded_side(set, side) : guarded_side(set, side);
}
