/* A bootstrap is a list of steps. Each step says how it is recorded, what noise it adds and which
 * primes it spends, so the one list gives a scheme its tasks, its predicted noise and its chain. */
#pragma once

#include "runtime/boot/boot.h"
#include "runtime/boot/variance.h"

/* Every member is optional. A step has at most one of the first three. */
struct boot_step {
    void (*record)(struct computation *c, struct lanes *x);
    /* This takes the context that the caller of record_steps gives. */
    void (*record_with)(struct computation *c, struct lanes *x, const void *context);
    /* A product that ranks can share is recorded through its tree. */
    const struct tree_bootstrap *tree;
    /* The steps that this one records on its own. Their noise and their primes count too. */
    const struct boot_step *const *inner;

    void (*add_noise)(struct prediction *p);
    /* A step that follows the sine has this in place of add_noise. It also returns the factor by
     * which it multiplies the variance of every earlier error. */
    double (*add_closing_noise)(struct path result);

    /* The step spends that many primes of that role. No two steps of a bootstrap have the same
     * role, and one of them spends the base. */
    enum role role;
    unsigned (*levels)(const struct set *set);
    /* Once the chain stands, this may refuse it, or give a level another scale than the usual. */
    bool (*settle)(const struct reading *r, struct set *set);
};

/* A step that always spends one prime takes this as its `levels`. */
unsigned one_level(const struct set *set);

void record_step(struct computation *c, const struct boot_step *step, struct lanes *x,
                 const void *context);
/* Records a list that ends with NULL. */
void record_steps(struct computation *c, const struct boot_step *const *steps, struct lanes *x,
                  const void *context);

enum { MAX_STEPS = 16 };

struct step_list {
    unsigned count;
    const struct boot_step *at[MAX_STEPS];
};

/* Lists the steps of the set's bootstrap, each followed by its inner ones. */
struct step_list steps_of(const struct set *set);
