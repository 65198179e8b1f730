#include "runtime/boot/step.h"

#include "runtime/boot/tree.h"
#include "runtime/params/chain.h"

unsigned one_level(const struct set *set) {
    (void)set;
    return 1;
}

void record_step(struct computation *c, const struct boot_step *step, struct lanes *x,
                 const void *context) {
    if (step->tree)
        record_tree(c, step->tree, x);
    else if (step->record_with)
        step->record_with(c, x, context);
    else if (step->record)
        step->record(c, x);
}

void record_steps(struct computation *c, const struct boot_step *const *steps, struct lanes *x,
                  const void *context) {
    for (; *steps; steps++)
        record_step(c, *steps, x, context);
}

static void list_steps(struct step_list *list, const struct boot_step *const *steps) {
    for (; steps && *steps; steps++) {
        list->at[list->count++] = *steps;
        list_steps(list, (*steps)->inner);
    }
}

struct step_list steps_of(const struct set *set) {
    struct step_list list = {0};
    list_steps(&list, circuit_of(set));
    return list;
}

bool compose_chain(const struct reading *r, struct set *set) {
    struct step_list steps = steps_of(set);
    struct demands demands = {0};
    for (unsigned i = 0; i < steps.count; i++)
        if (steps.at[i]->levels)
            demands.at[demands.count++] =
                (struct demand){steps.at[i]->role, steps.at[i]->levels(set)};
    if (!resolve_chain(r, set, &demands))
        return false;
    for (unsigned i = 0; i < steps.count; i++)
        if (steps.at[i]->settle && !steps.at[i]->settle(r, set))
            return false;
    return true;
}
